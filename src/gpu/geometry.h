/* Indexed triangles on the GPU, with optional data for each vertex and for each instance. Every
 * attribute is a vec4: a vertex's come first, from location 0, and an instance's follow. */
#pragma once

#include "asset/indices.h"
#include "gpu/device.h"

#include <stdint.h>

/* More data for each vertex, at locations of its own. One of under four floats is one attribute. */
typedef struct VertexStream {
  const void *floats; /* NULL for none. */
  int location, floats_each;
} VertexStream;

enum { MOST_STREAMS = 3 };

typedef struct GeometryShape {
  const float *vertices;
  int vertex_count, vertex_vectors;
  const uint32_t *indices;
  int index_count;
  int instance_vectors;
  VertexStream streams[MOST_STREAMS];
} GeometryShape;

/* All-zero is empty. */
typedef struct Geometry {
  unsigned array, buffers[3 + MOST_STREAMS];
  int index_count, instance_vectors;
  int columns, rows; /* Of a grid. */
} Geometry;

void geometry_create(Geometry *geometry, GeometryShape shape);
/* Makes it a grid of cells with no vertex data, unless it is that already. A shader finds its place
 * from gl_VertexID, which counts columns + 1 to a row. */
void geometry_fit_grid(Geometry *geometry, int columns, int rows, int instance_vectors);
/* Separate quads with no vertex data, four values of gl_VertexID to each. */
void geometry_create_quads(Geometry *geometry, int count, int instance_vectors);
/* Draws with the program in use. `data` may be NULL when instances have none. */
void geometry_draw(const Geometry *geometry, DrawState state, int instances, const float *data);
/* The same in two steps, for a mesh whose parts need different uniforms. */
void geometry_set_instances(const Geometry *geometry, int instances, const float *data);
void geometry_draw_part(const Geometry *geometry, DrawState state, int first_index, int index_count,
                        int instances);
void geometry_free(Geometry *geometry);
