/* The renderer's shortcuts must draw what the long way draws. The linker sends each through a
 * switch here. */
#include "display/headless.h"
#include "objects/grass/grass_placement.h"
#include "stage.h"

#include <stdatomic.h>

enum { WIDTH = 160, HEIGHT = 90 };

/* NOLINTBEGIN(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables) */
void __real_grass_place(const GrassField *, const View *, const GrassPlot *, Sowing *,
                        PlacedPlants *);
void __real_grass_tiles_select(const GrassField *, GroundCache *, const View *, GrassBlocks *);
void __real_view_keep_casters(View *, const View *, Vec3);

static bool culls = true;
static atomic_int plants_placed;

void __wrap_grass_place(const GrassField *field, const View *view, const GrassPlot *plot,
                        Sowing *sowing, PlacedPlants *plants) {
  plants_placed -= plants->count;
  __real_grass_place(field, culls ? view : NULL, plot, sowing, plants);
  plants_placed += plants->count;
}

void __wrap_grass_tiles_select(const GrassField *field, GroundCache *cache, const View *view,
                               GrassBlocks *blocks) {
  GrassField everywhere = *field;
  everywhere.land.beds.level = grass_bed_level(1);
  everywhere.height += 3;
  everywhere.land.patches = (RecordList){0};
  /* The long way remembers nothing, and leaves what the short way remembers alone. */
  GroundCache fresh = {0};
  __real_grass_tiles_select(culls ? field : &everywhere, culls ? cache : &fresh, view, blocks);
  ground_cache_free(&fresh);
}

void __wrap_view_keep_casters(View *view, const View *lens, Vec3 light) {
  if (culls) __real_view_keep_casters(view, lens, light);
}
/* NOLINTEND(bugprone-reserved-identifier, cppcoreguidelines-avoid-non-const-global-variables) */

typedef struct Picture {
  uint8_t rgba[WIDTH * HEIGHT][4];
} Picture;

static void draw_as(Stage *stage, Picture *picture, bool patient) {
  const Shot shot = {.width = WIDTH, .height = HEIGHT, .blend = 1, .patient = patient};
  assert_true(session_draw(&stage->session, shot));
  target_read(renderer_picture(stage->session.renderer), picture->rgba);
}

static void draw(Stage *stage, Picture *picture) { draw_as(stage, picture, true); }

static int count_differences(const Picture *a, const Picture *b) {
  int count = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++) count += abs(a->rgba[i][1] - b->rgba[i][1]) > 1;
  return count;
}

static void open_scene(Stage *stage, Quality quality, const char *objects) {
  char *scene = text_format("{\"version\": 1, \"objects\": {%s}}", objects);
  stage_open(stage);
  stage_write(stage, "scene.json", scene);
  free(scene);
  session_start_renderer(&stage->session, quality);
  assert_true(session_load(&stage->session, LOAD_RESTART));
}

TEST(grass_that_is_left_out_would_not_have_shown) {
  static const char *const changes[] = {
      "",
      "scene.lawn.coverage = 0.3",
      "scene.lawn.heights = {-0.1, 0.3}",
      "scene.land.hill_size = 6",
      "scene.lawn.coverage, scene.lawn.heights = 1, {-9, 9} scene.camera.target = {-1, 0, 0}",
      "scene.lawn.patches = {{x = 0, z = 1, radius = 1.5}, {x = -2, z = -1, radius = 1}}",
      "scene.lawn.patches = {{x = 0, z = -1, radius = 1.5}, {x = -2, z = 1, radius = 1}}",
      "scene.lawn.patches, scene.lawn.coverage = nil, 0.5",
      "scene.camera.position, scene.camera.target = {-409602, 2, 4095.5}, {-409590, 0, 4096}",
      "scene.lawn.coverage, scene.lawn.width, scene.lawn.height = 1, 0.4, 0.1",
      "local it = scene.lawn it.width, it.height, it.height_variation, it.lean = 0.03, 1.5, 0, 1"};
  Headless *headless = headless_open(NULL, &(Report){0});
  assert_non_null(headless);
  Stage stage;
  open_scene(&stage, QUALITY_LOW,
             "\"land\": {\"type\": \"terrain\", \"amplitude\": 0.8, \"hill_size\": 9},"
             "\"wind\": {\"type\": \"wind\", \"speed\": 8},"
             "\"lawn\": {\"type\": \"grass\", \"ground\": \"land\", \"sway\": \"wind\","
             "  \"density\": 120, \"width\": 0.03, \"patch_size\": 3, \"seed_heads\": 2},"
             "\"camera\": {\"type\": \"camera\", \"position\": [-2, 2, 0], \"target\": [5, 0, 0]}");
  Picture *pictures = NEW(Picture, 3), *culled = pictures, *whole = pictures + 1,
          *before = pictures + 2;
  for (int i = 0; i < COUNT_OF(changes); i++) {
    assert_true(stage_run(&stage, changes[i]) && session_tick(&stage.session));
    culls = false, plants_placed = 0;
    draw(&stage, whole);
    int all = plants_placed;
    culls = true, plants_placed = 0;
    draw(&stage, culled);
    int differences = count_differences(culled, whole);
    CHECK(differences == 0, "after \"%s\", %d pixels differ", changes[i], differences);
    CHECK(plants_placed > 100 && plants_placed < all * 0.9, "%d of %d are placed", plants_placed,
          all);
    assert_true(count_differences(culled, before) > WIDTH * HEIGHT / 20);
    *before = *culled;
  }
  free(pictures);
  stage_close(&stage);
  headless_close(headless);
}

TEST(what_is_left_out_of_the_shadows_would_have_shaded_nothing_in_view) {
  Headless *headless = headless_open(NULL, &(Report){0});
  assert_non_null(headless);
  Stage stage;
  open_scene(
      &stage, QUALITY_MEDIUM,
      "\"sky\": {\"type\": \"sky\", \"clouds\": 0},"
      "\"land\": {\"type\": \"terrain\", \"amplitude\": 6, \"hill_size\": 30},"
      "\"rocks\": {\"type\": \"scatter\", \"ground\": \"land\", \"density\": 0.004,"
      "  \"size\": [3, 9]},"
      "\"camera\": {\"type\": \"camera\", \"position\": [0, 12, 0], \"target\": [30, 0, 9]}");
  Picture *pictures = NEW(Picture, 2);
  double triangles[2] = {0};
  for (int turn = 0; turn < 6; turn++) {
    char *change = text_format("scene.sky.sun_azimuth, scene.sky.sun_elevation = %d, %d",
                               65 * turn - 170, 8 + 7 * turn);
    assert_true(stage_run(&stage, change) && session_tick(&stage.session));
    for (int i = 0; i < 2; i++) {
      culls = i, stage.session.stats.most_drawn = (Drawn){0};
      draw(&stage, &pictures[i]);
      triangles[i] += stage.session.stats.most_drawn.triangles;
    }
    int differences = count_differences(&pictures[0], &pictures[1]);
    CHECK(differences == 0, "after \"%s\", %d pixels differ", change, differences);
    free(change);
  }
  CHECK(triangles[1] < 0.95 * triangles[0], "%g of %g are drawn", triangles[1], triangles[0]);
  free(pictures);
  stage_close(&stage);
  headless_close(headless);
}

TEST(surf_that_streams_in_comes_to_what_a_fresh_player_waits_for) {
  enum { PLACES = 5, MOST_FRAMES = 600 };
  Headless *headless = headless_open(NULL, &(Report){0});
  assert_non_null(headless);
  Picture *pictures = NEW(Picture, 2);
  for (int streams = 0; streams < 2; streams++) {
    Stage stage;
    open_scene(&stage, QUALITY_LOW,
               "\"land\": {\"type\": \"terrain\", \"slope\": [0.03, 0], \"hill_size\": 60},"
               "\"sea\": {\"type\": \"water\", \"ground\": \"land\", \"swell\": 1.5},"
               "\"camera\": {\"type\": \"camera\"}");
    for (int place = 0; place < PLACES; place++) {
      char *change = text_format(
          "local it = scene.camera it.position, it.target = {-150, 90, %d}, {-40, 0, %d}",
          900 * place, 900 * place + 60);
      assert_true(stage_run(&stage, change) && session_tick(&stage.session));
      free(change);
      if (streams || place == PLACES - 1)
        draw_as(&stage, &pictures[streams], place < PLACES - 1 || !streams);
    }
    for (int frame = 0; streams && count_differences(&pictures[0], &pictures[1]); frame++) {
      assert_true(frame < MOST_FRAMES);
      draw_as(&stage, &pictures[1], false);
    }
    stage_close(&stage);
  }
  free(pictures);
  headless_close(headless);
}

RUN_TESTS(CASE(surf_that_streams_in_comes_to_what_a_fresh_player_waits_for),
          CASE(grass_that_is_left_out_would_not_have_shown),
          CASE(what_is_left_out_of_the_shadows_would_have_shaded_nothing_in_view))
