#include "objects/grass/grass_draw.h"

#include "objects/grass/grass_cover.h"
#include "objects/grass/grass_placement.h"
#include "render/frame.h"
#include "render/sharing.h"
#include "sim/noise.h"

#include <string.h>

enum { DETAIL_LEVELS = 5 };
/* A blade gets the next coarser mesh from this many of its own lengths away. */
static const double COARSER_FROM[DETAIL_LEVELS - 1] = {6, 11, 19, 50};

static const struct {
  double budget; /* Density × the square of the distance at which it starts to thin out. */
  double far;    /* m; beyond this the ground's color stands in for blades. */
  int segments[DETAIL_LEVELS]; /* Of a blade, from close to far. */
  double shadowing;            /* m; blades cast shadows this far out. */
} LEVELS[QUALITY_LEVELS] = {{1900, 32, {3, 2, 1, 1, 1}, 0},
                            {7000, 60, {4, 3, 2, 2, 1}, 0},
                            {16000, 100, {6, 4, 3, 2, 1}, 14},
                            {50000, 160, {8, 5, 5, 3, 2}, 19}};

typedef enum Plant { BLADE, SEED_HEAD, FLOWER, PLANTS } Plant;
/* Each plant has a slot, and then there is this. */
enum { BLADE_SHADOW = PLANTS };

/* An instance is a batch of plants, because very small instances leave a GPU mostly idle. */
enum {
  BATCH = 32,
  PLANTS_IN_SOFTWARE = 3000, /* In a draw, so that its pixels are shaded beside the next one. */
  PLANTS_ON_GPU = 32768,
  BLOCKS_IN_PART = 48,
  MOST_SEGMENTS = 16,
  STALK_ROWS = 13,
  STEM_SEGMENTS = 3,
  PETALS = 6
};

/* The small strips of a near head: see shaders/grass/seed_head.vert. */
static const struct {
  const char *word;
  int strips;
} HEADS[SEED_SHAPES] = {{"", 30}, {"PLUME", 56}, {"CATTAIL", 24}};

typedef struct GrassDrawing {
  GrassCover cover; /* First, for grass_covers_publish. */
  Geometry blades[MOST_SEGMENTS + 1], flowers, heads[SEED_SHAPES];
  GroundCache cache;
  Sowings sowings[PLANTS];
  GrassBlocks blocks;
  ARRAY(PlacedPlants) parts; /* Each has the plants of BLOCKS_IN_PART blocks, from one thread. */
  PlacedPlants placed;       /* Those of the next draw. */
  Texture list;
} GrassDrawing;

static void clear(void *state) {
  GrassDrawing *kept = state;
  for (int i = 0; i <= MOST_SEGMENTS; i++) geometry_free(&kept->blades[i]);
  geometry_free(&kept->flowers);
  for (int i = 0; i < SEED_SHAPES; i++) geometry_free(&kept->heads[i]);
  grass_cover_free(&kept->cover);
  texture_free(&kept->list);
  ground_cache_free(&kept->cache);
  for (Plant plant = 0; plant < PLANTS; plant++) sowings_free(&kept->sowings[plant]);
  ARRAY_FREE(&kept->blocks);
  ARRAY_EACH (part, &kept->parts) ARRAY_FREE(part);
  ARRAY_FREE(&kept->parts);
  ARRAY_FREE(&kept->placed);
}

static double density_of(const GrassParams *params, Plant plant) {
  return plant == BLADE ? params->density : plant == FLOWER ? params->flowers : params->seed_heads;
}

static void clear_shared(void *shared) { target_free(&((Covers *)shared)->trails); }

static void programs(Frame *frame, const Object *object, Programs *list) {
  const GrassParams *params = object->params;
  const char *swaying = frame_sway_word(frame, params->sway);
  for (Plant plant = 0; plant < PLANTS; plant++) {
    if (density_of(params, plant) == 0) continue;
    char defines[96];
    snprintf(defines, sizeof defines, "%s %s %s", swaying,
             frame_find(frame, params->ground, ROLE_GROUND) ? "" : "LEVEL_GROUND",
             plant == SEED_HEAD ? HEADS[params->seed_shape].word : "");
    const char *vertex =
        (const char *[]){"grass/blade.vert", "grass/seed_head.vert", "grass/flower.vert"}[plant];
    frame_want_lit(frame, list, (int)plant,
                   (ProgramName){vertex, "grass/plant.frag", .defines = defines});
    if (plant == BLADE && LEVELS[frame->quality].shadowing > 0)
      frame_want_shadow(frame, list, BLADE_SHADOW, (ProgramName){vertex, .defines = defines});
  }
}

/* A strip of `segments`, whose last is one triangle: 2 segments + 1 vertices. */
static void add_strip(Indices *indices, uint32_t first, int segments) {
  for (uint32_t triangle = 0; triangle < 2 * (uint32_t)segments - 1; triangle++)
    for (uint32_t corner = 0; corner < 3; corner++) ARRAY_PUSH(indices, first + triangle + corner);
}

/* The meshes have no vertex data: a shader finds its plant and its place from gl_VertexID. */
static void create_batch(Geometry *mesh, int segments, int petals) {
  Indices indices = {0};
  for (uint32_t plant = 0, first = 0; plant < BATCH; plant++) {
    add_strip(&indices, first, segments);
    first += 2 * (uint32_t)segments + 1;
    for (int petal = 0; petal < petals; petal++, first += 6)
      indices_add_grid(&indices, first, 1, 2);
  }
  geometry_create(mesh, (GeometryShape){.indices = indices.items, .index_count = indices.count});
  ARRAY_FREE(&indices);
}

static GrassField field_of(const Frame *frame, const Object *object, Plant plant) {
  const GrassParams *params = object->params;
  double density = density_of(params, plant),
         budget = LEVELS[frame->quality].budget * (plant == BLADE    ? 1
                                                   : plant == FLOWER ? 0.02
                                                                     : 0.06);
  GrassField field = {
      .land = {.ground = frame_find(frame, params->ground, ROLE_GROUND),
               .heights = params->heights,
               .beds = {frame_pattern(frame), grass_bed_level(params->coverage),
                        PATTERN_FEATURES * params->patch_size,
                        (double)(object->seed % 1024) / 1024},
               .patches = params->patches},
      .seed = (uint32_t)((object->seed >> 8) % 4096 * PLANTS + plant),
      .density = density,
      .near = sqrt(budget / fmax(density, 1e-6)),
      .far = fmin(LEVELS[frame->quality].far * (plant == BLADE ? 1 : 0.4), frame->sight * 0.7),
      .height = (plant == BLADE       ? fmax(1 + 0.9 * params->height_variation, 1.45)
                 : plant == SEED_HEAD ? 2.15
                                      : 1.9) *
                params->height,
      .width = params->width};
  if (frame->view.texel > 0) field.far = LEVELS[frame->quality].shadowing, field.near *= 0.45;
  if (frame->view.is_second)
    field.far *= frame->quality == QUALITY_LOW ? 0.01 : 1, field.near *= 0.5;
  return field;
}

static void describe(Frame *frame, Drawing *const *drawings, int count) {
  GrassField *fields = NEW(GrassField, count);
  for (int i = 0; i < count; i++) fields[i] = field_of(frame, drawings[i]->object, BLADE);
  grass_covers_publish(frame, drawings, fields, count);
  free(fields);
}

static const Program *begin_plants(Frame *frame, Drawing *drawing, Plant plant,
                                   const GrassField *field) {
  const GrassParams *params = drawing->object->params;
  const Program *program =
      frame_use(frame, &drawing->programs, frame->view.texel > 0 ? BLADE_SHADOW : (int)plant);
  if (!program) return NULL;
  const Object *lenders[] = {drawing->object, field->land.ground,
                             frame_find(frame, params->sway, ROLE_FLOW)};
  for (int i = 0; i < COUNT_OF(lenders); i++)
    if (lenders[i]) frame_borrow(frame, program, lenders[i]);
  program_vec3(program, "u_field",
               (Vec3){field->density * GRASS_TILE * GRASS_TILE, field->near, field->far});
  program_vec2(program, "u_eye", wrap(frame->view.eye.x, PATTERN_PERIOD),
               wrap(frame->view.eye.z, PATTERN_PERIOD));
  program_vec4(program, "u_blade", params->height, params->width, params->height_variation,
               params->lean);
  program_vec3(program, "u_tint", (Vec3){0});
  program_vec2(program, "u_habit", params->taper, params->flexibility);
  program_color(program, "u_head_color",
                plant == FLOWER ? params->flower_color : params->seed_color);
  if (plant == FLOWER) program_color(program, "u_second_color", params->second_flower_color);
  return program;
}

/* A plant's mesh: one long strip, and some small ones. */
typedef struct PlantMesh {
  Geometry *geometry;
  int segments, strips;
} PlantMesh;

static PlantMesh strip_mesh(GrassDrawing *kept, int segments) {
  return (PlantMesh){&kept->blades[segments], segments, 0};
}

/* Draws the plants that have been placed, and forgets them. */
static void draw_placed(const Frame *frame, GrassDrawing *kept, const Program *program,
                        PlantMesh plant) {
  Geometry *mesh = plant.geometry;
  int segments = plant.segments;
  if (!mesh->array) create_batch(mesh, segments, plant.strips);
  /* The last batch is filled up with plants that are too far down the order to show. */
  while (kept->placed.count % BATCH) {
    PlacedPlant nothing = kept->placed.items[kept->placed.count - 1];
    nothing.order = 1e20F;
    ARRAY_PUSH(&kept->placed, nothing);
  }
  for (int first = 0; first < kept->placed.count; first += LONGEST_LIST) {
    int count = clamp_int(kept->placed.count - first, 0, LONGEST_LIST);
    texture_write_list(&kept->list, TEXELS_RGBA32UI, kept->placed.items + first, count);
    program_texture(program, "u_placed", &kept->list);
    program_vec2(program, "u_batch", segments, BATCH);
    geometry_draw(mesh, frame->state, count / BATCH, NULL);
    frame_share_work(frame);
  }
  kept->placed.count = 0;
}

static int plants_in_draw(void) {
  return device_capabilities()->is_software ? PLANTS_IN_SOFTWARE : PLANTS_ON_GPU;
}

void grass_draw_whole(Frame *frame, Drawing *drawing, const GrassBlocks *blocks) {
  GrassDrawing *kept = drawing->state;
  GrassField field = field_of(frame, drawing->object, BLADE);
  field.near = field.far = 1e6;
  const Program *program = begin_plants(frame, drawing, BLADE, &field);
  for (int i = 0; program && i < blocks->count; i++) {
    grass_place(&field, NULL, &blocks->items[i].plot, NULL, &kept->placed);
    draw_placed(frame, kept, program, strip_mesh(kept, LEVELS[frame->quality].segments[0]));
  }
}

static int detail_of(const Frame *frame, const GrassParams *params, const GrassBlock *block) {
  int level = frame->view.texel > 0 || frame->view.is_second ? DETAIL_LEVELS - 2 : 0;
  while (level < DETAIL_LEVELS - 1 && block->distance > COARSER_FROM[level] * params->height)
    level++;
  return level;
}

/* How far off the grains of a seed head are too small, or too many, to be drawn one by one. */
static double grains_reach(const Frame *frame, const GrassParams *params, const GrassField *field) {
  const double least_pixels = frame->quality == QUALITY_LOW ? 110 : 55; /* Of a blade's length. */
  return fmin(params->height / (least_pixels * frame->view.pixel), 0.7 * field->near);
}

static PlantMesh mesh_of(const Frame *frame, const Drawing *drawing, Plant plant,
                         const GrassField *field, const GrassBlock *block) {
  const double sparse = 150; /* Blades to the square metre; reeds can afford smoother curves. */
  const GrassParams *params = drawing->object->params;
  GrassDrawing *kept = drawing->state;
  if (plant == FLOWER) return (PlantMesh){&kept->flowers, STEM_SEGMENTS, PETALS};
  if (plant == SEED_HEAD)
    return block->distance < grains_reach(frame, params, field)
               ? (PlantMesh){&kept->heads[params->seed_shape], STALK_ROWS - 1,
                             HEADS[params->seed_shape].strips}
               : strip_mesh(kept, STALK_ROWS - 1);
  int level = detail_of(frame, params, block);
  return strip_mesh(kept, LEVELS[frame->quality].segments[level] *
                              (level == 0 && params->density < sparse ? 2 : 1));
}

typedef struct PlacementJob {
  GrassDrawing *kept;
  const GrassField *field;
  const View *view;
} PlacementJob;

static void place_part(void *context, int begin, int end) {
  const PlacementJob *job = context;
  GrassBlock *blocks = job->kept->blocks.items;
  /* A copy, so that threads do not keep writing to one line of the cache. */
  PlacedPlants part = job->kept->parts.items[begin / BLOCKS_IN_PART];
  part.count = 0;
  for (GrassBlock *block = blocks + begin; block < blocks + end; block++) {
    block->first = part.count;
    grass_place(job->field, job->view, &block->plot, block->sowing, &part);
    block->count = part.count - block->first;
  }
  job->kept->parts.items[begin / BLOCKS_IN_PART] = part;
}

static void place_view(const Frame *frame, GrassDrawing *kept, Plant plant,
                       const GrassField *field) {
  grass_tiles_select(field, &kept->cache, &frame->view, &kept->blocks);
  ARRAY_EACH (block, &kept->blocks)
    block->sowing = sowings_find(&kept->sowings[plant], field, &block->plot, kept->cache.layout);
  while (kept->parts.count * BLOCKS_IN_PART < kept->blocks.count)
    ARRAY_PUSH(&kept->parts, (PlacedPlants){0});
  jobs_run(frame->world->host->jobs, kept->blocks.count, BLOCKS_IN_PART, place_part,
           &(PlacementJob){kept, field, &frame->view});
}

static void add_to_draw(GrassDrawing *kept, const GrassBlock *block) {
  const PlacedPlants *part = &kept->parts.items[(block - kept->blocks.items) / BLOCKS_IN_PART];
  PlacedPlants *placed = &kept->placed;
  if (block->count == 0) return;
  placed->items = memory_reserve(placed->items, &placed->capacity, placed->count + block->count,
                                 sizeof(PlacedPlant));
  memcpy(placed->items + placed->count, part->items + block->first,
         (size_t)block->count * sizeof(PlacedPlant));
  placed->count += block->count;
}

static void draw_plants(Frame *frame, Drawing *drawing, Plant plant) {
  static const Vec3 tints[DETAIL_LEVELS] = {
      {0.9, 0.08, 0.05}, {0.9, 0.7, 0.05}, {0.1, 0.8, 0.5}, {0.05, 0.25, 0.9}, {0.5, 0.1, 0.8}};
  const GrassParams *params = drawing->object->params;
  GrassDrawing *kept = drawing->state;
  GrassField field = field_of(frame, drawing->object, plant);
  const Program *program =
      field.density > 0 && params->height > 0 ? begin_plants(frame, drawing, plant, &field) : NULL;
  if (!program) return;
  place_view(frame, kept, plant, &field);
  int enough = plants_in_draw();
  ARRAY_EACH (block, &kept->blocks) {
    int level = detail_of(frame, params, block);
    PlantMesh mesh = mesh_of(frame, drawing, plant, &field, block);
    add_to_draw(kept, block);
    if (params->show_detail)
      program_vec3(
          program, "u_tint",
          vec3_scale(tints[level], (block->plot.x ^ block->plot.z) & block->plot.side ? 1 : 0.45));
    else if (block + 1 < kept->blocks.items + kept->blocks.count && kept->placed.count < enough &&
             mesh_of(frame, drawing, plant, &field, block + 1).geometry == mesh.geometry)
      continue;
    if (plant == SEED_HEAD)
      program_vec2(program, "u_head", mesh.strips, grains_reach(frame, params, &field));
    draw_placed(frame, kept, program, mesh);
  }
}

static void prepare(Frame *frame, Drawing *drawing) {
  (void)frame;
  for (Plant plant = 0; plant < PLANTS; plant++)
    sowings_tidy(&((GrassDrawing *)drawing->state)->sowings[plant]);
}

static void draw_shadow(Frame *frame, Drawing *drawing) {
  if (frame->view.cascade == 0) draw_plants(frame, drawing, BLADE);
}

static void draw(Frame *frame, Drawing *drawing) {
  for (Plant plant = 0; plant < (frame->view.is_second ? SEED_HEAD : PLANTS); plant++)
    draw_plants(frame, drawing, plant);
}

const DrawType grass_draw_type = {
    .type = &grass_type,
    .state_size = sizeof(GrassDrawing),
    .shared_size = sizeof(Covers),
    .clear = clear,
    .clear_shared = clear_shared,
    .features = grass_cover_features,
    .programs = programs,
    .describe = describe,
    .covers = grass_covers,
    .phases = {[PHASE_PREPARE] = prepare, [PHASE_SHADOW] = draw_shadow, [PHASE_OPAQUE] = draw}};
