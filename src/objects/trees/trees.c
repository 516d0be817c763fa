#include "objects/trees/trees.h"

#include "base/random.h"
#include "objects/trees/trunk.h"
#include "world/solids.h"

#define TREE_SIZE .min = 0.05, .max = 200, .slider_max = 40, .unit = "m"

static const Param PLANTING_ROWS[] = {
    PARAM(Planting, x, .handle = HANDLE_X, ANY_POSITION, .doc = "The x of its foot."),
    PARAM(Planting, z, .handle = HANDLE_Z, ANY_POSITION, .doc = "The z of its foot."),
    PARAM(Planting, size, .handle = HANDLE_SCALE, .initial = "null", TREE_SIZE,
          .doc = "Its height. With none, it is as random as the others'."),
};
static const ParamTable PLANTING_FIELDS = PARAM_TABLE(Planting, PLANTING_ROWS);

/* Every row before the first color decides where the trees are, or their form. */
/* clang-format off */
static const char *const SPECIES[SPECIES_COUNT] = {
    [BROADLEAF] = "{}",
    [CONIFER] = JSON({"size": [11, 25], "lean": 2, "spread": 0.4, "bare": 0.1, "thickness": 0.027,
        "color": [0.036, 0.074, 0.026], "bark_color": [0.125, 0.08, 0.055]}),
    [PALM] = JSON({"size": [7, 13], "lean": 17, "spread": 0.72, "bare": 0, "thickness": 0.032,
        "color": [0.078, 0.135, 0.022], "bark_color": [0.27, 0.21, 0.145]}),
    [SHRUB] = JSON({"size": [0.9, 2.4], "lean": 6, "spread": 1.35, "bare": 0, "thickness": 0.035,
        "color": [0.06, 0.112, 0.024], "bark_color": [0.12, 0.09, 0.06]})};
/* clang-format on */

static const Param PARAMS[] = {
    PARAM(TreesParams, species, .initial = "\"broadleaf\"",
          CHOICES("broadleaf", "conifer", "palm", "shrub"), .presets = SPECIES,
          .doc =
              "How they branch, and their leaves. It gives the other parameters their defaults."),
    PARAM(TreesParams, ground, .initial = "null", .roles = ROLE_GROUND,
          .doc = "The ground that they grow on. With none, they grow at height 0."),
    PARAM(TreesParams, water, .initial = "null", .roles = ROLE_WATER,
          .doc = "A water that they keep out of, and 0.3 m above."),
    PARAM(TreesParams, density, .initial = "null", .min = 0, .max = 100, .slider_max = 0.1,
          .unit = "1/m²",
          .doc = "How many there are, wherever they may grow. With none, their crowns about meet."),
    PARAM(TreesParams, size, .initial = "[10, 19]", TREE_SIZE, .check = param_check_ascending,
          .doc = "[least, greatest]: a tree's height."),
    SITING_ROWS(TreesParams),
    PARAM_AT(TreesParams, siting.patch_size, "patch_size", .initial = "90", .min = 0.1, .max = 1e5,
             .slider_max = 500, .unit = "m", .doc = "The size of those groups."),
    SITING_CIRCLE_ROWS(TreesParams),
    PARAM(TreesParams, placed, .initial = "[]", .fields = &PLANTING_FIELDS, .most = MOST_PLACED,
          .doc = "More trees, each exactly where you want it."),
    PARAM(TreesParams, lean, .initial = "5", .min = 0, .max = 30, .unit = "°", .group = "Form",
          .doc = "Each leans its own way, by up to this."),
    PARAM(TreesParams, spread, .initial = "0.8", .min = 0.1, .max = 3, .slider_max = 1.6,
          .doc = "The width of a crown, as a share of the tree's height."),
    PARAM(TreesParams, bare, .initial = "0.2", .min = 0, .max = 0.8, .when = "!species=palm",
          .doc = "The share of the height that is under the crown. Palms ignore it."),
    PARAM(TreesParams, thickness, .initial = "0.044", .min = 0.002, .max = 0.25, .slider_max = 0.1,
          .doc = "The width of a trunk, as a share of the height."),
    PARAM(TreesParams, crookedness, .initial = "0.5", FRACTION,
          .doc = "How much trunks and limbs curve and wander."),
    PARAM(TreesParams, foliage, .initial = "1", .min = 0, .max = 2, .group = "Leaves and bark",
          .doc = "How many leaves there are. 0 leaves the branches bare."),
    PARAM(TreesParams, leaf_size, .initial = "1", .min = 0.3, .max = 2.5,
          .doc = "Scales the sprays of leaves."),
    PARAM(TreesParams, color, .initial = "[0.072, 0.128, 0.024]",
          .doc = "The color of the leaves."),
    PARAM(TreesParams, autumn, .initial = "0", FRACTION,
          .doc = "How far the leaves have turned. Some trees and boughs turn before others."),
    PARAM(TreesParams, autumn_color, .initial = "\"#b57c20\"",
          .doc = "The color that they turn, or that of blossom."),
    PARAM(TreesParams, bark_color, .initial = "[0.135, 0.105, 0.075]",
          .doc = "The color of trunks and limbs."),
    PARAM(TreesParams, sway, .initial = "null", .roles = ROLE_FLOW, .group = "Wind and contact",
          .doc = "The wind or the water that moves them."),
    PARAM(TreesParams, flexibility, .initial = "1", .min = 0, .max = 4, .when = "sway",
          .doc = "How far that moves them."),
    SOLID_ROW(TreesParams, "Trunks stop rollers and orbiting cameras, and player.cast hits them. "
                           "Shrubs have none."),
};

/* In crowns, with no `density`. */
static const double SPACING[SPECIES_COUNT] = {
    [BROADLEAF] = 0.9, [CONIFER] = 0.98, [PALM] = 1.25, [SHRUB] = 1.9};

/* No tree reaches further than this from its foot, in heights: widened, bowed and leaning. */
static double reach_of(const Wood *wood) { return 0.7 * wood->form.spread + 0.4 + wood->lean; }

static const TreesParams *params_of(const Object *object) { return object->params; }

const Object *trees_ground(const Object *object) {
  return world_follow(object->world, params_of(object)->ground, ROLE_GROUND);
}

static double or_else(double given, double usual) { return isnan(given) ? usual : given; }

static TreeForm form_of(const Object *object) {
  const TreesParams *params = object->params;
  return (TreeForm){object->seed,      params->species,     params->spread,  params->bare,
                    params->thickness, params->crookedness, params->foliage, params->leaf_size};
}

static double cell_of(const TreesParams *params, const Wood *wood) {
  const double closest = 0.1; /* Of the greatest height. */
  double crown = wood->form.spread * (wood->size.x + wood->size.y) / 2,
         cell = isnan(params->density)    ? SPACING[params->species] * crown
                : params->density > 1e-12 ? 1 / sqrt(params->density)
                                          : INFINITY;
  return fmax(cell, closest * wood->size.y);
}

static void sync(Object *object, World *world) {
  const TreesParams *params = object->params;
  Wood *wood = object->state;
  const TreeForm *form = &wood->form;
  wood->form = form_of(object);
  wood->size = params->size;
  wood->cell = cell_of(params, wood);
  wood->lean = tan(radians(params->lean));
  wood->color = params->color;
  wood->bark_color = params->bark_color;
  const double numbers[] = {form->species,     form->spread,  form->bare,     form->thickness,
                            form->crookedness, form->foliage, form->leaf_size};
  wood->layout = wood->shape = hash_bytes(form->seed, numbers, sizeof numbers);
  const Object *ground = trees_ground(object),
               *water = world_follow(world, params->water, ROLE_WATER);
  if (ground) wood->layout = hash_add(wood->layout, ground->type->ground.shape(ground));
  if (water)
    wood->layout = hash_number(hash_add(wood->layout, water->type->water.outline(water)),
                               water->type->water.settled_level(water));
  for (int i = 0; PARAMS[i].kind != PARAM_COLOR; i++)
    wood->layout = value_hash(&object->slots[i].value, wood->layout);
}

static GroundPoint ground_under(const Object *object, Planting place) {
  const Object *ground = trees_ground(object);
  return ground ? ground->type->ground.at(ground, place.x, place.z) : (GroundPoint){0};
}

static Tree plant(const Wood *wood, Planting place, double height, Random random) {
  double turn = TAU * random_unit(&random), width = random_between(&random, 0.85, 1.15),
         lean = wood->lean * sqrt(random_unit(&random));
  /* It leans roughly the way that its trunk bows. */
  double way = turn + random_between(&random, -0.6, 0.6);
  return (Tree){{place.x, height, place.z},
                place.size,
                {width * cos(turn), width * sin(turn)},
                {lean * cos(way), lean * sin(way)},
                hash_mix(random.state)};
}

static bool is_wet(const Object *object, Planting place, double height) {
  const double freeboard = 0.3; /* m */
  const Object *water = world_follow(object->world, params_of(object)->water, ROLE_WATER);
  return water && height < water->type->water.settled_level(water) + freeboard &&
         water->type->water.inside(water, place.x, place.z) > -freeboard;
}

bool trees_in_cell(const Object *object, int64_t column, int64_t row, Tree *tree) {
  const double margin = 0.07; /* Of a cell, so that trunks do not meet. */
  const double stand = 6;     /* Cells; trees so near each other are of about one age. */
  const TreesParams *params = object->params;
  const Wood *wood = object->state;
  Random random = {hash_add(hash_add(object->seed, (uint64_t)column), (uint64_t)row)};
  double x = (double)column + random_between(&random, margin, 1 - margin);
  double z = (double)row + random_between(&random, margin, 1 - margin);
  Planting place = {x * wood->cell, z * wood->cell, 0};
  double inside = siting_depth(&params->siting, object->seed, place.x, place.z);
  if (inside < 0) return false;
  GroundPoint under = ground_under(object, place);
  if (!siting_suits(&params->siting, under) || is_wet(object, place, under.height)) return false;
  /* The young ones are at the edge of a group. */
  double age = random_between(&random, 0.1, 0.9) +
               0.5 * noise_perlin(~object->seed, x / stand, z / stand, 0).value;
  place.size = mix(wood->size.x, wood->size.y, clamp(age, 0, 1) * sqrt(inside));
  *tree = plant(wood, place, under.height, random);
  return true;
}

Tree trees_placed(const Object *object, int index) {
  const Wood *wood = object->state;
  Planting place = ((const Planting *)params_of(object)->placed.items)[index];
  Random random = {hash_add(~object->seed, (uint64_t)index)};
  place.size = or_else(place.size, random_between(&random, wood->size.x, wood->size.y));
  return plant(wood, place, ground_under(object, place).height, random);
}

/* A question about the trees that reach into a swath, and its answer so far. */
typedef struct Search {
  const Object *object;
  void (*visit)(struct Search *search, const Tree *tree);
  Swath swath;
  double reach; /* Of the part that is asked about, from a tree's foot, in its heights. */
  LargestBalls crowns;
  ARRAY(float) numbers;
  Contact contact;
  double step, work;
} Search;

static void visit_cell(void *context, int64_t column, int64_t row) {
  Search *search = context;
  const Wood *wood = search->object->state;
  Tree tree;
  if (swath_meets(&search->swath, ((double)column + 0.5) * wood->cell,
                  ((double)row + 0.5) * wood->cell,
                  sqrt(0.5) * wood->cell + search->reach * wood->size.y) &&
      trees_in_cell(search->object, column, row, &tree))
    search->visit(search, &tree);
}

/* Visits those that were placed, and returns the cells of the rest. */
static Cells begin_search(Search *search) {
  const TreesParams *params = search->object->params;
  const Wood *wood = search->object->state;
  for (int i = 0; i < params->placed.count; i++) {
    Planting place = ((const Planting *)params->placed.items)[i];
    if (!swath_meets(&search->swath, place.x, place.z,
                     search->reach * or_else(place.size, wood->size.y)))
      continue;
    Tree tree = trees_placed(search->object, i);
    search->visit(search, &tree);
  }
  return (Cells){&params->siting, trees_ground(search->object),
                 wood->cell,      search->reach * wood->size.y,
                 visit_cell,      search};
}

static void keep_crown(Search *search, const Tree *tree) {
  const TreeForm *form = &((const Wood *)search->object->state)->form;
  Vec3 middle = {0, (1 + form->bare) / 2, 0};
  double radius = fmax(form->spread, 1 - form->bare) / 2;
  if (form->species == PALM)
    middle = tree_trunk(form, tree_variant(tree), 1).at, radius = form->spread / 2;
  largest_balls_offer(&search->crowns, (Ball){tree_point(tree, middle), radius * tree->height});
}

static int balls(const Object *object, Ball within, Ball *found, int most) {
  Search search = {object, keep_crown, swath_round(within.center, within.radius),
                   reach_of(object->state), .crowns = {within, found, 0, most}};
  cells_reaching(begin_search(&search), within.center, within.radius);
  return search.crowns.count;
}

static void keep_deepest(Search *search, const Tree *tree) {
  Trunk trunk = trunk_of(&((const Wood *)search->object->state)->form, tree);
  Contact contact = trunk_near(&trunk, search->swath.ray.origin);
  contact.depth += search->swath.radius;
  if (trunk.points[TRUNK_POINTS - 1].at.y - tree->root.y > search->step)
    search->contact = contact_deeper(search->contact, contact);
}

static bool has_solid_trunks(const Object *object) {
  return params_of(object)->solid && params_of(object)->species != SHRUB;
}

/* A trunk is nowhere further than this from its foot, along the ground, in heights. */
static double trunk_reach(const Wood *wood) {
  return wood->lean + 0.13 + 1.1 * wood->form.thickness;
}

static Contact touch(const Object *object, Ball ball, double step) {
  Search search = {object, keep_deepest, swath_round(ball.center, ball.radius),
                   trunk_reach(object->state), .step = step};
  if (has_solid_trunks(object)) cells_reaching(begin_search(&search), ball.center, ball.radius);
  return search.contact;
}

static void shorten_to_hit(Search *search, const Tree *tree) {
  const double work_per_trunk = 4;
  Trunk trunk = trunk_of(&((const Wood *)search->object->state)->form, tree);
  search->work += work_per_trunk;
  search->swath.length = fmin(search->swath.length, solid_hit(trunk_near, &trunk, trunk.bounds,
                                                              search->swath.ray, &search->work));
}

static double hit(const Object *object, Ray ray, double range, double *work) {
  const Wood *wood = object->state;
  Search search = {object, shorten_to_hit, {ray, range, 0}, .reach = trunk_reach(wood)};
  if (!has_solid_trunks(object)) return INFINITY;
  Cells cells = begin_search(&search);
  cells.reach = fmax(cells.reach, wood->size.y);
  double walking = cells_along(cells, &search.swath);
  *work += walking + search.work + params_of(object)->placed.count / 8.0;
  return search.swath.length;
}

static uint64_t layout(const Object *object) { return ((const Wood *)object->state)->layout; }

static void list_if_near(Search *search, const Tree *tree) {
  Vec3 at = tree->root;
  if (!swath_meets(&search->swath, at.x, at.z, 0)) return;
  const double numbers[] = {at.x, at.y, at.z, tree->height};
  for (int i = 0; i < COUNT_OF(numbers); i++) ARRAY_PUSH(&search->numbers, (float)numbers[i]);
}

static bool call_near(MethodCall *call) {
  if (!cells_allow_listing(call, ((const Wood *)call->object->state)->cell,
                           params_of(call->object)->placed.count, "trees"))
    return false;
  Vec3 center = {call->arguments[0], 0, call->arguments[1]};
  double radius = call->arguments[2];
  Search search = {call->object, list_if_near, .swath = swath_round(center, radius)};
  cells_round(begin_search(&search), center, radius);
  call->list = search.numbers.items, call->list_count = search.numbers.count;
  return true;
}

static const Method TREES_METHODS[] = {
    {"near",
     "The trees within a radius of (x, z), as four numbers each: the x, y and z of its foot, and "
     "its height.",
     call_near, .arguments = {COORDINATE("x"), COORDINATE("z"), {"radius", 0, 1e6, false}},
     .results = {"trees"}, .gives_list = true},
};

const ObjectType trees_type = {
    .name = "trees",
    .doc = "Broadleaves, conifers, palms or shrubs, from one tree to a wood without end. A flock "
           "can avoid their crowns.",
    .params = PARAM_TABLE(TreesParams, PARAMS),
    METHODS(TREES_METHODS),
    .state_size = sizeof(Wood),
    .seeded = true,
    .sync = sync,
    .obstacle = {balls, layout, touch, hit},
};
