#include "handles/thing.h"

#include "param/json.h"

#include <stdio.h>

/* Where a Thing keeps the numbers of each mark, and how many there are. */
static const struct {
  size_t offset;
  int count;
} KEPT[HANDLE_IN_PICTURE + 1] = {[HANDLE_PLACE] = {offsetof(Thing, pose.position), 3},
                                 [HANDLE_X] = {offsetof(Thing, pose.position.x), 1},
                                 [HANDLE_Y] = {offsetof(Thing, pose.position.y), 1},
                                 [HANDLE_Z] = {offsetof(Thing, pose.position.z), 1},
                                 [HANDLE_HEADING] = {offsetof(Thing, pose.heading), 1},
                                 [HANDLE_PITCH] = {offsetof(Thing, pose.pitch), 1},
                                 [HANDLE_ROLL] = {offsetof(Thing, pose.roll), 1},
                                 [HANDLE_SCALE] = {offsetof(Thing, scale), 3},
                                 [HANDLE_RADIUS] = {offsetof(Thing, radius), 1},
                                 [HANDLE_EXTENT] = {offsetof(Thing, extent), 3},
                                 [HANDLE_HEIGHT] = {offsetof(Thing, height), 1},
                                 [HANDLE_IN_PICTURE] = {offsetof(Thing, in_picture), 2}};

static double *numbers_of(const Thing *thing, HandleMark mark) {
  return (double *)((char *)thing + KEPT[mark].offset);
}

static bool applies(const Object *object, const Param *row) {
  return editor_applies(object, (int)(row - object->type->params.rows));
}

const Param *thing_find_row(const ParamTable *table, HandleMark mark) {
  for (int i = 0; i < table->count; i++)
    if (table->rows[i].handle == mark) return &table->rows[i];
  return NULL;
}

Object *thing_partner(const Object *object, unsigned roles) {
  const ParamTable *table = &object->type->params;
  for (const Param *row = table->rows; row < table->rows + table->count; row++) {
    if (row->kind != PARAM_REF || !(row->roles & roles)) continue;
    Object *partner = world_follow(object->world, *(Ref *)param_field(row, object->params), roles);
    if (partner) return partner;
  }
  return NULL;
}

bool thing_is_list(const Object *object, const Param *row) {
  bool has_places =
      row->kind == PARAM_RECORDS
          ? thing_find_row(row->fields, HANDLE_PLACE) || thing_find_row(row->fields, HANDLE_X)
          : row->kind == PARAM_POINTS && row->handle == HANDLE_PLACE;
  return has_places && applies(object, row);
}

int thing_count_parts(const Object *object, const Param *row) {
  const void *field = param_field(row, object->params);
  if (row->handle == HANDLE_AIM) return ((const Target *)field)->is_point;
  if (!thing_is_list(object, row)) return 0;
  return row->kind == PARAM_POINTS ? ((const PointList *)field)->count
                                   : ((const RecordList *)field)->count;
}

/* A pair is x and z of three numbers, and one number stands for all. */
static void read_row(Thing *thing, const Param *row, const double *field) {
  int count = KEPT[row->handle].count;
  if (count == 0 || row->kind == PARAM_POINTS) return;
  thing->rows[row->handle] = row;
  double *numbers = numbers_of(thing, row->handle);
  for (int i = 0; i < count; i++)
    if (row->kind != PARAM_PAIR || count == 2)
      numbers[i] = field[row->kind == PARAM_NUMBER ? 0 : i];
    else if (i != 1)
      numbers[i] = field[i / 2];
}

/* An item that leaves its size open has about the one that its object gives under the same name. */
static double usual_size(const Object *object, const Param *row) {
  int index = param_find(&object->type->params, row->name);
  const Param *own = index < 0 ? NULL : &object->type->params.rows[index];
  if (!own || own->kind != PARAM_PAIR) return 1;
  const Vec2 *range = param_field(own, object->params);
  return (range->x + range->y) / 2;
}

static void read_part(Thing *thing, const Object *object, const Param *list, int item) {
  const void *field = param_field(list, object->params);
  if (list->kind != PARAM_RECORDS) {
    thing->rows[HANDLE_PLACE] = list;
    thing->pose.position = list->kind == PARAM_TARGET ? ((const Target *)field)->point
                                                      : ((const PointList *)field)->items[item];
    return;
  }
  const ParamTable *table = list->fields;
  const char *record = (char *)((const RecordList *)field)->items + (size_t)item * table->size;
  for (const Param *row = table->rows; row < table->rows + table->count; row++)
    read_row(thing, row, param_field(row, record));
  if (!isnan(thing->scale.x)) return;
  double size = usual_size(object, thing->rows[HANDLE_SCALE]);
  thing->scale = (Vec3){size, size, size};
}

/* What floats is held at its water's level, so that no passing wave gets into the file. */
static void calm(Thing *thing, const Object *object) {
  Hull hull = object->type->body.hull ? object->type->body.hull(object) : (Hull){0};
  const Object *water = world_follow(object->world, hull.water, ROLE_WATER);
  if (water && hull.imprint) thing->pose.position.y = water->type->water.level(water);
}

Thing thing_read(Object *object, const Param *list, int item, Vec3 anchor) {
  const ParamTable *table = &object->type->params;
  Thing thing = {.name.item = list && list->kind != PARAM_TARGET ? item : NO_ITEM,
                 .pose.position = anchor};
  snprintf(thing.name.object, NAME_SIZE, "%s", object->name);
  snprintf(thing.name.param, NAME_SIZE, "%s", list ? list->name : "");
  object_ready(object->world, object);
  if (list) read_part(&thing, object, list, item);
  for (const Param *row = table->rows; !list && row < table->rows + table->count; row++)
    if (row->handle && applies(object, row))
      read_row(&thing, row, param_field(row, object->params));
  if (!list) calm(&thing, object);
  Vec3 *at = &thing.pose.position;
  if (thing_has_place(&thing) && !thing_is_free(&thing) && !thing.rows[HANDLE_Y]) {
    Floor floor = thing_floor(&thing, object);
    at->y = floor_height(&floor, at->x, at->z);
  }
  return thing;
}

Thing thing_named(Object *object, const Selection *name, Vec3 anchor) {
  int index = param_find(&object->type->params, name->param);
  const Param *list = index < 0 ? NULL : &object->type->params.rows[index];
  int item = list && list->kind == PARAM_TARGET ? 0 : name->item;
  bool is_there = list && item >= 0 && item < thing_count_parts(object, list);
  return thing_read(object, is_there ? list : NULL, item, anchor);
}

Floor thing_floor(const Thing *thing, Object *object) {
  if (thing_is_free(thing)) return floor_under(object->world, thing->pose.position);
  if (thing->rows[HANDLE_Y]) return (Floor){.level = thing->pose.position.y};
  return (Floor){.only = object->type->ground.at ? object : thing_partner(object, ROLE_GROUND)};
}

/* What the simulation has moved has more digits than anyone would type. */
static double as_if_typed(double number) {
  const double finest_typed = 1e-7, otherwise = 0.01;
  return editor_round(number, finest_typed) == number ? number : editor_round(number, otherwise);
}

static Value value_of(const Thing *thing, HandleMark mark) {
  const Param *row = thing->rows[mark];
  int count = KEPT[mark].count;
  double numbers[3] = {0};
  for (int i = 0; i < count; i++) {
    double number = numbers_of(thing, mark)[i];
    numbers[i] = clamp(row->moves ? as_if_typed(number) : number, row->min, row->max);
  }
  if (row->kind == PARAM_NUMBER ||
      (row->spreads && numbers[0] == numbers[1] && numbers[0] == numbers[2]))
    return value_number(numbers[0]);
  if (row->kind == PARAM_PAIR && count == 3) numbers[1] = numbers[2], count = 2;
  return value_numbers(numbers, count);
}

/* Null if it is as before. */
static Value new_value(const Thing *before, const Thing *after, HandleMark mark) {
  if (!after->rows[mark]) return (Value){0};
  Value old = value_of(before, mark), value = value_of(after, mark);
  if (value_equal(&old, &value)) value_replace(&value, (Value){0});
  value_free(&old);
  return value;
}

void thing_write(Editor *editor, const Thing *before, const Thing *after) {
  const Selection *name = &after->name;
  for (HandleMark mark = 0; mark <= HANDLE_IN_PICTURE; mark++) {
    const Param *row = after->rows[mark];
    Value value = new_value(before, after, mark);
    if (value.kind == VALUE_NULL) continue;
    if (name->item == NO_ITEM)
      editor_set(editor, name->object, row->name, &value);
    else
      editor_set_item(editor, name->object, name->param, name->item,
                      row->kind == PARAM_POINTS ? NULL : row->name, &value);
    value_free(&value);
  }
}

void thing_describe(const Thing *before, const Thing *after, Text *text) {
  for (HandleMark mark = 0; mark <= HANDLE_IN_PICTURE; mark++) {
    Value value = new_value(before, after, mark);
    if (value.kind == VALUE_NULL) continue;
    text_printf(text, "%s%s ", text->length ? "   " : "", after->rows[mark]->name);
    json_write(&value, text);
    value_free(&value);
  }
}

double thing_reach(const Thing *thing) {
  return fmax(fmax(thing->radius, vec3_length(thing->extent) / 2),
              fmax(thing->scale.x, fmax(thing->scale.y, thing->scale.z)));
}

Thing thing_at(Object *object, Vec3 point) {
  const ParamTable *table = &object->type->params;
  Thing best = thing_read(object, NULL, NO_ITEM, point);
  double least = INFINITY;
  for (const Param *row = table->rows; row < table->rows + table->count; row++)
    for (int i = 0, count = thing_count_parts(object, row); i < count; i++) {
      Thing part = thing_read(object, row, i, point);
      Vec3 way = vec3_sub(point, part.pose.position);
      /* A mesh's size is not in its rows, but all that such an object shows is one of its parts. */
      bool is_free = thing_is_free(&part);
      double gap = is_free ? vec3_length(way) : hypot(way.x, way.z),
             reach = part.rows[HANDLE_SCALE] ? thing_reach(&part) * 0.6 : part.radius;
      if (gap < least && reach > 0 && (is_free || gap < reach)) best = part, least = gap;
    }
  return best;
}
