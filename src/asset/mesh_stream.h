/* How a mesh comes back from the process that reads it: a stream of records, each a header and then
 * so many bytes. That process opens no file, and asks the player for each. */
#pragma once

#include "asset/mesh.h"

#include <limits.h>

typedef enum RecordKind {
  RECORD_FILE,     /* A path. The reply is a RecordHeader, and then the file's bytes. */
  RECORD_MISSING,  /* A path that it was not given, and cannot do without. */
  RECORD_ERROR,    /* A message. */
  RECORD_IMAGE,    /* The bytes of an embedded image. */
  RECORD_VERTICES, /* MeshVertex, for the next part. */
  RECORD_INDICES,  /* uint32_t, counted from that part's first vertex. */
  RECORD_MAP_NAME, /* A file for one of that part's maps. */
  RECORD_PART,     /* PartRecord. */
  RECORD_END
} RecordKind;

typedef struct RecordHeader {
  RecordKind kind;
  int detail; /* For a name, its MapKind. For an image, whether its alpha is to be ignored. In a
                 reply, whether there is such a file. */
  size_t size;
} RecordHeader;

typedef struct PartRecord {
  Color color, emission;
  double roughness, metallic;
  int images[MAP_KINDS]; /* Among the images sent so far, or -1. */
  int is_opaque;
} PartRecord;

#define NO_FACES_MESSAGE "the file has no faces to draw"

typedef struct MeshRequest {
  char path[PATH_MAX];
  LimitSet limits;
} MeshRequest;

/* An IsolatedWork, for a MeshRequest. */
void mesh_stream_write(const void *request, FILE *stream);
