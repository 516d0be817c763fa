#include "handles/grips.h"

/* So that a list of any length leaves the picture quick and legible. */
enum { MOST_DOTS = 250, MOST_PARTS_TRIED = 20000, MOST_CIRCLES_SHOWN = 24 };
enum { MOST_ICONS = 80, MOST_CURVE_STEPS = 1500 };
/* In points. */
static const double ARM = 72, DOCK_SPACING = 30;
static const Vec3 WORLD_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct Gathering {
  Grips *grips;
  const Sight *sight;
  Object *object;
  const Param *list;
  Thing thing;
  bool is_selected;
  int icons, docked, curve_steps;
} Gathering;

static Grip *add(Gathering *g, GripKind kind, Vec3 from, Vec3 at) {
  ARRAY_PUSH(&g->grips->grips, (Grip){kind, g->object, g->list, g->thing.name.item, from, at,
                                      .is_selected = g->is_selected});
  return &g->grips->grips.items[g->grips->grips.count - 1];
}

static void add_guide(Gathering *g, Vec3 from, Vec3 to) {
  ARRAY_PUSH(&g->grips->guides, (Guide){from, to, !g->is_selected});
}

/* A grip that moves along a line is of no use while that points at the eye. */
static void add_along(Gathering *g, GripKind kind, Vec3 from, Vec3 at, Vec3 axis, int index) {
  const double most_end_on = 0.99;
  if (fabs(vec3_dot(axis, vec3_unit(vec3_sub(at, g->sight->view.eye), axis))) > most_end_on) return;
  Grip *grip = add(g, kind, from, at);
  grip->axis = axis, grip->index = index;
}

static void add_arm(Gathering *g, GripKind kind, Vec3 axis, int index) {
  Vec3 at = g->thing.pose.position;
  add_along(g, kind, at, vec3_step(at, axis, ARM * sight_metres(g->sight, at)), axis, index);
}

/* A place in the world that shows at this pixel. */
static Vec3 place_at(const Sight *sight, Vec2 pixel) {
  return vec3_add(sight->view.eye, sight_ray(sight, pixel).direction);
}

/* ---- The tools */

static void add_movers(Gathering *g) {
  const Thing *thing = &g->thing;
  Vec3 at = thing->pose.position, way = vec3_sub(g->sight->view.eye, at);
  if (thing_has_place(thing))
    for (int i = 0; i < 3; i += 2) add_arm(g, GRIP_ARROW, WORLD_AXES[i], i);
  if (thing_is_free(thing) || thing->rows[HANDLE_Y]) add_arm(g, GRIP_ARROW, VEC3_UP, 1);
  if (thing->rows[HANDLE_HEIGHT]) add_arm(g, GRIP_HEIGHT, VEC3_UP, 1);
  const double flattest = 0.2, share_of_arm = 0.4;
  if (!thing_is_free(thing) || fabs(way.y) < flattest * vec3_length(way)) return;
  Vec3 corner = vec3_step(at, (Vec3){1, 0, 1}, share_of_arm * ARM * sight_metres(g->sight, at));
  add(g, GRIP_LEVEL, corner, corner);
}

static void add_turners(Gathering *g) {
  Pose pose = g->thing.pose;
  Vec3 level = vec3_toward(pose.heading, 0), right = vec3_toward(pose.heading + 90, 0);
  Axes axes = pose_axes(pose);
  /* A growing angle turns counterclockwise about each axis. */
  const struct {
    HandleMark mark;
    Vec3 axis, start;
    double size;
  } rings[3] = {{HANDLE_ROLL, axes.x, axes.y, 0.7},
                {HANDLE_HEADING, {0, -1, 0}, level, 1},
                {HANDLE_PITCH, right, axes.x, 0.85}};
  for (int i = 0; i < 3; i++) {
    if (!g->thing.rows[rings[i].mark]) continue;
    double radius = rings[i].size * ARM * sight_metres(g->sight, pose.position);
    Grip *ring = add(g, GRIP_RING, pose.position, vec3_step(pose.position, rings[i].start, radius));
    ring->axis = rings[i].axis, ring->index = i;
    if (i > 0) add_guide(g, ring->from, ring->at);
  }
}

static void add_scalers(Gathering *g) {
  const Param *const *rows = g->thing.rows;
  if (!rows[HANDLE_SCALE] && !rows[HANDLE_RADIUS] && !rows[HANDLE_EXTENT]) return;
  add(g, GRIP_GROW, g->thing.pose.position, g->thing.pose.position);
  if (!rows[HANDLE_SCALE] || rows[HANDLE_SCALE]->kind != PARAM_POINT) return;
  Axes axes = pose_axes(g->thing.pose);
  const Vec3 own[3] = {axes.x, axes.y, axes.z};
  for (int i = 0; i < 3; i++) add_arm(g, GRIP_STRETCH, own[i], i);
}

/* A thing that the tool can do nothing to gets the next one that can. */
static void add_tool(Gathering *g, Tool tool) {
  static void (*const tools[TOOL_COUNT])(Gathering *) = {add_movers, add_turners, add_scalers};
  int count = g->grips->grips.count;
  for (Tool i = 0; i < TOOL_COUNT && g->grips->grips.count == count; i++)
    tools[(tool + i) % TOOL_COUNT](g);
}

/* ---- Shapes, which every tool shows */

static Vec3 rim_point(const Gathering *g, const Floor *floor, double heading) {
  Vec3 at = vec3_step(g->thing.pose.position, vec3_toward(heading, 0), g->thing.radius);
  if (!thing_is_free(&g->thing)) at.y = floor_height(floor, at.x, at.z);
  return at;
}

static void add_circle(Gathering *g) {
  Floor floor = thing_floor(&g->thing, g->object);
  for (int i = 0; i < RING_STEPS; i++)
    add_guide(g, rim_point(g, &floor, 360.0 * i / RING_STEPS),
              rim_point(g, &floor, 360.0 * (i + 1) / RING_STEPS));
  /* Between the arrows, so that a small circle's knobs do not lie on those. */
  for (int heading = 45; g->is_selected && heading < 360; heading += 90) {
    Vec3 at = rim_point(g, &floor, heading);
    add_along(g, GRIP_RADIUS, at, at, vec3_toward(heading, 0), 0);
  }
}

static Vec3 corner_of(const Thing *thing, int corner) {
  return vec3_add(thing->pose.position, (Vec3){thing->extent.x * (corner & 1 ? 0.5 : -0.5),
                                               thing->extent.y * (corner & 2 ? 0.5 : -0.5),
                                               thing->extent.z * (corner & 4 ? 0.5 : -0.5)});
}

static void add_box(Gathering *g) {
  const Thing *thing = &g->thing;
  for (int i = 0; i < 3; i++) {
    if (i == 1 && thing->rows[HANDLE_EXTENT]->kind == PARAM_PAIR) continue;
    for (int corner = 0; corner < 8; corner++)
      if (!(corner >> i & 1))
        add_guide(g, corner_of(thing, corner), corner_of(thing, corner | 1 << i));
    for (int side = -1; side <= 1; side += 2) {
      Vec3 out = vec3_scale(WORLD_AXES[i], side),
           at = vec3_step(thing->pose.position, out, vec3_dot(thing->extent, WORLD_AXES[i]) / 2);
      add_along(g, GRIP_SIDE, at, at, out, i);
    }
  }
}

static void add_selected(Gathering *g, Tool tool) {
  const Thing *thing = &g->thing;
  const View *view = &g->sight->view;
  Vec3 at = thing->pose.position;
  if (thing->rows[HANDLE_IN_PICTURE]) {
    at = place_at(g->sight,
                  (Vec2){thing->in_picture.x * view->width, thing->in_picture.y * view->height});
    add(g, GRIP_IN_PICTURE, at, at);
  }
  if (vec3_distance(at, view->eye) < 10 * NEAR_PLANE) return;
  add_tool(g, tool);
  if (thing_has_place(thing)) add(g, GRIP_SLIDE, at, at);
  if (thing->rows[HANDLE_RADIUS]) add_circle(g);
  if (thing->rows[HANDLE_EXTENT] && thing_has_place(thing)) add_box(g);
  if (!thing_is_free(thing)) return;
  Floor floor = thing_floor(thing, g->object);
  ARRAY_PUSH(&g->grips->guides, (Guide){at, {at.x, floor_height(&floor, at.x, at.z), at.z}, true});
}

static void add_parts(Gathering *g, const Selection *selected) {
  const ParamTable *table = &g->object->type->params;
  int dots = 0, circles = 0;
  for (g->list = table->rows; g->list < table->rows + table->count; g->list++) {
    int count = thing_count_parts(g->object, g->list);
    for (int i = 0; i < count && i < MOST_PARTS_TRIED && dots < MOST_DOTS; i++) {
      g->thing = thing_read(g->object, g->list, i, (Vec3){0});
      Vec3 at = g->thing.pose.position;
      if (g->list->handle == HANDLE_AIM) add_guide(g, g->object->now.position, at);
      if (g->thing.name.item == selected->item && strcmp(g->list->name, selected->param) == 0)
        continue;
      if (!sight_shows(g->sight, at, &(Vec2){0})) continue;
      add(g, GRIP_SLIDE, at, at), dots++;
      if (g->thing.rows[HANDLE_RADIUS] && circles++ < MOST_CIRCLES_SHOWN) add_circle(g);
    }
  }
}

/* ---- What every object shows, selected or not */

static void add_curve(Gathering *g) {
  enum { FEWEST = 64, STEPS_PER_POINT = 16 };
  const PathInterface *path = &g->object->type->path;
  const Param *points = thing_find_row(&g->object->type->params, HANDLE_PLACE);
  int count = points ? thing_count_parts(g->object, points) : 0;
  int steps = clamp_int(STEPS_PER_POINT * count, FEWEST, MOST_CURVE_STEPS / 2);
  if (!g->is_selected && (g->curve_steps += steps) > MOST_CURVE_STEPS) return;
  double step = path->length(g->object) / steps;
  Vec3 from = path->at(g->object, 0, NULL);
  for (int i = 0; i < steps; i++) {
    Vec3 to = path->at(g->object, (i + 1) * step, NULL);
    add(g, GRIP_CURVE, from, to)->stretch = (Vec2){i * step, (i + 1) * step};
    from = to;
  }
}

/* The icons of what has no place line up from the bottom right. */
static void add_icon(Gathering *g) {
  const Sight *sight = g->sight;
  const Thing *thing = &g->thing;
  const ObjectType *type = g->object->type;
  const Object *carrier = type->body.position ? g->object : thing_partner(g->object, ROLE_BODY);
  Vec3 at = thing->pose.position,
       in_sky = vec3_add(sight->view.eye, vec3_toward(thing->pose.heading, thing->pose.pitch));
  GripKind kind = GRIP_NAME;
  if (thing_has_place(thing)) {
    kind = GRIP_SLIDE;
  } else if (type->path.at) {
    at = type->path.at(g->object, 0, NULL);
  } else if (carrier) {
    at = carrier->now.position;
  } else if (thing_is_in_sky(thing) && sight_shows(sight, in_sky, &(Vec2){0})) {
    kind = GRIP_SKY, at = in_sky;
  } else {
    double spacing = DOCK_SPACING * sight->scale;
    at = place_at(sight, (Vec2){sight->view.width - spacing * (g->docked++ + 0.7),
                                sight->view.height - spacing * 0.7});
  }
  if (sight_shows(sight, at, &(Vec2){0}) && g->icons++ < MOST_ICONS)
    add(g, kind, at, at)->icon = type->icon;
}

void grips_gather(Grips *grips, const Editor *editor, const Sight *sight, Tool tool, Vec3 anchor) {
  Gathering g = {.grips = grips, .sight = sight};
  World *world = editor_world(editor);
  Object *selected = editor_selected(editor);
  const Object *camera = world_view(world);
  /* From there, neither it nor the line of its path is of any use. */
  bool is_at_camera = vec3_distance(camera->now.position, sight->view.eye) <=
                      0.5 + vec3_distance(camera->now.position, camera->before.position);
  const Object *ridden = is_at_camera ? thing_partner(camera, ROLE_PATH) : NULL;
  grips->grips.count = grips->guides.count = 0;
  ARRAY_EACH (each, &world->objects) {
    const ObjectType *type = (*each)->type;
    if ((!type->icon && !type->path.at) || (*each == ridden && *each != selected)) continue;
    g.object = *each, g.is_selected = *each == selected;
    g.thing = thing_read(*each, NULL, NO_ITEM, anchor);
    if (type->path.at) add_curve(&g);
    /* A selected path shows its points instead. */
    if (type->icon && !(type->path.at && g.is_selected) && !(*each == camera && is_at_camera))
      add_icon(&g);
  }
  if (!selected) return;
  Thing thing = thing_named(selected, &editor->selection, anchor);
  g.object = selected, g.is_selected = false;
  add_parts(&g, &thing.name);
  int list = param_find(&selected->type->params, thing.name.param);
  g.list = list < 0 ? NULL : &selected->type->params.rows[list];
  g.thing = thing, g.is_selected = true;
  add_selected(&g, tool);
}

Vec3 grip_ring_point(const Grip *ring, int step) {
  Vec3 spoke = vec3_sub(ring->at, ring->from);
  double angle = TAU * step / RING_STEPS;
  return vec3_step(vec3_step(ring->from, spoke, cos(angle)), vec3_cross(ring->axis, spoke),
                   sin(angle));
}

static double gap_to(const Grip *grip, const Sight *sight, Vec2 pixel) {
  if (grip->kind != GRIP_RING) return sight_gap(sight, pixel, grip->from, grip->at, NULL);
  double gap = INFINITY;
  for (int i = 0; i < RING_STEPS; i++)
    gap = fmin(
        gap, sight_gap(sight, pixel, grip_ring_point(grip, i), grip_ring_point(grip, i + 1), NULL));
  return gap;
}

/* Knobs win over lines, and those over curves. Of two at one place, the tool's own wins. */
const Grip *grips_find(const Grips *grips, const Sight *sight, Vec2 pixel) {
  const double knob_reach = 10, line_reach = 7;
  const Grip *best = NULL;
  double least = INFINITY;
  ARRAY_EACH (grip, &grips->grips) {
    bool is_knob = vec3_distance(grip->from, grip->at) == 0;
    double gap = gap_to(grip, sight, pixel);
    if (gap > (is_knob ? knob_reach : line_reach)) continue;
    gap += knob_reach * (!is_knob + (grip->kind == GRIP_CURVE)) - (grip->kind == GRIP_GROW);
    if (gap < least) best = grip, least = gap;
  }
  return best;
}

void grips_free(Grips *grips) { ARRAY_FREE(&grips->grips), ARRAY_FREE(&grips->guides); }
