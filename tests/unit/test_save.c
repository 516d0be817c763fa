/* Saving the panel's values: the bytes that reach the file, and when none may. */
#include "objects/registry.h"
#include "param/json.h"
#include "scene/reload.h"
#include "scene/save.h"
#include "scene/scene_file.h"
#include "scene/unsaved.h"
#include "scratch.h"
#include "world/edit.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct Desk {
  Host host;
  World *world;
  const char *path;
} Desk;

/* Encodes without the product's help. Each byte of `latin` is one code point. */
static Text encoded(const char *latin, Encoding encoding) {
  const char *const marks[] = {"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
  Text bytes = {0};
  text_put(&bytes, marks[encoding]);
  for (; *latin; latin++) {
    unsigned char code = (unsigned char)*latin;
    if (encoding >= ENCODING_UTF16_LE)
      text_add(&bytes, (const char[]){0, *latin, 0} + (encoding == ENCODING_UTF16_LE), 2);
    else if (code < 128)
      text_add(&bytes, latin, 1);
    else
      text_printf(&bytes, "%c%c", 0xc0 | code >> 6, 0x80 | (code & 63));
  }
  return bytes;
}

static void load(Desk *desk) {
  Report report = {0};
  ScriptPaths none = {0};
  if (desk->world) world_destroy(desk->world);
  desk->world = world_create(&desk->host);
  scene_read(desk->world, desk->path, NULL, &none, &report);
  world_finish_load(desk->world, &report);
  CHECK(!report_failed(&report), "%s", report.problems.items->message);
}

static void open_desk(Desk *desk, const char *scene, Encoding encoding) {
  *desk = (Desk){0};
  scratch_open_host(&desk->host);
  scratch_write(&desk->host.sources, "base.json",
                "{\"version\": 1, \"objects\": {\"air\": {\"type\": \"wind\", \"speed\": 1},"
                "\"fish\": {\"type\": \"flock\", \"count\": 1, \"follow\": \"camera\"}}}");
  desk->path = scratch_write(&desk->host.sources, "scene.json", "");
  Text bytes = encoded(scene, encoding);
  assert_true(file_write(desk->path, bytes.data, bytes.length, &(Report){0}));
  text_free(&bytes);
  load(desk);
}

static void close_desk(Desk *desk) {
  world_destroy(desk->world);
  scratch_close_host(&desk->host);
}

static void tune(Desk *desk, const char *name, const char *param, const char *json) {
  Object *object = world_find(desk->world, name);
  Value value = json_constant(json);
  assert_true(object_write(desk->world, object, param_find(&object->type->params, param), &value,
                           BY_PANEL, (Place){.file = desk->path}, &(Report){0}));
  value_free(&value);
}

static void expect_param(Desk *desk, const char *name, const char *param, const char *json) {
  Object *object = world_find(desk->world, name);
  assert_string_equal(
      json_quote(object_read(object, param_find(&object->type->params, param))).text, json);
}

static void expect_file(const Desk *desk, const char *latin, Encoding encoding) {
  Text found = {0}, wanted = encoded(latin, encoding);
  assert_true(file_read(desk->path, 1 << 20, &found, &(Report){0}));
  assert_int_equal(found.length, wanted.length);
  assert_memory_equal(found.data, wanted.data, wanted.length);
  text_free(&found);
  text_free(&wanted);
}

#define WINDY(speed)                                                                               \
  "// Caf\xe9\r\n{\"version\": 1, \"objects\": {\r\n"                                              \
  "\t\"air\": {\"speed\":" speed " /* \xb0 */, \"type\": \"wind\",},\r\n},}"

TEST(each_encoding_comes_back_byte_for_byte) {
  for (Encoding encoding = ENCODING_UTF8; encoding <= ENCODING_UTF16_BE; encoding++) {
    Desk desk;
    open_desk(&desk, WINDY("3.00"), encoding);
    tune(&desk, "air", "speed", "7.25");
    assert_int_equal(unsaved_count(desk.world), 1);
    assert_int_equal(scene_save(desk.world, desk.path, NULL, &(Report){0}), 1);
    assert_int_equal(unsaved_count(desk.world), 0);
    expect_file(&desk, WINDY("7.25"), encoding);
    close_desk(&desk);
  }
}

TEST(half_a_pair_in_a_comment_loads_and_is_not_saved_over) {
  Desk desk;
  Report notes = {0};
  Text bytes = encoded(WINDY("3"), ENCODING_UTF16_BE), found = {0};
  bytes.data[2 * sizeof "// Caf"] = '\xD8';
  open_desk(&desk, WINDY("3"), ENCODING_UTF8);
  assert_true(file_write(desk.path, bytes.data, bytes.length, &notes));
  load(&desk);
  tune(&desk, "air", "speed", "7");
  assert_int_equal(scene_save(desk.world, desk.path, NULL, &notes), -1);
  CHECK_HAS(notes.problems.items->message, "broken letter");
  assert_true(file_read(desk.path, 1 << 20, &found, &notes));
  assert_int_equal(found.length, bytes.length);
  assert_memory_equal(found.data, bytes.data, bytes.length);
  assert_int_equal(unsaved_count(desk.world), 1);
  report_clear(&notes);
  text_free(&bytes);
  text_free(&found);
  close_desk(&desk);
}

TEST(default_and_inherited_objects_are_added_and_load_again) {
  Desk desk;
  open_desk(&desk, "{\"version\": 1, \"extends\": \"base.json\"}", ENCODING_UTF8);
  tune(&desk, "air", "direction", "12");
  tune(&desk, "fish", "follow", "null");
  tune(&desk, "sky", "haze", "0.30000000000000004");
  tune(&desk, "camera", "position", "[1, 2, 3]");
  assert_int_equal(scene_save(desk.world, desk.path, NULL, &(Report){0}), 4);
  load(&desk);
  expect_param(&desk, "air", "direction", "12");
  expect_param(&desk, "air", "speed", "1");
  expect_param(&desk, "fish", "follow", "null");
  expect_param(&desk, "sky", "haze", "0.30000000000000004");
  expect_param(&desk, "camera", "position", "[1, 2, 3]");
  close_desk(&desk);
}

TEST(an_edit_made_meanwhile_is_never_overwritten) {
  Desk desk;
  Report notes = {0};
  open_desk(&desk, WINDY("3"), ENCODING_UTF8);
  tune(&desk, "air", "speed", "7");
  scratch_write(&desk.host.sources, "scene.json", "{\"version\": 1}");
  assert_int_equal(scene_save(desk.world, desk.path, NULL, &notes), -1);
  CHECK_HAS(notes.problems.items->message, "edited");
  expect_file(&desk, "{\"version\": 1}", ENCODING_UTF8);
  assert_int_equal(unsaved_count(desk.world), 1);
  report_clear(&notes);
  close_desk(&desk);
}

#ifndef _WIN32
/* Saves, as `user`, a file that is someone else's and that anyone may write. */
static void expect_owner_kept(uid_t user) {
  const uid_t owner = 4321;
  const gid_t group = 8765;
  Desk desk;
  if (geteuid() != 0) skip(); /* Only root can make such a file. */
  open_desk(&desk, WINDY("3"), ENCODING_UTF8);
  assert_int_equal(chown(desk.path, owner, group), 0);
  assert_int_equal(chmod(desk.path, 0646) | chmod(desk.host.sources.data_folder, 0777), 0);
  load(&desk);
  tune(&desk, "air", "speed", "7");
  assert_int_equal(seteuid(user), 0);
  int saved = scene_save(desk.world, desk.path, NULL, &(Report){0});
  assert_int_equal(seteuid(0), 0);
  assert_int_equal(saved, 1);
  expect_file(&desk, WINDY("7"), ENCODING_UTF8);
  struct stat status;
  assert_int_equal(stat(desk.path, &status), 0);
  assert_int_equal(status.st_uid, owner);
  assert_int_equal(status.st_gid, group);
  assert_int_equal(status.st_mode & 07777, 0646);
  Strings drafts = file_list(desk.host.sources.data_folder, ".part");
  assert_int_equal(drafts.count, 0);
  strings_free(&drafts);
  close_desk(&desk);
}

TEST(a_save_by_root_keeps_the_owner) { expect_owner_kept(0); }
TEST(a_save_by_another_user_keeps_the_owner) { expect_owner_kept(1234); }
#define OWNER_CASES                                                                                \
  CASE(a_save_by_root_keeps_the_owner), CASE(a_save_by_another_user_keeps_the_owner)
#else
#define OWNER_CASES
#endif

RUN_TESTS(CASE(each_encoding_comes_back_byte_for_byte),
          CASE(half_a_pair_in_a_comment_loads_and_is_not_saved_over),
          CASE(default_and_inherited_objects_are_added_and_load_again),
          CASE(an_edit_made_meanwhile_is_never_overwritten), OWNER_CASES)
