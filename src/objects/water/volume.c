#include "objects/water/volume.h"

#include "objects/water/water.h"

static const int SHAFT_DIVISOR[QUALITY_LEVELS] = {5, 3, 2, 2},
                 SPECK_COUNT[QUALITY_LEVELS] = {400, 900, 1600, 2000};
static const double SPECK_BOX = 12; /* m */
enum { SPECKS_PER_BATCH = 50 };

#define SHAFTS ((ProgramName){.fragment = "water/shafts.frag"})
#define SOFTEN ((ProgramName){.fragment = "post/bloom.frag", .defines = "BOX"})
#define SPECKS ((ProgramName){.vertex = "water/speck.vert", .fragment = "water/speck.frag"})

void volume_warm(Frame *frame) {
  frame_program(frame, SHAFTS);
  frame_program(frame, SPECKS);
  frame_plain_program(frame, SOFTEN);
}

static void draw_specks(Frame *frame, Volume *volume, const Object *water) {
  const WaterParams *params = water->params;
  Geometry *specks = &volume->specks;
  const Program *program = frame_program(frame, SPECKS);
  if (!program) return;
  if (!specks->array) geometry_create_quads(specks, SPECKS_PER_BATCH, 0);
  /* They ride the current, and the orbit of the water at the eye. */
  const Sea *sea = &((const Water *)water->state)->sea;
  Vec3 eye = frame->view.eye,
       shift = vec3_step(eye, (Vec3){params->current.x, -0.01, params->current.y}, -frame->time);
  for (const WaveTerm *term = sea->terms; term < sea->terms + sea->count; term++) {
    double phase = wave_phase(term, eye.x, eye.z, frame->time),
           orbit = term->amplitude * exp(term->k * fmin(eye.y - params->level, -2));
    shift =
        vec3_step(shift, (Vec3){term->dx * sin(phase), -cos(phase), term->dz * sin(phase)}, orbit);
  }
  program_vec4(program, "u_box", wrap(shift.x / SPECK_BOX, 1), wrap(shift.y / SPECK_BOX, 1),
               wrap(shift.z / SPECK_BOX, 1), SPECK_BOX);
  program_number(program, "u_batch", SPECKS_PER_BATCH);
  geometry_draw(specks, (int)(params->specks * SPECK_COUNT[frame->quality] / SPECKS_PER_BATCH),
                NULL);
}

static void draw_shafts(Frame *frame, Volume *volume, const Object *water) {
  const WaterParams *params = water->params;
  double strength = params->show_residual ? 0 : params->shafts;
  RenderTarget *targets = volume->shafts;
  const Program *program = strength > 0 ? frame_program(frame, SHAFTS) : NULL;
  if (!program) return;
  int divisor = SHAFT_DIVISOR[frame->quality];
  TextureShape shape = {.width = frame->view.width / divisor + 1,
                        .height = frame->view.height / divisor + 1,
                        .format = GL_RGBA16F};
  for (int i = 0; i < 2; i++) frame_fit(frame, &targets[i], (TargetShape){.color = shape});
  target_use(&targets[0]);
  program_texture(program, "u_depth", &frame_backdrop(frame)->depth);
  program_number(program, "u_strength", strength);
  frame_cover_screen(frame);

  program = frame_plain_program(frame, SOFTEN);
  if (!program) return;
  target_use(&targets[1]);
  program_texture(program, "u_source", &targets[0].color);
  program_vec2(program, "u_texel", 1.0 / shape.width, 1.0 / shape.height);
  frame_cover_screen(frame);
  frame->volume_light = &targets[1].color;
}

void volume_draw(Frame *frame, Volume *volume, const Object *water) {
  if (frame->pass == PASS_BLEND) draw_specks(frame, volume, water);
  if (frame->pass == PASS_VOLUME) draw_shafts(frame, volume, water);
}

void volume_free(Volume *volume) {
  target_free(&volume->shafts[0]);
  target_free(&volume->shafts[1]);
  geometry_free(&volume->specks);
}
