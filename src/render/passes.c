#include "render/passes.h"

#include "render/accumulator.h"
#include "render/drawings.h"
#include "render/ids.h"
#include "render/layers.h"
#include "render/lines.h"
#include "render/occlusion.h"
#include "render/outline.h"
#include "render/post.h"
#include "render/shadows.h"
#include "render/targets.h"

typedef struct Pass {
  const char *name;
  unsigned reads, writes, clears; /* Bits of render/targets.h. */
  DrawState state;
  /* Its work is a function of its own, or else the types' functions for a phase. */
  void (*run)(Frame *frame, const Programs *programs);
  void (*programs)(Frame *frame, Programs *programs);
  Phase phase;
  bool in_second_views;
  bool (*is_needed)(const Frame *frame); /* NULL for always. */
} Pass;

enum { LIGHTING = SHADOW_MAPS | GLOW_MAP };

static bool has_surfaces(const Frame *frame) {
  return drawings_take_part(frame->renderer, PHASE_SURFACE);
}
static bool has_transparent(const Frame *frame) { return frame->has_transparent; }
static bool has_normals(const Frame *frame) { return frame->scene->shape.more[0] != TEXELS_NONE; }
static bool has_contacts(const Frame *frame) {
  return has_normals(frame) && frame->renderer->shows_backdrop;
}
static bool has_lit_air(const Frame *frame) { return frame->has_lit_air; }
static bool is_under_water(const Frame *frame) { return frame->view.submerged > 0; }
static bool is_last_sample(const Frame *frame) { return sample_is_last(frame->shot.sample); }
static bool is_for_eyes(const Frame *frame) { return is_last_sample(frame) && !frame->shot.linear; }
static bool has_lines(const Frame *frame) {
  return is_for_eyes(frame) && (frame->shot.axes || frame->renderer->lines.count > 0);
}
static bool has_ids(const Frame *frame) { return ids_are_wanted(frame->shot); }
static bool has_no_sky(const Frame *frame) { return frame->shot.no_sky; }
static bool has_layers(const Frame *frame) {
  return frame->shot.has_layers && is_last_sample(frame);
}
static void find_ids(Frame *frame, const Programs *programs);

/* clang-format off */
static const Pass PASSES[] = {
    {"prepare", .phase = PHASE_PREPARE},
    {"survey", .phase = PHASE_SURVEY},
    {"shadow", .writes = SHADOW_MAPS, .state = {.depth = DEPTH_WRITTEN, .is_shadow = true},
     .run = shadows_draw},
    {"partial_shadow", .state = {.blend = BLEND_ADD, .is_shadow = true},
     .run = shadows_draw_partial, .is_needed = has_transparent},
    {"glow", .writes = GLOW_MAP, .clears = GLOW_MAP, .state = {.blend = BLEND_ADD},
     .phase = PHASE_GLOW},
    {"opaque", .reads = LIGHTING, .writes = WHOLE_SCENE, .clears = WHOLE_SCENE,
     .state = {.depth = DEPTH_WRITTEN}, .phase = PHASE_OPAQUE, .in_second_views = true},
    {"occlusion", .reads = SCENE_NORMALS | SCENE_DEPTH, .writes = SCENE_LIGHT,
     .state = {.blend = BLEND_MULTIPLY}, .run = occlusion_draw, .programs = occlusion_programs,
     .is_needed = has_normals},
    {"sky", .writes = SCENE_LIGHT, .state = {.depth = DEPTH_TESTED}, .phase = PHASE_SKY},
    {"surface", .reads = LIGHTING, .writes = WHOLE_SCENE, .clears = SCENE_NORMALS,
     .state = {.depth = DEPTH_WRITTEN}, .phase = PHASE_SURFACE, .is_needed = has_surfaces},
    /* Only the surfaces have normals by now, so this darkens the water round what is in it. */
    {"contact", .reads = SCENE_NORMALS | SCENE_DEPTH, .writes = SCENE_LIGHT,
     .state = {.blend = BLEND_MULTIPLY}, .run = occlusion_draw, .programs = occlusion_programs,
     .is_needed = has_contacts},
    {"air", .reads = LIGHTING | SCENE_DEPTH, .writes = SCENE_LIGHT, .state = {.blend = BLEND_ADD},
     .phase = PHASE_AIR, .is_needed = has_lit_air},
    {"matte", .writes = SCENE_LIGHT, .run = matte_draw, .programs = matte_programs,
     .is_needed = has_no_sky},
    {"transparent", .reads = LIGHTING, .writes = SCENE_LIGHT,
     .state = {.blend = BLEND_OVER, .depth = DEPTH_TESTED}, .phase = PHASE_TRANSPARENT,
     .in_second_views = true},
    {"volume", .reads = LIGHTING | SCENE_DEPTH, .phase = PHASE_VOLUME, .is_needed = is_under_water},
    {"exposure", .reads = SCENE_LIGHT | SCENE_DEPTH, .run = accumulator_add,
     .programs = accumulator_programs},
    {"post", .reads = SCENE_DEPTH, .writes = PICTURE, .run = post_run, .programs = post_programs,
     .is_needed = is_last_sample},
    {"lines", .reads = SCENE_DEPTH, .writes = PICTURE, .state = {.blend = BLEND_OVER},
     .run = lines_draw, .programs = lines_programs, .is_needed = has_lines},
    {"overlay", .writes = PICTURE, .state = {.blend = BLEND_OVER}, .phase = PHASE_OVERLAY,
     .is_needed = is_for_eyes},
    {"ids", .run = find_ids, .is_needed = has_ids},
    {"layers", .reads = SCENE_FACING | SCENE_DEPTH | SCENE_IDS, .run = layers_draw,
     .programs = layers_programs, .is_needed = has_layers},
};
/* These draw again only to leave their marks, and spoil the scene's light, which has served. */
static const Pass MARKING_PASSES[] = {
    {.reads = LIGHTING, .writes = SCENE_LIGHT | SCENE_DEPTH, .state = {.depth = DEPTH_WRITTEN},
     .phase = PHASE_TRANSPARENT},
    {.writes = SCENE_LIGHT, .phase = PHASE_OVERLAY},
};
/* clang-format on */

enum { PASS_COUNT = COUNT_OF(PASSES), STAGE_MIRROR = PASS_COUNT };
_Static_assert((int)STAGE_MIRROR < MOST_PASSES, "each stage is timed");

int stage_count(void) { return PASS_COUNT + 1; }

const char *stage_name(int stage) { return stage == STAGE_MIRROR ? "mirror" : PASSES[stage].name; }

void passes_want_programs(Frame *frame) {
  for (int i = 0; i < PASS_COUNT; i++) {
    frame->renderer->pass_programs[i].count = 0;
    if (PASSES[i].programs) PASSES[i].programs(frame, &frame->renderer->pass_programs[i]);
  }
}

static void run_pass(Frame *frame, const Pass *pass) {
  frame->pass = pass;
  frame->state = pass->state;
  frame->state.is_flipped = frame->view.is_flipped;
  frame->state.is_wireframe =
      frame->shot.wireframe && pass->writes & SCENE_DEPTH && !frame->view.is_second;
  if (pass->phase == PHASE_TRANSPARENT && frame->view.layer == LAYER_SOLID) {
    frame->view.layer = LAYER_ALL;
    frame_show_view(frame);
  }
  targets_read(frame, pass->reads, pass->writes);
  targets_write(frame, pass->writes, pass->clears);
  if (pass->run)
    pass->run(frame, &frame->renderer->pass_programs[pass - PASSES]);
  else
    drawings_run(frame, pass->phase);
}

static void find_ids(Frame *frame, const Programs *programs) {
  (void)programs;
  if (frame->shot.ids == IDS_ALL || frame->shot.outlined) {
    Frame again = *frame;
    again.view.layer = LAYER_IDS;
    frame_show_view(&again);
    for (int i = 0; i < COUNT_OF(MARKING_PASSES); i++) run_pass(&again, &MARKING_PASSES[i]);
  }
  ids_read_marks(frame);
  if (frame->shot.outlined) outline_draw(frame);
}

void passes_run(Frame *frame) {
  Renderer *renderer = frame->renderer;
  for (const Pass *pass = PASSES; pass < PASSES + PASS_COUNT; pass++) {
    if (pass->is_needed && !pass->is_needed(frame)) continue;
    profile_switch(&renderer->profile, (Account){.stage = (int)(pass - PASSES)});
    timer_begin(&renderer->timer, (int)(pass - PASSES));
    run_pass(frame, pass);
    timer_end(&renderer->timer);
  }
}

static void resume(const Frame *frame) {
  frame_show_view(frame);
  targets_write(frame, frame->pass->writes, 0);
}

void frame_read_backdrop(Frame *frame) {
  Renderer *renderer = frame->renderer;
  targets_read(frame, frame->pass->reads | SCENE_LIGHT | SCENE_DEPTH, frame->pass->writes);
  renderer->shows_backdrop = true;
  Frame behind = *frame;
  behind.scene = &renderer->copy;
  behind.view.layer = LAYER_BEHIND_WATER;
  frame_show_view(&behind);
  for (const Pass *pass = PASSES; pass < PASSES + PASS_COUNT; pass++)
    if (pass->phase == PHASE_TRANSPARENT) run_pass(&behind, pass);
  resume(frame);
}

bool frame_read_depth(Frame *frame) {
  if (frame->scene != &frame->renderer->scene) return false;
  targets_read(frame, frame->pass->reads | SCENE_DEPTH, frame->pass->writes);
  targets_write(frame, frame->pass->writes, 0);
  return true;
}

const Texture *frame_draw_again(Frame *frame, View view, double share, const char *name) {
  Frame second = *frame;
  second.view = view;
  second.scene = frame_target(
      frame, name, 0,
      (TargetShape){.color = {(int)ceil(view.width * share), (int)ceil(view.height * share),
                              .format = TEXELS_RGBA16F},
                    .depth = TEXELS_DEPTH32F});
  if (second.scene) {
    Account outer = profile_switch(&frame->renderer->profile, (Account){.stage = STAGE_MIRROR});
    frame_show_view(&second);
    for (const Pass *pass = PASSES; pass < PASSES + PASS_COUNT; pass++)
      if (pass->in_second_views) run_pass(&second, pass);
    profile_switch(&frame->renderer->profile, outer);
  }
  resume(frame);
  return second.scene ? &second.scene->colors[0] : NULL;
}
