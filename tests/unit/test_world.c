/* Worlds share nothing, frames interpolate motion but not jumps, and the panel's pins hold. */
#include "objects/registry.h"
#include "scene/reload.h"
#include "scene/scene_file.h"
#include "scratch.h"
#include "script/script.h"
#include "world/edit.h"

static const char SCENE[] =
    "{\"version\": 1, \"objects\": {\"sea\": {\"type\": \"water\", \"level\": 5},"
    "\"fish\": {\"type\": \"flock\", \"count\": 90, \"water\": \"sea\", \"avoid\": [\"camera\"]},"
    "\"weed\": {\"type\": \"kelp\", \"count\": 3, \"water\": \"sea\"}}}";
static const char RESTLESS[] = "function on.update() scene.fish.radius = 4 + math.random() end";

typedef struct Play {
  World *world;
  Scripts *scripts;
} Play;

static void check_quiet(const Report *report) {
  CHECK(!report_failed(report), "%s", report->problems.items->message);
}

static void stop(Play play) {
  scripts_destroy(play.scripts);
  world_destroy(play.world);
}

/* Loads a world as far as it goes without touching `running`, which may be NULL. */
static Play candidate(Host *host, const char *script, World *running) {
  Report report = {0};
  ScriptPaths none = {0};
  World *world = world_create(host);
  const char *path = scratch_write(&host->sources, "scene.json", SCENE);
  scene_read(world, path, NULL, &none, &report);
  if (running) world->tick = running->tick, world->time = running->time;
  Scripts *scripts = scripts_create(world, (ScriptOptions){0});
  scripts_run_file(scripts, scratch_write(&host->sources, "main.lua", script), &report);
  world_finish_load(world, &report);
  if (running) world_inherit(world, running, path, &report);
  check_quiet(&report);
  return (Play){world, scripts};
}

/* Replaces `old`, if it has a world. */
static Play load(Host *host, const char *script, Play old) {
  Report report = {0};
  Play play = candidate(host, script, old.world);
  if (old.world) world_take_over(play.world, old.world);
  stop(old);
  world_commit(play.world, &report);
  world_show_changes(play.world);
  check_quiet(&report);
  return play;
}

/* `line` runs as a callback would. */
static void tick(Play play, const char *line) {
  Report report = {0};
  Text answer = {0};
  world_step(play.world);
  scripts_update(play.scripts, TICK_SECONDS, &report);
  scripts_run_line(play.scripts, line, &answer, &report);
  world_end_tick(play.world);
  text_free(&answer);
  check_quiet(&report);
}

TEST(two_worlds_run_side_by_side) {
  Host host;
  scratch_open_host(&host);
  Play alone = load(&host, RESTLESS, (Play){0});
  for (int i = 0; i < 30; i++) tick(alone, "");
  uint64_t expected = world_hash(alone.world);
  stop(alone);

  Play same = load(&host, RESTLESS, (Play){0}), other = load(&host, RESTLESS, (Play){0});
  for (int i = 0; i < 30; i++) {
    tick(other, "scene.fish.count = math.random(200)");
    tick(same, "");
    stop(candidate(&host, "scene.weed = nil scene.fish.count = 3", same.world));
  }
  assert_true(world_hash(same.world) == expected && world_hash(other.world) != expected);
  stop(same);
  stop(other);
  scratch_close_host(&host);
}

TEST(reloading_at_every_tick_changes_nothing) {
  const char *script = "scene.camera.orbit = 'fish' scene.fish.follow = 'camera'";
  Host host;
  scratch_open_host(&host);
  Play steady = load(&host, script, (Play){0}), reloaded = load(&host, script, (Play){0});
  for (int i = 0; i < 40; i++) {
    const char *line = i == 5    ? "scene.more = {type = 'flock', count = 9}"
                       : i == 10 ? "scene.weed.links = 5 scene.fish.count = 70"
                       : i == 20 ? "scene.sea = nil"
                                 : "";
    tick(steady, line);
    tick(reloaded, line);
    reloaded = load(&host, script, reloaded);
    CHECK(world_hash(steady.world) == world_hash(reloaded.world), "they part at tick %d", i);
  }
  stop(steady);
  stop(reloaded);
  scratch_close_host(&host);
}

TEST(frames_interpolate_motion_and_not_jumps) {
  const struct {
    const char *line;
    double halfway;
  } ticks[] = {{"", 0},
               {"", 0},
               {"scene.camera.position = {10, 0, 0}", 10},
               {"scene.camera.position = {12, 0, 0}", 11},
               {"scene.camera.position = {50, 0, 0} scene.camera:cut()", 50},
               {"scene.camera.position = {52, 0, 0}", 51},
               {"", 52},
               {"scene.camera.position = {90, 0, 0}", 90}};
  Host host;
  scratch_open_host(&host);
  Play play = load(&host, "", (Play){0});
  for (int i = 0; i < COUNT_OF(ticks); i++) {
    tick(play, ticks[i].line);
    CHECK_NEAR(object_pose_between(world_find(play.world, "camera"), 0.5).position.x,
               ticks[i].halfway, 1e-9);
  }
  stop(play);
  scratch_close_host(&host);
}

static int fov_index(Play play) {
  return param_find(&world_find(play.world, "camera")->type->params, "fov");
}

static double fov(Play play) {
  return object_read(world_find(play.world, "camera"), fov_index(play))->number;
}

TEST(the_panels_pin_holds_until_the_file_is_edited) {
  Host host;
  scratch_open_host(&host);
  Report report = {0};
  Play play = load(&host, "scene.camera.fov = 30", (Play){0});
  Value tuned = value_number(70);
  assert_true(object_write(play.world, world_find(play.world, "camera"), fov_index(play), &tuned,
                           BY_PANEL, NOWHERE, &report));
  tick(play, "scene.camera.fov = 10");
  play = load(&host, "scene.camera.fov = 30 scene.sea.level = 6", play);
  tick(play, "scene.camera.fov = 10");
  CHECK_NEAR(fov(play), 70, 0);
  play = load(&host, "scene.camera.fov = 31", play);
  CHECK_NEAR(fov(play), 31, 0);
  tick(play, "scene.camera.fov = 10");
  CHECK_NEAR(fov(play), 10, 0);
  stop(play);
  scratch_close_host(&host);
}

RUN_TESTS(CASE(two_worlds_run_side_by_side), CASE(reloading_at_every_tick_changes_nothing),
          CASE(frames_interpolate_motion_and_not_jumps),
          CASE(the_panels_pin_holds_until_the_file_is_edited))
