#include "render/renderer.h"

#include "gpu/glsl_tokens.h"
#include "render/accumulator.h"
#include "render/drawings.h"
#include "render/hulls.h"
#include "render/ids.h"
#include "render/lamps.h"
#include "render/probe.h"
#include "render/shadows.h"
#include "render/sharing.h"
#include "render/targets.h"
#include "world/bake.h"

#include <string.h>

Renderer *renderer_create(Sources *sources, DrawTypeList types, Quality quality) {
  Renderer *renderer = NEW(Renderer, 1);
  *renderer = (Renderer){.sources = sources,
                         .types = types.items,
                         .shared = NEW(void *, types.count),
                         .type_count = types.count,
                         .quality = quality,
                         .programs = programs_create(sources),
                         .lamps = lamps_create(),
                         .hulls = hulls_create()};
  pattern_create(&renderer->pattern, quality);
  geometry_create(&renderer->screen,
                  (GeometryShape){.indices = (const uint32_t[]){0, 1, 2}, .index_count = 3});
  return renderer;
}

void renderer_destroy(Renderer *renderer) {
  if (!renderer) return;
  drawings_free(renderer);
  free(renderer->shared);
  programs_destroy(renderer->programs);
  for (int i = 0; i < MOST_PASSES; i++) ARRAY_FREE(&renderer->pass_programs[i]);
  ARRAY_FREE(&renderer->features);
  text_free(&renderer->defines);
  ARRAY_FREE(&renderer->published);
  ARRAY_FREE(&renderer->lines);
  targets_free(renderer);
  ids_free(renderer);
  block_free(&renderer->view_block);
  block_free(&renderer->shadow_block);
  lamps_destroy(renderer->lamps);
  hulls_destroy(renderer->hulls);
  pattern_free(&renderer->pattern);
  geometry_free(&renderer->screen);
  geometry_free(&renderer->line_quad);
  uploads_free(&renderer->uploads);
  ARRAY_FREE(&renderer->instances);
  fonts_destroy(renderer->fonts);
  timer_free(&renderer->timer);
  backlog_free(&renderer->backlog);
  free(renderer);
}

Quality renderer_quality(const Renderer *renderer) { return renderer->quality; }

static Frame begin_frame(Renderer *renderer, World *world, Shot shot, Report *report) {
  Frame frame = {.renderer = renderer,
                 .world = world,
                 .quality = renderer->quality,
                 .shot = shot,
                 .blend = shot.blend,
                 .time = world->time - (1 - shot.blend) * TICK_SECONDS,
                 .sight = INFINITY,
                 .scene = &renderer->scene};
  renderer->report = report;
  renderer->features.count = renderer->published.count = renderer->lines.count = 0;
  renderer->shows_backdrop = false;
  renderer->defines.length = 0;
  text_printf(&renderer->defines, "QUALITY=%d CASCADES=%d", (int)renderer->quality,
              shadows_cascade_count(renderer->quality));
  ARRAY_EACH (object, &world->objects) {
    if (!(*object)->type->is_sky) continue;
    frame.key.toward = frame.key.at_eye = drawings_type_of(renderer, *object)->key(*object);
    break;
  }
  return frame;
}

Lens renderer_lens(const Renderer *renderer, const World *world) {
  return drawings_type_of(renderer, world_view(world))->lens(world_view(world));
}

/* This needs the objects' assets, which a method that is answered in the midst of a load lacks. */
static void find_features(Frame *frame) {
  const Renderer *renderer = frame->renderer;
  World *world = frame->world;
  frame->lens = renderer_lens(renderer, world);
  /* Type by type, so that the words come in one order whatever the objects are named. */
  for (int rank = 0; rank < renderer->type_count; rank++) {
    const DrawType *type = renderer->types[rank];
    for (int i = 0; type->features && i < world->objects.count; i++)
      if (world->objects.items[i]->type == type->type)
        type->features(frame, world->objects.items[i]);
  }
  if (frame->shot.has_layers) frame_define(frame, NULL, "LAYERS");
  frame->has_transparent = frame_defined(frame, NULL, "PARTIAL_SHADOWS");
}

bool renderer_load(Renderer *renderer, World *world, Report *report) {
  Report faults = {0};
  renderer->earlier_programs = renderer->programs;
  renderer->programs = programs_create(renderer->sources);
  Frame frame = begin_frame(renderer, world, (Shot){.blend = 1}, &faults);
  frame.is_loading = true;
  find_features(&frame);
  passes_want_programs(&frame);
  Programs unkept = {0};
  ARRAY_EACH (object, &world->objects) {
    const DrawType *type = drawings_type_of(renderer, *object);
    if (type && type->programs) type->programs(&frame, *object, &unkept);
  }
  ARRAY_FREE(&unkept);
  bool built = !report_failed(&faults);
  programs_destroy(built ? renderer->earlier_programs : renderer->programs);
  if (!built) renderer->programs = renderer->earlier_programs;
  renderer->earlier_programs = NULL;
  report_move(report, &faults);
  return built;
}

static bool defines(const GlslTokens *tokens, const char *type, const char *function) {
  for (int i = 0; i < tokens->count; i++)
    if (glsl_is(tokens, i, type) && glsl_is(tokens, i + 1, function)) return true;
  return false;
}

/* No object need have it yet, so its own text says which kind it is. */
bool renderer_check_for_webgl(Renderer *renderer, const char *shader, Report *report) {
  ShaderSource source = {0};
  bool passes = shader_source_add(&source, renderer->sources, shader, report);
  GlslTokens tokens = glsl_tokens(&source);
  ProgramName post = {"post/screen.vert", "post/authored.frag", "", .authored = shader},
              surface = {"model/model.vert", "model/model.frag", "AUTHORED", .authored = shader};
  Authored has = programs_read_authored(renderer->programs, shader);
  if (has.has_vertex) surface.authored_vertex = shader;
  if (has.has_vertex && !has.has_surface) surface.authored = NULL, surface.defines = "";
  if (passes && defines(&tokens, "vec3", "post"))
    passes = programs_check_for_webgl(renderer->programs, post, "", report);
  else if (passes && (has.has_vertex || defines(&tokens, "void", "surface")))
    passes = programs_check_for_webgl(renderer->programs, surface, renderer->defines.data, report);
  ARRAY_FREE(&tokens);
  shader_source_free(&source);
  return passes;
}

int renderer_compiled(const Renderer *renderer) { return programs_compiled(renderer->programs); }

bool renderer_answer(void *context, MethodCall *call) {
  Renderer *renderer = context;
  Frame frame =
      begin_frame(renderer, call->world, (Shot){.blend = 1, .patient = true}, call->report);
  return drawings_type_of(renderer, call->object)->answer(&frame, call);
}

static void publish_view(const Frame *frame) {
  Renderer *renderer = frame->renderer;
  frame_show_view(frame);
  ARRAY_PUSH(&renderer->published,
             (Publication){.binding = {binding_name("Frame"), .block = &renderer->view_block}});
  frame_publish_texture(frame, NULL, "u_pattern", &renderer->pattern.texture);
  frame_publish_texture(frame, NULL, "u_sharp_pattern", &renderer->pattern.sharp);
}

bool renderer_bake(Renderer *renderer, Bake *bake) {
  const double right_angle = 90;
  World *world = bake->object->world;
  Shot shot = {1, 1, bake->blend, .patient = true};
  if (!targets_fit(renderer, shot, bake->report)) return false;
  Frame frame = begin_frame(renderer, world, shot, bake->report);
  find_features(&frame);
  frame.view = view_perspective(object_pose_between(world_view(world), shot.blend), right_angle,
                                bake->width, bake->height);
  frame.view.pixel = PI / bake->height;
  Drawing *drawing = drawings_match_one(&frame, bake->object);
  publish_view(&frame);
  bool baked = drawing->type->bake(&frame, drawing, bake);
  return baked && !report_failed(bake->report);
}

bool renderer_draw(Renderer *renderer, World *world, Shot shot, Report *report) {
  int faults = report->problems.count;
  if (!targets_fit(renderer, shot, report)) return false;
  if (!world) {
    target_use(&renderer->picture);
    target_clear(&renderer->picture, ATTACHMENT_COLOR, (const float[]){0.05F, 0.08F, 0.1F, 1});
    return true;
  }
  profile_begin(&renderer->profile, shot.profiled);
  timer_next_frame(&renderer->timer);
  Frame frame = begin_frame(renderer, world, shot, report);
  find_features(&frame);
  Pose pose = shot.pose ? *shot.pose : object_pose_between(world_view(world), shot.blend);
  frame.view = view_perspective(pose, frame.lens.fov, shot.width, shot.height);
  passes_want_programs(&frame);
  drawings_match(&frame);
  ids_begin(renderer);
  lamps_begin(renderer->lamps);
  hulls_publish(renderer->hulls, &frame);
  drawings_describe(&frame);
  lamps_publish(renderer->lamps, &frame);
  shadows_fit(&frame);
  accumulator_shift(&frame);
  publish_view(&frame);

  passes_run(&frame);
  uploads_drop_unused(&renderer->uploads);
  profile_end(&renderer->profile);
  return report->problems.count == faults;
}

const Object *renderer_object_with_id(const Renderer *renderer, int id) {
  return id < renderer->ids.objects.count ? renderer->ids.objects.items[id] : NULL;
}

int renderer_id_count(const Renderer *renderer) { return renderer->ids.objects.count; }

void renderer_probe(Renderer *renderer, TexelBox box, Seen *seen, Report *report) {
  renderer->report = report;
  probe_read(&(Frame){.renderer = renderer}, box, seen);
}

const Object *renderer_cover_at(const Renderer *renderer, const Object *ground, Vec3 point,
                                double distance) {
  const Object *last = NULL;
  ARRAY_EACH (kept, &renderer->drawings) {
    const DrawType *type = renderer->types[(*kept)->rank];
    if (type->covers && type->covers(&(*kept)->drawing, ground, point, distance))
      last = (*kept)->drawing.object;
  }
  return last;
}

void renderer_present(const Renderer *renderer, int width, int height) {
  target_present(&renderer->picture, width, height);
}

const RenderTarget *renderer_picture(const Renderer *renderer) { return &renderer->picture; }

const RenderTarget *renderer_layers(const Renderer *renderer) { return renderer->layers; }

void renderer_finish(const Renderer *renderer) {
  (void)renderer;
  device_finish();
}

void renderer_time_passes(Renderer *renderer, bool on) { renderer->timer.on = on; }

RenderTimes renderer_times(const Renderer *renderer) {
  RenderTimes times;
  memcpy(times.gpu, renderer->timer.seconds, sizeof times.gpu);
  return times;
}

double renderer_object_seconds(const Renderer *renderer, const Object *object) {
  const KeptDrawing *kept = drawings_find(renderer, object);
  return kept ? kept->seconds : 0;
}

const Costs *renderer_costs(const Renderer *renderer) { return &renderer->profile.total; }

const Costs *renderer_object_costs(const Renderer *renderer, const Object *object) {
  const KeptDrawing *kept = drawings_find(renderer, object);
  for (Phase phase = 0; kept && phase < PHASE_COUNT; phase++)
    if (kept->drawing.type->phases[phase]) return &kept->costs;
  return NULL;
}
