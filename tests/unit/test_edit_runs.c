/* Seeded runs of every kind of edit, with saves, undos and redos among them. Whatever the run, a
 * fresh load of what is saved is the same world, so is a replay, and undoing it all gives back the
 * file's bytes. */
#include "editing.h"
#include "scene/unsaved.h"

enum { RUNS = 24, EDITS = 30 };

static const char BASE[] =
    "{\"version\": 1, \"objects\": {\n"
    "  \"land\": {\"type\": \"terrain\", \"level\": -2, \"landforms\": [{\"height\": 5}]},\n"
    "  \"sea\": {\"type\": \"water\", \"ground\": \"land\"},\n"
    "  \"raft\": {\"type\": \"model\", \"file\": \"raft.obj\", \"water\": \"sea\"},\n"
    "  \"gone\": {\"type\": \"wind\"},\n"
    "  \"fish\": {\"type\": \"flock\", \"count\": 3, \"water\": \"sea\", \"avoid\": [\"raft\"]}\n"
    "}}\n";

static const char *const SCENES[] = {
    "\xef\xbb\xbf// A pond.\r\n{\r\n\t\"version\": 1,\r\n\t\"objects\": {\r\n"
    "\t\t// The ground.\r\n"
    "\t\t\"land\": {\"type\": \"terrain\", \"level\": -2.50 /* deep */, \"landforms\": [\r\n"
    "\t\t\t{\"x\": 1e1, \"height\": 5}, // the hill\r\n\t\t]},\r\n\r\n"
    "\t\t\"sea\": {\r\n\t\t\t\"type\": \"water\", // calm\r\n\t\t\t\"ground\": "
    "\"land\"\r\n\t\t},\r\n\r\n"
    "\t\t\"fish\": "
    "{\"type\":\"flock\",\"count\":3,\"water\":\"sea\",\"avoid\":[\"camera\",\"lamp\"]},\r\n"
    "\t\t\"lamp\": {\"type\": \"light\"},\r\n"
    "\t\t\"tour\": {\"type\": \"path\", \"points\": [[0, 2.0, 0], [4, 2, 0], [0, 2, 4]]},\r\n"
    "\t\t\"camera\": {\"type\": \"camera\", \"path\": \"tour\", \"target\": \"lamp\"}, // "
    "last\r\n\t},\r\n}\r\n",
    "{\n  \"version\": 1, \"extends\": \"base/base.json\",\n  \"objects\": {\n"
    "    \"sea\": {\"swell\": 0.10}, // calmer\n    \"gone\": null,\n"
    "    \"air\": {\"type\": \"wind\"}\n  }\n}\n",
    "{\"version\": 1, \"extends\": \"base/base.json\"} // and no more\n",
    "{\"version\": 1, \"objects\": {\"camera\": {\"fov\": 40}, \"sky\": {}, \"sea\": {\"type\": "
    "\"water\"}}}"};

static int pick(Random *random, int count) { return (int)random_between(random, 0, count); }

static Object *any_object(Random *random, const World *world) {
  return world->objects.items[pick(random, world->objects.count)];
}

/* From few enough that a value often comes again. */
static Value any_value(Random *random, const World *world, const Param *param) {
  double number = clamp(pick(random, 4), param->min, param->max);
  if (param->roles) return value_string(any_object(random, world)->name);
  if (param->kind == PARAM_BOOL) return value_bool(pick(random, 2));
  if (param->kind == PARAM_CHOICE) return value_string(param->choices[pick(random, 2)]);
  if (param->kind == PARAM_POINT) return value_point((Vec3){number, 1, number});
  return param->kind <= PARAM_INTEGER ? value_number(number) : (Value){0};
}

/* Mostly one that names objects, is a list, or is in the file: those have the most to go wrong. */
static const Param *any_param(Random *random, const Object *object) {
  const ParamTable *table = &object->type->params;
  int index = 0;
  for (int tries = pick(random, 12); tries >= 0; tries--) {
    index = pick(random, table->count);
    if (table->rows[index].roles || table->rows[index].most || index == 0 ||
        object->slots[index].writer != BY_DEFAULT)
      break;
  }
  return &table->rows[index];
}

static void edit_param(Editor *editor, Random *random, const Object *object) {
  const Param *param = any_param(random, object);
  Spot spot = spot_in_view(editor, (Pose){{pick(random, 9), 6, 9}, -90, -30, 0});
  bool takes_items = param->most && param->kind != PARAM_UNIFORMS;
  Value value = takes_items && !param->roles ? newcomer_item(param, &spot)
                                             : any_value(random, object->world, param);
  int choice = pick(random, 8);
  if (choice == 0)
    editor_reset(editor, object->name, param->name);
  else if (choice == 1)
    editor_clear(editor, object->name, param->name);
  else if (takes_items && choice < 4)
    editor_remove_item(editor, object->name, param->name, pick(random, 2));
  else if (takes_items)
    editor_insert_item(editor, object->name, param->name, pick(random, 3), &value);
  else
    editor_set(editor, object->name, param->name, choice == 2 ? &(Value){0} : &value);
  value_free(&value);
}

static void add_any(Editor *editor, Random *random) {
  Offers offers = offers_list(editor_world(editor));
  const Offer *offer = &offers.items[pick(random, offers.count)];
  if (!offer->file || strcmp(offer->title, "raft") == 0)
    CHECK(editor_add_offer(editor, offer, (Pose){{0, 6, 20}, -90, -15, 0}), "%s: %s", offer->title,
          text_string(&editor->status));
  offers_free(&offers);
}

static void edit_at_random(Editing *editing, Random *random) {
  static const char *const NAMES[] = {"a", "b", "sea", "land", "gone", "lamp", "sky", "no good"};
  Editor *editor = &editing->editor;
  const Object *object = any_object(random, editing_world(editing));
  switch (pick(random, 20)) {
  case 0:
  case 1: add_any(editor, random); break;
  case 2: editor_duplicate(editor, object->name); break;
  case 3:
  case 4: editor_rename(editor, object->name, NAMES[pick(random, COUNT_OF(NAMES))]); break;
  case 5: editor_delete(editor, object->name); break;
  case 6:
  case 7: editor_undo(editor); break;
  case 8: editor_redo(editor); break;
  case 9: editing_save(editing); break;
  case 10: assert_true(session_tick(&editing->stage.session)); break;
  default: edit_param(editor, random, object);
  }
  editor_apply(editor);
  if (pick(random, 4)) editor_end_gesture(editor);
}

/* The order of their keys is the file's own affair. */
static void describe_records(const ParamTable *fields, const Value *list, Text *text) {
  text_put(text, list->kind == VALUE_NULL ? "null" : "list");
  VALUE_EACH (record, list) {
    for (int i = 0; i < fields->count; i++) {
      const Value *value = value_get(record, fields->rows[i].name);
      text_printf(text, "%s%s", i ? " " : "; ", value ? json_quote(value).text : "-");
    }
  }
}

/* Every object with every value but those that move, and each file by where it is. */
static char *describe(const World *world) {
  Text text = {0};
  ARRAY_EACH (each, &world->objects) {
    const Object *object = *each;
    text_printf(&text, "\n%s %s:", object->name, object->type->name);
    if (object->type->seeded) text_printf(&text, " seed %llx", (unsigned long long)object->seed);
    for (int i = 0; i < object->type->params.count; i++) {
      const Param *param = &object->type->params.rows[i];
      const Slot *slot = &object->slots[i];
      if (param->moves) continue;
      text_printf(&text, "\n%s.%s ", object->name, param->name);
      if (param->kind == PARAM_FILE && slot->value.string)
        text_put(&text, sources_find(&world->host->sources, slot->place.file, slot->value.string));
      else if (param->fields)
        describe_records(param->fields, &slot->value, &text);
      else
        json_write(&slot->value, &text);
    }
  }
  return text.data;
}

static void check_same(const char *wanted, const World *world, const char *when, int run) {
  char *found = describe(world);
  size_t at = 0;
  while (wanted[at] && wanted[at] == found[at]) at++;
  bool is_same = wanted[at] == found[at];
  while (at > 0 && wanted[at - 1] != '\n') at--;
  CHECK(is_same, "in run %d, %s:\n%.150s\nand not\n%.150s", run, when, found + at, wanted + at);
  free(found);
}

static void open_run(Editing *editing, int run) {
  stage_open(&editing->stage);
  stage_write(&editing->stage, "base/base.json", BASE);
  stage_write(&editing->stage, "base/raft.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
  editing_start(editing, SCENES[run % COUNT_OF(SCENES)]);
}

/* Another player, on the files as they are. */
static void open_again(const Editing *editing, Session *session) {
  assert_true(session_init(session, &editing->stage.options, "."));
  assert_true(session_load(session, LOAD_RESTART));
}

/* EDIT_RUNS in the environment asks for more. */
static int count_runs(void) {
  const char *runs = getenv("EDIT_RUNS");
  return runs ? (int)strtol(runs, NULL, 10) : RUNS;
}

TEST(a_fresh_load_is_the_same_world_and_undoing_gives_the_same_bytes) {
  int steps = 0;
  for (int run = 0; run < count_runs(); run++) {
    Editing editing;
    Session fresh;
    Editor *editor = &editing.editor;
    Random random = {(uint64_t)run};
    open_run(&editing, run);
    char *first = describe(editing_world(&editing));
    for (int i = 0; i < EDITS; i++) edit_at_random(&editing, &random);
    editor_end_gesture(editor);
    char *last = describe(editing_world(&editing));

    assert_true(run % 2 ? session_load(&editing.stage.session, LOAD_RESTART)
                        : session_rewind(&editing.stage.session, 0, NULL));
    check_same(last, editing_world(&editing), "back at the start", run);
    editing_save(&editing);
    assert_int_equal(unsaved_count(editing_world(&editing)), 0);
    open_again(&editing, &fresh);
    check_same(last, fresh.world, "in a fresh load", run);
    session_free(&fresh);

    int undone = 0;
    for (; editor->history.done.count; undone++) {
      editor_undo(editor);
      CHECK(!editor->troubled, "in run %d: %s", run, editing_status(&editing));
      if (pick(&random, 8) == 0) editing_save(&editing);
    }
    check_same(first, editing_world(&editing), "once all is undone", run);
    editing_expect(&editing, SCENES[run % COUNT_OF(SCENES)]);
    for (steps += undone; undone > 0; undone--) editor_redo(editor);
    check_same(last, editing_world(&editing), "once all is redone", run);
    free(first);
    free(last);
    editing_close(&editing);
  }
  CHECK(steps > count_runs() * EDITS / 5, "only %d steps were made", steps);
}

static void restage(Stage *stage, const char *option) {
  char *take = text_format("%s=%s/take.json", option, stage->scratch.data_folder);
  char *arguments[] = {"player", "--threads=1", stage->scratch.data_folder,
                       (char *)sources_intern(&stage->scratch, take)};
  free(take);
  session_free(&stage->session);
  options_free(&stage->options);
  assert_true(options_parse(&stage->options, COUNT_OF(arguments), arguments, &(Report){0}));
  assert_true(session_init(&stage->session, &stage->options, "."));
}

TEST(a_replay_on_the_first_file_is_the_same_run) {
  for (int run = 0; run < count_runs() / 2; run++) {
    Editing editing;
    Session *session = &editing.stage.session;
    Random random = {(uint64_t)run + 1000};
    open_run(&editing, run);
    restage(&editing.stage, "--record");
    editing_start(&editing, SCENES[run % COUNT_OF(SCENES)]);
    for (int i = 0; i < EDITS; i++) edit_at_random(&editing, &random);
    assert_true(session_tick(session) && session_record(session));
    uint64_t hash = stage_hash(&editing.stage);
    char *last = describe(session->world);

    restage(&editing.stage, "--replay");
    stage_write(&editing.stage, "scene.json", SCENES[run % COUNT_OF(SCENES)]);
    assert_true(session_load(session, LOAD_RESTART));
    while (!session_replay_is_over(session)) assert_true(session_tick(session));
    check_same(last, session->world, "in the replay", run);
    CHECK(stage_hash(&editing.stage) == hash && !session->has_differed, "run %d differs", run);
    free(last);
    editing_close(&editing);
  }
}

RUN_TESTS(CASE(a_fresh_load_is_the_same_world_and_undoing_gives_the_same_bytes),
          CASE(a_replay_on_the_first_file_is_the_same_run))
