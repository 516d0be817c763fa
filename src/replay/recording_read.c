#include "base/period.h"
#include "param/json.h"
#include "replay/recording.h"
#include "scene/amendments.h"
#include "scene/settings.h"

#define DAMAGED "the recording is damaged: "
static const double MOST_TICKS = 1e11, WIDEST_ASPECT = 1e6;
enum { MOST_OVERRIDES = 10000 };

typedef struct Reader {
  const char *file;
  Recording *recording;
  Report *report;
} Reader;

static Place place_of(const Reader *reader, const Value *value) {
  return (Place){reader->file, value->span.line, value->span.column};
}

static bool expect(const Reader *reader, const Value *value, bool holds, const char *wanted) {
  return holds || report_error(reader->report, place_of(reader, value),
                               DAMAGED "expected %s, not %s", wanted, json_quote(value).text);
}

static bool is_between(const Value *value, double low, double high) {
  return value->kind == VALUE_NUMBER && value->number >= low && value->number <= high;
}

static bool is_whole(const Value *value, double low, double high) {
  return is_between(value, low, high) && value->number == floor(value->number);
}

static bool is_finite(const Value *value) {
  VALUE_EACH (item, value) {
    if (!is_finite(item)) return false;
  }
  return isfinite(value->number);
}

static bool is_name(const Value *value) { return value->string && param_is_name(value->string); }

static bool expect_aspect(const Reader *reader, const Value *value) {
  return expect(reader, value, is_between(value, 1 / WIDEST_ASPECT, WIDEST_ASPECT),
                "a picture's width over its height");
}

static int button_index(const char *name) {
  for (int button = 0; name && button < BUTTON_COUNT; button++)
    if (strcmp(input_button_name((Button)button), name) == 0) return button;
  return -1;
}

static bool read_amount(const Reader *reader, const Value *item, double *amount) {
  *amount = item->number;
  return expect(reader, item, is_between(item, -FURTHEST_INPUT, FURTHEST_INPUT),
                "a number from -1e6 to 1e6");
}

static bool read_name(const Reader *reader, const Value *item, char **name) {
  if (is_name(item)) *name = memory_string(item->string);
  return expect(reader, item, is_name(item), "a name");
}

static bool read_field(const Reader *reader, char field, const Value *item, Action *action) {
  InputEvent *input = &action->input;
  switch (field) {
  case FIELD_KEY:
    input->code = item->string ? input_key_index(item->string) : -1;
    return expect(reader, item, input->code >= 0, "a key's name");
  case FIELD_BUTTON:
    input->code = button_index(item->string);
    return expect(reader, item, input->code >= 0, "\"left\", \"right\" or \"middle\"");
  case FIELD_DOWN:
    input->down = item->number != 0;
    return expect(reader, item, item->kind == VALUE_BOOL, "true or false");
  case FIELD_X: return read_amount(reader, item, &input->pointer.x);
  case FIELD_Y: return read_amount(reader, item, &input->pointer.y);
  case FIELD_NOTCHES: return read_amount(reader, item, &input->wheel);
  case FIELD_OBJECT: return read_name(reader, item, &action->object);
  case FIELD_PARAM: return read_name(reader, item, &action->param);
  default: break;
  }
  action->value = value_detached(item);
  if (field == FIELD_AMENDMENTS)
    return expect(reader, item, amendments_are_valid(item) && is_finite(item),
                  "a list of amendments");
  return field == FIELD_ASPECT ? expect_aspect(reader, item)
         : field == FIELD_LUA  ? expect(reader, item, item->string, "a line of Lua")
                               : expect(reader, item, is_finite(item), "finite numbers");
}

static bool read_fields(const Reader *reader, const char *fields, const Value *items,
                        Action *action) {
  for (; *fields; fields++)
    if (!read_field(reader, *fields, items++, action)) return false;
  return true;
}

static bool read_checks(const Reader *reader, const Value *row) {
  Tape *tape = &reader->recording->tape;
  const char *digits = row->count == 3 ? row->items[2].string : NULL;
  size_t length = digits ? strlen(digits) : 0;
  if (!expect(reader, row,
              digits && length % CHECK_DIGITS == 0 && strspn(digits, "0123456789abcdef") == length,
              "four hexadecimal digits for each tick") ||
      !expect(reader, row, row->items[0].number == tape->checks.count,
              "checks that go on where the last ones ended"))
    return false;
  for (size_t at = 0; at < length; at += CHECK_DIGITS) {
    char check[CHECK_DIGITS + 1] = "";
    memcpy(check, digits + at, CHECK_DIGITS);
    ARRAY_PUSH(&tape->checks, (uint16_t)strtoul(check, NULL, 16));
  }
  return expect(reader, row, tape->checks.count <= tape->ticks + 1, "no more checks than ticks");
}

static bool is_in_order(const Tape *tape, const Action *action) {
  const Action *last = tape->actions.count ? &tape->actions.items[tape->actions.count - 1] : NULL;
  if (action->kind == ACTION_AMENDED) return action->tick == 0 && !last;
  if (action->kind == ACTION_KEEP) return action->tick == 0 && (!last || action_is_kept(last));
  return !last || last->tick <= action->tick;
}

static bool read_row(const Reader *reader, const Value *row) {
  Tape *tape = &reader->recording->tape;
  if (!expect(reader, row, row->kind == VALUE_ARRAY && row->count >= 2 && row->items[1].string,
              "a list that starts with a tick and a name") ||
      !expect(reader, row->items, is_whole(row->items, 0, (double)tape->ticks),
              "a tick from 0 to \"ticks\""))
    return false;
  const char *name = row->items[1].string;
  if (strcmp(name, "check") == 0) return read_checks(reader, row);
  const RowShape *shape = NULL;
  for (int i = 0; (shape = recording_row_shape(i)) && strcmp(shape->name, name) != 0;) i++;
  if (!shape) return expect(reader, &row->items[1], false, "the name of an event");
  int count = 2 + (int)strlen(shape->fields);
  if (row->count != count)
    return report_error(reader->report, place_of(reader, row),
                        DAMAGED "a \"%s\" event has %d items, not %d", name, count, row->count);
  if (tape->actions.count == MOST_ACTIONS)
    return report_error(reader->report, place_of(reader, row),
                        "the recording is over the limit of %d events", MOST_ACTIONS);

  Action action = {(int64_t)row->items[0].number, shape->kind, .input.kind = shape->input};
  bool valid =
      read_fields(reader, shape->fields, row->items + 2, &action) &&
      expect(reader, row, is_in_order(tape, &action), "events in the order of their ticks");
  ARRAY_PUSH(&tape->actions, action);
  return valid;
}

static bool read_overrides(const Reader *reader, const Value *list) {
  bool valid = expect(reader, list, list->kind == VALUE_ARRAY && list->count <= MOST_OVERRIDES,
                      "a list of at most 10000 overrides");
  for (int i = 0; valid && i < list->count; i++) {
    const Value *row = &list->items[i];
    Action read = {0};
    valid = expect(reader, row, row->kind == VALUE_ARRAY && row->count == 3,
                   "an object, a parameter and a value") &&
            read_fields(reader, "opv", row->items, &read);
    if (valid)
      setup_add(&reader->recording->setup, &(Override){read.object, read.param, read.value});
    action_free(&read);
  }
  return valid;
}

static bool read_member(const Reader *reader, const Value *member) {
  Recording *recording = reader->recording;
  if (strcmp(member->key, "set") == 0) return read_overrides(reader, member);
  if (strcmp(member->key, "aspect") == 0) {
    recording->tape.aspect = member->number;
    return expect_aspect(reader, member);
  }
  if (strcmp(member->key, "ticks") == 0) {
    if (!expect(reader, member, is_whole(member, 0, MOST_TICKS), "a count of ticks")) return false;
    recording->tape.ticks = (int64_t)member->number;
    return true;
  }
  if (strcmp(member->key, "seed") == 0) {
    if (!expect(reader, member, is_whole(member, -LARGEST_SEED, LARGEST_SEED), "a seed"))
      return false;
    recording->setup.seed = (uint64_t)(int64_t)member->number;
    return recording->setup.has_seed = true;
  }
  if (strcmp(member->key, "period") == 0) {
    recording->setup.period = member->number;
    return expect(reader, member, is_between(member, SHORTEST_PERIOD, LONGEST_PERIOD), "a period");
  }
  if (strcmp(member->key, "scene") == 0) return expect(reader, member, member->string, "a string");
  if (strcmp(member->key, "events") == 0)
    return expect(reader, member, member->kind == VALUE_ARRAY, "a list of events");
  return strcmp(member->key, "version") == 0 ||
         report_error(reader->report, place_of(reader, member),
                      DAMAGED "it has an unknown key, \"%.40s\"", member->key);
}

static bool read_root(const Reader *reader, const Value *root) {
  const Value *version = value_get(root, "version"), *events = value_get(root, "events");
  if (version && version->kind == VALUE_NUMBER && version->number > RECORDING_VERSION)
    return report_error(reader->report, place_of(reader, version),
                        "the recording is of version %s, and this player reads up to version %d; "
                        "play it with a newer Eelgrass",
                        json_quote(version).text, RECORDING_VERSION);
  if (!version || !events || !value_get(root, "ticks") || !value_get(root, "aspect"))
    return report_error(
        reader->report, place_of(reader, root),
        "this is not a recording, which has \"version\", \"aspect\", \"events\" and "
        "\"ticks\"; --record makes one");
  bool valid = expect(reader, version, is_whole(version, 1, RECORDING_VERSION), "version 1 or 2");
  VALUE_EACH (member, root) valid = valid && read_member(reader, member);
  VALUE_EACH (row, events) valid = valid && read_row(reader, row);
  return valid;
}

bool recording_parse(Recording *recording, const char *file, const char *text, size_t length,
                     Report *report) {
  *recording = (Recording){0};
  Value root = {0};
  Report syntax = {0};
  bool valid = json_parse(file, text, length, &root, &syntax) && !report_failed(&syntax);
  if (report_failed(&syntax)) {
    const Problem *first = syntax.problems.items;
    report_error(report, (Place){file, first->line, first->column}, DAMAGED "%s",
                 length ? first->message : "the file is empty");
  }
  valid = valid && read_root(&(Reader){file, recording, report}, &root);
  if (!valid) recording_free(recording);
  report_clear(&syntax);
  value_free(&root);
  return valid;
}

bool recording_read(Recording *recording, const char *path, Report *report) {
  Text text = {0};
  *recording = (Recording){0};
  if (!file_read(path, MOST_RECORDING_BYTES, &text, report)) return false;
  text_decode(&text);
  bool valid = recording_parse(recording, path, text.data, text.length, report);
  text_free(&text);
  return valid;
}
