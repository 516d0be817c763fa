/* A steady tick allocates nothing, outside Lua's own heap. The linker sends the project's calls of
 * the allocator here. */
#include "script/internal.h"
#include "stage.h"

/* NOLINTBEGIN(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables) */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

static int allocations;
static lua_Alloc allocate_for_lua;

void *__wrap_malloc(size_t size) { return allocations++, __real_malloc(size); }
void *__wrap_calloc(size_t count, size_t size) { return allocations++, __real_calloc(count, size); }
void *__wrap_realloc(void *block, size_t size) {
  return allocations++, __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables) */

static void *allocate_uncounted(void *context, void *block, size_t old_size, size_t size) {
  int before = allocations;
  block = allocate_for_lua(context, block, old_size, size);
  allocations = before;
  return block;
}

static int count_allocations(Stage *stage, double warm_seconds, double seconds) {
  Session *session = &stage->session;
  assert_true(session_load(session, LOAD_RESTART));
  void *context = NULL;
  allocate_for_lua = lua_getallocf(session->scripts->lua, &context);
  lua_setallocf(session->scripts->lua, allocate_uncounted, context);
  while (session->world->time < warm_seconds) assert_true(session_tick(session));
  allocations = 0;
  while (session->world->time < warm_seconds + seconds) assert_true(session_tick(session));
  return allocations;
}

TEST(the_shipped_scenes_allocate_nothing) {
  Strings names = file_list("scenes", ".json");
  assert_true(names.count > 1);
  ARRAY_EACH (name, &names) {
    if (text_ends_with(*name, ".schema.json")) continue;
    Stage stage;
    stage_open(&stage);
    char *scene = text_format("{\"version\": 1, \"extends\": \"%.*s\"}",
                              (int)(strlen(*name) - strlen(".json")), *name);
    stage_write(&stage, "scene.json", scene);
    int count = count_allocations(&stage, 0.5, 3);
    CHECK(count == 0, "%s allocated %d times", *name, count);
    stage_close(&stage);
    free(scene);
  }
  strings_free(&names);
}

static int count_with_script(const char *script) {
  Stage stage;
  stage_open(&stage);
  stage_write(
      &stage, "scene.json",
      "{\"version\": 1, \"scripts\": [\"main.lua\"], \"objects\": {\"sea\": {\"type\": \"water\"},"
      "\"rings\": {\"type\": \"ripples\", \"water\": \"sea\", \"damping\": 20},"
      "\"land\": {\"type\": \"terrain\", \"level\": -9}, \"rocks\": {\"type\": \"scatter\", "
      "\"ground\": \"land\"},"
      "\"lawn\": {\"type\": \"grass\", \"recovery\": 0.5},"
      "\"fish\": {\"type\": \"flock\", \"count\": 300, \"radius\": 2, \"school\": 1, \"avoid\": "
      "[\"rocks\"]}}}");
  stage_write(&stage, "main.lua", script);
  int count = count_allocations(&stage, 0.5, 4);
  stage_close(&stage);
  return count;
}

TEST(nor_do_tiles_that_come_and_go_or_points_that_are_written) {
  assert_int_equal(
      count_with_script("function on.update() local x = 9 * player.time()\n"
                        "  scene.rings:drop(x, 0, 0.3, 0.01) scene.lawn:trample(x, 0, 1)\n"
                        "  scene.camera.target = {x, 0, 0} scene.camera.target = {x, 1, 0}\n"
                        "  scene.fish.center = {x, -8, 0} scene.fish.radius = 2 + x\n"
                        "end"),
      0);
}

TEST(an_allocation_would_be_seen) {
  assert_true(count_with_script("function on.update() scene.more = {type = 'wind'} end") > 0);
}

RUN_TESTS(CASE(the_shipped_scenes_allocate_nothing),
          CASE(nor_do_tiles_that_come_and_go_or_points_that_are_written),
          CASE(an_allocation_would_be_seen))
