/* The ids of pixels, against rays that are cast at the same objects on the CPU. */
#include "display/headless.h"
#include "handles/picking.h"
#include "stage.h"
#include "unit.h"

enum { WIDTH = 160, HEIGHT = 120, PIXELS = WIDTH * HEIGHT, CUBES = 600 };

static void open_scene(Stage *stage, Quality quality, const char *objects) {
  char *scene = text_format("{\"version\": 1, \"objects\": {%s \"camera\": {\"type\": \"camera\", "
                            "\"position\": [0, 0, 12], \"target\": [0, 0, 0]}}}",
                            objects);
  stage_open(stage);
  stage_write(stage, "scene.json", scene);
  free(scene);
  session_start_renderer(&stage->session, quality);
  assert_true(session_load(&stage->session, LOAD_RESTART));
}

static void see(Stage *stage, Shot shot, Seen *seen) {
  shot.width = WIDTH, shot.height = HEIGHT, shot.blend = 1;
  assert_true(session_draw(&stage->session, shot));
  renderer_probe(stage->session.renderer, (TexelBox){.width = WIDTH, .height = HEIGHT}, seen,
                 &(Report){0});
}

static const char *name_at(const Seen *seen, int x, int y) {
  return seen[y * WIDTH + x].object ? seen[y * WIDTH + x].object->name : "";
}

static Vec3 ray_of(int pixel) {
  double size = 2 * tan(radians(25)) / HEIGHT;
  int row = pixel / WIDTH;
  return (Vec3){(pixel % WIDTH + 0.5 - WIDTH / 2.0) * size, (HEIGHT / 2.0 - row - 0.5) * size, -1};
}

/* How far ahead the ray meets a cube, or infinity. */
static double meet(Vec3 ray, Vec3 center, double half) {
  const double to[3] = {center.x, center.y, center.z - 12}, way[3] = {ray.x, ray.y, ray.z};
  double in = 0, out = INFINITY;
  for (int i = 0; i < 3; i++) {
    in = fmax(in, (to[i] - copysign(half, way[i])) / way[i]);
    out = fmin(out, (to[i] + copysign(half, way[i])) / way[i]);
  }
  return in < out ? in : INFINITY;
}

/* With more objects than a stencil has marks. An average of ids would name a cube that lies
 * elsewhere. */
static void check_cubes(Quality quality) {
  Random random = {3};
  Vec3 centers[CUBES];
  Text objects = {0};
  for (int i = 0; i < CUBES; i++) {
    centers[i] = random_point(&random, 4);
    text_printf(&objects,
                "\"b%d\": {\"type\": \"model\", \"scale\": 0.6, "
                "\"position\": [%.17g, %.17g, %.17g]},",
                i, centers[i].x, centers[i].y, centers[i].z);
  }
  Stage stage;
  open_scene(&stage, quality, objects.data);
  Seen *seen = NEW(Seen, PIXELS);
  see(&stage, (Shot){.ids = IDS_SOLID}, seen);
  int covered = 0;
  for (int pixel = 0; pixel < PIXELS; pixel++) {
    const double half = 0.3, slack = 0.1;
    double surely_hidden = INFINITY;
    for (int i = 0; i < CUBES; i++)
      surely_hidden = fmin(surely_hidden, meet(ray_of(pixel), centers[i], half - slack));
    CHECK(seen[pixel].ahead <= surely_hidden, "pixel %d sees through a cube", pixel);
    CHECK((seen[pixel].object != NULL) == (seen[pixel].ahead < INFINITY),
          "pixel %d has half an answer", pixel);
    if (!seen[pixel].object) continue;
    Vec3 point = vec3_step((Vec3){0, 0, 12}, ray_of(pixel), seen[pixel].ahead);
    Vec3 off = vec3_sub(point, centers[strtol(seen[pixel].object->name + 1, NULL, 10)]);
    CHECK_NEAR(fmax(fabs(off.x), fmax(fabs(off.y), fabs(off.z))), half, slack);
    covered++;
  }
  assert_true(covered > PIXELS / 4);
  free(seen);
  text_free(&objects);
  stage_close(&stage);
}

TEST(each_pixel_names_the_nearest_of_many_cubes_with_and_without_multisampling) {
  Headless *headless = headless_open(NULL, &(Report){0});
  assert_non_null(headless);
  check_cubes(QUALITY_LOW);
  check_cubes(QUALITY_HIGH);
  headless_close(headless);
}

static int count_changed(const uint8_t *a, const uint8_t *b) {
  int changed = 0;
  for (size_t i = 0; i < PIXELS; i++) changed += memcmp(a + 4 * i, b + 4 * i, 4) != 0;
  return changed;
}

TEST(water_glass_and_text_have_ids_and_asking_leaves_the_picture_alone) {
  Headless *headless = headless_open(NULL, &(Report){0});
  assert_non_null(headless);
  Stage stage;
  open_scene(&stage, QUALITY_LOW,
             "\"sea\": {\"type\": \"water\", \"level\": -2, \"waves\": []},"
             "\"wreck\": {\"type\": \"model\", \"position\": [0, -4, 0], \"scale\": 2},"
             "\"box\": {\"type\": \"model\"},"
             "\"pane\": {\"type\": \"model\", \"position\": [0, 0, 4], \"opacity\": 0.3},"
             "\"label\": {\"type\": \"text\", \"text\": \"Hello\", \"place\": [0.5, 0.1]},");
  const World *world = stage.session.world;
  const RenderTarget *picture = renderer_picture(stage.session.renderer);
  Seen *seen = NEW(Seen, PIXELS);
  uint8_t *plain = NEW(uint8_t, 4 * PIXELS), *asked = NEW(uint8_t, 4 * PIXELS);
  assert_true(session_draw(&stage.session, (Shot){WIDTH, HEIGHT, .blend = 1}));
  target_read(picture, plain);

  see(&stage, (Shot){.ids = IDS_SOLID}, seen);
  assert_string_equal(name_at(seen, 80, 60), "box");
  assert_string_equal(name_at(seen, 80, 102), "sea");
  assert_string_equal(name_at(seen, 80, 12), "");
  CHECK_NEAR(seen[60 * WIDTH + 80].ahead, 11.5, 1e-3);

  see(&stage, (Shot){.ids = IDS_ALL}, seen);
  assert_string_equal(name_at(seen, 80, 60), "pane");
  assert_string_equal(name_at(seen, 80, 12), "label");
  target_read(picture, asked);
  assert_int_equal(count_changed(plain, asked), 0);

  see(&stage, (Shot){.ids = IDS_ALL, .left_out = world_find(world, "sea")}, seen);
  assert_string_equal(name_at(seen, 80, 102), "wreck");

  see(&stage, (Shot){.outlined = world_find(world, "wreck")}, seen);
  assert_string_equal(name_at(seen, 80, 102), "wreck");
  assert_string_equal(name_at(seen, 80, 60), "");
  target_read(picture, asked);
  assert_in_range(count_changed(plain, asked), 400, 1000);
  free(seen), free(plain), free(asked);
  stage_close(&stage);
  headless_close(headless);
}

static const char *pick_at(Stage *stage, Vec3 point, const char *passed) {
  World *world = stage->session.world;
  Pose pose = {{0, 300, 0}, 0, -45, 0};
  Sight sight = {
      view_perspective(pose, renderer_lens(stage->session.renderer, world).fov, WIDTH, HEIGHT), 1};
  Vec2 pixel;
  assert_true(sight_shows(&sight, point, &pixel));
  Shot shot = {WIDTH, HEIGHT, .blend = 1, .patient = true, .pose = &pose};
  return picking_find(stage->session.renderer, world, shot, &sight, pixel,
                      world_find(world, passed))
      .object->name;
}

TEST(grass_that_is_too_far_for_blades_is_picked_before_its_ground) {
  Headless *headless = headless_open(NULL, &(Report){0});
  assert_non_null(headless);
  Stage stage;
  open_scene(&stage, QUALITY_LOW,
             "\"land\": {\"type\": \"terrain\", \"amplitude\": 0}, \"lawn\": {\"type\": \"grass\","
             "\"ground\": \"land\", \"patches\": [{\"x\": 300, \"z\": 0, \"radius\": 50}]},");
  assert_string_equal(pick_at(&stage, (Vec3){300, 0, 0}, ""), "lawn");
  assert_string_equal(pick_at(&stage, (Vec3){300, 0, 0}, "lawn"), "land");
  assert_string_equal(pick_at(&stage, (Vec3){300, 0, 100}, ""), "land");
  stage_close(&stage);
  headless_close(headless);
}

RUN_TESTS(CASE(grass_that_is_too_far_for_blades_is_picked_before_its_ground),
          CASE(each_pixel_names_the_nearest_of_many_cubes_with_and_without_multisampling),
          CASE(water_glass_and_text_have_ids_and_asking_leaves_the_picture_alone))
