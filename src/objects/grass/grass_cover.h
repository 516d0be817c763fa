/* Each grass as a whole, for shaders/lib/cover.glsl: as `CoverBlock` for its own blades, and as one
 * of the `CoversBlock` of the ground that it colors from afar. */
#pragma once

#include "objects/grass/grass_tiles.h"
#include "objects/grass/trample_map.h"

enum { MOST_COVERS = 60 /* on one ground, which fills a block */, MOST_TRAIL_LAYERS = 256 };

typedef struct Cover {
#include "shaders/blocks/cover.glsl"
} Cover;

/* What is kept for one grass. All-zero is empty. */
typedef struct GrassCover {
  Cover cover;
  GrassLand land;       /* It lasts only until the world changes. */
  Block own, of_ground; /* The second is used by the first grass on each ground. */
  TrampleMap trample;
} GrassCover;

/* What is kept for all. */
typedef struct Covers {
  RenderTarget trails;
  bool has_warned;
} Covers;

/* In DrawType.features: gives its ground one more COVERS. */
void grass_cover_features(Frame *frame, const Object *object);
/* Each drawing's state starts with a GrassCover, and what they share is Covers. `fields` has each
 * one's blades. */
void grass_covers_publish(Frame *frame, Drawing *const *drawings, const GrassField *fields,
                          int count);
/* As DrawType.covers. */
bool grass_covers(const Drawing *drawing, const Object *ground, Vec3 point, double distance);
void grass_cover_free(GrassCover *kept);
