/* A binary glTF 2.0 file in the making: its lists of JSON, and its bytes. They go to the disk piece
 * by piece, where a library would first copy them into a document, and that into one buffer. */
#pragma once

#include "base/report.h"

typedef enum GlbList {
  GLB_NODES,
  GLB_MESHES,
  GLB_SKINS,
  GLB_CAMERAS,
  GLB_MATERIALS,
  GLB_TEXTURES,
  GLB_IMAGES,
  GLB_SAMPLERS,
  GLB_ACCESSORS,
  GLB_VIEWS,
  GLB_LIGHTS,
  GLB_CHANNELS, /* These two are of the one animation. */
  GLB_CURVES,
  GLB_LISTS
} GlbList;

/* OpenGL's numbers, which glTF uses. */
enum { GLB_SHORTS = 5123, GLB_WORDS = 5125, GLB_FLOATS = 5126 };
typedef enum GlbUse { GLB_OTHER, GLB_VERTICES = 34962, GLB_INDICES = 34963 } GlbUse;

/* A file has 32 bits for its size, and many programs take those as signed. */
#define GLB_MOST_BYTES 2e9

typedef struct GlbPiece {
  const void *bytes;
  size_t size;
} GlbPiece;

typedef struct GlbKnown {
  uint64_t key;
  int index;
} GlbKnown;

/* All-zero is empty. */
typedef struct Glb {
  Text lists[GLB_LISTS];
  int counts[GLB_LISTS];
  ARRAY(GlbKnown) known; /* Sorted. */
  ARRAY(int) roots;
  ARRAY(const char *) extensions;
  Text bytes;
  ARRAY(GlbPiece) lent; /* These follow `bytes`, in a view of their own. */
  size_t lent_size;
} Glb;

/* Each returns the item's index in its list. The second adds none that is there already. */
int glb_add(Glb *glb, GlbList list, const char *format, ...) PRINTF_LIKE(3);
int glb_add_once(Glb *glb, GlbList list, const char *format, ...) PRINTF_LIKE(3);
int glb_add_view(Glb *glb, const void *bytes, size_t size, GlbUse use);

/* With no `items`, all are 0. */
typedef struct GlbData {
  const void *items;
  int count, width, kind;
  GlbUse use;
  bool has_bounds; /* Only for floats. */
} GlbData;

/* These two return an accessor. */
int glb_add_data(Glb *glb, GlbData data);
/* Of floats that last until the file is written. After this, no more views may be added. */
int glb_lend_floats(Glb *glb, const float *floats, int count, int width);

/* So that costly work is done once. The first gives -1 for an unknown key. */
int glb_recall(const Glb *glb, uint64_t key);
int glb_remember(Glb *glb, uint64_t key, int index);
/* Lists the extension as used, and returns its name. */
const char *glb_extension(Glb *glb, const char *name);

/* These add to an object that has a member already. */
void glb_put_name(Text *json, const char *name);
void glb_put_floats(Text *json, const char *key, const float *floats, int count);

bool glb_write(Glb *glb, const char *path, Report *report);
void glb_free(Glb *glb);
