/* Draws near trees as meshes and far ones as impostors, with a band in which each pixel takes one
 * or the other. All of them also go into a map from above, for shaders/lib/canopy.glsl. */
#include "objects/trees/tree_models.h"
#include "objects/trees/tree_tiles.h"
#include "render/sharing.h"

static const struct {
  double detail;     /* Multiplies a tree's height in pixels. */
  double mesh_cells; /* With the usual lens, meshes reach no further than so many cells. */
  double thin_cells; /* Nor does the wood before it is thinned. */
  int canopy;        /* The side of that map. */
  double casters;    /* The share of the usual distance from which trees cast into a shadow map. */
} LEVELS[QUALITY_LEVELS] = {
    {0.5, 8, 60, 384, 0.2}, {0.55, 10, 64, 512, 1}, {1, 18, 110, 768, 1}, {1.5, 30, 190, 1024, 1}};

/* A wood is thinned from where its trees are this many pixels tall, and ends at the second. */
static const double THINNED_PIXELS = 10, FEWEST_PIXELS = 0.7;
/* What is seen in a water counts as this much smaller. */
static const float SECOND_DETAIL = 0.6F;
/* A mesh gives way to its impostor down to this share of the size at which that starts. */
static const double HANDOVER = 0.8;
/* In a shadow map, a tree of fewer texels than this is an impostor. */
static const double MESH_TEXELS = 110;
/* A shadow is blurred, so it needs no more detail than a picture that is this much smaller. */
static const float TEXELS_FOR_PIXEL = 6;
enum { QUADS_IN_INSTANCE = 64 };

/* The first three have a slot for each TreePart, and the first two then one for impostors. */
enum { IMPOSTORS = TREE_PARTS };
enum { LIT, SHADOW = LIT + 3, BAKE = SHADOW + 3, CANOPY = BAKE + TREE_PARTS };

typedef struct TreesDrawing {
  TreeTiles tiles;
  TreeModels models;
  SeenTrees seen, batches[TREE_BATCHES + 1]; /* The last has the impostors. */
  Texture list;
  Geometry quads;
} TreesDrawing;

typedef struct Canopy {
  RenderTarget map;
  bool is_cleared;
} Canopy;

static void clear(void *state) {
  TreesDrawing *kept = state;
  tree_tiles_free(&kept->tiles);
  tree_models_free(&kept->models);
  ARRAY_FREE(&kept->seen);
  for (int i = 0; i <= TREE_BATCHES; i++) ARRAY_FREE(&kept->batches[i]);
  texture_free(&kept->list);
  geometry_free(&kept->quads);
}

static void clear_shared(void *shared) { target_free(&((Canopy *)shared)->map); }

static void features(Frame *frame, const Object *object) {
  (void)object;
  frame_define(frame, NULL, "CANOPY");
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  const TreesParams *params = object->params;
  static const char *const parts[TREE_PARTS] = {"trees/bark", "trees/leaves"};
  char defines[64];
  snprintf(defines, sizeof defines, "%s %s", frame_sway_word(frame, params->sway),
           frame_find(frame, params->ground, ROLE_GROUND) ? "" : "LEVEL_GROUND");
  for (int i = 0; i <= IMPOSTORS; i++) {
    char vertex[32], fragment[32];
    snprintf(vertex, sizeof vertex, "%s.vert", i < IMPOSTORS ? parts[i] : "trees/impostor");
    snprintf(fragment, sizeof fragment, "%s.frag", i < IMPOSTORS ? parts[i] : "trees/impostor");
    frame_want_lit(frame, list, LIT + i, (ProgramName){vertex, fragment, .defines = defines});
    frame_want_shadow(frame, list, SHADOW + i,
                      (ProgramName){vertex, i == PART_BARK ? NULL : fragment, .defines = defines});
    if (i < IMPOSTORS)
      frame_want_plain(frame, list, BAKE + i,
                       (ProgramName){"trees/bake.vert", "trees/bake.frag",
                                     .defines = i == PART_LEAVES ? "LEAVES" : ""});
  }
  frame_want_plain(frame, list, CANOPY,
                   (ProgramName){.vertex = "trees/canopy.vert", .fragment = "trees/canopy.frag"});
}

static void describe(Frame *frame, Drawing *const *drawings, int count) {
  (void)count;
  Canopy *canopy = drawings[0]->shared;
  int side = LEVELS[frame->quality].canopy;
  canopy->is_cleared = false;
  if (frame_fit(frame, &canopy->map,
                (TargetShape){.color = {side, side, .format = TEXELS_RGBA16F}}))
    frame_publish_texture(frame, NULL, "u_canopy", &canopy->map.colors[0]);
}

static double usual_height(const Wood *wood) { return (wood->size.x + wood->size.y) / 2; }

/* A narrow lens sees as many trees in a longer wedge. */
static double lens_reach(const View *view) { return clamp(sqrt(0.8 / view->spread.x), 0.7, 6); }

/* Every view of a frame finds the same near trees, but for those that it cannot see. */
static TreeSearch search_of(const Frame *frame, const Drawing *drawing) {
  const double horizon = 6144, high = 150; /* m; from higher up, a ground reaches further. */
  const Wood *wood = drawing->object->state;
  const View *view = &frame->view;
  double over = view->eye.y -
                ground_height(trees_ground(drawing->object), view->eye.x, view->eye.z, 0),
         one_pixel = usual_height(wood) / view->pixel;
  double thinning = clamp(one_pixel / THINNED_PIXELS, 40 * wood->cell,
                          LEVELS[frame->quality].thin_cells * lens_reach(view) * wood->cell);
  return (TreeSearch){
      view, view->is_second ? SECOND_DETAIL * thinning : thinning,
      fmin(horizon * fmax(over / high, 1), fmax(one_pixel / FEWEST_PIXELS, 2 * thinning)),
      ((const TreesDrawing *)drawing->state)->models.radius * 1.2 + wood->lean + 0.1,
      .detail = view->texel > 0 ? 1 : LEVELS[frame->quality].detail};
}

/* The height in pixels, after the quality's detail, under which a mesh starts to give way. */
static double mesh_pixels(const Frame *frame, const Wood *wood) {
  double reach = LEVELS[frame->quality].mesh_cells * lens_reach(&frame->view) * wood->cell,
         at_reach = usual_height(wood) / (reach * frame->view.pixel),
         frames = tree_impostor_side(frame->quality) * (frame->view.is_second ? 2 : 1);
  return fmax(frames, at_reach / HANDOVER) * LEVELS[frame->quality].detail;
}

/* Adds the rest of the search's trees, as quads from `first_quad` on. Very small instances would
 * leave a GPU idle, so the last is filled up with trees that have no size. */
static void write_list(TreesDrawing *kept, int first_quad) {
  enum { TEXELS = sizeof(SeenTree) / sizeof(float[4]) };
  SeenTrees *trees = &kept->seen;
  tree_tiles_add_rest(&kept->tiles, trees);
  trees->count = clamp_int(trees->count, 0, LONGEST_LIST / TEXELS - QUADS_IN_INSTANCE);
  while (trees->count > first_quad && (trees->count - first_quad) % QUADS_IN_INSTANCE) {
    SeenTree nothing = trees->items[trees->count - 1];
    nothing.widening = 0;
    ARRAY_PUSH(trees, nothing);
  }
  texture_write_list(&kept->list, TEXELS_RGBA32F, trees->items, trees->count * TEXELS);
}

static void draw_quads(TreesDrawing *kept, const Program *program, DrawState state, int first) {
  if (!kept->quads.array) geometry_create_quads(&kept->quads, QUADS_IN_INSTANCE, 0);
  program_vec2(program, "u_batch", first, QUADS_IN_INSTANCE);
  geometry_draw(&kept->quads, state, (kept->seen.count - first) / QUADS_IN_INSTANCE, NULL);
}

static void set_trees(const Program *program, const Drawing *drawing) {
  const TreesParams *params = drawing->object->params;
  Color autumn = params->autumn_color;
  program_texture(program, "u_trees", &((const TreesDrawing *)drawing->state)->list);
  program_color(program, "u_leaf_color", ((const Wood *)drawing->object->state)->color);
  program_vec4(program, "u_autumn", autumn.r, autumn.g, autumn.b, params->autumn);
}

static void draw_canopy(Frame *frame, Drawing *drawing) {
  /* A crown stops about this much light for each unit of foliage, as an optical depth. */
  static const double thickness[SPECIES_COUNT] = {1.5, 1.5, 0.6, 1.3};
  const double longest_shadow = 3; /* In heights. */
  const Wood *wood = drawing->object->state;
  TreesDrawing *kept = drawing->state;
  Canopy *canopy = drawing->shared;
  const Program *program = frame_use(frame, &drawing->programs, CANOPY);
  if (!program || !canopy->map.framebuffer) return;
  target_use(&canopy->map);
  if (!canopy->is_cleared) target_clear(&canopy->map, ATTACHMENT_COLOR, NULL);
  canopy->is_cleared = true;

  Vec3 key = frame->key.toward;
  double level = hypot(key.x, key.z), shadow = fmin(level / fmax(key.y, 1e-3), longest_shadow);
  TreeSearch search = search_of(frame, drawing);
  /* The map's texels grow with the distance, and are about a cell wide by here. */
  search.thinning = fmin(search.thinning, 0.08 * LEVELS[frame->quality].canopy * wood->cell);
  search.margin += shadow + 0.5;
  search.round = 8 * wood->size.y; /* A mirror shows trees that the eye does not see. */
  tree_tiles_search(&kept->tiles, drawing->object, search, 0, &kept->seen);
  write_list(kept, 0);
  set_trees(program, drawing);
  program_vec3(program, "u_shadow", vec3_scale((Vec3){key.x, 0, key.z}, -shadow / (level + 1e-9)));
  program_vec4(program, "u_crown", wood->form.spread / 2,
               wood->form.species == PALM ? 0.6 : wood->form.bare,
               thickness[wood->form.species] * (0.15 + 0.85 * wood->form.foliage),
               LEVELS[frame->quality].canopy);
  draw_quads(kept, program, (DrawState){.blend = BLEND_ADD}, 0);
}

static void prepare(Frame *frame, Drawing *drawing) {
  const Wood *wood = drawing->object->state;
  TreesDrawing *kept = drawing->state;
  if (kept->models.shape != wood->shape)
    tree_models_grow(&kept->models, frame, &wood->form, &drawing->programs, BAKE);
  kept->models.shape = wood->shape;
  tree_tiles_tidy(&kept->tiles, drawing->object);
  draw_canopy(frame, drawing);
}

/* Sorts what the pass sees into batches, and lists them for the shaders one after another. Returns
 * the place of the first impostor. */
static int gather(const Frame *frame, Drawing *drawing, double handover) {
  const double furthest_caster = 12; /* In heights, beyond a shadow map's own width. */
  const Wood *wood = drawing->object->state;
  TreesDrawing *kept = drawing->state;
  double texel = frame->view.texel, tallest = wood->size.y;
  TreeSearch search = search_of(frame, drawing);
  if (texel > 0)
    search.reach = fmin(search.reach, LEVELS[frame->quality].casters *
                                          (3000 * texel + furthest_caster * tallest));
  else if (!frame->view.is_second)
    search.reach = fmin(search.reach, 2 * frame->sight);
  if (tallest < 2 * texel) search.reach = 0;
  /* A shadow depends on its map alone, so it does not change as the eye comes nearer. */
  double meshes_within = texel > 0
                             ? tallest > MESH_TEXELS * texel ? INFINITY : 0
                             : tallest * search.detail / (HANDOVER * handover * frame->view.pixel);
  tree_tiles_search(&kept->tiles, drawing->object, search, meshes_within, &kept->seen);
  for (int i = 0; i <= TREE_BATCHES; i++) kept->batches[i].count = 0;
  ARRAY_EACH (tree, &kept->seen) {
    bool is_mesh = tree->pixels > (texel > 0 ? MESH_TEXELS : HANDOVER * handover);
    if (texel > 0 ? !is_mesh : tree->pixels < handover)
      ARRAY_PUSH(&kept->batches[TREE_BATCHES], *tree);
    if (texel > 0) tree->pixels /= TEXELS_FOR_PIXEL;
    if (frame->view.is_second) tree->pixels *= SECOND_DETAIL;
    if (is_mesh) ARRAY_PUSH(&kept->batches[tree_batch(tree->pixels)], *tree);
  }
  kept->seen.count = 0;
  for (int i = 0; i <= TREE_BATCHES; i++)
    ARRAY_EACH (tree, &kept->batches[i]) ARRAY_PUSH(&kept->seen, *tree);
  int first_impostor = kept->seen.count - kept->batches[TREE_BATCHES].count;
  write_list(kept, first_impostor);
  return first_impostor;
}

static const Program *begin(const Frame *frame, const Drawing *drawing, int slot, double handover) {
  /* How far the trunk, the limbs and the leaves move in a gale, and the trunk's beat in hertz. */
  static const double motions[SPECIES_COUNT][4] = {[BROADLEAF] = {0.05, 0.13, 0.3, 0.3},
                                                   [CONIFER] = {0.05, 0.15, 0.16, 0.27},
                                                   [PALM] = {0.11, 0.2, 0.25, 0.24},
                                                   [SHRUB] = {0.12, 0.14, 0.35, 0.8}};
  const TreesParams *params = drawing->object->params;
  const Wood *wood = drawing->object->state;
  const Program *program = frame_use(frame, &drawing->programs, slot);
  if (!program) return NULL;
  const Object *lenders[] = {trees_ground(drawing->object),
                             frame_find(frame, params->sway, ROLE_FLOW)};
  for (int i = 0; i < COUNT_OF(lenders); i++)
    if (lenders[i]) frame_borrow(frame, program, lenders[i]);
  const double *motion = motions[wood->form.species], give = params->flexibility;
  Color bark = wood->bark_color;
  set_trees(program, drawing);
  program_vec4(program, "u_motion", motion[0] * give, motion[1] * give, motion[2] * give,
               motion[3]);
  if (frame->view.is_second && slot != LIT + IMPOSTORS) handover *= SECOND_DETAIL;
  program_vec2(program, "u_handover", HANDOVER * handover, handover);
  program_vec4(program, "u_viewer", frame->key.at_eye.x, frame->key.at_eye.y, frame->key.at_eye.z,
               frame->view.is_flipped ? 2 * frame->view.mirror : 0);
  if (slot < SHADOW)
    program_vec4(program, "u_bark", bark.r, bark.g, bark.b, wood->form.species == PALM);
  return program;
}

static void draw_trees(Frame *frame, Drawing *drawing, int slots) {
  TreesDrawing *kept = drawing->state;
  const TreeModels *models = &kept->models;
  double handover = mesh_pixels(frame, drawing->object->state);
  int first_impostor = gather(frame, drawing, handover);
  DrawState cut_out = frame->state;
  if (slots == LIT && frame->scene->shape.samples > 1) cut_out.blend = BLEND_COVERAGE;
  for (int batch = TREE_BATCHES - 1, first = first_impostor; batch >= 0; batch--) {
    int count = kept->batches[batch].count;
    first -= count;
    for (TreePart part = 0; count && part < TREE_PARTS; part++) {
      const Program *program = begin(frame, drawing, slots + (int)part, handover);
      if (!program) continue;
      program_vec2(program, "u_batch", first, 1);
      if (part == PART_LEAVES)
        program_number(program, "u_has_samples", cut_out.blend != BLEND_NONE);
      tree_models_draw(models, program, part == PART_LEAVES ? cut_out : frame->state, part, batch,
                       count);
    }
    if (count) frame_share_work(frame);
  }
  const Program *program = begin(frame, drawing, slots + IMPOSTORS, handover);
  if (!program) return;
  program_texture(program, "u_impostors", &models->impostors.colors[0]);
  program_texture(program, "u_impostor_normals", &models->impostors.colors[1]);
  program_vec2(program, "u_half_frame", models->half_frame.x, models->half_frame.y);
  program_number(program, "u_impostor_side", tree_impostor_side(frame->quality));
  program_number(program, "u_has_samples", cut_out.blend != BLEND_NONE);
  draw_quads(kept, program, cut_out, first_impostor);
}

static void draw_shadow(Frame *frame, Drawing *drawing) { draw_trees(frame, drawing, SHADOW); }
static void draw(Frame *frame, Drawing *drawing) { draw_trees(frame, drawing, LIT); }

const DrawType trees_draw_type = {
    .type = &trees_type,
    .state_size = sizeof(TreesDrawing),
    .shared_size = sizeof(Canopy),
    .clear = clear,
    .clear_shared = clear_shared,
    .features = features,
    .programs = programs,
    .describe = describe,
    .phases = {[PHASE_PREPARE] = prepare, [PHASE_SHADOW] = draw_shadow, [PHASE_OPAQUE] = draw}};
