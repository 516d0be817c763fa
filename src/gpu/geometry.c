#include "gpu/geometry.h"

#include "gpu/gl.h"

enum { VERTICES, INDICES, INSTANCES, STREAMS, VECTOR_BYTES = 4 * sizeof(float) };

static void describe_attributes(int first, int floats, GLuint divisor) {
  for (int i = 0; 4 * i < floats; i++) {
    GLuint location = (GLuint)(first + i);
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer. */
    glVertexAttribPointer(location, floats < 4 ? floats : 4, GL_FLOAT, GL_FALSE,
                          floats * (int)sizeof(float), (const void *)((uintptr_t)i * VECTOR_BYTES));
    glVertexAttribDivisor(location, divisor);
  }
}

void geometry_create(Geometry *geometry, GeometryShape shape) {
  geometry_free(geometry);
  *geometry =
      (Geometry){.index_count = shape.index_count, .instance_vectors = shape.instance_vectors};
  glGenVertexArrays(1, &geometry->array);
  glBindVertexArray(geometry->array);
  glGenBuffers(COUNT_OF(geometry->buffers), geometry->buffers);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->buffers[INDICES]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * shape.index_count,
               shape.indices, GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, geometry->buffers[VERTICES]);
  glBufferData(GL_ARRAY_BUFFER,
               (GLsizeiptr)shape.vertex_count * shape.vertex_vectors * VECTOR_BYTES, shape.vertices,
               GL_STATIC_DRAW);
  describe_attributes(0, 4 * shape.vertex_vectors, 0);
  for (int i = 0; i < MOST_STREAMS; i++) {
    VertexStream stream = shape.streams[i];
    if (!stream.floats) continue;
    glBindBuffer(GL_ARRAY_BUFFER, geometry->buffers[STREAMS + i]);
    glBufferData(GL_ARRAY_BUFFER,
                 (GLsizeiptr)sizeof(float) * stream.floats_each * shape.vertex_count, stream.floats,
                 GL_STATIC_DRAW);
    describe_attributes(stream.location, stream.floats_each, 0);
  }
  glBindBuffer(GL_ARRAY_BUFFER, geometry->buffers[INSTANCES]);
  describe_attributes(shape.vertex_vectors, 4 * shape.instance_vectors, 1);
}

void geometry_fit_grid(Geometry *geometry, int columns, int rows, int instance_vectors) {
  if (geometry->columns == columns && geometry->rows == rows) return;
  Indices indices = {0};
  indices_add_grid(&indices, 0, columns, rows);
  geometry_create(geometry, (GeometryShape){.indices = indices.items,
                                            .index_count = indices.count,
                                            .instance_vectors = instance_vectors});
  geometry->columns = columns;
  geometry->rows = rows;
  ARRAY_FREE(&indices);
}

void geometry_create_quads(Geometry *geometry, int count, int instance_vectors) {
  Indices indices = {0};
  for (int quad = 0; quad < count; quad++) indices_add_grid(&indices, 4 * (uint32_t)quad, 1, 1);
  geometry_create(geometry, (GeometryShape){.indices = indices.items,
                                            .index_count = indices.count,
                                            .instance_vectors = instance_vectors});
  ARRAY_FREE(&indices);
}

void geometry_set_instances(const Geometry *geometry, int instances, const float *data) {
  if (!data) return;
  glBindBuffer(GL_ARRAY_BUFFER, geometry->buffers[INSTANCES]);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)instances * geometry->instance_vectors * VECTOR_BYTES,
               data, GL_DYNAMIC_DRAW);
}

void geometry_draw_part(const Geometry *geometry, DrawState state, int first_index, int index_count,
                        int instances) {
  static const GLenum modes[] = {[PRIMITIVE_TRIANGLES] = GL_TRIANGLES,
                                 [PRIMITIVE_LINES] = GL_LINES,
                                 [PRIMITIVE_POINTS] = GL_POINTS};
  if (index_count <= 0 || instances <= 0) return;
  device_prepare_draw(state);
  device.drawn.draws++;
  if (state.primitive == PRIMITIVE_TRIANGLES)
    device.drawn.triangles += (double)index_count * instances / 3;
  glBindVertexArray(geometry->array);
  const void *offset = (const void *)((uintptr_t)first_index * sizeof(uint32_t));
  glDrawElementsInstanced(modes[state.primitive], index_count, GL_UNSIGNED_INT, offset, instances);
}

void geometry_draw(const Geometry *geometry, DrawState state, int instances, const float *data) {
  if (instances <= 0 || !geometry->array) return;
  geometry_set_instances(geometry, instances, data);
  geometry_draw_part(geometry, state, 0, geometry->index_count, instances);
}

void geometry_free(Geometry *geometry) {
  if (geometry->array) {
    glDeleteVertexArrays(1, &geometry->array);
    glDeleteBuffers(COUNT_OF(geometry->buffers), geometry->buffers);
  }
  *geometry = (Geometry){0};
}
