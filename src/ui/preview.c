#include "ui/preview.h"

#include "handles/placing.h"
#include "ui/gui_canvas.h"

enum { SHARE_OF_WINDOW = 5 };

static bool find_pose(const Editor *editor, const PanelScene *scene, Pose *pose) {
  Object *object = editor_selected(editor);
  if (!object) return false;
  if (object == world_view(object->world)) {
    *pose = object_pose(object->world, object);
    return scene->playback->inspecting;
  }
  Thing thing = thing_named(object, &editor->selection, (Vec3){0});
  if (!object->type->path.at || thing.name.item == NO_ITEM || !thing_is_free(&thing)) return false;
  *pose = path_view(object, thing.rows[HANDLE_PLACE], thing.name.item);
  return true;
}

void preview_update(Preview *preview, const Editor *editor, const PanelScene *scene, Shot shot) {
  Pose pose, old = preview->pose;
  Shot small = {.width = shot.width / SHARE_OF_WINDOW + 1,
                .height = shot.height / SHARE_OF_WINDOW + 1,
                .blend = shot.blend,
                .pose = &pose};
  bool was_shown = preview->is_shown;
  preview->is_shown = find_pose(editor, scene, &pose);
  if (!preview->is_shown || (was_shown && preview->selections == editor->selections &&
                             preview->target.shape.color.width == small.width &&
                             vec3_distance(pose.position, old.position) == 0 &&
                             pose.heading == old.heading && pose.pitch == old.pitch))
    return;
  /* It stays for a while, so it waits for the ground. The frame's own drawing reports faults. */
  small.patient = true;
  Report report = {0};
  const RenderTarget *picture = renderer_picture(scene->renderer);
  preview->is_shown = renderer_draw(scene->renderer, scene->world, small, &report) &&
                      target_fit(&preview->target, picture->shape);
  if (preview->is_shown) target_copy(picture, &preview->target, ATTACHMENT_COLOR);
  preview->pose = pose, preview->selections = editor->selections;
  report_clear(&report);
}

void preview_paint(const Preview *preview, const Sight *sight, double room) {
  /* In points. It stays over the row of icons, and clear of the handles. */
  const double side_margin = 10, bottom_margin = 40, clearance = 40;
  if (!preview->is_shown) return;
  const View *view = &sight->view;
  Vec2 size = {preview->target.shape.color.width, preview->target.shape.color.height}, held,
       corner = {view->width - size.x - side_margin * sight->scale,
                 view->height - size.y - bottom_margin * sight->scale};
  if (sight_shows(sight, preview->pose.position, &held) &&
      fmin(held.x - corner.x, held.y - corner.y) > -clearance * sight->scale)
    corner.x = view->width - room + side_margin * sight->scale;
  gui_canvas_picture(preview->target.colors[0].id, (Vec2){round(corner.x), round(corner.y)}, size);
}

void preview_free(Preview *preview) { target_free(&preview->target); }
