#include "editor/newcomer.h"

#include "editor/files.h"
#include "editor/objects.h"
#include "param/groups.h"
#include "param/json.h"
#include "world/cast.h"

/* A type that is one mesh at one place. */
static const ObjectType *model_type_of(TypeList types) {
  const ObjectType *const *type = types.items;
  while (!(*type)->body.hit || param_find(&(*type)->params, "file") < 0) type++;
  return *type;
}

Offers offers_list(const World *world) {
  Offers offers = {0};
  TypeList types = world->host->types;
  for (const ObjectType *const *each = types.items; each < types.items + types.count; each++) {
    const ObjectType *type = *each;
    /* Every scene has its camera and its sky, and declarations can only be typed. */
    if (type->is_view || type->is_sky || type->declares) continue;
    ARRAY_PUSH(&offers, (Offer){memory_string(type->name), .type = type});
    for (int i = 0; param_has_presets(&type->params) && type->params.rows->choices[i]; i++) {
      const char *preset = type->params.rows->choices[i];
      if (strcmp(preset, "none") != 0)
        ARRAY_PUSH(&offers, (Offer){memory_string(preset), type, .preset = preset});
    }
    Strings meshes = type == model_type_of(types) ? files_list(world, USE_MESH) : (Strings){0};
    ARRAY_EACH (file, &meshes) ARRAY_PUSH(&offers, (Offer){files_stem(*file), type, .file = *file});
    ARRAY_FREE(&meshes);
  }
  return offers;
}

void offers_free(Offers *offers) {
  ARRAY_EACH (offer, offers) free(offer->title), free(offer->file);
  ARRAY_FREE(offers);
}

static double floor_at(const Spot *spot, Vec3 at) {
  return ground_height(spot->ground, at.x, at.z, -INFINITY);
}

static bool covers(const Object *water, Vec3 at) {
  return water && (!water->type->water.inside || water->type->water.inside(water, at.x, at.z) >= 0);
}

/* How deep the spot's water is at a point; negative on land. */
static double depth_at(const Spot *spot, Vec3 at) {
  return covers(spot->water, at) ? spot->water->type->water.level(spot->water) - floor_at(spot, at)
                                 : -INFINITY;
}

/* The highest ground at the point, a water that reaches it if any does, and the first wind. */
static Spot survey(World *world, Vec3 point, Vec3 eye) {
  Spot spot = {.point = point, .eye = eye};
  ARRAY_EACH (each, &world->objects) {
    Object *object = *each;
    unsigned roles = type_roles(object->type);
    if (roles & (ROLE_GROUND | ROLE_WATER)) object_ready(world, object);
    if (roles & ROLE_GROUND && ground_height(object, point.x, point.z, 0) > floor_at(&spot, point))
      spot.ground = object;
    if (roles & ROLE_WATER &&
        (!spot.water || (!covers(spot.water, point) && covers(object, point))))
      spot.water = object;
    if (roles & ROLE_FLOW && !(roles & ROLE_WATER) && !spot.wind) spot.wind = object;
  }
  if (!spot.water || depth_at(&spot, point) <= 0) return spot;
  spot.is_submerged = eye.y < spot.water->type->water.level(spot.water);
  spot.is_afloat = !spot.is_submerged;
  return spot;
}

/* A view that is mostly sky has its land lower down. */
static Vec3 middle_of_view(World *world, Pose view) {
  const double through_air = 400, through_water = 8, in_the_open = 10, lowerings[] = {0, 8, 16};
  bool is_submerged = survey(world, view.position, view.position).is_submerged;
  for (int i = 0; i < (is_submerged ? 1 : COUNT_OF(lowerings)); i++) {
    Ray ray = {view.position, vec3_toward(view.heading, fmax(view.pitch - lowerings[i], -90))};
    Hit hit = world_cast(world, ray, is_submerged ? through_water : through_air);
    if (hit.object || is_submerged) return vec3_step(ray.origin, ray.direction, hit.distance);
  }
  return vec3_step(view.position, pose_axes(view).x, in_the_open);
}

Spot spot_in_view(const Editor *editor, Pose view) {
  const double widest_degrees = 45;
  World *world = editor_world(editor);
  Vec3 toward = vec3_unit(vec3_sub(editor->clicked, view.position), VEC3_UP);
  bool is_seen =
      editor->has_clicked && vec3_dot(toward, pose_axes(view).x) > cos(radians(widest_degrees));
  Spot spot = survey(world, is_seen ? editor->clicked : middle_of_view(world, view), view.position);
  if (spot.is_afloat)
    spot.point.y = spot.water->type->water.level(spot.water);
  else if (spot.ground)
    spot.point.y = floor_at(&spot, spot.point);
  return spot;
}

/* About a hundredth of the way to it. */
static double precision_of(const Spot *spot) {
  return clamp(vec3_length(vec3_sub(spot->point, spot->eye)) / 30, 0.1, 1);
}

static Value place_value(const Param *param, Vec3 point, double precision) {
  Value value = editor_point(point, precision);
  if (param->kind == PARAM_PAIR) value_remove(&value, 1);
  return value;
}

Value newcomer_item(const Param *list, const Spot *spot) {
  double precision = precision_of(spot);
  if (!list->fields) return editor_point(spot->eye, 0.01);
  Value record = {.kind = VALUE_OBJECT};
  for (const Param *field = list->fields->rows; field < list->fields->rows + list->fields->count;
       field++) {
    if (field->handle == HANDLE_PLACE)
      value_push(&record, field->name, place_value(field, spot->point, precision));
    else if (field->handle == HANDLE_X || field->handle == HANDLE_Z)
      value_push(&record, field->name,
                 value_number(editor_round(
                     field->handle == HANDLE_X ? spot->point.x : spot->point.z, precision)));
    else if (field->initial && (field->handle == HANDLE_RADIUS || field->handle == HANDLE_HEIGHT))
      value_push(&record, field->name, json_constant(field->initial));
    else if (!field->initial) /* For a wave, this means one that changes nothing. */
      value_push(&record, field->name, value_number(field->min > 0 ? field->slider_max / 10 : 0));
  }
  return record;
}

/* An entry in the making. */
typedef struct Newcomer {
  const ParamTable *table;
  Spot spot;
  Value entry, defaults;
  bool is_in_water; /* It has joined one that it lives in. */
} Newcomer;

static const Value *read_row(const void *context, int index) {
  const Newcomer *newcomer = context;
  const Value *given = value_get(&newcomer->entry, newcomer->table->rows[index].name);
  return given ? given : &newcomer->defaults.items[index];
}

static Value list_defaults(const ParamTable *table, const char *preset_name) {
  Value preset = {0}, defaults = {.kind = VALUE_ARRAY};
  for (int i = 0; preset_name && table->rows->choices[i]; i++)
    if (strcmp(table->rows->choices[i], preset_name) == 0)
      preset = json_constant(table->rows->presets[i]);
  for (const Param *row = table->rows; row < table->rows + table->count; row++) {
    const Value *given = value_get(&preset, row->name);
    value_push(&defaults, NULL,
               given          ? value_copy(given)
               : row->initial ? json_constant(row->initial)
                              : (Value){0});
  }
  value_free(&preset);
  return defaults;
}

static const Object *partner_for(const Param *param, const Spot *spot) {
  if (param->kind != PARAM_REF || param->joins == JOINS_NEVER) return NULL;
  if (param->joins == JOINS_AFLOAT && !spot->is_afloat) return NULL;
  return param->roles == ROLE_GROUND  ? spot->ground
         : param->roles == ROLE_WATER ? spot->water
         : param->roles == ROLE_FLOW  ? (spot->is_submerged ? spot->water : spot->wind)
                                      : NULL;
}

static void join(Newcomer *newcomer, const Param *param) {
  const double freeboard = 0.5, highest = 1000;
  const Spot *spot = &newcomer->spot;
  if (!param_condition_holds(newcomer->table, param->joins_when, (RowReader){read_row, newcomer}))
    return;
  const Object *partner = partner_for(param, spot);
  if (partner) value_push(&newcomer->entry, param->name, value_string(partner->name));
  newcomer->is_in_water |= partner && param->joins == JOINS_WITHIN;
  if (param->joins != JOINS_ASHORE || !spot->water || spot->is_submerged || spot->is_afloat) return;
  double level = spot->water->type->water.level(spot->water);
  value_push(
      &newcomer->entry, param->name,
      value_numbers((double[]){editor_round(level + freeboard, 0.1), round(level + highest)}, 2));
}

/* Half way down the nearest water that is deep enough, but within sight of the surface. */
static Vec3 place_in_water(const Spot *spot) {
  const double enough = 1, deepest = 3, golden_angle = 137.5, stride = 2;
  const int tries = 2000;
  for (int i = 0; i < tries; i++) {
    Vec3 at = vec3_step(spot->point, vec3_toward(i * golden_angle, 0), stride * sqrt(i));
    double depth = depth_at(spot, at), level = spot->water->type->water.level(spot->water);
    if (depth < enough) continue;
    at.y = spot->is_submerged ? clamp(spot->eye.y, level - depth + enough / 2, level - enough / 2)
                              : level - fmin(depth / 2, deepest);
    return at;
  }
  return spot->point;
}

/* A loop round the spot, that starts on the eye's side and keeps off the ground. */
static Value ring_round(const Spot *spot) {
  const int count = 6;
  const double share = 0.6, clearance = 1.5;
  Vec3 out = vec3_scale(vec3_sub(spot->eye, spot->point), share);
  double radius = fmax(hypot(out.x, out.z), fmax(fabs(out.y), 2));
  Value points = {.kind = VALUE_ARRAY};
  for (int i = 0; i < count; i++) {
    Vec3 at = vec3_step(spot->point, vec3_toward(vec3_heading(out) + 360.0 * i / count, 0), radius);
    at.y = fmax(spot->point.y + fmax(out.y, clearance), floor_at(spot, at) + clearance);
    value_push(&points, NULL, editor_point(at, precision_of(spot)));
  }
  return points;
}

/* Its only things, or the circles that it keeps to. */
static bool starts_with_item(const Param *param, const Value *usual) {
  for (int i = 0; param->fields && i < param->fields->count; i++) {
    HandleMark mark = param->fields->rows[i].handle;
    if (mark == HANDLE_PLACE || (mark == HANDLE_RADIUS && usual->kind == VALUE_NULL)) return true;
  }
  return false;
}

static Value start_of(const Newcomer *newcomer, int index) {
  const Param *param = &newcomer->table->rows[index];
  const Value *usual = &newcomer->defaults.items[index];
  const Spot *spot = &newcomer->spot;
  if (param->example) return json_constant(param->example);
  if (starts_with_item(param, usual)) {
    Value list = {.kind = VALUE_ARRAY};
    value_push(&list, NULL, newcomer_item(param, spot));
    return list;
  }
  if (param->handle != HANDLE_PLACE) return (Value){0};
  if (param->kind == PARAM_POINTS) return ring_round(spot);
  Vec3 at = newcomer->is_in_water ? place_in_water(spot) : spot->point;
  /* Its default says how high it belongs, as for a lamp or for birds. */
  if (param->kind == PARAM_POINT && usual->count == 3 && !newcomer->is_in_water)
    at.y = fmax(at.y + usual->items[1].number, floor_at(spot, at));
  return place_value(param, at, fmin(precision_of(spot), 0.1));
}

static Value newcomer_entry(const Offer *offer, const Spot *spot) {
  const ParamTable *table = &offer->type->params;
  Newcomer newcomer = {
      table, *spot, {.kind = VALUE_OBJECT}, list_defaults(table, offer->preset), false};
  Value *entry = &newcomer.entry;
  value_push(entry, "type", value_string(offer->type->name));
  if (offer->preset) value_push(entry, table->rows->name, value_string(offer->preset));
  if (offer->file) value_push(entry, "file", value_string(offer->file));
  for (int i = 0; i < table->count; i++) join(&newcomer, &table->rows[i]);
  for (int i = 0; i < table->count; i++) {
    if (!param_applies(table, i, (RowReader){read_row, &newcomer})) continue;
    Value start = start_of(&newcomer, i);
    if (start.kind != VALUE_NULL) value_push(entry, table->rows[i].name, start);
  }
  value_free(&newcomer.defaults);
  return newcomer.entry;
}

bool editor_add_offer(Editor *editor, const Offer *offer, Pose view) {
  Spot spot = spot_in_view(editor, view);
  Value entry = newcomer_entry(offer, &spot);
  bool added = editor_add(editor, offer->title, &entry);
  value_free(&entry);
  return added;
}

bool editor_add_model(Editor *editor, const char *path, Pose view) {
  Report report = {0};
  bool is_copied = false;
  Offer offer = {files_stem(path), model_type_of(editor_world(editor)->host->types),
                 .file = files_import(editor_world(editor), path, &is_copied, &report)};
  bool added = offer.file && editor_add_offer(editor, &offer, view);
  if (!offer.file) editor_say(editor, true, "%s was not added:", path_name(path));
  if (added && is_copied) text_printf(&editor->status, " Its file is copied to %s.", offer.file);
  editor_note(editor, &report);
  free(offer.title);
  free(offer.file);
  return added;
}
