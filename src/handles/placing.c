#include "handles/placing.h"

#include "editor/newcomer.h"
#include "editor/objects.h"

static const double EYE_HEIGHT = 2; /* Of a new path over the ground. */

static const PointList *points_of(const Object *path, const Param *row) {
  return param_field(row, path->params);
}

Placing placing_start(const Object *object, const Param *list) {
  Placing placing = {.is_on = true};
  if (!object) return placing;
  snprintf(placing.list.object, NAME_SIZE, "%s", object->name);
  snprintf(placing.list.param, NAME_SIZE, "%s", list->name);
  return placing;
}

static const Param *list_of(const Placing *placing, const Object *object) {
  int index = object ? param_find(&object->type->params, placing->list.param) : -1;
  return index < 0 ? NULL : &object->type->params.rows[index];
}

/* A path keeps its height over the ground. In the sky it keeps its distance from the eye. */
static void aim_point(World *world, Ray ray, const Vec3 *last, double range, Landing *landing) {
  const double usual_distance = 10;
  Floor floor = floor_under(world, ray.origin);
  if (floor_meet(&floor, ray, 0, range, &landing->foot))
    landing->at = vec3_step(landing->foot, VEC3_UP,
                            last ? last->y - floor_height(&floor, last->x, last->z) : EYE_HEIGHT);
  else
    landing->foot = landing->at = vec3_step(
        ray.origin, ray.direction, last ? vec3_distance(*last, ray.origin) : usual_distance);
  landing->last = last ? *last : landing->at;
}

bool placing_aim(const Placing *placing, World *world, const Sight *sight, Vec2 pixel,
                 Landing *landing) {
  const double range = 5000, closing_reach = 10 /* points */;
  Object *object = world_find(world, placing->list.object);
  const Param *list = list_of(placing, object);
  Ray ray = sight_ray(sight, pixel);
  *landing = (Landing){0};
  if (!placing->list.object[0]) {
    aim_point(world, ray, placing->has_first ? &placing->first : NULL, range, landing);
    return true;
  }
  if (!list || !thing_is_list(object, list)) return false;
  if (list->kind == PARAM_POINTS) {
    const PointList *points = points_of(object, list);
    aim_point(world, ray, &points->items[points->count - 1], range, landing);
    landing->closes =
        points->count > 2 && thing_find_row(&object->type->params, HANDLE_CLOSED) &&
        sight_gap(sight, pixel, points->items[0], points->items[0], NULL) < closing_reach;
    if (landing->closes) landing->foot = landing->at = points->items[0];
    return true;
  }
  Floor floor = thing_find_row(list->fields, HANDLE_PLACE) ? floor_under(world, ray.origin)
                                                           : thing_floor(&(Thing){0}, object);
  /* A ground's own parts may well be meant to rise out of the water that hides it. */
  if (object->type->ground.at) floor = floor_under(world, ray.origin);
  bool is_met = floor_meet(&floor, ray, 0, range, &landing->at);
  landing->last = landing->foot = landing->at;
  return is_met;
}

static void add_path(Placing *placing, Editor *editor, Vec3 second) {
  TypeList types = editor_world(editor)->host->types;
  for (int i = 0; i < types.count; i++) {
    const Param *row = thing_find_row(&types.items[i]->params, HANDLE_PLACE);
    if (!types.items[i]->path.at || !row) continue;
    Value entry = {.kind = VALUE_OBJECT};
    value_push(&entry, "type", value_string(types.items[i]->name));
    Value *points = value_push(&entry, row->name, (Value){.kind = VALUE_ARRAY});
    value_push(points, NULL, value_point(placing->first));
    value_push(points, NULL, value_point(second));
    if (editor_add(editor, types.items[i]->name, &entry))
      *placing = placing_start(editor_selected(editor), row);
    value_free(&entry);
    return;
  }
}

static Vec3 rounded(Vec3 at, const Sight *sight, Manner manner) {
  const double finest = 0.1 /* m */, precision = sight_metres(sight, at);
  return (Vec3){drag_round(at.x, precision, manner),
                editor_round(at.y, fmin(10 * precision, finest)),
                drag_round(at.z, precision, manner)};
}

void placing_click(Placing *placing, Editor *editor, const Sight *sight, Vec2 pixel,
                   Manner manner) {
  Landing landing;
  if (!placing_aim(placing, editor_world(editor), sight, pixel, &landing)) return;
  const Object *object = world_find(editor_world(editor), placing->list.object);
  Vec3 at = rounded(landing.at, sight, manner);
  if (landing.closes) {
    Value yes = value_bool(true);
    editor_set(editor, object->name, thing_find_row(&object->type->params, HANDLE_CLOSED)->name,
               &yes);
    placing->is_on = false;
  } else if (object) {
    const Param *list = list_of(placing, object);
    Value item = list->fields ? newcomer_item(list, &(Spot){.point = at, .eye = sight->view.eye})
                              : value_point(at);
    editor_insert_item(editor, object->name, placing->list.param, NO_ITEM, &item);
    value_free(&item);
  } else if (!placing->has_first) {
    placing->first = at, placing->has_first = true;
  } else if (vec3_distance(at, placing->first) > 0) {
    add_path(placing, editor, at);
  }
}

/* Where the curve passes the point twice, the lengths of the straight lines say which is meant. */
static double distance_of(const Object *path, const PointList *points, int item) {
  const PathInterface *curve = &path->type->path;
  double before = 0, all = 0, length = curve->length(path);
  for (int i = 1; i < points->count; i++) {
    all += vec3_distance(points->items[i - 1], points->items[i]);
    if (i == item) before = all;
  }
  all += vec3_distance(points->items[points->count - 1], curve->at(path, length, NULL));
  double guess = length * before / all;
  return item == 0 ? 0 : curve->nearest(path, points->items[item], guess, length - guess);
}

bool path_insert(Editor *editor, const Grip *curve, const Sight *sight, Vec2 pixel) {
  const Object *path = curve->object;
  const Param *row = thing_find_row(&path->type->params, HANDLE_PLACE);
  if (!row) return false;
  const PointList *points = points_of(path, row);
  double share = 0;
  sight_gap(sight, pixel, curve->from, curve->at, &share);
  double distance = mix(curve->stretch.x, curve->stretch.y, share);
  int low = 1, high = points->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (distance_of(path, points, middle) < distance)
      low = middle + 1;
    else
      high = middle;
  }
  Value point = value_point(rounded(path->type->path.at(path, distance, NULL), sight, (Manner){0}));
  bool is_taken = editor_insert_item(editor, path->name, row->name,
                                     low < points->count ? low : NO_ITEM, &point);
  value_free(&point);
  return is_taken;
}

Pose path_view(Object *path, const Param *points, int item) {
  object_ready(path->world, path);
  const Object *camera = world_view(path->world);
  const Param *aim = thing_find_row(&camera->type->params, HANDLE_AIM);
  Vec3 at = points_of(path, points)->items[item], toward;
  path->type->path.at(path, distance_of(path, points_of(path, points), item), &toward);
  if (aim && thing_partner(camera, ROLE_PATH) == path) {
    const Target *target = param_field(aim, camera->params);
    const Object *subject = world_follow(path->world, target->object, ROLE_BODY);
    if (target->is_point || subject)
      toward = vec3_sub(subject ? subject->now.position : target->point, at);
  }
  return (Pose){at, vec3_heading(toward), vec3_pitch(toward), 0};
}
