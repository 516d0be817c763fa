/* A load on a machine that runs out of memory either succeeds or leaves the running world whole.
 * The linker sends the project's own calls of the allocator here, Lua's among them. */
#include "asset/assets.h"
#include "asset/image_write.h"
#include "base/last_words.h"
#include "stage.h"

#include <errno.h>
#include <malloc.h>

#ifdef _WIN32
#define malloc_usable_size(block) ((block) ? _msize(block) : 0)
enum { STRIDE = 23 }; /* Each look at a path allocates there, and is slow under Wine. */
#else
enum { STRIDE = 1 };
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables) */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), __real_free(void *block);

typedef enum Fault { FAULT_NONE, FAULT_ONCE, FAULT_FROM_THEN_ON } Fault;

static struct {
  Fault fault;
  int64_t calls_left; /* Before the fault. */
  int64_t used, capacity;
  /* Blocks from malloc are the reserve and trials, which nothing writes to. They are only counted,
   * which saves the sanitizers most of their time. */
  struct {
    char byte;
    size_t size;
  } pretended[2];
} machine = {.capacity = INT64_MAX};

static bool grants(int64_t more) {
  bool is_time = machine.fault != FAULT_NONE && machine.calls_left-- == 0;
  if (is_time && machine.fault == FAULT_FROM_THEN_ON) machine.capacity = machine.used;
  if (more <= 0 || (!is_time && machine.used + more <= machine.capacity)) return true;
  errno = ENOMEM;
  return false;
}

static void *counted(void *block) {
  machine.used += (int64_t)malloc_usable_size(block);
  return block;
}

void *__wrap_malloc(size_t size) {
  if (!grants((int64_t)size)) return NULL;
  int spare = machine.pretended[0].size != 0;
  if (size < 1 << 20 || machine.pretended[spare].size) return counted(__real_malloc(size));
  machine.used += (int64_t)(machine.pretended[spare].size = size);
  return &machine.pretended[spare].byte;
}

void *__wrap_calloc(size_t count, size_t size) {
  return grants((int64_t)(count * size)) ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
  int64_t old = (int64_t)malloc_usable_size(block);
  if (!grants((int64_t)size - old)) return NULL;
  machine.used -= old;
  return counted(__real_realloc(block, size));
}

void __wrap_free(void *block) {
  for (int i = 0; i < COUNT_OF(machine.pretended); i++) {
    if (block != &machine.pretended[i].byte) continue;
    machine.used -= (int64_t)machine.pretended[i].size;
    machine.pretended[i].size = 0;
    return;
  }
  machine.used -= (int64_t)malloc_usable_size(block);
  __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables) */

static void mend_machine(void) {
  machine.fault = FAULT_NONE, machine.capacity = INT64_MAX;
  assert_true(memory_has_room(0));
}

static void write_picture(const Stage *stage) {
  char *path = text_format("%s/dot.png", stage->scratch.data_folder);
  assert_true(image_write_png(path, (PngShape){.width = 1, .height = 1},
                              (const unsigned char[]){1, 2, 3, 255}, &(Report){0}));
  free(path);
}

/* Two versions of a scene that touch every part of a load. Going from one to the other and back
 * leaves the world as it was. */
static void open_versions(Stage *stage, const char *paths[2]) {
  stage_open(stage);
  write_picture(stage);
  stage_write(stage, "base.json",
              "{\"version\": 1, \"scripts\": [\"main.lua\"], \"objects\": {"
              "\"fish\": {\"type\": \"flock\", \"count\": 9, \"avoid\": [\"camera\"]},"
              "\"knobs\": {\"type\": \"controls\", \"parameters\": {\"a\": {\"default\": 1}}}}}");
  stage_write(stage, "points.lua", "return {{0, 0, 0}, {1, 2, 3}, {4, 0, 1}}");
  stage_write(stage, "main.lua",
              "state.seen = state.seen or {1, {'two'}}\n"
              "scene.tour = {type = 'path', points = require 'points'}\n"
              "scene.camera.fov = scene.tour:length() + #('a b'):gsub('%w', '%0%0')");
  Sources *sources = &stage->scratch;
  paths[0] = scratch_write(sources, "a.json", "{\"version\": 1, \"extends\": \"base.json\"}");
  paths[1] = scratch_write(
      sources, "b.json",
      "{\"version\": 1, \"extends\": \"base.json\", \"objects\": {\"fish\": {\"sight\": 3},"
      "\"box\": {\"type\": \"model\", \"texture\": \"dot.png\"}}}");
}

static bool load(Stage *stage, const char *path) {
  stage->session.scene_path = path;
  return session_load(&stage->session, LOAD_RELOAD);
}

static void check_reason(const Stage *stage) {
  CHECK(report_failed(&stage->session.problems), "a load failed with no reason");
  CHECK_HAS(stage->session.problems.problems.items->message, "too little memory");
}

/* Fails each allocation of a reload in turn, and returns how many reloads were refused. */
static int fail_each_allocation(Fault fault) {
  Stage stage;
  const char *paths[2];
  uint64_t hashes[2];
  open_versions(&stage, paths);
  assert_true(load(&stage, paths[0]) && session_tick(&stage.session));
  assert_true(stage_run(&stage, "scene.more = {type = 'wind'} scene.knobs.a = 0.5"));
  for (int version = 1; version >= 0; version--) {
    assert_true(load(&stage, paths[version]));
    hashes[version] = stage_hash(&stage);
  }
  int refused = 0;
  for (int call = 0; machine.calls_left <= 0; call += STRIDE) {
    const World *before = stage.session.world;
    machine.fault = fault, machine.calls_left = call;
    bool clean = load(&stage, paths[1]), swapped = stage.session.world != before;
    mend_machine();
    if (!clean) check_reason(&stage);
    CHECK(stage_hash(&stage) == hashes[swapped], "the world is not whole after allocation %d",
          call);
    if (swapped) assert_true(load(&stage, paths[0]));
    refused += !swapped;
  }
  machine.calls_left = 0;
  stage_close(&stage);
  return refused;
}

TEST(one_failed_allocation_at_any_point) { fail_each_allocation(FAULT_ONCE); }

TEST(a_machine_that_is_full_from_any_point_on) {
  assert_true(fail_each_allocation(FAULT_FROM_THEN_ON) > 500 / STRIDE);
}

TEST(a_machine_that_fills_while_a_mesh_arrives) {
  Sources sources;
  scratch_open(&sources);
  const char *path = scratch_write(&sources, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  for (int call = 0; machine.calls_left <= 0; call++) {
    Report report = {0};
    Assets *assets = assets_create(&sources);
    machine.fault = FAULT_FROM_THEN_ON, machine.calls_left = call;
    const Mesh *mesh = assets_mesh(assets, path, &report);
    mend_machine();
    assert_true(mesh ? mesh->indices.count == 3 : report_failed(&report));
    assets_destroy(assets);
    report_clear(&report);
  }
  machine.calls_left = 0;
  scratch_close(&sources);
}

/* Each takes far more than the reserve, in a different part of a load. */
static const char *const GREEDY[] = {
    "scene.fish.count = 500000",
    "for i = 1, 5 do scene['f' .. i] = {type = 'flock', count = 100000} end scene.f1:member(1)",
    "for i = 1, 3000 do scene['m' .. i] = {type = 'model'} end",
    "local t = {} for i = 1, 100000 do t[i] = {i, 0, 0} end scene.p = {type = 'path', points = t}",
    "local t = {} for i = 1, 60 do t[i] = ('x'):rep(1000):rep(1000 + i) end"};

static void check_refused_then_taken(Stage *stage, const char *lua) {
  const int64_t mebibyte = 1 << 20;
  uint64_t hash = stage_hash(stage);
  const World *before = stage->session.world;
  stage_write(stage, "main.lua", lua);
  for (int64_t spare = mebibyte; stage->session.world == before; spare *= 3) {
    CHECK(stage_hash(stage) == hash, "a refusal of \"%s\" changed the world", lua);
    machine.capacity = machine.used + spare;
    bool loaded = session_load(&stage->session, LOAD_RELOAD);
    mend_machine();
    if (!loaded) check_reason(stage);
    assert_true(!loaded || spare > 16 * mebibyte);
  }
}

TEST(large_loads_are_refused_until_there_is_room) {
  Stage stage;
  stage_open(&stage);
  stage_write(&stage, "scene.json",
              "{\"version\": 1, \"scripts\": [\"main.lua\"], \"objects\": {\"fish\": {\"type\": "
              "\"flock\", \"count\": 9}}}");
  for (int i = 0; i < COUNT_OF(GREEDY); i++) {
    stage_write(&stage, "main.lua", "");
    assert_true(session_load(&stage.session, LOAD_RESTART));
    check_refused_then_taken(&stage, GREEDY[i]);
  }
  stage_close(&stage);
}

TEST(a_callback_that_asks_for_too_much_is_undone) {
  Stage stage;
  const char *paths[2];
  open_versions(&stage, paths);
  assert_true(load(&stage, paths[0]));
  uint64_t hash = stage_hash(&stage);
  machine.capacity = machine.used + (1 << 20);
  assert_false(stage_run(&stage, GREEDY[0]));
  assert_false(stage_run(&stage, GREEDY[1]));
  mend_machine();
  assert_true(stage_hash(&stage) == hash);
  stage_close(&stage);
}

static void leave(void *place) { longjmp(*(jmp_buf *)place, 1); }

TEST(the_last_words_come_before_the_end) {
  jmp_buf place;
  LastWords words = {leave, &place};
  last_words_set(&words);
  if (setjmp(place)) return;
  memory_resize(NULL, SIZE_MAX, 2);
  fail_msg("an allocation of more than any machine has came back");
}

RUN_TESTS(CASE(the_last_words_come_before_the_end), CASE(one_failed_allocation_at_any_point),
          CASE(a_machine_that_is_full_from_any_point_on),
          CASE(a_machine_that_fills_while_a_mesh_arrives),
          CASE(large_loads_are_refused_until_there_is_room),
          CASE(a_callback_that_asks_for_too_much_is_undone))
