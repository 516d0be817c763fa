/* Random sequences of edits, broken saves, callbacks and panel edits, against two references: a
 * model of who wins, and a twin that never sees a broken save or a save that changes nothing. */
#include "stage.h"
#include "world/edit.h"

enum { SEQUENCES = 12, STEPS = 120, UNSET = 0 };

static const struct {
  const char *object, *param;
} KNOBS[] = {{"fish", "count"},
             {"fish", "sight"},
             {"weed", "links"},
             {"air", "speed"},
             {"air", "direction"}};
enum { KNOB_COUNT = COUNT_OF(KNOBS) };

/* Each value is a whole number from 3 to 8, which every knob takes, or UNSET. */
typedef struct Knob {
  int in_file, in_script, running;
  bool pinned;
} Knob;

typedef struct Trial {
  Stage stages[2]; /* The one under test, and its twin. */
  Random random;
  Knob knobs[KNOB_COUNT];
  int ticks;
  bool has_extra; /* An object that a callback has added. */
} Trial;

static int pick(Trial *trial, int count) { return (int)random_between(&trial->random, 0, count); }
static int pick_value(Trial *trial) { return 3 + pick(trial, 6); }
static int declared(Knob knob) { return knob.in_script ? knob.in_script : knob.in_file; }

static Text scene_text(const Trial *trial) {
  const char *const objects[][2] = {
      {"fish", "flock"}, {"weed", "kelp\", \"water\": \"sea"}, {"air", "wind"}};
  Text text = {0};
  text_put(&text, "{\"version\": 1, \"scripts\": [\"main.lua\"], \"objects\": {\n\"sea\": "
                  "{\"type\": \"water\", \"level\": 9}");
  for (int i = 0; i < COUNT_OF(objects); i++) {
    text_printf(&text, ",\n\"%s\": {\"type\": \"%s\"%s", objects[i][0], objects[i][1],
                i == 1 ? ", \"count\": 2" : "");
    for (int k = 0; k < KNOB_COUNT; k++)
      if (strcmp(KNOBS[k].object, objects[i][0]) == 0)
        text_printf(&text, ", \"%s\": %d", KNOBS[k].param, trial->knobs[k].in_file);
    text_put(&text, "}");
  }
  text_put(&text, "}}");
  return text;
}

static Text script_text(const Trial *trial) {
  Text text = {0};
  text_put(&text, "state.ticks = state.ticks or 0\n"
                  "function on.update(dt) if dt > 0 then state.ticks = state.ticks + 1 end end\n");
  for (int k = 0; k < KNOB_COUNT; k++)
    if (trial->knobs[k].in_script)
      text_printf(&text, "scene.%s.%s = %d\n", KNOBS[k].object, KNOBS[k].param,
                  trial->knobs[k].in_script);
  return text;
}

/* Takes both texts over. */
static bool save(Stage *stage, Text scene, Text script) {
  stage_write(stage, "scene.json", scene.data);
  stage_write(stage, "main.lua", script.data);
  text_free(&scene);
  text_free(&script);
  return session_load(&stage->session, LOAD_RELOAD);
}

static void save_both(Trial *trial) {
  for (int i = 0; i < 2; i++)
    assert_true(save(&trial->stages[i], scene_text(trial), script_text(trial)));
}

static void edit_a_file(Trial *trial) {
  Knob *knob = &trial->knobs[pick(trial, KNOB_COUNT)], before = *knob;
  if (pick(trial, 2))
    knob->in_file = pick_value(trial);
  else
    knob->in_script = pick(trial, 2) ? pick_value(trial) : UNSET;
  bool edited = knob->in_file != before.in_file || knob->in_script != before.in_script;
  if (declared(*knob) != declared(before) || (edited && knob->pinned))
    knob->running = declared(*knob), knob->pinned = false;

  Stage *stage = &trial->stages[0];
  assert_true(stage_run(stage, "state.fish = {scene.fish:member(2)}"));
  assert_true(stage_run(&trial->stages[1], "state.fish = {scene.fish:member(2)}"));
  save_both(trial);
  assert_true(stage_run(
      stage, "for i, x in ipairs{scene.fish:member(2)} do assert(x == state.fish[i]) end"));
}

/* Each fault comes as late as it can, after changes that must all be undone. */
static void save_broken(Trial *trial) {
  const char *const faults[] = {"error('late')",
                                "if",
                                "scene.fish.cuont = 1",
                                "require 'absent'",
                                "scene.fish.min_speed = 9 scene.fish.max_speed = 1",
                                "scene.ghost = {type = 'kelp', ground = 'nothing'}",
                                "scene.ghost = {type = 'model', file = 'absent.obj'}",
                                "string.rep('', math.maxinteger)"};
  Text scene = scene_text(trial), script = script_text(trial);
  text_put(&script,
           "state.ticks = -1 scene.fish.count = 40 scene.fish:member(40) scene.weed = nil\n");
  if (pick(trial, 3))
    text_put(&script, faults[pick(trial, COUNT_OF(faults))]);
  else
    text_splice(&scene, (size_t)pick(trial, (int)scene.length), 0, pick(trial, 2) ? "\"" : "\"]\"");
  const World *before = trial->stages[0].session.world;
  assert_false(save(&trial->stages[0], scene, script));
  assert_ptr_equal(trial->stages[0].session.world, before);
}

static void save_unchanged(Trial *trial) {
  Text script = script_text(trial);
  text_splice(&script, 0, 0, "-- Only the lines have moved.\n");
  assert_true(save(&trial->stages[0], scene_text(trial), script));
}

static void run_both(Trial *trial, const char *line, bool runs) {
  for (int i = 0; i < 2; i++) CHECK(stage_run(&trial->stages[i], line) == runs, "%s", line);
}

static void write_in_a_callback(Trial *trial) {
  int k = pick(trial, KNOB_COUNT), value = pick_value(trial);
  char *line = text_format("scene.%s.%s = %d", KNOBS[k].object, KNOBS[k].param, value);
  run_both(trial, line, true);
  if (!trial->knobs[k].pinned) trial->knobs[k].running = value;
  free(line);
}

static void break_a_rule(Trial *trial) {
  assert_false(stage_run(&trial->stages[0], "scene.fish.min_speed = 9 scene.fish.max_speed = 1"));
}

static void add_or_remove(Trial *trial) {
  trial->has_extra = pick(trial, 2);
  run_both(trial,
           trial->has_extra ? "scene.extra = {type = 'flock', count = 3, avoid = {'fish'}}"
                            : "scene.extra = nil",
           true);
}

static void tune(Trial *trial) {
  int k = pick(trial, KNOB_COUNT);
  trial->knobs[k].running = pick_value(trial), trial->knobs[k].pinned = true;
  const Action actions[] = {{.kind = ACTION_EDIT,
                             .object = (char *)KNOBS[k].object,
                             .param = (char *)KNOBS[k].param,
                             .value = value_number(trial->knobs[k].running)},
                            {.kind = ACTION_COMMIT}};
  for (int i = 0; i < 4; i++)
    session_act(&trial->stages[i / 2].session, &actions[i % 2], NULL, &(Report){0});
}

static void tick(Trial *trial) {
  for (int i = 0; i < 2; i++) assert_true(session_tick(&trial->stages[i].session));
  trial->ticks++;
}

static void check_promises(Trial *trial, int sequence, int step) {
  Stage *stage = &trial->stages[0];
  Text claims = {0};
  text_printf(
      &claims,
      "assert(state.ticks == %d and player.time() == %d / 60 and (scene.extra ~= nil) == %s",
      trial->ticks, trial->ticks, trial->has_extra ? "true" : "false");
  for (int k = 0; k < KNOB_COUNT; k++)
    text_printf(&claims, " and scene.%s.%s == %d", KNOBS[k].object, KNOBS[k].param,
                trial->knobs[k].running);
  text_put(&claims, ")");
  CHECK(stage_run(stage, claims.data), "sequence %d, step %d: %s", sequence, step, claims.data);
  CHECK(stage_hash(stage) == stage_hash(&trial->stages[1]),
        "sequence %d parts from its twin at step %d", sequence, step);
  text_free(&claims);
}

TEST(any_sequence_keeps_the_promises) {
  void (*const steps[])(Trial *) = {
      edit_a_file,  edit_a_file,   save_broken, save_unchanged, write_in_a_callback,
      break_a_rule, add_or_remove, tune,        tick,           tick};
  for (int sequence = 0; sequence < SEQUENCES; sequence++) {
    Trial trial = {.random = {(uint64_t)sequence}};
    for (int k = 0; k < KNOB_COUNT; k++)
      trial.knobs[k].running = trial.knobs[k].in_file = pick_value(&trial);
    for (int i = 0; i < 2; i++) stage_open(&trial.stages[i]);
    save_both(&trial);
    for (int step = 0; step < STEPS; step++) {
      steps[pick(&trial, COUNT_OF(steps))](&trial);
      check_promises(&trial, sequence, step);
    }
    for (int i = 0; i < 2; i++) stage_close(&trial.stages[i]);
  }
}

RUN_TESTS(CASE(any_sequence_keeps_the_promises))
