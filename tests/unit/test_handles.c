/* Handles, dragged to pixels that are worked out with cglm's matrices, on a sloping plane whose
 * heights have a closed form. */
#include "editor/newcomer.h"
#include "handles/placing.h"
#include "handles/steering.h"
#include "param/json.h"
#include "stage.h"
#include "unit.h"

#include <cglm/cglm.h>

enum { WIDTH = 1600, HEIGHT = 1200, FOV = 50, TRIES = 40 };

static const char SCENE[] = JSON({
  "version" : 1,
  "objects" : {
    "land" : {"type" : "terrain", "amplitude" : 0, "level" : 1, "slope" : [ 0.1, -0.05 ]},
    "hills" : {
      "type" : "terrain",
      "amplitude" : 0,
      "level" : -50,
      "landforms" : [ {"x" : 2, "z" : 1, "radius" : 3} ]
    },
    "pond" : {"type" : "water", "level" : -20, "bounds" : "rectangle", "size" : [ 6, 4 ]},
    "box" : {"type" : "model", "position" : [ 1.234, 2.1234, 0 ], "heading" : 20, "pitch" : 10},
    "tarn" : {"type" : "water", "level" : 9, "bounds" : "ellipse", "center" : [ 30, 0 ]},
    "raft" : {"type" : "model", "water" : "tarn", "draft" : 0.7, "position" : [ 31, 0, 1 ]},
    "rocks" : {"type" : "scatter", "ground" : "land", "placed" : [ {"x" : -2, "z" : 3} ]},
    "sky" : {"type" : "sky", "sun_azimuth" : 270, "sun_elevation" : 5},
    "tour" : {
      "type" : "path",
      "closed" : true,
      "points" :
          [ [ 0, 4, 0 ], [ 4, 4, 3 ], [ 4, 4, -3 ], [ 0, 4, 0 ], [ -4, 4, 3 ], [ -4, 4, -3 ] ]
    }
  }
});

static double land(Vec3 at) { return 1 + 0.1 * at.x - 0.05 * at.z; }

typedef struct Bench {
  Stage stage;
  Editor editor;
  Grips grips;
  Pose pose;
  Sight sight;
  Vec3 target;
} Bench;

static void act(void *session, const Action *action, Text *answer, Report *report) {
  session_act(session, action, answer, report);
}

static void look(Bench *bench, Vec3 eye, Vec3 target) {
  Vec3 way = vec3_sub(target, eye);
  bench->target = target, bench->pose = (Pose){eye, vec3_heading(way), vec3_pitch(way), 0};
  bench->sight = (Sight){view_perspective(bench->pose, FOV, WIDTH, HEIGHT), 1};
}

static void bench_open(Bench *bench) {
  *bench = (Bench){0};
  stage_open(&bench->stage);
  stage_write(&bench->stage, "scene.json", SCENE);
  Session *session = &bench->stage.session;
  assert_true(session_load(session, LOAD_RESTART));
  bench->editor.history.actor = (Actor){act, session, &session->world};
  look(bench, (Vec3){6, 14, 12}, (Vec3){0, 2, 0});
}

static void bench_close(Bench *bench) {
  grips_free(&bench->grips);
  editor_free(&bench->editor);
  stage_close(&bench->stage);
}

static Vec2 pixel_of(const Bench *bench, Vec3 point) {
  mat4 view, lens, both;
  vec3 eye, target, at, pixel;
  put_vec3(eye, bench->pose.position), put_vec3(target, bench->target), put_vec3(at, point);
  glm_lookat(eye, target, GLM_YUP, view);
  glm_perspective(glm_rad(FOV), (float)WIDTH / HEIGHT, 0.1F, 1000, lens);
  glm_mat4_mul(lens, view, both);
  glm_project(at, both, (vec4){0, 0, WIDTH, HEIGHT}, pixel);
  return (Vec2){pixel[0], HEIGHT - pixel[1]};
}

static const Grip *grip_at(Bench *bench, Tool tool, Vec3 point) {
  grips_gather(&bench->grips, &bench->editor, &bench->sight, tool, (Vec3){0});
  const Grip *grip = grips_find(&bench->grips, &bench->sight, pixel_of(bench, point));
  CHECK(grip, "nothing is at %g, %g, %g", point.x, point.y, point.z);
  return grip;
}

/* Presses where `from` shows, and lets go where `to` does. Returns what the world then has. */
static Thing drag(Bench *bench, Tool tool, Vec3 from, Vec3 to, Manner manner) {
  const Grip *grip = grip_at(bench, tool, from);
  Object *object = world_find(editor_world(&bench->editor), grip->object->name);
  Drag held = {*grip, thing_read(object, grip->list, grip->item, (Vec3){0}), bench->sight,
               pixel_of(bench, from)};
  Thing thing;
  assert_true(drag_to(&held, object, pixel_of(bench, to), manner, &thing));
  thing_write(&bench->editor, &held.start, &thing);
  editor_apply(&bench->editor);
  editor_end_gesture(&bench->editor);
  return thing_read(object, grip->list, grip->item, (Vec3){0});
}

static void check_json(const Bench *bench, const char *object, const char *param,
                       const char *wanted) {
  Text text = {0};
  json_write(&world_slot(editor_world(&bench->editor), object, param)->value, &text);
  assert_string_equal(text.data, wanted);
  text_free(&text);
}

static bool is_typed(double number) { return round(number * 1000) / 1000 == number; }

static const Vec3 BOX = {1.234, 2.1234, 0};

TEST(an_arrow_changes_one_number_and_a_slide_keeps_the_height_over_the_ground) {
  Bench bench;
  bench_open(&bench);
  Random random = {5};
  editor_select(&bench.editor, "box", NULL, NO_ITEM);
  for (int i = 0; i < TRIES; i++) {
    Vec3 eye = vec3_step(BOX, vec3_toward(25 + 90 * i + random_between(&random, 0, 40), 40), 9);
    look(&bench, eye, vec3_add(BOX, random_point(&random, 1)));
    Vec3 axis = {i % 3 == 0, i % 3 == 1, i % 3 == 2}, held = vec3_step(BOX, axis, 0.4);
    double way = random_between(&random, -3, 3);
    Vec3 at = drag(&bench, TOOL_MOVE, held, vec3_step(held, axis, way), (Manner){0}).pose.position;
    CHECK_SAME_POINT(at, vec3_step(BOX, axis, way), 0.01);
    CHECK(is_typed(vec3_dot(at, axis)), "%.17g is not as typed", vec3_dot(at, axis));
    assert_int_equal((at.x == BOX.x) + (at.y == BOX.y) + (at.z == BOX.z), 2);
    editor_undo(&bench.editor);

    Vec3 goal = vec3_add(BOX, random_point(&random, 3));
    goal.y = land(goal) + 1;
    at = drag(&bench, TOOL_MOVE, BOX, goal, (Manner){0}).pose.position;
    CHECK_SAME_POINT(at, goal, 0.02);
    assert_true(is_typed(at.x) && is_typed(at.y) && is_typed(at.z));
    editor_undo(&bench.editor);
  }
  drag(&bench, TOOL_MOVE, BOX, (Vec3){3.1, land((Vec3){3.1, 0, -1.9}), -1.9}, (Manner){0.5, true});
  check_json(&bench, "box", "position", "[3, 1.4, -2]");
  bench_close(&bench);
}

TEST(a_ring_turns_by_the_angle_that_the_pointer_goes_round_it) {
  Bench bench;
  bench_open(&bench);
  editor_select(&bench.editor, "box", NULL, NO_ITEM);
  look(&bench, vec3_add(BOX, (Vec3){4, 6, 7}), BOX);
  for (int i = 0; i < 3 * 7; i++) {
    const double angle = -150 + 47 * (i % 7), old[3] = {0, 20, 10};
    grips_gather(&bench.grips, &bench.editor, &bench.sight, TOOL_TURN, (Vec3){0});
    Grip ring = {0};
    ARRAY_EACH (grip, &bench.grips.grips) {
      if (grip->kind == GRIP_RING && grip->index == i % 3) ring = *grip;
    }
    /* The turned pose says where the knob belongs, whatever the ring's axis claims. */
    double angles[3] = {old[0], old[1], old[2]};
    angles[i % 3] += angle;
    Axes axes = pose_axes((Pose){BOX, angles[1], angles[2], angles[0]});
    Vec3 spoke = i % 3 == 0 ? axes.y : i % 3 == 1 ? vec3_toward(angles[1], 0) : axes.x;
    Pose pose = drag(&bench, TOOL_TURN, ring.at, vec3_step(BOX, spoke, 1.5), (Manner){0}).pose;
    assert_true(pose.roll == angles[0] && pose.heading == angles[1] && pose.pitch == angles[2]);
    editor_undo(&bench.editor);
  }
  look(&bench, (Vec3){0, 3, 0}, (Vec3){0, 3, -10});
  Vec3 eye = bench.pose.position;
  drag(&bench, TOOL_MOVE, vec3_add(eye, vec3_toward(270, 5)), vec3_add(eye, vec3_toward(253, 17)),
       (Manner){.snap = 1});
  check_json(&bench, "sky", "sun_azimuth", "255");
  check_json(&bench, "sky", "sun_elevation", "15");
  bench_close(&bench);
}

TEST(bounds_radii_and_placed_things_come_from_their_tables) {
  Bench bench;
  bench_open(&bench);
  editor_select(&bench.editor, "rocks", NULL, NO_ITEM);
  Vec3 rock = {-2, land((Vec3){-2, 0, 3}), 3}, goal = {4.5, land((Vec3){4.5, 0, -1}), -1};
  drag(&bench, TOOL_MOVE, rock, goal, (Manner){0});
  check_json(&bench, "rocks", "placed", "[{\"x\": 4.5, \"z\": -1}]");

  editor_select(&bench.editor, "pond", NULL, NO_ITEM);
  look(&bench, (Vec3){2, -10, 12}, (Vec3){0, -20, 0});
  drag(&bench, TOOL_MOVE, (Vec3){-3, -20, 0}, (Vec3){-4.3, -20, 0}, (Manner){0});
  check_json(&bench, "pond", "size", "[7.3, 4]");
  check_json(&bench, "pond", "center", "[-0.65, 0]");

  editor_select(&bench.editor, "raft", NULL, NO_ITEM);
  look(&bench, (Vec3){32, 19, 12}, (Vec3){30, 9, 0});
  drag(&bench, TOOL_MOVE, (Vec3){31, 9, 1}, (Vec3){28.5, 9, 0}, (Manner){0});
  check_json(&bench, "raft", "position", "[28.5, 9, 0]");

  editor_select(&bench.editor, "hills", "landforms", 0);
  Vec3 middle = {2, -50, 1}, out = vec3_toward(135, 0);
  look(&bench, (Vec3){2, -40, 12}, middle);
  drag(&bench, TOOL_MOVE, vec3_step(middle, out, 3), vec3_step(middle, out, 4.25), (Manner){0});
  check_json(&bench, "hills", "landforms", "[{\"x\": 2, \"z\": 1, \"radius\": 4.25}]");
  bench_close(&bench);
}

/* The path is a figure of eight, and passes its first point twice. */
TEST(a_new_point_goes_between_the_two_that_its_stretch_joins) {
  Bench bench;
  bench_open(&bench);
  Object *path = world_find(editor_world(&bench.editor), "tour");
  const Value *points = &world_slot(path->world, "tour", "points")->value;
  for (int wanted = 1; wanted <= 6; wanted++) {
    editor_select(&bench.editor, "tour", NULL, NO_ITEM);
    /* Walks the curve to the point before, and then a little further. */
    double distance = 0;
    for (int passed = 1; passed < wanted; distance += 0.001) {
      const Value *next = points->items[passed].items;
      passed += vec3_distance(path->type->path.at(path, distance, NULL),
                              (Vec3){next[0].number, next[1].number, next[2].number}) < 0.002;
    }
    Vec3 at = path->type->path.at(path, distance + 1.5, NULL);
    assert_true(path_insert(&bench.editor, grip_at(&bench, TOOL_MOVE, at), &bench.sight,
                            pixel_of(&bench, at)));
    editor_apply(&bench.editor);
    assert_int_equal(bench.editor.selection.item, wanted);
    CHECK_SAME_POINT(thing_named(path, &bench.editor.selection, at).pose.position, at, 0.08);
    editor_cancel_gesture(&bench.editor);
    editor_apply(&bench.editor);
  }
  bench_close(&bench);
}

static uint64_t hash_values(Object *object) {
  uint64_t hash = 1;
  for (int i = 0; i < object->type->params.count; i++)
    hash = value_hash(object_read(object, i), hash);
  return hash;
}

/* Returns how many handles there were. Each gets a small drag, and one far out of the window. */
static int try_handles(Bench *bench, Tool tool) {
  Editor *editor = &bench->editor;
  Object *object = editor_selected(editor);
  const Vec3 anchor = {0, 1, 0};
  const Vec2 ways[] = {{61, -37}, {-1e5, 3e4}};
  int tried = 0;
  grips_gather(&bench->grips, editor, &bench->sight, tool, anchor);
  ARRAY_EACH (grip, &bench->grips.grips) {
    if (grip->object != object || grip->kind == GRIP_NAME || grip->kind == GRIP_CURVE) continue;
    uint64_t before = hash_values(object);
    Drag held = {*grip, thing_read(object, grip->list, grip->item, anchor), bench->sight,
                 pixel_of(bench, grip->at)};
    for (int i = 0; i < COUNT_OF(ways); i++) {
      Thing thing;
      if (drag_to(&held, object, (Vec2){held.press.x + ways[i].x, held.press.y + ways[i].y},
                  (Manner){0}, &thing))
        thing_write(editor, &held.start, &thing);
      CHECK(i > 0 || hash_values(object) != before, "a handle of kind %d did nothing to %s",
            (int)grip->kind, object->name);
      editor_apply(editor);
      CHECK(!editor->troubled, "%s: %s", object->name, text_string(&editor->status));
      editor_cancel_gesture(editor);
      editor_apply(editor);
      CHECK(hash_values(object) == before, "%s is not as it was", object->name);
    }
    tried++;
  }
  return tried;
}

TEST(every_handle_of_every_type_writes_a_value_that_is_taken_and_can_be_taken_back) {
  Bench bench;
  bench_open(&bench);
  Offers offers = offers_list(editor_world(&bench.editor));
  int types_with_handles = 0;
  ARRAY_EACH (offer, &offers) {
    if (offer->file || (offer > offers.items && offer[-1].type == offer->type)) continue;
    CHECK(editor_add_offer(&bench.editor, offer, bench.pose), "%s was not added", offer->title);
    int tried = 0;
    for (Tool tool = 0; tool < TOOL_COUNT; tool++) tried += try_handles(&bench, tool);
    types_with_handles += tried > 0;
    editor_undo(&bench.editor);
  }
  CHECK(types_with_handles >= 14, "only %d types have handles", types_with_handles);
  offers_free(&offers);
  bench_close(&bench);
}

static void follow_pose(Bench *bench, Pose pose) {
  look(bench, pose.position, vec3_step(pose.position, vec3_toward(pose.heading, pose.pitch), 10));
}

TEST(the_view_circles_a_point_drags_it_along_and_frames_a_whole_path) {
  Bench bench;
  bench_open(&bench);
  Vec3 pivot = {3, 1, -2};
  Vec2 before = pixel_of(&bench, pivot);
  Pose pose = bench.pose;
  steering_orbit(&pose, pivot, (Vec2){0.3, -0.1});
  steering_dolly(&pose, pivot, 3);
  follow_pose(&bench, pose);
  steering_pan(&pose, &bench.sight, pivot, (Vec2){0.1, 0.05});
  follow_pose(&bench, pose);
  CHECK_NEAR(pixel_of(&bench, pivot).x, before.x + 0.1 * HEIGHT, 0.01);
  CHECK_NEAR(pixel_of(&bench, pivot).y, before.y + 0.05 * HEIGHT, 0.01);

  Object *path = world_find(editor_world(&bench.editor), "tour");
  Thing whole = thing_read(path, NULL, NO_ITEM, (Vec3){0});
  const double room = 600;
  steering_frame(&pose, &bench.sight, room, path, &whole);
  follow_pose(&bench, pose);
  double left = WIDTH, right = 0;
  for (int step = 0; step < 100; step++) {
    Vec2 pixel = pixel_of(&bench, path->type->path.at(path, step * 0.4, NULL));
    left = fmin(left, pixel.x), right = fmax(right, pixel.x);
  }
  assert_true(left > WIDTH - room && right < WIDTH && right - left > room / 2);
  bench_close(&bench);
}

RUN_TESTS(CASE(an_arrow_changes_one_number_and_a_slide_keeps_the_height_over_the_ground),
          CASE(a_ring_turns_by_the_angle_that_the_pointer_goes_round_it),
          CASE(bounds_radii_and_placed_things_come_from_their_tables),
          CASE(a_new_point_goes_between_the_two_that_its_stretch_joins),
          CASE(every_handle_of_every_type_writes_a_value_that_is_taken_and_can_be_taken_back),
          CASE(the_view_circles_a_point_drags_it_along_and_frames_a_whole_path))
