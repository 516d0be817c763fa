#include "objects/water/surface.h"

#include "base/random.h"
#include "render/passes.h"

/* A triangle is shaded in whole blocks of pixels, so small ones cost far more than their area. */
static const double PIXELS_PER_CELL[QUALITY_LEVELS] = {13, 7, 5, 3};
static const double MIRROR_SHARE[QUALITY_LEVELS] = {0.4, 0.5, 0.75, 1};
static const double HORIZON = 1e5; /* m; a little past FURTHEST in sky.frag. */
enum { ROUND_SIDES = 128 /* as in sides.vert */ };

static bool mirrors_below(const Frame *frame, const WaterParams *params) {
  return params->reflection == REFLECTION_MIRROR && frame->quality > QUALITY_LOW;
}

void surface_programs(Frame *frame, Programs *programs, const Object *water) {
  const WaterParams *params = water->params;
  int images = ((const Environment *)water->assets)->count;
  char sea[48], defines[80];
  snprintf(sea, sizeof sea, "RIPPLES=%d%s%s", ripple_map_layers(water),
           params->waves.items ? "" : " OCEAN " CHOP_WORD,
           water_shore(frame, water) ? " SURF" : "");
  frame_want_plain(frame, programs, HEIGHTS,
                   (ProgramName){"water/heights.vert", "water/heights.frag", .defines = sea});
  snprintf(defines, sizeof defines, "%s %s", sea,
           params->reflection == REFLECTION_MIRROR ? "MIRROR"
           : images == CUBE_FACES                  ? "CUBE"
           : images                                ? "IMAGE"
                                                   : "");
  frame_want_lit(frame, programs, FROM_ABOVE,
                 (ProgramName){"water/surface.vert", "water/surface.frag", .defines = defines});
  snprintf(defines, sizeof defines, "%s FROM_BELOW %s", sea,
           mirrors_below(frame, params) ? "MIRROR" : "");
  frame_want_lit(frame, programs, FROM_BELOW,
                 (ProgramName){"water/surface.vert", "water/underside.frag", .defines = defines});
  if (params->bounds != BOUNDS_NONE)
    frame_want_lit(frame, programs, FROM_THE_SIDE,
                   (ProgramName){.vertex = "water/sides.vert", .fragment = "water/sides.frag"});
}

void surface_describe(const Frame *frame, const Drawing *drawing, WaterBody *body) {
  const Object *water = drawing->object;
  const WaterParams *params = water->params;
  WaterDrawing *kept = drawing->state;
  double level = params->level - frame->view.eye.y,
         reach = water->type->water.range(water).y - params->level;
  const Ocean *ocean = ((const Water *)water->state)->ocean;
  double heave = ocean ? ocean->reach : 0, deviation = ocean ? ocean->deviation : 0;
  /* Rounded up in steps, so that the grid does not twitch with every drop. */
  double sway = exp2(ceil(log2(reach - heave + 0.1)));
  Heaving heaving = {sway + heave, sway, smoothstep(0.05, 0.45, deviation),
                     1.5 * deviation / frame->view.pixel};
  kept->grid = projected_grid_fit(&frame->view, level, heaving,
                                  fmin(frame->sight, HORIZON * (1 + fabs(level) / 20)));
  body->reach = (float)reach;
  if (!kept->grid.visible) return;
  Vec3 rows[3];
  projected_grid_invert(&kept->grid, rows);
  put_vec3(body->map_u, rows[0]), put_vec3(body->map_v, rows[1]), put_vec3(body->map_w, rows[2]);
}

void surface_keep(const Frame *frame, const Drawing *drawing) {
  const Environment *environment = drawing->object->assets;
  WaterDrawing *kept = drawing->state;
  if (environment->count == 1) frame_image(frame, environment->images[0]);
  uint64_t hash = 0;
  for (int face = 0; environment->count == CUBE_FACES && face < CUBE_FACES; face++)
    hash = hash_add(hash, environment->images[face]->hash);
  if (hash == kept->cube_hash) return;
  kept->cube_hash = hash;
  texture_free(&kept->cube);
  if (!hash) return;
  int side = environment->images[0]->width;
  bool is_high = true;
  for (int face = 0; face < CUBE_FACES; face++) is_high &= environment->images[face]->light != NULL;
  texture_fit(&kept->cube,
              (TextureShape){side, side, .format = is_high ? TEXELS_RGBA16F : TEXELS_SRGBA8,
                             .mipmaps = true, .cube = true});
  for (int face = 0; face < CUBE_FACES; face++) {
    const Image *image = environment->images[face];
    if (is_high)
      texture_write(&kept->cube, (TexelBox){0, 0, face, side, side}, image->light);
    else
      texture_write_image(&kept->cube, face, image->rgba, 0);
  }
  if (is_high) texture_make_mipmaps(&kept->cube);
}

static int cells_in(const Frame *frame, int pixels, double fineness) {
  return clamp_int((int)(pixels / (PIXELS_PER_CELL[frame->quality] / fineness)), 8, 1024);
}

/* Puts a program in use, with all that shaders/water/grid.glsl needs. */
static const Program *use_with_grid(const Frame *frame, const Drawing *drawing, int slot) {
  const WaterDrawing *kept = drawing->state;
  const ProjectedGrid *grid = &kept->grid;
  const Program *program = frame_use(frame, &drawing->programs, slot);
  if (!program) return NULL;
  frame_borrow(frame, program, drawing->object);
  if (water_shore(frame, drawing->object))
    frame_borrow(frame, program, water_shore(frame, drawing->object));
  program_block(program, "WavesBlock", &kept->waves);
  ripple_map_bind(&kept->ripples, program, (Vec2){frame->view.eye.x, frame->view.eye.z});
  program_vec3(program, "u_corner", grid->corner);
  program_vec3(program, "u_across", vec3_scale(grid->across, 1.0 / kept->mesh.columns));
  program_vec3(program, "u_along", vec3_scale(grid->up, -1 / expm1(-grid->crowding)));
  program_vec3(program, "u_grid",
               (Vec3){kept->mesh.columns + 1, grid->height, grid->crowding / kept->mesh.rows});
  program_number(program, "u_water", kept->index);
  return program;
}

static double deviation_of(const Object *object) {
  const Water *water = object->state;
  double variance = water->ocean ? water->ocean->deviation * water->ocean->deviation : 0;
  for (int i = 0; i < water->sea.count; i++)
    variance += water->sea.terms[i].amplitude * water->sea.terms[i].amplitude / 2;
  return sqrt(variance);
}

/* Where each pixel finds its own slope, low waves need the mesh only for their outlines. High ones
 * need more rows. */
static Vec2 fineness_of(const Frame *frame, const Object *object) {
  const double most_calm = 0.07, least_rough = 0.3; /* m */
  const double if_calm = 0.625, rows_if_rough = 1.8;
  double deviation = deviation_of(object),
         fineness = ((const WaterParams *)object->params)->fineness;
  /* From below, the water hides the outlines of waves that are far off. */
  if (deviation < (frame->view.submerged == 1 ? least_rough : most_calm) &&
      frame->quality > QUALITY_LOW)
    fineness *= if_calm;
  bool is_rough = ((const Water *)object->state)->ocean && deviation > least_rough;
  return (Vec2){fineness, is_rough ? rows_if_rough * fineness : fineness};
}

void surface_draw_heights(Frame *frame, const Drawing *drawing) {
  const double texels_per_cell = 1.5;
  const Sea *sea = &((const Water *)drawing->object->state)->sea;
  const View *view = &frame->view;
  WaterDrawing *kept = drawing->state;
  Waters *waters = drawing->shared;
  TextureShape shape = {cells_in(frame, view->width, texels_per_cell),
                        cells_in(frame, view->height, texels_per_cell), waters->layers,
                        .format = TEXELS_R16F};
  if (!kept->grid.visible || !frame_fit(frame, &waters->heights, (TargetShape){.color = shape}))
    return;
  Vec2 fineness = fineness_of(frame, drawing->object);
  geometry_fit_grid(&kept->mesh, cells_in(frame, view->width, fineness.x),
                    cells_in(frame, view->height, fineness.y), 0);
  wave_block_write(&kept->waves, (WaveSet){sea->terms, sea->count},
                   (Vec2){view->eye.x, view->eye.z}, frame->time, 0);
  target_use_part(&waters->heights, kept->index, ATTACHMENT_COLOR);
  target_clear(&waters->heights, ATTACHMENT_COLOR, NULL);
  if (use_with_grid(frame, drawing, HEIGHTS)) geometry_draw(&kept->mesh, (DrawState){0}, 1, NULL);
}

/* An eye in a trough is under the level, and still needs a mirror beneath it; and the other way
 * round. */
static const Texture *mirror_of(Frame *frame, const Drawing *drawing, bool from_below) {
  const double least = 0.1; /* m from the eye */
  Mirror *mirror = &((Waters *)drawing->shared)->mirrors[from_below];
  double level = ((const WaterParams *)drawing->object->params)->level,
         over = level - frame->view.eye.y;
  if (mirror->picture && mirror->level == level) return mirror->picture;
  View view = view_mirrored(&frame->view, from_below ? fmax(over, least) : fmin(over, -least));
  if (!from_below) view.shows_above = level;
  if (frame->view.submerged == 0) view.submerged = 0;
  mirror->level = level;
  return mirror->picture =
             frame_draw_again(frame, view, MIRROR_SHARE[frame->quality] * (from_below ? 0.6 : 1),
                              from_below ? "mirror below" : "mirror");
}

static const Texture *one_clear_texel(Waters *waters) {
  if (texture_fit(&waters->nothing, (TextureShape){1, 1, .format = TEXELS_RGBA8}))
    texture_write_image(&waters->nothing, 0, (const uint8_t[4]){0}, 0);
  return &waters->nothing;
}

/* A bound on the sine of the elevation of rays that leave the lens under water. */
static double highest_wet(const Frame *frame, const Waters *waters) {
  const float *line = waters->in_view.lens_water, *curve = waters->in_view.lens_curve;
  if (frame->view.submerged == 1) return 1;
  return line[0] + hypotf(line[1], line[2]) + fabsf(curve[0]) + fabsf(curve[1]) + fabsf(curve[2]);
}

/* What stands above the water, as Snell's window shows it, unless that is out of the picture. */
static const Texture *window_of(Frame *frame, const Drawing *drawing) {
  const double lowest = 0.5; /* The sine of the rim's elevation, less what a wave takes off. */
  double level = ((const WaterParams *)drawing->object->params)->level;
  if (fmin(view_highest(&frame->view), highest_wet(frame, drawing->shared)) < lowest)
    return one_clear_texel(drawing->shared);
  View view = view_through_window(&frame->view, fmax(level - frame->view.eye.y, 0.1));
  view.shows_above = level;
  return frame_draw_again(frame, view, MIRROR_SHARE[frame->quality], "window");
}

static const Program *use_with_skin(const Frame *frame, const Drawing *drawing, int slot) {
  const double roughest = 1.6, still = 0.015, lively = 0.07; /* The last two are in metres. */
  const WaterParams *params = drawing->object->params;
  const Program *program = use_with_grid(frame, drawing, slot);
  double breeze =
      params->waves.items ? params->waves.count > 0 : sqrt(params->weather.wind_speed / 4);
  if (!program) return NULL;
  program_number(program, "u_detail", params->detail * fmin(breeze, roughest));
  program_vec3(
      program, "u_foam",
      (Vec3){params->foam, params->surf, smoothstep(still, lively, deviation_of(drawing->object))});
  return program;
}

/* Its front is its top, which the grid winds clockwise. */
static void draw_mesh(const Frame *frame, const Drawing *drawing, Cull cull) {
  DrawState state = frame->state;
  state.is_flipped = true;
  state.cull = cull;
  geometry_draw(&((const WaterDrawing *)drawing->state)->mesh, state, 1, NULL);
}

/* From outside a pool it is seen at too flat an angle for Snell's window. */
static void draw_underside(Frame *frame, const Drawing *drawing, bool from_outside) {
  const Texture *nothing = one_clear_texel(drawing->shared),
                *mirror = mirrors_below(frame, drawing->object->params)
                              ? mirror_of(frame, drawing, true)
                              : nothing,
                *window = from_outside ? nothing : window_of(frame, drawing);
  const Program *program = use_with_skin(frame, drawing, FROM_BELOW);
  if (!program) return;
  program_texture(program, "u_reflection", mirror);
  program_texture(program, "u_window", window);
  draw_mesh(frame, drawing, from_outside ? CULL_FRONT : CULL_NONE);
}

static const Texture *reflection_of(Frame *frame, const Drawing *drawing) {
  const Environment *environment = drawing->object->assets;
  if (((const WaterParams *)drawing->object->params)->reflection == REFLECTION_MIRROR)
    return mirror_of(frame, drawing, false);
  return environment->count == 1 ? frame_image(frame, environment->images[0])
                                 : &((const WaterDrawing *)drawing->state)->cube;
}

static void draw_top(Frame *frame, const Drawing *drawing, const Texture *reflection, Cull cull) {
  const Program *program = use_with_skin(frame, drawing, FROM_ABOVE);
  if (!program) return;
  program_texture(program, "u_reflection", reflection);
  draw_mesh(frame, drawing, cull);
}

static void draw_sides(Frame *frame, const Drawing *drawing) {
  Geometry *sides = &((Waters *)drawing->shared)->sides;
  const Program *program = frame_use(frame, &drawing->programs, FROM_THE_SIDE);
  if (!program) return;
  program_number(program, "u_water", ((const WaterDrawing *)drawing->state)->index);
  geometry_fit_grid(sides, ROUND_SIDES, 1, 0);
  DrawState state = frame->state;
  state.cull = CULL_BACK;
  geometry_draw(sides, state, 1, NULL);
}

void surface_draw(Frame *frame, const Drawing *drawing) {
  const Object *water = drawing->object;
  const WaterDrawing *kept = drawing->state;
  Vec3 eye = frame->view.eye;
  Vec2 range = water->type->water.range(water);
  bool is_outside = water->type->water.inside(water, eye.x, eye.z) < 0,
       is_beside = is_outside && eye.y < range.y, shows = kept->grid.visible;
  double under = kept->index == 0 ? frame->view.submerged
                                  : !is_outside && eye.y < water->type->water.level(water);
  if (shows && is_beside) draw_underside(frame, drawing, true);
  bool shows_top = shows && under < 1 && !(is_outside && eye.y < range.x);
  const Texture *reflection = shows_top ? reflection_of(frame, drawing) : NULL;
  if (shows_top || is_outside) frame_read_backdrop(frame);
  if (shows_top) draw_top(frame, drawing, reflection, is_beside ? CULL_BACK : CULL_NONE);
  if (is_outside) draw_sides(frame, drawing);
  if (shows && under > 0) draw_underside(frame, drawing, false);
}
