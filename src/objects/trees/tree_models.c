#include "objects/trees/tree_models.h"

#include "objects/trees/leaf_image.h"
#include "objects/trees/tree_growth.h"

/* shaders/trees/impostor.glsl has the same. */
enum { SIDES = 8, RISES = 4, ATLAS_COLUMNS = 16, FRAMES = TREE_VARIANTS * SIDES * RISES };
static const double RISE_STEP = 25; /* Degrees. */

/* Each batch has the trees of up to so many pixels. */
static const double BATCH_PIXELS[TREE_BATCHES] = {LEAST_LEAF_PIXELS, 210, 320, 560, 1200, INFINITY};

int tree_impostor_side(Quality quality) {
  static const int sides[QUALITY_LEVELS] = {64, 96, 128, 192};
  return clamp_int(sides[quality], 1, device_capabilities()->most_side / ATLAS_COLUMNS);
}

int tree_batch(double pixels) {
  int batch = 0;
  while (pixels > BATCH_PIXELS[batch]) batch++;
  return batch;
}

static void hold_point(TreeModels *models, Vec3 at) {
  const double margin = 1.04; /* So that the smaller mipmaps of neighbors stay apart. */
  double out = margin * hypot(at.x, at.z), up = margin * fabs(fmax(at.y, 0) - 0.5);
  models->radius = fmax(models->radius, hypot(out, up));
  models->half_frame.x = fmax(models->half_frame.x, out);
  /* Its greatest height in a picture from any of the rises. */
  double rise = fmin(atan2(out, up), radians((RISES - 1) * RISE_STEP));
  models->half_frame.y = fmax(models->half_frame.y, up * cos(rise) + out * sin(rise));
}

static void measure(TreeModels *models, const TreeMesh *mesh) {
  for (TreePart part = 0; part < TREE_PARTS; part++)
    ARRAY_EACH (quad, &mesh->parts[part])
      for (int i = 0; i < 4; i++) hold_point(models, tree_vertex_widest(&quad->corners[i], part));
}

/* Each variant has room for the most quads of any. The rest have no area. */
static struct QuadRun add_runs(TreeQuads *all, const TreeMesh *meshes, TreePart part, int batch) {
  TreeQuads shown[TREE_VARIANTS] = {0};
  struct QuadRun run = {all->count, 0};
  for (int variant = 0; variant < TREE_VARIANTS; variant++) {
    tree_mesh_choose(&meshes[variant], part, BATCH_PIXELS[batch], &shown[variant]);
    if (shown[variant].count > run.count) run.count = shown[variant].count;
  }
  for (int variant = 0; variant < TREE_VARIANTS; variant++) {
    for (int i = 0; i < run.count; i++)
      ARRAY_PUSH(all, i < shown[variant].count ? shown[variant].items[i] : (TreeQuad){0});
    ARRAY_FREE(&shown[variant]);
  }
  return run;
}

static void upload(TreeModels *models, const TreeMesh *meshes) {
  TreeQuads all = {0};
  int most = 0;
  for (int batch = 0; batch < TREE_BATCHES; batch++)
    for (TreePart part = 0; part < TREE_PARTS; part++) {
      bool has_all = part == PART_LEAVES && batch && BATCH_PIXELS[batch - 1] > FULL_LEAF_PIXELS;
      struct QuadRun run =
          has_all ? models->quads[batch - 1][part] : add_runs(&all, meshes, part, batch);
      models->quads[batch][part] = run;
      if (run.count > most) most = run.count;
    }
  texture_write_list(&models->corners, TEXELS_RGBA32F, all.items,
                     all.count * (int)(sizeof(TreeQuad) / sizeof(float[4])));
  geometry_create_quads(&models->geometry, most, 0);
  ARRAY_FREE(&all);
}

static void paint_leaves(TreeModels *models, Quality quality) {
  int side = quality < QUALITY_HIGH ? 256 : 512;
  uint8_t *rgba = leaf_image_paint(models->species, side);
  texture_fit(&models->leaves, (TextureShape){side, side, .format = TEXELS_RGBA8, .mipmaps = true,
                                              .one_level = device_capabilities()->is_software});
  texture_write_image(&models->leaves, 0, rgba, 128);
  free(rgba);
}

static void bake(TreeModels *models, const Frame *frame, const Programs *programs, int bakers) {
  int side = tree_impostor_side(frame->quality);
  TargetShape shape = {.color = {side * ATLAS_COLUMNS, side * FRAMES / ATLAS_COLUMNS,
                                 .format = TEXELS_RGBA8, .mipmaps = true,
                                 .one_level = device_capabilities()->is_software},
                       .more = {TEXELS_RGBA8},
                       .depth = TEXELS_DEPTH24};
  const unsigned all = 3 * ATTACHMENT_COLOR | ATTACHMENT_DEPTH;
  if (!frame_fit(frame, &models->impostors, shape)) return;
  target_use_part(&models->impostors, 0, all);
  target_clear(&models->impostors, all, NULL);
  for (int part = TREE_PARTS - 1; part >= 0; part--) {
    const Program *program = frame_use(frame, programs, bakers + part);
    if (!program) continue;
    program_vec2(program, "u_half_frame", models->half_frame.x, models->half_frame.y);
    program_number(program, "u_impostor_side", side);
    tree_models_draw(models, program, (DrawState){.depth = DEPTH_WRITTEN}, (TreePart)part, 0,
                     FRAMES);
  }
  target_drop_depth(&models->impostors);
  for (int i = 0; i < 2; i++) texture_make_mipmaps(&models->impostors.colors[i]);
}

void tree_models_grow(TreeModels *models, const Frame *frame, const TreeForm *form,
                      const Programs *programs, int bakers) {
  tree_models_free(models);
  models->species = form->species;
  TreeMesh meshes[TREE_VARIANTS];
  for (int variant = 0; variant < TREE_VARIANTS; variant++) {
    meshes[variant] = tree_grow(form, variant);
    measure(models, &meshes[variant]);
  }
  upload(models, meshes);
  for (int variant = 0; variant < TREE_VARIANTS; variant++) tree_mesh_free(&meshes[variant]);
  paint_leaves(models, frame->quality);
  bake(models, frame, programs, bakers);
}

void tree_models_draw(const TreeModels *models, const Program *program, DrawState state,
                      TreePart part, int batch, int count) {
  program_texture(program, "u_corners", &models->corners);
  struct QuadRun run = models->quads[batch][part];
  program_vec2(program, "u_quads", run.first, run.count);
  if (part == PART_LEAVES) program_texture(program, "u_leaves", &models->leaves);
  state.cull = part == PART_BARK && !state.is_shadow ? CULL_BACK : CULL_NONE;
  geometry_draw_part(&models->geometry, state, 0, 6 * run.count, count);
}

void tree_models_free(TreeModels *models) {
  texture_free(&models->corners);
  texture_free(&models->leaves);
  geometry_free(&models->geometry);
  target_free(&models->impostors);
  *models = (TreeModels){0};
}
