/* Meshes as CPU data: read from OBJ and glTF, or one of the built-in shapes. */
#pragma once

#include "asset/indices.h"
#include "asset/material.h"
#include "asset/rig.h"
#include "base/box.h"
#include "io/sources.h"

/* v runs down an image, from its top row. */
typedef struct MeshVertex {
  float position[3], u;
  float normal[3], v;
} MeshVertex;

/* A vertex before it is posed. */
typedef struct RiggedVertex {
  MeshVertex vertex;
  float joints[4], weights[4]; /* Places in Rig.joints, and shares that add up to 1. */
} RiggedVertex;

typedef struct VertexColor {
  float rgba[4]; /* Linear. It multiplies the material's color and alpha. */
} VertexColor;

typedef struct VertexUv {
  float u, v;
} VertexUv;

typedef enum Topology { TOPOLOGY_TRIANGLES, TOPOLOGY_LINES, TOPOLOGY_POINTS } Topology;

/* One draw: all that has one material and one topology, whichever nodes it came from. Only what a
 * clip morphs is kept apart. At rest, front faces run counterclockwise, under mirrored nodes too.
 * Lines and points that have no normals are unlit. */
typedef struct MeshPart {
  Topology topology;
  int first_index, index_count;
  int first_vertex, vertex_count; /* No other part uses them. */
  bool has_colors;                /* Otherwise its Mesh.colors, if there are any, are white. */
  Material material;
  Morph morph;
} MeshPart;

/* The vertices of one part that one joint moves, before they are posed. */
typedef struct JointBox {
  int part, joint;
  Box box;
  double longest_delta; /* Of any of them, in any morph target. */
} JointBox;

typedef struct Mesh {
  ARRAY(MeshVertex) vertices; /* At rest: placed by their nodes, skins and morph weights. */
  /* Each of these is empty, or has an item for every vertex. */
  ARRAY(VertexColor) colors;
  ARRAY(VertexUv) second_uvs;
  ARRAY(RiggedVertex) rigged; /* Only with clips. */
  Indices indices;
  int triangle_index_count; /* Triangles come first, among the indices and among the parts. */
  ARRAY(MeshPart) parts;
  Rig rig;
  ARRAY(JointBox) joint_boxes;
  int most_joints; /* That move any one vertex. */
  ARRAY(Image *) embedded;
  Strings names;  /* Those that its maps, nodes and clips point to. */
  Vec3 low, high; /* At rest. */
  uint64_t hash;  /* Of the vertices, the indices and the rig. */
  /* Each is worked out when it is first asked for, and is one allocation. */
  struct Underside *underside;
  struct Basins *basins;
} Mesh;

typedef struct ReadFile {
  const char *path;
  FileStamp stamp;
} ReadFile;

typedef ARRAY(ReadFile) ReadFiles;

/* Reads an OBJ, a glTF or a GLB. Adds each file that it reads or looks for to `files`, and takes at
 * most `room` bytes. On failure the mesh still needs mesh_free. */
bool mesh_read(Mesh *mesh, Sources *sources, const char *path, size_t room, ReadFiles *files,
               Report *report);
/* Sides of 1 m, and a diameter of 1 m, centred on the origin. */
void mesh_make_box(Mesh *mesh);
void mesh_make_sphere(Mesh *mesh);
/* A copy that lasts as long as the mesh. */
const char *mesh_keep_name(Mesh *mesh, const char *name);
/* Works out the bounds, the count of triangles and the hash. */
void mesh_finish(Mesh *mesh);
size_t mesh_footprint(const Mesh *mesh);
void mesh_free(Mesh *mesh);
