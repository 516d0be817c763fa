/* Random values for every parameter of every type, saved from the panel, load again as they were.
 */
#include "param/json.h"
#include "scene/save.h"
#include "scene/unsaved.h"
#include "stage.h"
#include "world/edit.h"

enum { ROUNDS = 20, EDITS_PER_ROUND = 40 };

static int pick(Random *random, int count) { return (int)random_between(random, 0, count); }

/* Of any size that the row allows, with all 53 bits in use. */
static Value random_number(Random *random, double low, double high) {
  double share = pow(random_unit(random), 8), middle = clamp(0, low, high);
  return value_number(clamp(mix(middle, pick(random, 2) ? low : high, share), low, high));
}

static Value random_numbers(Random *random, int count, double low, double high) {
  Value list = {.kind = VALUE_ARRAY};
  while (count-- > 0) value_push(&list, NULL, random_number(random, low, high));
  return list;
}

/* Made of what would end a string, a comment or a line if it were written as it is. */
static Value random_string(Random *random) {
  const char *const pieces[] = {"\"",   "\\", "//", "/*", "*/", "\n", "\r",     "\t",
                                "\x1b", "%s", "é",  "海", "🐟",  "},", "\\u0000"};
  Text text = {0};
  text_put(&text, "");
  for (int left = pick(random, 6); left > 0; left--)
    text_put(&text, pieces[pick(random, COUNT_OF(pieces))]);
  return (Value){.kind = VALUE_STRING, .string = text.data};
}

static Value random_choice(Random *random, const char *const *choices) {
  int count = 0;
  while (choices[count]) count++;
  return value_string(choices[pick(random, count)]);
}

static Value random_value(Random *random, const Param *row, TypeList types);

static Value random_list(Random *random, const Param *row, TypeList types) {
  Value list = {.kind = row->kind == PARAM_UNIFORMS ? VALUE_OBJECT : VALUE_ARRAY};
  for (int left = pick(random, 5); left > 0; left--) {
    Value item = {.kind = VALUE_OBJECT};
    if (row->kind == PARAM_REFS)
      item = value_string(types.items[pick(random, types.count)]->name);
    else if (row->kind != PARAM_RECORDS)
      item = random_numbers(random, 3, row->min, row->max);
    for (int i = 0; row->fields && i < row->fields->count; i++)
      value_push(&item, row->fields->rows[i].name,
                 random_value(random, &row->fields->rows[i], types));
    value_push(&list, row->kind == PARAM_UNIFORMS ? (char[]){(char)('a' + left), 0} : NULL, item);
  }
  return list;
}

static Value random_value(Random *random, const Param *row, TypeList types) {
  const double most_count = 20; /* More would only cost time. */
  switch (row->kind) {
  case PARAM_NUMBER: return random_number(random, row->min, row->max);
  case PARAM_INTEGER: return value_number(fmin(row->min + pick(random, (int)most_count), row->max));
  case PARAM_BOOL: return value_bool(pick(random, 2));
  case PARAM_CHOICE: return random_choice(random, row->choices);
  case PARAM_PAIR: return random_numbers(random, 2, row->min, row->max);
  case PARAM_TARGET:
  case PARAM_POINT: return random_numbers(random, 3, row->min, row->max);
  case PARAM_COLOR:
    return pick(random, 2) ? value_string("#12aBcd")
                           : random_numbers(random, 3, 0, BRIGHTEST_COLOR);
  case PARAM_REF: return value_string(types.items[pick(random, types.count)]->name);
  case PARAM_STRING: return random_string(random);
  case PARAM_FILE: return (Value){0};
  default: return random_list(random, row, types);
  }
}

/* One object of each type, named after it, in a mix of the layouts that people use. */
static void write_scene(Stage *stage) {
  const char *const layouts[] = {"\"%s\": {\"type\": \"%s\"%s}, // kept\r\n",
                                 "\"%s\": {\r\n\t\"type\": \"%s\"%s, /* kept */\r\n},\r\n",
                                 "\"%s\":{\"type\":\"%s\"%s// kept\r\n},"};
  TypeList types = stage->session.host.types;
  Text text = {0};
  text_put(&text, "{\"version\": 1, \"objects\": {\r\n");
  for (int i = 0; i < types.count; i++) {
    const char *name = types.items[i]->name;
    text_printf(&text, layouts[i % COUNT_OF(layouts)], name, name,
                strcmp(name, "path") == 0 ? ", \"points\": [[0, 0, 0], [1, 0, 0], [0, 0, 1]]" : "");
  }
  text_put(&text, "}}");
  stage_write(stage, "scene.json", text.data);
  text_free(&text);
}

/* A value that breaks a rule is refused, as it would be in the panel. */
static void tune_at_random(Session *session, Random *random) {
  World *world = session->world;
  Object *object = world->objects.items[pick(random, world->objects.count)];
  if (object->type->params.count == 0) return;
  const Param *row = &object->type->params.rows[pick(random, object->type->params.count)];
  Action edit = {.kind = ACTION_EDIT,
                 .object = object->name,
                 .param = (char *)row->name,
                 .value = pick(random, 10) ? random_value(random, row, session->host.types)
                                           : (Value){0}};
  Report refusals = {0};
  action_tune(&edit, world, session->scene_path, &refusals);
  world_check(world, &refusals);
  report_clear(&refusals);
  value_free(&edit.value);
}

static void check_same_values(const World *tuned, const World *loaded) {
  ARRAY_EACH (each, &tuned->objects) {
    Object *object = *each, *again = world_find(loaded, object->name);
    for (int i = 0; i < object->type->params.count; i++)
      CHECK(value_equal(object_read(object, i), object_read(again, i)),
            "%s.%s was %s, and loads as %s", object->name, object->type->params.rows[i].name,
            json_quote(object_read(object, i)).text, json_quote(object_read(again, i)).text);
  }
}

static int count_comments(const char *path) {
  Text text = {0};
  assert_true(file_read(path, 1 << 20, &text, &(Report){0}));
  int count = 0;
  for (const char *at = text.data; (at = strstr(at, " kept")); at++) count++;
  text_free(&text);
  return count;
}

TEST(save_then_load_gives_the_same_values) {
  Stage stage;
  Session *session = &stage.session;
  Random random = {7};
  int saved = 0;
  stage_open(&stage);
  stage.options.check = true; /* So nothing is built, and no moving value moves. */
  write_scene(&stage);
  assert_true(session_load(session, LOAD_RESTART));
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < EDITS_PER_ROUND; i++) tune_at_random(session, &random);
    int count = scene_save(session->world, session->scene_path, NULL, &(Report){0});
    assert_true(count >= 0 && unsaved_count(session->world) == 0);
    saved += count;
    World *tuned = session->world;
    session->world = NULL;
    assert_true(session_load(session, LOAD_RESTART));
    check_same_values(tuned, session->world);
    world_destroy(tuned);
  }
  CHECK(saved > ROUNDS * EDITS_PER_ROUND / 2, "only %d values were saved", saved);
  assert_int_equal(count_comments(session->scene_path), session->host.types.count);
  stage_close(&stage);
}

RUN_TESTS(CASE(save_then_load_gives_the_same_values))
