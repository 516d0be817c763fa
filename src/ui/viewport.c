#include "ui/viewport.h"

#include "handles/picking.h"
#include "handles/steering.h"
#include "ui/grips_paint.h"
#include "ui/gui.h"
#include "ui/gui_canvas.h"

static const double CLICK_SLACK = 3; /* In points. */

static bool is_editing(const Viewport *viewport, const PanelScene *scene) {
  return viewport->is_shown && scene->world && !scene->goal && !scene->playback->is_asking &&
         (viewport->clicks ? viewport->clicks == CLICKS_TO_EDITOR : !scene->takes_clicks);
}

/* A user who has shown no wish to edit still drags and scrolls the scene's own camera. */
static bool is_idle(const Viewport *viewport) {
  return !viewport->clicks && !editor_selected(viewport->editor) && !viewport->bar.placing.is_on;
}

static Pose view_pose(const Viewport *viewport, const PanelScene *scene) {
  return scene->playback->inspecting
             ? scene->playback->inspection
             : object_pose_between(world_view(scene->world), viewport->shot.blend);
}

static Sight sight_of(const Viewport *viewport, const PanelScene *scene) {
  return (Sight){view_perspective(view_pose(viewport, scene),
                                  renderer_lens(scene->renderer, scene->world).fov,
                                  viewport->shot.width, viewport->shot.height),
                 viewport->scale};
}

static Pose *free_view(Viewport *viewport, const PanelScene *scene) {
  if (!scene->playback->inspecting) inspector_toggle(viewport->inspector, scene);
  return &scene->playback->inspection;
}

static Manner manner_of(const Viewport *viewport) {
  return (Manner){viewport->bar.snaps != viewport->control ? tool_bar_step(&viewport->bar) : 0,
                  viewport->shift};
}

static bool is_near(const Viewport *viewport, Vec2 pixel) {
  return hypot(viewport->pointer.x - pixel.x, viewport->pointer.y - pixel.y) <=
         CLICK_SLACK * viewport->scale;
}

static void end_step(Viewport *viewport) {
  viewport->editor->is_dragging = false;
  editor_apply(viewport->editor);
  editor_end_gesture(viewport->editor);
}

/* ---- The selection */

static void select_thing(Viewport *viewport, const Thing *thing) {
  const Selection *name = &thing->name;
  editor_select(viewport->editor, name->object, name->param[0] ? name->param : NULL, name->item);
}

/* For a selection with no point of its own, as one from the panel's list. */
static void choose_anchor(Viewport *viewport, World *world, const Sight *sight) {
  const double share_from_top = 0.6;
  if (viewport->anchored == viewport->editor->selections) return;
  viewport->anchored = viewport->editor->selections;
  viewport->anchor = steering_pivot(
      world, sight,
      (Vec2){sight->view.width - viewport->room / 2, share_from_top * sight->view.height});
}

static const Grip *grip_at_pointer(Viewport *viewport, const Sight *sight) {
  choose_anchor(viewport, editor_world(viewport->editor), sight);
  grips_gather(&viewport->grips, viewport->editor, sight, viewport->bar.tool, viewport->anchor);
  return viewport->bar.placing.is_on ? NULL
                                     : grips_find(&viewport->grips, sight, viewport->pointer);
}

static bool is_second_click(const Viewport *viewport) {
  return viewport->picked == viewport->editor->selections && is_near(viewport, viewport->picked_at);
}

/* A second click in one place takes what is behind the first, and a third starts again. */
static void pick(Viewport *viewport, const PanelScene *scene) {
  Sight sight = sight_of(viewport, scene);
  Pose pose = view_pose(viewport, scene);
  Shot shot = {viewport->shot.width, viewport->shot.height, viewport->shot.blend, .pose = &pose};
  const Object *selected = editor_selected(viewport->editor);
  Pick found = picking_find(scene->renderer, scene->world, shot, &sight, viewport->pointer, NULL);
  if (found.object == selected && is_second_click(viewport)) {
    Pick behind =
        picking_find(scene->renderer, scene->world, shot, &sight, viewport->pointer, selected);
    if (behind.has_point) found = behind;
  }
  if (!found.object) return;
  Thing thing = thing_at(found.object, found.point);
  select_thing(viewport, &thing);
  viewport->picked_at = viewport->pointer, viewport->picked = viewport->editor->selections;
  viewport->editor->has_clicked = found.has_point;
  if (!found.has_point) return;
  viewport->anchor = viewport->editor->clicked = found.point;
  viewport->anchored = viewport->editor->selections;
}

static void frame_selection(Viewport *viewport, const PanelScene *scene) {
  Object *object = editor_selected(viewport->editor);
  if (!object) return;
  Pose *pose = free_view(viewport, scene);
  Sight sight = sight_of(viewport, scene);
  Thing thing = thing_named(object, &viewport->editor->selection, viewport->anchor);
  steering_frame(pose, &sight, viewport->room, object, &thing);
  steering_keep_over_ground(pose, scene->world);
}

/* ---- The mouse */

static void take_grip(Viewport *viewport, const Sight *sight, Grip grip) {
  Editor *editor = viewport->editor;
  Object *object = world_find(editor_world(editor), grip.object->name);
  bool inserts = grip.kind == GRIP_CURVE && grip.is_selected &&
                 path_insert(editor, &grip, sight, viewport->pointer);
  if (inserts) editor_apply(editor), grip.kind = GRIP_SLIDE;
  Thing thing = inserts ? thing_named(object, &editor->selection, viewport->anchor)
                        : thing_read(object, grip.list, grip.item, viewport->anchor);
  if (!grip.is_selected || strcmp(thing.name.param, editor->selection.param) != 0)
    select_thing(viewport, &thing);
  Press *press = &viewport->press;
  press->drag = (Drag){grip, thing, *sight, viewport->pointer};
  press->written = thing;
  press->has_grip = editor->is_dragging = true;
  text_free(&viewport->account);
}

static void drag_grip(Viewport *viewport, const PanelScene *scene) {
  Press *press = &viewport->press;
  Object *object = world_find(scene->world, press->drag.start.name.object);
  Thing thing;
  if (!object || !drag_to(&press->drag, object, viewport->pointer, manner_of(viewport), &thing))
    return;
  thing_write(viewport->editor, &press->written, &thing);
  press->written = thing;
  text_free(&viewport->account);
  thing_describe(&press->drag.start, &thing, &viewport->account);
}

static bool press_button(Viewport *viewport, const PanelScene *scene, Button button) {
  if (viewport->press.is_down) return !viewport->press.is_shared;
  Sight sight = sight_of(viewport, scene);
  const Grip *grip = button == BUTTON_LEFT ? grip_at_pointer(viewport, &sight) : NULL;
  viewport->press = (Press){.is_down = true,
                            .is_shared = !grip && is_idle(viewport) && !scene->playback->inspecting,
                            .button = button,
                            .at = viewport->pointer,
                            .pivot = steering_pivot(scene->world, &sight, viewport->pointer),
                            .view = view_pose(viewport, scene)};
  if (grip) take_grip(viewport, &sight, *grip);
  return !viewport->press.is_shared;
}

static void move_pressed(Viewport *viewport, const PanelScene *scene, Vec2 from) {
  Press *press = &viewport->press;
  if (!press->has_moved) from = press->at;
  press->has_moved |= !is_near(viewport, press->at);
  if (!press->has_moved || press->is_shared || press->has_grip) return;
  Pose *pose = free_view(viewport, scene);
  Sight sight = sight_of(viewport, scene);
  Vec2 way = {(viewport->pointer.x - from.x) / sight.view.height,
              (viewport->pointer.y - from.y) / sight.view.height};
  if (press->button == BUTTON_MIDDLE || viewport->shift)
    steering_pan(pose, &sight, press->pivot, way);
  else if (press->button == BUTTON_RIGHT)
    steering_orbit(pose, press->pivot, way);
  else
    steering_look(pose, way);
  steering_keep_over_ground(pose, scene->world);
}

static void release_button(Viewport *viewport, const PanelScene *scene) {
  const Press *press = &viewport->press;
  /* The first of two clicks may have put a handle under the second. */
  bool is_click = press->button == BUTTON_LEFT && !press->has_moved &&
                  (!press->has_grip || is_second_click(viewport));
  Sight sight = sight_of(viewport, scene);
  if (press->has_grip && press->has_moved)
    drag_grip(viewport, scene);
  else if (is_click && viewport->bar.placing.is_on)
    placing_click(&viewport->bar.placing, viewport->editor, &sight, viewport->pointer,
                  manner_of(viewport));
  else if (is_click)
    pick(viewport, scene);
  end_step(viewport);
  viewport->press = (Press){0};
}

static bool turn_wheel(Viewport *viewport, const PanelScene *scene, double notches) {
  if (viewport->press.has_grip) return true;
  if (is_idle(viewport) || inspector_is_flying(viewport->inspector)) return false;
  Pose *pose = free_view(viewport, scene);
  Sight sight = sight_of(viewport, scene);
  steering_dolly(pose, steering_pivot(scene->world, &sight, viewport->pointer), notches);
  steering_keep_over_ground(pose, scene->world);
  return true;
}

/* ---- Keys */

/* The free view would keep the mouse from the scene. */
static void choose_clicks(Viewport *viewport, const PanelScene *scene, bool go_to_editor) {
  scene->playback->inspecting &= go_to_editor;
  viewport->clicks = go_to_editor ? CLICKS_TO_EDITOR : CLICKS_TO_SCENE;
  viewport->bar.placing = (Placing){0};
}

static bool use_key(Viewport *viewport, const PanelScene *scene, const char *place,
                    const char *letter) {
  if (viewport->control && strcmp(letter, "e") == 0) {
    choose_clicks(viewport, scene, !is_editing(viewport, scene));
    return true;
  }
  if (!is_editing(viewport, scene) || is_idle(viewport) || viewport->control) return false;
  if (viewport->press.has_grip) return true;
  if (place[0] >= '1' && place[0] < '1' + TOOL_COUNT && !place[1])
    viewport->bar.tool = (Tool)(place[0] - '1');
  else if (strcmp(letter, "f") == 0)
    frame_selection(viewport, scene);
  else if (strcmp(place, "enter") == 0 && viewport->bar.placing.is_on)
    viewport->bar.placing = (Placing){0};
  else
    return false;
  return true;
}

static bool take_key(Viewport *viewport, const WindowEvent *event, const PanelScene *scene,
                     bool is_taken) {
  const char *place = input_key_name(event->input.code);
  if (strcmp(place, "shift") == 0) viewport->shift = event->input.down;
  if (strcmp(place, "control") == 0) viewport->control = event->input.down;
  return !is_taken && event->input.down &&
         use_key(viewport, scene, place, event->letter >= 0 ? input_key_name(event->letter) : "");
}

bool viewport_take_escape(Viewport *viewport, const InputEvent *event) {
  if (!viewport->press.has_grip || event->kind != INPUT_KEY || !event->down ||
      event->code != input_key_index("escape"))
    return false;
  editor_cancel_gesture(viewport->editor);
  end_step(viewport);
  viewport->press = (Press){0};
  return true;
}

bool viewport_take_event(Viewport *viewport, const WindowEvent *event, const PanelScene *scene,
                         bool is_taken) {
  const InputEvent *input = &event->input;
  const Press *press = &viewport->press;
  if (input->kind == INPUT_KEY) return take_key(viewport, event, scene, is_taken);
  Vec2 from = viewport->pointer;
  if (input->kind != INPUT_WHEEL)
    viewport->pointer =
        (Vec2){input->pointer.x * viewport->shot.width, input->pointer.y * viewport->shot.height};
  if (is_taken || !is_editing(viewport, scene)) return false;
  if (input->kind == INPUT_WHEEL) return turn_wheel(viewport, scene, input->wheel);
  if (press->is_down) move_pressed(viewport, scene, from);
  if (input->kind == INPUT_MOTION) return press->is_down && !press->is_shared;
  if (input->down) return press_button(viewport, scene, (Button)input->code);
  if (press->is_down && (Button)input->code == press->button) release_button(viewport, scene);
  return false;
}

bool viewport_back_out(Viewport *viewport, const PanelScene *scene) {
  if (!is_editing(viewport, scene)) return false;
  if (viewport->bar.placing.is_on)
    viewport->bar.placing = (Placing){0};
  else if (editor_selected(viewport->editor))
    editor_select(viewport->editor, NULL, NULL, NO_ITEM);
  else
    return false;
  return true;
}

/* ---- Frames */

/* A camera that moved on would take the picture from under the hand. */
static void hold_view(Viewport *viewport, const PanelScene *scene) {
  Pose held = viewport->press.view, now = view_pose(viewport, scene);
  if (vec3_distance(held.position, now.position) > 0 || held.heading != now.heading ||
      held.pitch != now.pitch)
    *free_view(viewport, scene) = held;
}

void viewport_prepare(Viewport *viewport, const PanelScene *scene, Shot *shot) {
  Press *press = &viewport->press;
  viewport->shot = *shot;
  if (!is_editing(viewport, scene)) {
    if (press->has_grip && scene->world) end_step(viewport);
    *press = (Press){0};
    return;
  }
  if (press->has_grip && press->has_moved) {
    drag_grip(viewport, scene);
    editor_apply(viewport->editor);
    hold_view(viewport, scene);
    if (scene->playback->inspecting) shot->pose = &scene->playback->inspection;
  }
  if (viewport->bar.placing.is_on)
    viewport->preview.is_shown = false;
  else
    preview_update(&viewport->preview, viewport->editor, scene, *shot);
  /* A clip is of the scene, and not of the editor. */
  if (!shot->patient) shot->outlined = editor_selected(viewport->editor);
}

static void paint_label(const Viewport *viewport, const char *text) {
  const double offset = 18 * viewport->scale;
  gui_canvas_label((Vec2){viewport->pointer.x + offset, viewport->pointer.y + offset}, text);
}

static const Grip *held_grip(const Viewport *viewport) {
  const Grip *held = &viewport->press.drag.grip;
  ARRAY_EACH (grip, &viewport->grips.grips) {
    if (grip->is_selected && grip->kind == held->kind && grip->index == held->index &&
        vec3_dot(grip->axis, held->axis) >= 0.9 * vec3_length(held->axis))
      return grip;
  }
  return NULL;
}

static void paint(Viewport *viewport, const PanelScene *scene) {
  const Press *press = &viewport->press;
  Sight sight = sight_of(viewport, scene);
  const Grip *grip = grip_at_pointer(viewport, &sight);
  bool is_free = !press->is_down && !gui_canvas_is_covered();
  if (!is_free) grip = press->has_grip ? held_grip(viewport) : NULL;
  preview_paint(&viewport->preview, &sight, viewport->room);
  grips_paint(&viewport->grips, &sight, grip);
  Landing landing;
  if (is_free && viewport->bar.placing.is_on &&
      placing_aim(&viewport->bar.placing, scene->world, &sight, viewport->pointer, &landing))
    grips_paint_landing(&landing, &sight);
  if (press->has_grip && viewport->account.length)
    paint_label(viewport, viewport->account.data);
  else if (is_free && grip && grip->kind == GRIP_CURVE)
    paint_label(viewport, grip->is_selected ? "Add a point" : grip->object->name);
  else if (is_free && grip && (grip->icon || !grip->is_selected))
    paint_label(viewport, grip->list ? grip->list->name : grip->object->name);
}

void viewport_draw(Viewport *viewport, const PanelScene *scene, WindowSize size, PanelPlace panel) {
  const double least_room = 170; /* In points. */
  Placing *placing = &viewport->bar.placing;
  const Selection *selection = &viewport->editor->selection;
  viewport->scale = fmax(size.scale, 1);
  double room = size.width - (panel.is_unfolded ? panel.corner.x : 0);
  bool has_room = room >= least_room * viewport->scale;
  viewport->room = has_room ? room : size.width;
  /* A small window is the scene's alone, until the user asks for the editor. */
  bool is_wanted = panel.is_unfolded ? has_room : editor_selected(viewport->editor) != NULL;
  viewport->is_shown = panel.is_shown && (is_wanted || viewport->clicks == CLICKS_TO_EDITOR);
  if (!viewport->is_shown) return;
  if (placing->list.object[0] && strcmp(placing->list.object, selection->object) != 0)
    *placing = (Placing){0};
  bool edits = is_editing(viewport, scene);
  if (edits) paint(viewport, scene);
  if (!has_room) return;
  gui_begin_tools(panel.corner, panel.is_unfolded);
  switch (
      tool_bar_draw(&viewport->bar, edits ? viewport->editor : NULL, scene->playback->inspecting)) {
  case REQUEST_NOTHING: break;
  case REQUEST_SCENE: choose_clicks(viewport, scene, false); break;
  case REQUEST_EDITOR: choose_clicks(viewport, scene, true); break;
  case REQUEST_FRAME: frame_selection(viewport, scene); break;
  case REQUEST_OTHER_VIEW: inspector_toggle(viewport->inspector, scene); break;
  case REQUEST_DELETE:
    editor_remove_item(viewport->editor, selection->object, selection->param, selection->item);
    break;
  }
  gui_end_window();
}

void viewport_free(Viewport *viewport) {
  grips_free(&viewport->grips);
  preview_free(&viewport->preview);
  text_free(&viewport->account);
}
