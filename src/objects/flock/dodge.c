#include "objects/flock/dodge.h"

static const double SURFACE_MARGIN = 0.3; /* m under the deepest trough that members steer for. */

double dodge_look(const FlockParams *params, double speed) {
  const double reaction = 0.7 /* s */, slowest_turn = 0.3; /* rad/s */
  double turning_radius = speed / greater(params->turn_rate * (PI / 180), slowest_turn);
  return 2 * turning_radius + reaction * speed + params->length;
}

Vec2 dodge_band(const Habitat *habitat, double ground) {
  Vec2 altitude = habitat->params->altitude;
  double ceiling = greater(habitat->trough - SURFACE_MARGIN, (habitat->trough + ground) / 2);
  if (!habitat->ground) return (Vec2){-1e30, lesser(ceiling, 1e30)};
  ceiling = greater(ceiling, ground);
  return (Vec2){lesser(ground + altitude.x, ceiling), lesser(ground + altitude.y, ceiling)};
}

double dodge_shallows(const Habitat *habitat) {
  return habitat->trough - SURFACE_MARGIN - habitat->params->length;
}

static double keep_altitude(const Habitat *habitat, const Outlook *outlook) {
  const double foresight = 0.7 /* s */, furthest = 3, graze = 0.12; /* m */
  const double gain = 4, alarmed_gain = 25; /* For each metre out of the band, and past a graze. */
  Vec3 way = vec3_scale(outlook->heading, outlook->speed * foresight);
  /* It climbs with the ground, but not out of the water: there it turns back. */
  double rise = outlook->ground.slope_x * way.x + outlook->ground.slope_z * way.z,
         ground = outlook->ground.height;
  ground = greater(ground, lesser(ground + rise, dodge_shallows(habitat)));
  Vec2 band = dodge_band(habitat, ground);
  Vec2 clear = {lesser(ground + graze, band.x), greater(habitat->trough - graze, band.y)};
  double soon = outlook->at.y + way.y;
  return gain * clamp(clamp(soon, band.x, band.y) - soon, -furthest, furthest) +
         alarmed_gain * clamp(clamp(soon, clear.x, clear.y) - soon, -graze * 2, graze * 2);
}

/* The rate of turn that suits something at the limit of a member's look. */
static double haste_of(const Outlook *outlook) { return outlook->speed / outlook->look; }

/* The level unit vector that a positive yaw turns toward. */
static Vec3 right_of(Vec3 heading) {
  return vec3_unit((Vec3){-heading.z, 0, heading.x}, (Vec3){0, 0, 1});
}

/* How much a member favours the side that it is turning to already. It would dither otherwise, at
 * a thing dead ahead and in a corner. */
static double habit_of(const Outlook *outlook) {
  const double most = 0.5, tie_break = 1e-3;
  return clamp(0.4 * outlook->yaw_rate / (haste_of(outlook) + 1e-6), -most, most) + tie_break;
}

/* From an upright wall, `gap` away, whose level unit normal points into the open. */
static Vec3 turn_from_wall(const Outlook *outlook, Vec3 normal, double gap) {
  const double gain = 8, drift = 0.5;
  double nearness = clamp(1 - gap / outlook->look, 0, 1.2);
  Vec3 right = right_of(outlook->heading);
  double facing = -vec3_dot(outlook->heading, normal), side = vec3_dot(right, normal);
  double need = nearness * greater(facing + drift * nearness, 0);
  side += greater(facing, 0) * habit_of(outlook);
  return vec3_scale(right, gain * haste_of(outlook) * need * clamp(20 * side, -1, 1));
}

static Vec3 turn_from_bounds(const Habitat *habitat, const Outlook *outlook) {
  const double margin = habitat->params->length / 2;
  if (outlook->room - margin > outlook->look) return (Vec3){0};
  const Object *water = habitat->water;
  double (*inside)(const Object *, double, double) = water->type->water.inside;
  /* A wide difference rounds off a corner. */
  double x = outlook->at.x, z = outlook->at.z, step = outlook->look / 3;
  Vec3 inward = {inside(water, x + step, z) - inside(water, x - step, z), 0,
                 inside(water, x, z + step) - inside(water, x, z - step)};
  return turn_from_wall(outlook, vec3_unit(inward, (Vec3){0}), outlook->room - margin);
}

/* The wall is the contour past which the water is too shallow, or the ground too high to climb. */
static Vec3 turn_from_bank(const Habitat *habitat, const Outlook *outlook) {
  const double nearly_flat = 0.01, climb = 0.4; /* slopes */
  GroundPoint here = outlook->ground;
  double highest = lesser(dodge_shallows(habitat), outlook->at.y + climb * outlook->look),
         spare = highest - here.height;
  if (highest > habitat->highest ||
      spare > habitat->steepest * (outlook->look + habitat->params->length))
    return (Vec3){0};
  Vec3 right = right_of(outlook->heading), forward = {right.z, 0, -right.x},
       probe = vec3_step(outlook->at, forward, outlook->look);
  GroundPoint ahead = habitat->ground->type->ground.at(habitat->ground, probe.x, probe.z);
  Vec3 near = {here.slope_x, 0, here.slope_z}, far = {ahead.slope_x, 0, ahead.slope_z};
  double rise = greater((ahead.height - here.height) / outlook->look, vec3_dot(near, forward));
  Vec3 uphill =
      vec3_step(vec3_scale(forward, rise), right, vec3_dot(vec3_mix(near, far, 0.5), right));
  double slope = vec3_length(uphill) + 1e-12;
  return vec3_scale(turn_from_wall(outlook, vec3_scale(uphill, -1 / slope),
                                   spare / slope - habitat->params->length),
                    slope / (slope + nearly_flat));
}

/* Toward the nearest edge of the ball's outline, if the member is headed inside that. Over a ground
 * it does not go under, nor over a ball that reaches past `ceiling`. */
static Vec3 turn_from_ball(const Habitat *habitat, const Outlook *outlook, const Ball *ball,
                           double ceiling) {
  const double gain = 9, margin = 0.15 + 0.6 * habitat->params->length;
  Vec3 toward = vec3_sub(ball->center, outlook->at);
  double distance = vec3_length(toward), radius = ball->radius + margin;
  double facing = vec3_dot(toward, outlook->heading) / distance;
  Vec3 aside = vec3_step(outlook->heading, toward, -facing / distance);
  /* Of the angle from the ball's middle to its outline; more than a right angle in the margin. */
  double sine = lesser(radius / distance, 1),
         cosine = distance > radius ? sqrt(1 - sine * sine) : 0.5 * (distance - radius) / margin;
  if (facing <= cosine) return (Vec3){0};
  double short_by = lesser(sine * facing - cosine * vec3_length(aside), 1),
         nearness = 1 - (distance - ball->radius) / outlook->look;

  Vec3 right = right_of(outlook->heading), up = vec3_cross(right, outlook->heading);
  double across = -vec3_dot(toward, right) / distance + facing * sine * 0.5 * habit_of(outlook),
         over = -vec3_dot(toward, up) / distance;
  double headroom = clamp((ceiling - ball->center.y - radius) / margin + 1, 0, 1);
  bool is_sunk = ball->center.y - radius < outlook->ground.height + margin;
  over *= over > 0 ? headroom : !is_sunk;
  return vec3_scale(vec3_unit(vec3_step(vec3_scale(right, across), up, over), right),
                    gain * haste_of(outlook) * short_by * nearness * (0.5 + nearness));
}

Vec3 dodge_urge(const Habitat *habitat, const Outlook *outlook) {
  Vec3 urge = {0};
  double ceiling = habitat->trough - SURFACE_MARGIN;
  for (int i = 0; i < outlook->ball_count; i++)
    urge = vec3_add(urge, turn_from_ball(habitat, outlook, outlook->balls[i], ceiling));
  /* Clearing a rock comes before keeping low. */
  double climb = keep_altitude(habitat, outlook);
  urge.y += climb < 0 && outlook->at.y < ceiling ? climb / (1 + 4 * greater(urge.y, 0)) : climb;
  if (habitat->water) urge = vec3_add(urge, turn_from_bounds(habitat, outlook));
  if (habitat->ground) urge = vec3_add(urge, turn_from_bank(habitat, outlook));
  return urge;
}
