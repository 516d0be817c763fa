/* Draws a world into a picture, pass by pass. It knows no object type, and it outlives worlds:
 * what it keeps on the GPU for an object is found again by the object's name and type. */
#pragma once

#include "render/passes.h"
#include "render/profile.h"

typedef struct DrawTypeList {
  const DrawType *const *items;
  int count;
} DrawTypeList;

/* Needs a current OpenGL context, as does everything below. */
Renderer *renderer_create(Sources *sources, DrawTypeList types, Quality quality);
void renderer_destroy(Renderer *renderer);
Quality renderer_quality(const Renderer *renderer);

/* Reads the shaders again and builds every program that `world` needs. On failure the programs in
 * use stay as they were. */
bool renderer_load(Renderer *renderer, World *world, Report *report);
/* After a load: checks an author's surface or post shader as WebGL 2 would. A file that defines
 * neither passes. */
bool renderer_check_for_webgl(Renderer *renderer, const char *shader, Report *report);
/* How many programs have been compiled since the latest renderer_load began. */
int renderer_compiled(const Renderer *renderer);
/* With no world it draws an empty picture. A fault is reported once, and the rest is still drawn.
 */
bool renderer_draw(Renderer *renderer, World *world, Shot shot, Report *report);
/* These three are of the frame just drawn, if its Shot asked for ids. An id holds for that frame
 * alone, and some, 0 among them, have no object. */
const Object *renderer_object_with_id(const Renderer *renderer, int id);
int renderer_id_count(const Renderer *renderer);
/* What a box of pixels shows, counted and given from the top left. It waits for the GPU. */
void renderer_probe(Renderer *renderer, TexelBox box, Seen *seen, Report *report);
/* The object, such as a far grass, whose color a ground has just shown at a point, or NULL. */
const Object *renderer_cover_at(const Renderer *renderer, const Object *ground, Vec3 point,
                                double distance);
/* Of the world's camera. */
Lens renderer_lens(const Renderer *renderer, const World *world);
/* Stretches the picture over a window of this size. */
void renderer_present(const Renderer *renderer, int width, int height);
const RenderTarget *renderer_picture(const Renderer *renderer);

typedef struct LayerTexel {
  float normal[2]; /* Its x and z on the octahedron, whose lower half is folded outward. */
  float ahead;     /* In metres, or 0 for nothing. */
  float id;
} LayerTexel;

/* A LayerTexel for each pixel, if the frame's Shot had layers, which need IDS_SOLID. */
const RenderTarget *renderer_layers(const Renderer *renderer);
/* Has the drawing half fill in a map. */
bool renderer_bake(Renderer *renderer, struct Bake *bake);
/* Waits until the GPU has done all that was asked of it. */
void renderer_finish(const Renderer *renderer);
/* For Host.ask_gpu, with the renderer as its context. */
bool renderer_answer(void *context, MethodCall *call);

typedef struct RenderTimes {
  double gpu[MOST_PASSES]; /* Seconds, from a recent frame. */
} RenderTimes;

/* Timing passes costs a little, so it is off until asked for. */
void renderer_time_passes(Renderer *renderer, bool on);
RenderTimes renderer_times(const Renderer *renderer);
/* The CPU's time in the object's drawing half in the latest frame, in seconds. */
double renderer_object_seconds(const Renderer *renderer, const Object *object);
/* Both are of the latest frame, if it was profiled. The second is NULL for what is never drawn. */
const Costs *renderer_costs(const Renderer *renderer);
const Costs *renderer_object_costs(const Renderer *renderer, const Object *object);
