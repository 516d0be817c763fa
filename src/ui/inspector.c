#include "ui/inspector.h"

#include "handles/steering.h"
#include "ui/gui.h"

/* Each pair moves along one of the view's axes: forward, up and right. */
static const char *const KEYS[3][2] = {{"w", "s"}, {"e", "q"}, {"d", "a"}};

Pose inspector_view(const PanelScene *scene) {
  return scene->playback->inspecting ? scene->playback->inspection : world_view(scene->world)->now;
}

void inspector_toggle(Inspector *inspector, const PanelScene *scene) {
  scene->playback->inspection = inspector_view(scene);
  scene->playback->inspection.roll = 0;
  scene->playback->inspecting = !scene->playback->inspecting;
  inspector->input = (Input){0};
}

bool inspector_take_event(Inspector *inspector, const InputEvent *event, double aspect) {
  input_apply(&inspector->input, event, aspect);
  for (int i = 0; event->kind == INPUT_KEY && i < 6; i++)
    if (event->code == input_key_index(KEYS[i / 2][i % 2])) return true;
  return event->kind != INPUT_KEY;
}

bool inspector_is_flying(const Inspector *inspector) {
  for (int i = 0; i < 6; i++)
    if (inspector->input.keys[input_key_index(KEYS[i / 2][i % 2])]) return true;
  return false;
}

void inspector_fly(Inspector *inspector, Pose *pose, double seconds) {
  const double usual_speed = 3 /* m/s */;
  Input *input = &inspector->input;
  steering_look(pose, (Vec2){input->drag[BUTTON_LEFT].x + input->drag[BUTTON_RIGHT].x,
                             input->drag[BUTTON_LEFT].y + input->drag[BUTTON_RIGHT].y});
  inspector->pace = clamp(inspector->pace + input->wheel / 3, -6, 10);
  input_end_tick(input);

  Axes axes = pose_axes(*pose);
  const Vec3 directions[3] = {axes.x, VEC3_UP, axes.z};
  double step = usual_speed * exp2(inspector->pace + 2 * input->keys[input_key_index("shift")]) *
                fmin(seconds, 0.5);
  for (int i = 0; i < 3; i++)
    pose->position = vec3_step(pose->position, directions[i],
                               step * (input->keys[input_key_index(KEYS[i][0])] -
                                       input->keys[input_key_index(KEYS[i][1])]));
}

static void set(Editor *editor, const Object *object, const char *name, Value value) {
  editor_set(editor, object->name, name, &value);
  value_free(&value);
}

/* To the millimetre, so that a saved file stays readable. */
static Value rounded(Vec3 point) { return editor_point(point, 0.001); }

static void copy_to_camera(const PanelScene *scene, Editor *editor) {
  const double target_distance = 10;
  Object *camera = world_view(scene->world);
  Pose pose = scene->playback->inspection;
  set(editor, camera, "path", (Value){0});
  set(editor, camera, "orbit", (Value){0});
  set(editor, camera, "roll", value_number(0));
  set(editor, camera, "position", rounded(pose.position));
  set(editor, camera, "target",
      rounded(vec3_step(pose.position, pose_axes(pose).x, target_distance)));
}

void inspector_draw(const PanelScene *scene, Editor *editor) {
  gui_text(GUI_DIM, "Drag to look, WASD and QE to fly, Shift for speed.");
  if (gui_button("Copy to camera", true)) copy_to_camera(scene, editor);
  gui_value_column(0);
  if (!gui_begin_menu("paths", "Add as a point of...")) return;
  ARRAY_EACH (each, &scene->world->objects) {
    Object *path = *each;
    if (!(type_roles(path->type) & ROLE_PATH) || !gui_choice(path->name, false)) continue;
    Value points = value_copy(object_read(path, param_find(&path->type->params, "points")));
    value_push(&points, NULL, rounded(scene->playback->inspection.position));
    set(editor, path, "points", points);
  }
  gui_end_menu();
}
