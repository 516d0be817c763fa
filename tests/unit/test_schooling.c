/* Whole flocks among rocks, hunters and shallows, with every member checked at every tick. */
#include "objects/flock/flock.h"
#include "objects/registry.h"
#include "scene/reload.h"
#include "scene/scene_file.h"
#include "scratch.h"
#include "world/edit.h"

enum { MOST_ROCKS = 300, MOST_FISH = 600, MOST_TYPES = 64 };

/* An obstacle whose balls the test lays out. */
typedef struct Reef {
  Ball rocks[MOST_ROCKS];
  int count;
} Reef;

static int reef_balls(const Object *object, Ball within, Ball *balls, int most) {
  const Reef *reef = object->state;
  int count = 0;
  for (int i = 0; i < reef->count && count < most; i++)
    if (ball_distance(&reef->rocks[i], within.center) < within.radius)
      balls[count++] = reef->rocks[i];
  return count;
}

static uint64_t reef_layout(const Object *object) {
  return (uint64_t)((const Reef *)object->state)->count;
}

static const ObjectType reef_type = {
    .name = "reef", .state_size = sizeof(Reef), .obstacle = {reef_balls, reef_layout}};

/* Over the ticks watched. Turns are in radians a second. */
typedef struct Conduct {
  double moves, touches; /* A touch is a move that is not the velocity's. */
  double reversals;      /* Of a brisk turn, from one tick to the next. */
  double backward, steep;
  double fastest_turn, sharpest_change, tightest_radius;
  double least_to_rock, least_to_ground, least_depth, least_room;
} Conduct;

typedef struct Tank {
  Host host;
  const ObjectType *types[MOST_TYPES];
  World *world;
  Object *fish, *floor, *sea;
  Reef *reef;
  Vec3 turns[MOST_FISH];
} Tank;

static Tank *tank_open(const char *floor, const char *sea, const char *fish, const char *others) {
  Tank *tank = NEW(Tank, 1);
  TypeList known = registry_types();
  for (int i = 0; i < known.count; i++) tank->types[i] = known.items[i];
  tank->types[known.count] = &reef_type;
  scratch_open_host(&tank->host);
  tank->host.types = (TypeList){tank->types, known.count + 1};
  char *scene = text_format(
      "{'version': 1, 'objects': {'reef': {'type': 'reef'}, 'floor': {'type': 'terrain', %s},"
      "'sea': {'type': 'water', %s}, 'fish': {'type': 'flock', 'ground': 'floor', 'water': 'sea', "
      "%s}%s}}",
      floor, sea, fish, others);
  for (char *quote = scene; (quote = strchr(quote, '\''));) *quote = '"';
  Report report = {0};
  ScriptPaths none = {0};
  World *world = tank->world = world_create(&tank->host);
  scene_read(world, scratch_write(&tank->host.sources, "scene.json", scene), NULL, &none, &report);
  world_finish_load(world, &report);
  world_commit(world, &report);
  CHECK(!report_failed(&report), "%s", report.problems.items->message);
  world_show_changes(world);
  free(scene);
  tank->fish = world_find(world, "fish"), tank->floor = world_find(world, "floor");
  tank->sea = world_find(world, "sea"), tank->reef = world_find(world, "reef")->state;
  return tank;
}

static void tank_close(Tank *tank) {
  world_destroy(tank->world);
  scratch_close_host(&tank->host);
  free(tank);
}

static int count_of(const Tank *tank) { return ((const Flock *)tank->fish->state)->boids.count; }

static Vec3 velocity_of(const Tank *tank, int id) {
  const Boids *boids = &((const Flock *)tank->fish->state)->boids;
  return boid_vector(&boids->now, BOID_VX, boids->index_of[id]);
}

static Vec3 place_of(const Tank *tank, int id) {
  const Flock *flock = tank->fish->state;
  return vec3_add(flock->anchor, boid_vector(&flock->boids.now, BOID_X, flock->boids.index_of[id]));
}

static void note_place(const Tank *tank, Vec3 at, Conduct *conduct) {
  double ground = ground_height(tank->floor, at.x, at.z, 0);
  conduct->least_to_ground = fmin(conduct->least_to_ground, at.y - ground);
  conduct->least_depth = fmin(conduct->least_depth, -ground);
  conduct->least_room =
      fmin(conduct->least_room, tank->sea->type->water.inside(tank->sea, at.x, at.z));
  for (const Ball *rock = tank->reef->rocks; rock < tank->reef->rocks + tank->reef->count; rock++)
    if (fabs(rock->center.x - at.x) < rock->radius + 1)
      conduct->least_to_rock = lesser(conduct->least_to_rock, ball_distance(rock, at));
}

/* How far the waves may have carried any fish in the latest tick. */
static double most_carried(const Tank *tank) {
  const Surge *surge = &((const Flock *)tank->fish->state)->surge;
  double most = 0;
  for (int y = 0; y < SURGE_UP; y++)
    for (int z = 0; z < SURGE_ACROSS; z++)
      for (int x = 0; x < SURGE_ACROSS; x++) most = greater(most, -surge->moved[y][z][x][3]);
  return most;
}

static void note_move(Tank *tank, int id, Vec3 from, Vec3 old_velocity, Conduct *conduct) {
  Vec3 velocity = velocity_of(tank, id), move = vec3_sub(place_of(tank, id), from),
       heading = vec3_unit(velocity, VEC3_UP);
  Vec3 turn = vec3_scale(vec3_sub(heading, vec3_unit(old_velocity, VEC3_UP)), TICKS_PER_SECOND);
  double carried = most_carried(tank);
  conduct->moves++;
  conduct->touches += vec3_distance(move, vec3_scale(velocity, TICK_SECONDS)) > 1e-4 + carried;
  conduct->backward += vec3_dot(move, heading) < -1e-5 - carried;
  conduct->steep += fabs(vec3_pitch(heading)) > 70;
  conduct->reversals += vec3_dot(turn, tank->turns[id]) < -0.5;
  conduct->fastest_turn = fmax(conduct->fastest_turn, vec3_length(turn));
  conduct->sharpest_change = fmax(conduct->sharpest_change, vec3_distance(turn, tank->turns[id]));
  conduct->tightest_radius =
      fmin(conduct->tightest_radius, vec3_length(velocity) / vec3_length(turn));
  tank->turns[id] = turn;
}

static Conduct watch(Tank *tank, double seconds) {
  Conduct conduct = {.tightest_radius = INFINITY,
                     .least_to_rock = INFINITY,
                     .least_to_ground = INFINITY,
                     .least_depth = INFINITY,
                     .least_room = INFINITY};
  Vec3 from[MOST_FISH] = {0}, velocity[MOST_FISH] = {0};
  for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
    for (int id = 0; id < count_of(tank); id++)
      from[id] = place_of(tank, id), velocity[id] = velocity_of(tank, id);
    world_step(tank->world);
    world_end_tick(tank->world);
    for (int id = 0; id < count_of(tank); id++) {
      note_move(tank, id, from[id], velocity[id], &conduct);
      note_place(tank, place_of(tank, id), &conduct);
    }
  }
  return conduct;
}

/* `turn_rate` is the fastest allowed, in degrees a second. */
static void check_graceful(Conduct conduct, double turn_rate) {
  double fastest = turn_rate * PI / 180;
  CHECK(conduct.least_to_rock > 0, "one was %g m inside a rock", -conduct.least_to_rock);
  CHECK(conduct.least_to_ground > 0, "one was %g m under ground", -conduct.least_to_ground);
  CHECK(conduct.least_room > 0, "one was %g m out of the water", -conduct.least_room);
  CHECK(conduct.touches < 1e-3 * conduct.moves, "%g moves touched something", conduct.touches);
  CHECK(conduct.backward + conduct.reversals == 0, "%g moves were backward, and %g jittered",
        conduct.backward, conduct.reversals);
  CHECK(conduct.steep < 0.02 * conduct.moves, "%g moves were nearly upright", conduct.steep);
  CHECK(conduct.fastest_turn < 1.01 * fastest, "one turned at %g rad/s", conduct.fastest_turn);
  CHECK(conduct.sharpest_change < 0.45 * fastest, "a turn changed by %g rad/s in a tick",
        conduct.sharpest_change);
  CHECK(conduct.tightest_radius > 0.05, "one spun in %g m", conduct.tightest_radius);
}

static void strew_rocks(Tank *tank, int count, double half) {
  Random random = {4};
  for (tank->reef->count = 0; tank->reef->count < count; tank->reef->count++) {
    Vec3 at = random_point(&random, half);
    at.y = ground_height(tank->floor, at.x, at.z, 0);
    tank->reef->rocks[tank->reef->count] = (Ball){at, 0.2 + 2.8 * pow(random_unit(&random), 5)};
  }
}

static const char FLOOR[] = "'level': -7, 'amplitude': 1.1, 'hill_size': 14",
                  CALM[] = "'waves': []";

TEST(fish_swim_round_rocks) {
  const struct {
    const char *fish;
    double turn_rate;
  } kinds[] = {
      {"'count': 200, 'radius': 6, 'school': 200", 150},
      {"'count': 100, 'radius': 9, 'altitude': [0.4, 1.5], 'min_speed': 0.25, 'max_speed': 1", 150},
      {"'count': 8, 'radius': 6, 'altitude': [1, 3], 'turn_rate': 45, 'length': 1.1", 45}};
  for (int i = 0; i < COUNT_OF(kinds); i++) {
    char *fish = text_format("'center': [0, -6, 0], 'avoid': ['reef'], %s", kinds[i].fish);
    Tank *tank = tank_open(FLOOR, CALM, fish, "");
    /* They land on the fish, which must be out of them at once. */
    strew_rocks(tank, MOST_ROCKS, 16);
    CHECK(watch(tank, 4).least_to_rock > 0, "kind %d stayed in a rock", i);
    Conduct conduct = watch(tank, 30);
    check_graceful(conduct, kinds[i].turn_rate);
    CHECK(conduct.least_to_rock < 1, "kind %d never came near a rock", i);
    tank_close(tank);
    free(fish);
  }
}

TEST(fish_turn_back_from_the_shallows_and_the_bounds) {
  const char *const places[][2] = {
      {"'level': -1.5, 'amplitude': 0.2, 'hill_size': 9, 'slope': [0.2, 0]", "'swell': 0.1"},
      {"'level': 1, 'amplitude': 0.1, 'landforms': [{'kind': 'basin', 'radius': 9, 'height': 4, "
       "'core': 0.7}]",
       CALM},
      {"'level': -2, 'amplitude': 0", "'waves': [], 'bounds': 'rectangle', 'size': [9, 6]"}};
  for (int i = 0; i < COUNT_OF(places); i++) {
    Tank *tank = tank_open(places[i][0], places[i][1],
                           "'count': 120, 'center': [0, -1, 0], 'radius': 2", "");
    watch(tank, 2);
    /* Home is now on dry land, and draws them that way all the time. */
    ((FlockParams *)tank->fish->params)->center = (Vec3){14, -1, 5};
    Conduct conduct = watch(tank, 30);
    check_graceful(conduct, 150);
    CHECK(conduct.least_depth > 0.15, "one swam where it is %g m deep", conduct.least_depth);
    CHECK(((Flock *)tank->fish->state)->centroid.x > 1, "they never made for the shore");
    tank_close(tank);
  }
}

/* How many are within a distance of a point. */
static int count_within(const Tank *tank, Vec3 point, double distance) {
  int count = 0;
  for (int id = 0; id < count_of(tank); id++)
    count += vec3_distance(place_of(tank, id), point) < distance;
  return count;
}

TEST(a_bait_ball_mills_and_parts_round_a_hunter_and_closes) {
  const Vec3 center = {0, -3.5, 0};
  Tank *tank =
      tank_open(FLOOR, CALM,
                "'count': 500, 'center': [0, -3.5, 0], 'radius': 2, 'swirl': 1, 'avoid': ['shark']",
                ", 'shark': {'type': 'flock', 'count': 1, 'center': [-30, -3.5, 0], 'radius': 0.1, "
                "'turn_rate': 60}");
  watch(tank, 5);
  check_graceful(watch(tank, 6), 150);
  double circling = 0;
  for (int id = 0; id < count_of(tank); id++) {
    Vec3 out = vec3_sub(place_of(tank, id), center),
         round = vec3_unit((Vec3){-out.z, 0, out.x}, VEC3_UP);
    circling += vec3_dot(round, vec3_unit(velocity_of(tank, id), VEC3_UP)) / count_of(tank);
  }
  CHECK(circling > 0.85, "they circle by only %g", circling);
  CHECK_SAME_POINT(((Flock *)tank->fish->state)->centroid, center, 0.5);
  int core = count_within(tank, center, 1.2), passes = 0;
  CHECK(core > 50 && count_within(tank, center, 2.6) > 490, "it is no ball: %d in the core", core);

  Object *shark = world_find(tank->world, "shark");
  ((FlockParams *)shark->params)->center.x = 60;
  while (shark->now.position.x < 10) {
    check_graceful(watch(tank, 0.25), 3 * 150);
    CHECK(count_within(tank, shark->now.position, 0.7) <= 2, "the shark is among them");
    passes += vec3_distance(shark->now.position, center) < 1;
  }
  CHECK(passes > 0, "the shark missed the ball");
  watch(tank, 5);
  CHECK(count_within(tank, center, 1.2) > 0.7 * core && count_within(tank, center, 2.6) > 490,
        "the ball stayed open");
  tank_close(tank);
}

/* By brute force: the distance along the path of its point nearest to `at`. */
static double nearest_on(const Object *path, Vec3 at) {
  double best = 0, least = INFINITY;
  for (int step = 0; step < 10 * path->type->path.length(path); step++) {
    double distance = vec3_distance(path->type->path.at(path, 0.1 * step, NULL), at);
    if (distance < least) least = distance, best = 0.1 * step;
  }
  return best;
}

TEST(a_ribbon_streams_along_its_path_and_closes_behind_a_rock) {
  enum { PARTS = 5, LENGTH = 15 };
  Tank *tank =
      tank_open(FLOOR, CALM, "'count': 300, 'radius': 0.7, 'path': 'way', 'avoid': ['reef']",
                ", 'way': {'type': 'path', 'closed': true, 'points': [[10, -4, 0], [0, -4, 8], "
                "[-10, -3, 0], [0, -4, -8]]}");
  *tank->reef = (Reef){{{{0, -4, 8}, 1.5}}, 1};
  Conduct conduct = watch(tank, 33);
  check_graceful(conduct, 150);
  CHECK(conduct.least_to_rock < 1, "they never came near the rock");
  const Object *way = world_find(tank->world, "way");
  double head = ((const FlockParams *)tank->fish->params)->travel;
  CHECK_NEAR(head, 33 * (0.6 * 0.6 + 0.4 * 2.5), 1e-3);
  int in_part[PARTS] = {0};
  for (int id = 0; id < count_of(tank); id++) {
    double along = nearest_on(way, place_of(tank, id));
    Vec3 tangent;
    CHECK_SAME_POINT(place_of(tank, id), way->type->path.at(way, along, &tangent), 1.4);
    CHECK(vec3_dot(tangent, vec3_unit(velocity_of(tank, id), VEC3_UP)) > 0.5, "%d is off course",
          id);
    CHECK_NEAR(along, head - LENGTH / 2.0, LENGTH / 2.0 + 2);
    in_part[clamp_int((int)((head - along) / LENGTH * PARTS), 0, PARTS - 1)]++;
  }
  for (int part = 0; part < PARTS; part++)
    CHECK(in_part[part] > 25, "part %d has %d", part, in_part[part]);
  tank_close(tank);
}

TEST(a_ribbon_gathers_at_the_end_of_an_open_path) {
  Tank *tank = tank_open(FLOOR, CALM, "'count': 100, 'radius': 1.5, 'path': 'way'",
                         ", 'way': {'type': 'path', 'points': [[0, -3, 0], [12, -3, 0]]}");
  assert_int_equal(count_within(tank, (Vec3){0, -3, 0}, 1.501), 100);
  check_graceful(watch(tank, 25), 150);
  assert_int_equal(count_within(tank, (Vec3){12, -3, 0}, 3), 100);
  tank_close(tank);
}

TEST(no_weight_makes_fish_jitter_or_spin) {
  Tank *tank = tank_open(FLOOR, CALM,
                         "'count': 150, 'center': [0, -3.5, 0], 'radius': 2, 'min_speed': 0,"
                         "'separation': 1000, 'alignment': 1000, 'cohesion': 1000",
                         "");
  watch(tank, 3);
  check_graceful(watch(tank, 10), 150);
  tank_close(tank);
}

RUN_TESTS(CASE(fish_swim_round_rocks), CASE(fish_turn_back_from_the_shallows_and_the_bounds),
          CASE(a_bait_ball_mills_and_parts_round_a_hunter_and_closes),
          CASE(a_ribbon_streams_along_its_path_and_closes_behind_a_rock),
          CASE(a_ribbon_gathers_at_the_end_of_an_open_path),
          CASE(no_weight_makes_fish_jitter_or_spin))
