#include "objects/water/volume.h"

static const int SHAFT_DIVISOR[QUALITY_LEVELS] = {5, 3, 2, 2},
                 SPECK_COUNT[QUALITY_LEVELS] = {400, 900, 1600, 2000};
static const double SPECK_BOX = 12; /* m */
enum { SPECKS_PER_BATCH = 50 };

void volume_programs(Frame *frame, Programs *programs) {
  frame_want_lit(frame, programs, SHAFTS, (ProgramName){.fragment = "water/shafts.frag"});
  frame_want_lit(frame, programs, SPECKS,
                 (ProgramName){.vertex = "water/speck.vert", .fragment = "water/speck.frag"});
  frame_want_plain(frame, programs, SOFTEN_SHAFTS,
                   (ProgramName){.fragment = "post/bloom.frag", .defines = "BOX"});
}

void volume_draw_specks(Frame *frame, const Drawing *drawing) {
  const Object *water = drawing->object;
  const WaterParams *params = water->params;
  Geometry *specks = &((Waters *)drawing->shared)->specks;
  const Program *program = frame_use(frame, &drawing->programs, SPECKS);
  if (!program) return;
  if (!specks->array) geometry_create_quads(specks, SPECKS_PER_BATCH, 0);
  /* They ride the current, and the orbit of the water at the eye. */
  const Sea *sea = &((const Water *)water->state)->sea;
  double period = frame->world->period;
  Vec3 eye = frame->view.eye, drift = {params->current.x, -0.01, params->current.y},
       shift = vec3_step(eye, drift, period > 0 ? 0 : -frame->time);
  program_vec3(program, "u_drift", vec3_scale(drift, period / SPECK_BOX));
  for (const WaveTerm *term = sea->terms; term < sea->terms + sea->count; term++) {
    double phase = wave_phase(term, eye.x, eye.z, frame->time),
           orbit = term->amplitude * exp(term->k * fmin(eye.y - params->level, -2));
    shift =
        vec3_step(shift, (Vec3){term->dx * sin(phase), -cos(phase), term->dz * sin(phase)}, orbit);
  }
  const Ocean *ocean = ((const Water *)water->state)->ocean;
  if (ocean)
    shift =
        vec3_sub(shift, ocean_orbit(ocean, (Vec3){eye.x, fmin(eye.y - params->level, -2), eye.z},
                                    frame->time));
  program_vec4(program, "u_box", wrap(shift.x / SPECK_BOX, 1), wrap(shift.y / SPECK_BOX, 1),
               wrap(shift.z / SPECK_BOX, 1), SPECK_BOX);
  program_number(program, "u_batch", SPECKS_PER_BATCH);
  geometry_draw(specks, frame->state,
                (int)(params->specks * SPECK_COUNT[frame->quality] / SPECKS_PER_BATCH), NULL);
}

void volume_draw_shafts(Frame *frame, const Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  if (params->show_residual || params->shafts == 0) return;
  int divisor = SHAFT_DIVISOR[frame->quality];
  TargetShape shape = {.color = {frame->view.width / divisor + 1, frame->view.height / divisor + 1,
                                 .format = TEXELS_RGBA16F}};
  const RenderTarget *grainy = frame_target(frame, "shafts", 0, shape),
                     *soft = frame_target(frame, "shafts", 1, shape);
  const Program *program = grainy && soft ? frame_use(frame, &drawing->programs, SHAFTS) : NULL;
  if (!program) return;
  target_use(grainy);
  program_number(program, "u_strength", params->shafts);
  frame_cover_screen(frame, frame->state);

  program = frame_use(frame, &drawing->programs, SOFTEN_SHAFTS);
  if (!program) return;
  target_use(soft);
  program_texture(program, "u_source", &grainy->colors[0]);
  program_vec2(program, "u_texel", 1.0 / shape.color.width, 1.0 / shape.color.height);
  frame_cover_screen(frame, frame->state);
  frame->volume_light = &soft->colors[0];
}
