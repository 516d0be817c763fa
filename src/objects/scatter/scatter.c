#include "objects/scatter/scatter.h"

#include "base/random.h"
#include "objects/scatter/scatter_solid.h"
#include "world/solids.h"

static const Param PLACEMENT_ROWS[] = {
    PARAM(Placement, x, .handle = HANDLE_X, ANY_POSITION, .doc = "The x of its center."),
    PARAM(Placement, z, .handle = HANDLE_Z, ANY_POSITION, .doc = "The z of its center."),
    PARAM(Placement, size, .handle = HANDLE_SCALE, .initial = "1", .min = 0, .max = 1e4,
          .slider_max = 10, .unit = "m", .doc = "Its longest side."),
};
static const ParamTable PLACEMENT_FIELDS = PARAM_TABLE(Placement, PLACEMENT_ROWS);

/* Every row up to `file` decides where the pieces are. */
static const Param PARAMS[] = {
    PARAM(ScatterParams, ground, .initial = "null", .roles = ROLE_GROUND,
          .doc = "The ground that pieces lie on. With none, they lie at height 0."),
    PARAM(ScatterParams, water, .initial = "null", .roles = ROLE_WATER, .is_added = true,
          .joins = JOINS_NEVER,
          .doc = "A water that they float on. They are then only where it covers the ground, and "
                 "rise, fall and tilt with its surface."),
    PARAM(ScatterParams, density, .initial = "0.05", .min = 0, .max = 1000, .slider_max = 2,
          .unit = "1/m²", .doc = "How many pieces there are, wherever they may lie."),
    PARAM(ScatterParams, size, .initial = "[0.3, 2]", .min = 0.001, .max = 1e4, .slider_max = 10,
          .unit = "m", .check = param_check_ascending,
          .doc = "[least, greatest]: a piece's longest side. Small ones are the more common."),
    SITING_ROWS(ScatterParams),
    PARAM_AT(ScatterParams, siting.patch_size, "patch_size", .initial = "8", .min = 0.1, .max = 1e4,
             .slider_max = 50, .unit = "m", .doc = "The size of those groups."),
    SITING_CIRCLE_ROWS(ScatterParams),
    PARAM(ScatterParams, placed, .initial = "[]", .fields = &PLACEMENT_FIELDS, .most = MOST_PLACED,
          .doc = "More pieces, each exactly where you want it."),
    PARAM(ScatterParams, sink, .initial = "0.36", FRACTION, .group = "Stance", .when = "!water",
          .doc = "The share of a piece's height that is in the ground."),
    PARAM(ScatterParams, draft, .initial = "0", .min = -1e4, .max = 1e4, .slider_min = -1,
          .slider_max = 1, .unit = "m", .is_added = true, .when = "water",
          .doc = "How far under the surface a floating mesh's y = 0 is, or a rock's middle."),
    PARAM(ScatterParams, tilt, .initial = "1", FRACTION,
          .doc = "1 lets pieces lean with the ground and at random; 0 stands them upright."),
    PARAM(ScatterParams, stretch, .initial = "0.4", .min = 0, .max = 0.9,
          .doc = "Makes each piece lower and narrower by a random share, up to this."),
    APPEARANCE_FILE(ScatterParams, file, "file",
                    "An OBJ or glTF mesh to scatter. With none, the pieces are rocks, which have "
                    "the next six parameters and `color` for their material, and no others.",
                    .group = "Mesh"),
    PARAM(ScatterParams, angularity, .initial = "0.6", FRACTION, .group = "Rocks",
          .group_when = "!file !mesh",
          .doc = "0 gives rocks that are worn round, and 1 freshly broken ones."),
    PARAM(ScatterParams, rock_color, .initial = "\"#7b756a\"", .doc = "The color of bare rock."),
    PARAM(ScatterParams, moss, .initial = "0.3", FRACTION,
          .doc = "How much of a rock's top is overgrown."),
    PARAM(ScatterParams, moss_color, .initial = "\"#5c6e2a\"", .when = "moss",
          .doc = "The color of that growth."),
    PARAM(ScatterParams, lichen, .initial = "0.3", FRACTION,
          .doc = "How much of a rock is blotched with crusts."),
    PARAM(ScatterParams, lichen_color, .initial = "\"#c9c4a8\"", .when = "lichen",
          .doc = "The color of those crusts."),
    PARAM(ScatterParams, sway, .initial = "null", .roles = ROLE_FLOW, .is_added = true,
          .group = "Stance", .joins_when = "file",
          .doc = "The wind or the water that bends a mesh from its foot."),
    PARAM(ScatterParams, flexibility, .initial = "1", .min = 0, .max = 4, .is_added = true,
          .when = "sway", .doc = "How far that moves it."),
    SOLID_ROW(ScatterParams, "Pieces stop rollers and orbiting cameras, unless they float, and "
                             "player.cast hits them."),
    APPEARANCE_ROWS(ScatterParams),
};

static void *load(Object *object, World *world, Report *report) {
  return model_load(&((const ScatterParams *)object->params)->appearance, object, world, report);
}

/* The sides of the box round one piece, before it is scaled. */
static Vec3 extent_of(const Object *object) {
  const Model *model = object->assets;
  return model && appearance_has_mesh(&((const ScatterParams *)object->params)->appearance)
             ? vec3_sub(model->mesh->high, model->mesh->low)
             : (Vec3){1, 1, 1};
}

/* The height of the middle of a mesh's bounds over its own y = 0. */
static double middle_of(const Object *object) {
  const Model *model = object->assets;
  return model && appearance_has_mesh(&((const ScatterParams *)object->params)->appearance)
             ? (model->mesh->low.y + model->mesh->high.y) / 2
             : 0;
}

const Object *scatter_ground(const Object *object) {
  return world_follow(object->world, ((const ScatterParams *)object->params)->ground, ROLE_GROUND);
}

const Object *scatter_water(const Object *object) {
  return world_follow(object->world, ((const ScatterParams *)object->params)->water, ROLE_WATER);
}

static void sync(Object *object, World *world) {
  (void)world;
  Scatter *scatter = object->state;
  const Object *ground = scatter_ground(object), *water = scatter_water(object);
  Vec3 extent = extent_of(object);
  scatter->layout = hash_bytes(
      object->seed + !appearance_has_mesh(&((const ScatterParams *)object->params)->appearance),
      &extent, sizeof extent);
  scatter->layout = hash_number(scatter->layout, middle_of(object));
  if (ground) scatter->layout = hash_add(scatter->layout, ground->type->ground.shape(ground));
  if (water)
    scatter->layout = hash_number(hash_add(scatter->layout, water->type->water.outline(water)),
                                  water->type->water.level(water));
  for (int kind = 0; kind < ROCK_KINDS; kind++)
    scatter->rocks[kind] = rock_plan(kind, ((const ScatterParams *)object->params)->angularity);
  for (int i = 0; PARAMS[i].kind != PARAM_COLOR; i++)
    scatter->layout = value_hash(&object->slots[i].value, scatter->layout);
}

double scatter_cell(const ScatterParams *params) {
  return params->density > 1e-12 ? 1 / sqrt(params->density) : INFINITY;
}

static GroundPoint ground_under(const Object *object, Placement place) {
  const Object *ground = scatter_ground(object);
  return ground ? ground->type->ground.at(ground, place.x, place.z) : (GroundPoint){0};
}

/* The water, if it covers the ground there and has room for the piece. */
static const Object *water_under(const Object *object, Placement place, GroundPoint under) {
  const Object *water = scatter_water(object);
  if (!water || water->type->water.inside(water, place.x, place.z) < place.size / 2) return NULL;
  double shoaling = hypot(under.slope_x, under.slope_z) * place.size / 2;
  return !scatter_ground(object) || under.height + shoaling < water->type->water.level(water)
             ? water
             : NULL;
}

static Piece lay(const Object *object, Placement place, GroundPoint under, Random random) {
  const ScatterParams *params = object->params;
  const Object *water = water_under(object, place, under);
  const double most_lean = water ? 0 : 14; /* Degrees. */
  if (water) under = (GroundPoint){water->type->water.level(water), 0, 0};
  Vec3 extent = extent_of(object),
       up = vec3_unit(vec3_mix(VEC3_UP, ground_normal(under), params->tilt), VEC3_UP);
  Pose pose = pose_on_slope((Vec3){0}, random_between(&random, 0, 360), up);
  pose.pitch += params->tilt * random_between(&random, -most_lean, most_lean);
  pose.roll += params->tilt * random_between(&random, -most_lean, most_lean);
  double scale = place.size / fmax(fmax(extent.x, 1e-9), fmax(extent.y, extent.z)),
         height = scale * (1 - params->stretch * sqrt(random_unit(&random))),
         width = scale * (1 - params->stretch * random_unit(&random));
  Axes axes = pose_axes(pose);
  /* A generated rock fits inside the ball that touches its box's sides. */
  double radius =
      appearance_has_mesh(&params->appearance) ? vec3_length(extent) * scale / 2 : place.size / 2;
  double rise =
      water ? middle_of(object) * height - params->draft : (0.5 - params->sink) * extent.y * height;
  return (Piece){{{place.x, under.height + rise, place.z}, radius},
                 {vec3_scale(axes.x, scale), vec3_scale(axes.y, height), vec3_scale(axes.z, width)},
                 under,
                 hash_mix(random.state),
                 false,
                 water != NULL};
}

/* How far a piece of this size reaches from its place, along the ground. */
static double reach_of(const Object *object, double size) {
  return appearance_has_mesh(&((const ScatterParams *)object->params)->appearance)
             ? sqrt(3) / 2 * size
             : size / 2;
}

/* With a swath, only a piece that may reach into it. */
static bool find_piece(const Object *object, int64_t column, int64_t row, const Swath *swath,
                       Piece *piece) {
  const ScatterParams *params = object->params;
  Random random = {hash_add(hash_add(object->seed, (uint64_t)column), (uint64_t)row)};
  double cell = scatter_cell(params);
  Placement place = {0};
  place.x = ((double)column + random_unit(&random)) * cell;
  place.z = ((double)row + random_unit(&random)) * cell;
  double rank = random_unit(&random), largest = mix(params->size.x, params->size.y, rank * rank);
  if (swath && !swath_meets(swath, place.x, place.z, reach_of(object, largest))) return false;
  double inside = siting_depth(&params->siting, object->seed, place.x, place.z);
  if (inside < 0) return false;
  GroundPoint under = ground_under(object, place);
  if (!siting_suits(&params->siting, under)) return false;
  /* The large ones are at the heart of a group. */
  place.size = params->size.x * pow(params->size.y / params->size.x, rank * rank * sqrt(inside));
  *piece = lay(object, place, under, random);
  return piece->is_afloat || !scatter_water(object);
}

bool scatter_piece(const Object *object, int64_t column, int64_t row, Piece *piece) {
  return find_piece(object, column, row, NULL, piece);
}

Piece scatter_placed_piece(const Object *object, int index) {
  Placement place =
      ((const Placement *)((const ScatterParams *)object->params)->placed.items)[index];
  Piece piece = lay(object, place, ground_under(object, place),
                    (Random){hash_add(~object->seed, (uint64_t)index)});
  piece.is_placed = true;
  return piece;
}

/* A question about the pieces that reach into a swath, and its answer so far. */
typedef struct Search {
  const Object *object;
  void (*visit)(struct Search *search, const Piece *piece);
  Swath swath;
  LargestBalls largest;
  ARRAY(float) numbers;
  Contact contact;
  double step, work;
} Search;

static void visit_cell(void *context, int64_t column, int64_t row) {
  Search *search = context;
  Piece piece;
  if (find_piece(search->object, column, row, &search->swath, &piece))
    search->visit(search, &piece);
}

/* Visits those that were placed, and returns the cells of the rest. */
static Cells begin_search(Search *search) {
  const Object *object = search->object;
  const ScatterParams *params = object->params;
  for (int i = 0; i < params->placed.count; i++) {
    Placement place = ((const Placement *)params->placed.items)[i];
    if (!swath_meets(&search->swath, place.x, place.z, reach_of(object, place.size))) continue;
    Piece piece = scatter_placed_piece(object, i);
    search->visit(search, &piece);
  }
  return (Cells){&params->siting,      scatter_water(object) ? NULL : scatter_ground(object),
                 scatter_cell(params), 1.4 * params->size.y,
                 visit_cell,           search};
}

static void keep_if_large(Search *search, const Piece *piece) {
  largest_balls_offer(&search->largest, piece->ball);
}

static int balls(const Object *object, Ball within, Ball *found, int most) {
  Search search = {object, keep_if_large, swath_round(within.center, within.radius),
                   .largest = {within, found, 0, most}};
  cells_reaching(begin_search(&search), within.center, within.radius);
  return search.largest.count;
}

static uint64_t layout(const Object *object) { return ((const Scatter *)object->state)->layout; }

static void keep_deepest(Search *search, const Piece *piece) {
  Ball ball = {search->swath.ray.origin, search->swath.radius};
  if (!piece->is_afloat && piece_stature(search->object, piece) > search->step)
    search->contact = contact_deeper(search->contact, piece_touch(search->object, piece, ball));
}

static Contact touch(const Object *object, Ball ball, double step) {
  const ScatterParams *params = object->params;
  Search search = {object, keep_deepest, swath_round(ball.center, ball.radius), .step = step};
  if (!params->solid) return search.contact;
  Cells cells = begin_search(&search);
  cells.reach = reach_of(object, params->size.y);
  if (params->size.y > step && !scatter_water(object))
    cells_reaching(cells, ball.center, ball.radius);
  return search.contact;
}

static void shorten_to_hit(Search *search, const Piece *piece) {
  search->work++;
  search->swath.length = fmin(search->swath.length,
                              piece_hit(search->object, piece, search->swath.ray, &search->work));
}

static double hit(const Object *object, Ray ray, double range, double *work) {
  const ScatterParams *params = object->params;
  Search search = {object, shorten_to_hit, .swath = {ray, range, 0}};
  if (!params->solid) return INFINITY;
  double walking = cells_along(begin_search(&search), &search.swath);
  *work += walking + search.work + params->placed.count / 8.0;
  return search.swath.length;
}

static void list_if_near(Search *search, const Piece *piece) {
  Vec3 at = piece->ball.center, center = search->swath.ray.origin;
  if (hypot(at.x - center.x, at.z - center.z) > search->swath.radius) return;
  const double numbers[] = {at.x, at.y, at.z, piece->ball.radius};
  for (int i = 0; i < COUNT_OF(numbers); i++) ARRAY_PUSH(&search->numbers, (float)numbers[i]);
}

static bool call_near(MethodCall *call) {
  const ScatterParams *params = call->object->params;
  if (!cells_allow_listing(call, scatter_cell(params), params->placed.count, "pieces"))
    return false;
  Vec3 center = {call->arguments[0], 0, call->arguments[1]};
  double radius = call->arguments[2];
  Search search = {call->object, list_if_near, .swath = swath_round(center, radius)};
  cells_round(begin_search(&search), center, radius);
  call->list = search.numbers.items, call->list_count = search.numbers.count;
  return true;
}

static const Method SCATTER_METHODS[] = {
    {"near",
     "The pieces within a radius of (x, z), as four numbers each: the x, y, z and radius of a ball "
     "that holds it.",
     call_near, .arguments = {COORDINATE("x"), COORDINATE("z"), {"radius", 0, 1e6, false}},
     .results = {"balls"}, .gives_list = true},
};

const ObjectType scatter_type = {
    .name = "scatter",
    .doc = "Rocks, or copies of a mesh, strewn over a ground or a water by density, height and "
           "slope. A flock "
           "can avoid them.",
    .params = PARAM_TABLE(ScatterParams, PARAMS),
    METHODS(SCATTER_METHODS),
    .state_size = sizeof(Scatter),
    .seeded = true,
    .load = load,
    .unload = model_unload,
    .sync = sync,
    .obstacle = {balls, layout, touch, hit},
};
