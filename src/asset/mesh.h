/* Triangle meshes as CPU data: imported from OBJ and glTF, or one of the built-in shapes. */
#pragma once

#include "asset/image.h"
#include "base/vector.h"
#include "io/sources.h"
#include "platform/isolate.h"

/* v runs down an image, from its top row. */
typedef struct MeshVertex {
  float position[3], u;
  float normal[3], v;
} MeshVertex;

/* Roughness is read from a map's green and metalness from its blue, which suits both gray maps and
 * glTF's packed one. */
typedef enum MapKind { MAP_COLOR, MAP_NORMAL, MAP_ROUGHNESS, MAP_METALLIC, MAP_KINDS } MapKind;

/* A file to load, an image from inside the mesh's own file, or neither. */
typedef struct MapSource {
  char *name;
  const Image *embedded;
} MapSource;

/* A run of triangles with one material. */
typedef struct MeshPart {
  int first_index, index_count;
  Color color, emission;
  double roughness, metallic;
  MapSource maps[MAP_KINDS];
  bool is_opaque; /* The alpha of its color map means nothing. */
} MeshPart;

typedef struct Mesh {
  ARRAY(MeshVertex) vertices;
  ARRAY(uint32_t) indices;
  ARRAY(MeshPart) parts;
  ARRAY(Image *) embedded;
  Vec3 low, high;
  uint64_t hash; /* Of the vertices and indices. */
} Mesh;

typedef struct ReadFile {
  const char *path;
  FileStamp stamp;
} ReadFile;

typedef ARRAY(ReadFile) ReadFiles;

/* For mesh_import. Call it before any thread is started. */
Isolator *mesh_importer_create(void);
/* Adds each file that it reads to `files`, and takes at most `room` bytes. On failure the mesh
 * still needs mesh_free. */
bool mesh_import(Mesh *mesh, Isolator *importer, Sources *sources, const char *path, size_t room,
                 ReadFiles *files, Report *report);
/* Sides of 1 m, and a diameter of 1 m, centred on the origin. */
void mesh_make_box(Mesh *mesh);
void mesh_make_sphere(Mesh *mesh);
/* Works out the bounds and the hash. */
void mesh_finish(Mesh *mesh);
size_t mesh_footprint(const Mesh *mesh);
void mesh_free(Mesh *mesh);

#define PLAIN_ROUGHNESS 0.55
