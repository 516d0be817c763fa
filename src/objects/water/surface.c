#include "objects/water/surface.h"

#include "base/random.h"
#include "objects/water/projected_grid.h"
#include "objects/water/water.h"
#include "objects/water/wave_block.h"

/* A triangle is shaded in whole blocks of pixels, so small ones cost far more than their area. */
static const double PIXELS_PER_CELL[QUALITY_LEVELS] = {13, 7, 5, 3};
static const double MIRROR_SHARE[QUALITY_LEVELS] = {0.4, 0.5, 0.75, 1};
static const double HORIZON = 1e5; /* m; a little past FURTHEST in sky.frag. */

static bool mirrors_below(const Frame *frame, const WaterParams *params) {
  return params->reflection == REFLECTION_MIRROR && frame->quality > QUALITY_LOW;
}

static const Program *surface_program(Frame *frame, const Object *water, bool from_below) {
  const WaterParams *params = water->params;
  int images = ((const Environment *)water->assets)->count;
  const char *look = from_below
                         ? (mirrors_below(frame, params) ? "FROM_BELOW MIRROR" : "FROM_BELOW")
                     : params->reflection == REFLECTION_MIRROR ? "MIRROR"
                     : images == CUBE_FACES                    ? "CUBE"
                     : images                                  ? "IMAGE"
                                                               : "";
  char defines[64];
  snprintf(defines, sizeof defines, "WAVES=%d %s %s %s", wave_block_size(water_wave_count(params)),
           look, world_next_ripples(water, &(int){-1}) ? "RIPPLES" : "",
           frame_find(frame, params->ground, ROLE_GROUND) && !from_below ? "SURF" : "");
  return frame_program(
      frame, (ProgramName){.vertex = "water/surface.vert",
                           .fragment = from_below ? "water/underside.frag" : "water/surface.frag",
                           .defines = defines});
}

void surface_warm(Frame *frame, const Object *water) {
  surface_program(frame, water, false);
  surface_program(frame, water, true);
}

void surface_prepare(Frame *frame, Surface *surface, const Object *water) {
  const Environment *environment = water->assets;
  if (environment->count == 1) frame_image(frame, environment->images[0]);
  uint64_t hash = 0;
  for (int face = 0; environment->count == CUBE_FACES && face < CUBE_FACES; face++)
    hash = hash_add(hash, environment->images[face]->hash);
  if (hash == surface->cube_hash) return;
  surface->cube_hash = hash;
  texture_free(&surface->cube);
  if (!hash) return;
  int side = environment->images[0]->width;
  texture_fit(
      &surface->cube,
      (TextureShape){
          .width = side, .height = side, .format = GL_SRGB8_ALPHA8, .mipmaps = true, .cube = true});
  for (int face = 0; face < CUBE_FACES; face++)
    texture_write(&surface->cube, 0, 0, face, side, side, 4, GL_UNSIGNED_BYTE,
                  environment->images[face]->rgba);
  texture_make_mipmaps(&surface->cube);
}

/* An eye in a trough is under the level, and still needs a mirror beneath it; and the other way
 * round. */
static const Texture *reflection_of(Frame *frame, Surface *surface, const Object *water,
                                    bool from_below) {
  const WaterParams *params = water->params;
  const Environment *environment = water->assets;
  double level = params->level - frame->view.eye.y, share = MIRROR_SHARE[frame->quality];
  if (from_below)
    return mirrors_below(frame, params)
               ? frame_draw_again(frame, view_mirrored(&frame->view, fmax(level, 0.1)), 0.6 * share,
                                  &surface->mirror_below)
               : NULL;
  if (params->reflection == REFLECTION_MIRROR)
    return frame_draw_again(frame, view_mirrored(&frame->view, fmin(level, -0.1)), share,
                            &surface->mirror);
  return environment->count == 1 ? frame_image(frame, environment->images[0]) : &surface->cube;
}

/* A bound on the sine of the elevation of rays that leave the lens under water. */
static double highest_wet(const Frame *frame, const Object *water) {
  const float *line = frame->block.lens_water, *curve = frame->block.lens_curve;
  if (frame->block.eye_under == 1 || frame->medium != water) return 1;
  return line[0] + hypotf(line[1], line[2]) + fabsf(curve[0]) + fabsf(curve[1]) + fabsf(curve[2]);
}

/* What stands above the water, as Snell's window shows it; one clear texel if that is out of the
 * picture. */
static const Texture *window_of(Frame *frame, Surface *surface, const Object *water) {
  const double lowest =
      0.5; /* The sine of the rim's elevation, less what a steep wave takes off. */
  double depth = fmax(water->type->water.level(water) - frame->view.eye.y, 0.1);
  if (fmin(view_highest(&frame->view), highest_wet(frame, water)) < lowest) {
    if (texture_fit(&surface->nothing, (TextureShape){.width = 1, .height = 1, .format = GL_RGBA8}))
      texture_write(&surface->nothing, 0, 0, 0, 1, 1, 4, GL_UNSIGNED_BYTE, (const uint8_t[4]){0});
    return &surface->nothing;
  }
  return frame_draw_again(frame, view_through_window(&frame->view, depth),
                          MIRROR_SHARE[frame->quality], &surface->window);
}

static void draw_side(Frame *frame, Surface *surface, const Object *water,
                      const ProjectedGrid *grid, bool from_below) {
  const WaterParams *params = water->params;
  const Sea *sea = &((const Water *)water->state)->sea;
  const Texture *reflection = reflection_of(frame, surface, water, from_below),
                *window = from_below ? window_of(frame, surface, water) : NULL;
  const RenderTarget *backdrop = from_below ? NULL : frame_backdrop(frame);
  Drawing *shore = frame_drawing(frame, frame_find(frame, params->ground, ROLE_GROUND));
  const Drawing *ripples = frame_drawing(frame, world_next_ripples(water, &(int){-1}));
  const Program *program = surface_program(frame, water, from_below);
  if (!program) return;

  Vec3 eye = frame->view.eye;
  wave_block_bind(&surface->waves, (WaveSet){sea->terms, sea->count}, (Vec2){eye.x, eye.z},
                  frame->time, 0);
  if (ripples) ripples->type->bind_ripples(ripples, program, (Vec2){eye.x, eye.z});
  program_vec3(program, "u_corner", grid->corner);
  program_vec3(program, "u_across", vec3_scale(grid->across, 1.0 / surface->grid.columns));
  program_vec3(program, "u_along", vec3_scale(grid->up, 1.0 / surface->grid.rows));
  program_vec3(program, "u_grid",
               (Vec3){surface->grid.columns + 1, grid->height, params->level - eye.y});
  double half = params->bounds == BOUNDS_NONE ? 1e15 : 0.5;
  program_vec4(program, "u_bounds", params->center.x - eye.x, params->center.y - eye.z,
               params->size.x * half, params->size.y * half);
  program_number(program, "u_round", params->bounds == BOUNDS_ELLIPSE);
  program_number(program, "u_detail",
                 params->detail *
                     (params->waves.items ? sea->count > 0 : sqrt(params->weather.wind_speed / 4)));
  program_vec2(program, "u_foam", params->foam, params->surf);
  if (shore) shore->type->bind_ground(frame, shore, program);
  if (reflection) program_texture(program, "u_reflection", reflection);
  if (window) program_texture(program, "u_window", window);
  if (backdrop) {
    program_texture(program, "u_backdrop", &backdrop->color);
    program_texture(program, "u_backdrop_depth", &backdrop->depth);
  }
  geometry_draw(&surface->grid, 1, NULL);
}

void surface_draw(Frame *frame, Surface *surface, const Object *water) {
  const WaterParams *params = water->params;
  const View *view = &frame->view;
  double level = params->level - view->eye.y;
  /* Rounded up in steps, so that the grid does not twitch with every drop. */
  double reach = exp2(ceil(log2(water->type->water.range(water).y - params->level + 0.1)));
  ProjectedGrid grid =
      projected_grid_fit(view, level, reach, fmin(frame->sight, HORIZON * (1 + fabs(level) / 20)));
  if (!grid.visible) return;
  double cell = PIXELS_PER_CELL[frame->quality] / params->fineness;
  geometry_fit_grid(&surface->grid, clamp_int((int)(view->width / cell), 8, 1024),
                    clamp_int((int)(view->height / cell), 8, 1024), 0);
  double under = frame->medium == water ? frame->block.eye_under
                                        : (float)(frame->block.eye_under == 1 && level > 0);
  if (under < 1) draw_side(frame, surface, water, &grid, false);
  if (under > 0) draw_side(frame, surface, water, &grid, true);
}

void surface_free(Surface *surface) {
  geometry_free(&surface->grid);
  buffer_free(&surface->waves);
  texture_free(&surface->cube);
  texture_free(&surface->nothing);
  target_free(&surface->mirror);
  target_free(&surface->mirror_below);
  target_free(&surface->window);
}
