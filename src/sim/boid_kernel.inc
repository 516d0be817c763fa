/* The flock's kernel, included once for each vector width.
 *
 * A lane is a member. Members next to each other in the sorted order have nearly the same cells
 * round them, so a group of up to eight walks one list of candidates together. Each lane then adds
 * up its own neighbours in the order of that list, and nothing is ever summed across lanes. */
#include "sim/boids.h"
#include "sim/lanes.h"

/* A longer run is sampled at even steps, which keeps a crush linear. */
enum { MOST_CANDIDATES_IN_A_RUN = 96 };

LANES_INLINE void sense_lanes(const Boids *boids, const BoidRules *rules, const BoidRun *runs,
                              int run_count, int at, BoidSums *sums, int sums_at) {
  float *const *field = boids->before.field;
  const float *x = field[BOID_X], *y = field[BOID_Y], *z = field[BOID_Z];
  const float *vx = field[BOID_VX], *vy = field[BOID_VY], *vz = field[BOID_VZ];
  Lanes3 position = lanes3_load(&field[BOID_X], at), velocity = {0}, push = {0};
  Lanes reach = lanes_min(lanes_load(field[BOID_REACH] + at), lanes_of(boids->grid.cell));
  Lanes reach2 = reach * reach, near = {0};
  const float sight2 = rules->sight * rules->sight, spacing2 = rules->spacing * rules->spacing;
  const float softness = 0.02F * spacing2 + 1e-12F;
  Mask seen = {0};

  for (int run = 0; run < run_count; run++) {
    uint32_t stride = (runs[run].end - runs[run].begin) / MOST_CANDIDATES_IN_A_RUN + 1;
    Mask found = {0};
    for (uint32_t j = runs[run].begin + (stride > 1 ? boids->steps % stride : 0); j < runs[run].end;
         j += stride) {
      Lanes3 away = {position.x - x[j], position.y - y[j], position.z - z[j]};
      Lanes distance2 = lanes3_dot(away, away);
      Mask is_near = (distance2 < reach2) & (distance2 > 0),
           is_seen = is_near & (distance2 < sight2);
      found -= is_near;
      seen -= is_seen;
      velocity.x += lanes_where(is_seen, lanes_of(vx[j]));
      velocity.y += lanes_where(is_seen, lanes_of(vy[j]));
      velocity.z += lanes_where(is_seen, lanes_of(vz[j]));
      /* The push grows as 1 / distance, and is 0 at the spacing. */
      Lanes crowding = (spacing2 - distance2) / (distance2 + softness);
      push = lanes3_step(push, away, lanes_where(is_near & (crowding > 0), crowding));
    }
    near += __builtin_convertvector(found, Lanes) * (float)stride;
  }
  lanes_store(sums->near + sums_at, near);
  lanes_store(sums->seen + sums_at, __builtin_convertvector(seen, Lanes));
  lanes3_store((float *[]){sums->velocity[0], sums->velocity[1], sums->velocity[2]}, sums_at,
               velocity);
  lanes3_store((float *[]){sums->push[0], sums->push[1], sums->push[2]}, sums_at, push);
}

/* Lanes past the end of a group write sums that the next group then replaces. */
static LANES_TARGET void sense(const Boids *boids, const BoidRules *rules, int begin, int end,
                               BoidSums *sums) {
  const BoidGrid *grid = &boids->grid;
  for (int first = begin, last; first < end; first = last + 1) {
    uint32_t slot = boid_grid_slot(grid, first);
    last = (first + BOID_GROUP < end ? first + BOID_GROUP : end) - 1;
    while (boid_grid_slot(grid, last) - slot >= BOID_GRID_SPAN) last--;
    BoidRun runs[BOID_GRID_RUNS];
    int run_count = boid_grid_runs(grid, slot, boid_grid_slot(grid, last), runs);
    for (int at = first; at <= last; at += LANES)
      sense_lanes(boids, rules, runs, run_count, at, sums, at - begin);
  }
}

LANES_INLINE Lanes3 load_sums(const float sums[3][BOID_BLOCK + BOID_GROUP], int at) {
  return (Lanes3){lanes_load(sums[0] + at), lanes_load(sums[1] + at), lanes_load(sums[2] + at)};
}

LANES_INLINE Bits scramble(Bits bits) {
  bits = (bits ^ bits >> 16) * 0x7FEB352DU;
  bits = (bits ^ bits >> 15) * 0x846CA68BU;
  return bits ^ bits >> 16;
}

LANES_INLINE Lanes signed_unit(Bits bits) {
  return __builtin_convertvector((Mask)(bits & 1023), Lanes) * (2.0F / 1023) - 1;
}

/* A random vector that each member holds for 64 steps, starting in its own time. */
LANES_INLINE Lanes3 whim_of(const Boids *boids, Bits id) {
  Bits own = scramble(id + boids->seed), bits = scramble(own + ((boids->steps + (own >> 26)) >> 6));
  return (Lanes3){signed_unit(bits), signed_unit(bits >> 10), signed_unit(bits >> 20)};
}

LANES_INLINE Lanes3 flee(Lanes3 urge, Lanes3 position, const float threat[3], float radius,
                         Lanes *alarm) {
  const float flight = 16;
  Lanes3 away = lanes3_sub(position, lanes3_of(threat));
  Lanes distance = lanes3_length(away),
        fear = lanes_clamp(2 - 2 * distance / (radius + 1e-6F), 0, 1);
  *alarm = lanes_max(*alarm, fear);
  return lanes3_step(urge, away, flight * fear / distance);
}

/* Where a member belongs, and how that place is moving, as a share of the cruising speed. */
typedef struct Home {
  Lanes3 toward, drift;
  Lanes radius;
} Home;

LANES_INLINE Home home_of(const BoidRules *rules, Bits id, Lanes3 position) {
  Home home = {.toward = lanes3_sub(lanes3_of(rules->center), position),
               .radius = lanes_of(rules->radius)};
  if (!rules->stations) return home;
  Lanes station = __builtin_convertvector((Mask)(id * BOID_STATION_STEP >> 8), Lanes) *
                  (BOID_STATIONS * 0x1p-24F),
        gap = {0};
  Lanes3 behind = {0}, ahead = {0};
  for (int lane = 0; lane < LANES; lane++) {
    const BoidStation *from = &rules->stations[(int)station[lane]], *to = from + 1;
    behind.x[lane] = from->at[0], behind.y[lane] = from->at[1], behind.z[lane] = from->at[2];
    ahead.x[lane] = to->at[0], ahead.y[lane] = to->at[1], ahead.z[lane] = to->at[2];
    gap[lane] = from->gap, home.radius[lane] = from->radius;
  }
  Lanes3 stretch = lanes3_sub(ahead, behind);
  home.toward = lanes3_sub(lanes3_step(behind, stretch, lanes_fraction(station)), position);
  home.drift = lanes3_scale(stretch, 1 / gap);
  return home;
}

/* Along a ribbon, faster when behind its place; and round a home that stands still. */
LANES_INLINE Lanes3 current_urge(const BoidRules *rules, Home home, Lanes3 heading, Lanes speed) {
  const float streaming = 2, slack = 4 /* m */, circling = 2.5F, huddling = 0.6F;
  Lanes moving = lanes3_dot(home.drift, home.drift);
  Lanes pace = 1 + lanes_clamp(lanes3_dot(home.toward, home.drift) * (1 / slack), -0.6F, 0.8F);
  Lanes3 urge = lanes3_step(lanes3_scale(home.drift, streaming * pace), heading,
                            moving * speed * (-streaming / boids_cruise(rules)));
  if (rules->swirl == 0) return urge;

  /* The turn that holds it on its circle, and a little more, so that the ball is full. */
  float weight = __builtin_fabsf(rules->swirl), sense = rules->swirl < 0 ? -1 : 1;
  Lanes3 inward = {home.toward.x, {0}, home.toward.z};
  Lanes out = lanes3_length(inward) + (0.05F * rules->radius + 0.01F);
  inward = lanes3_scale(inward, 1 / out);
  Lanes3 round = {inward.z * sense, {0}, -inward.x * sense};
  Lanes3 swirl = lanes3_step(lanes3_scale(lanes3_sub(round, heading), lanes_of(circling * weight)),
                             inward, (weight < 1 ? weight : 1) * speed / out);
  swirl = lanes3_step(swirl, home.toward,
                      weight * huddling / (lanes3_length(home.toward) + rules->radius));
  return lanes3_step(urge, swirl, lanes_max(1 - 2 * moving, lanes_of(0)));
}

/* What overrides the flock's own rules: the ball, threats and lures. `alarm` is from 0 to 1. Every
 * urge in this file is a rate of turn, in radians a second. */
LANES_INLINE Lanes3 urgent_urge(const BoidRules *rules, Home home, Lanes3 position, Lanes *alarm) {
  const float homing = 2, appetite = 7;
  /* Along a ribbon, a member makes up ground by its speed. */
  Lanes3 back = lanes3_step(home.toward, home.drift, -0.9F * lanes3_dot(home.toward, home.drift));
  Lanes from_home = lanes3_length(back);
  Lanes strayed = lanes_clamp((from_home - home.radius) / (0.3F * home.radius + 0.01F), 0, 2);
  Lanes3 urge = lanes3_scale(back, homing * strayed / from_home);

  for (int i = 0; i < rules->threat_count; i++)
    urge = flee(urge, position, rules->threats[i], rules->avoid_radius, alarm);
  for (int i = 0; i < rules->lure_count; i++) {
    const float *lure = rules->lures[i];
    Lanes3 toward = lanes3_sub(lanes3_of(lure), position);
    Lanes distance = lanes3_length(toward);
    if (lure[3] < 0)
      urge = flee(urge, position, lure, -lure[3], alarm);
    else
      urge = lanes3_step(urge, toward,
                         appetite * lanes_clamp(4 - 4 * distance / (lure[3] + 1e-6F), 0, 1) /
                             (distance + 0.3F));
  }
  return urge;
}

/* Each rule's strength at a weight of 1. */
LANES_INLINE Lanes3 flock_urge(const Boids *boids, const BoidRules *rules, int at,
                               const BoidSums *sums, int sums_at, Lanes3 velocity, float cruise) {
  const float separation = 1.5F, alignment = 2.5F, cohesion = 2.5F;
  Lanes seen = lanes_load(sums->seen + sums_at);
  Lanes3 mismatch = lanes3_step(load_sums(sums->velocity, sums_at), velocity, -seen);
  Lanes3 urge =
      lanes3_scale(mismatch, alignment * rules->alignment / cruise / lanes_max(seen, lanes_of(1)));
  urge = lanes3_step(urge, load_sums(sums->push, sums_at),
                     lanes_of(separation * rules->separation / (rules->spacing + 1e-6F)));
  return lanes3_step(urge, lanes3_load(&boids->before.field[BOID_PULL_X], at),
                     lanes_of(cohesion * rules->cohesion));
}

/* The urges give way to a dodge, and most of all those that pull against it. They are bounded too,
 * because a member would overshoot a stronger one at every step. */
LANES_INLINE Lanes3 overrule(const BoidRules *rules, Lanes3 urge, Lanes3 dodge) {
  const float strongest = 12, firm = 0.0625F * rules->turn_rate * rules->turn_rate + 1e-6F;
  Lanes need = lanes3_dot(dodge, dodge);
  urge = lanes3_scale(urge, lanes_min(lanes_of(1), strongest / lanes3_length(urge)) *
                                (16 * firm / (16 * firm + need)));
  return lanes3_step(urge, dodge,
                     1 + lanes_max(-lanes3_dot(urge, dodge), lanes_of(0)) / (need + firm));
}

LANES_INLINE void steer_lanes(Boids *boids, const BoidRules *rules, int at, const BoidSums *sums,
                              int sums_at) {
  float *const *before = boids->before.field, *const *now = boids->now.field;
  const float dt = rules->dt, cruise = boids_cruise(rules);
  Bits id = (Bits)lanes_load(boids->before.id + at);
  Lanes3 position = lanes3_load(&before[BOID_X], at), velocity = lanes3_load(&before[BOID_VX], at),
         whim = whim_of(boids, id);
  /* A member at a standstill sets off on its whim. */
  Lanes3 heading = lanes3_step(
      velocity, whim, lanes_where(lanes3_dot(velocity, velocity) < 1e-12F, lanes_of(1e-4F)));
  Lanes speed = lanes3_length(heading), alarm = {0};
  heading = lanes3_scale(heading, 1 / speed);

  Home home = home_of(rules, id, position);
  Lanes3 urge = urgent_urge(rules, home, position, &alarm);
  /* An urge that points backward would only brake, so that part of it goes into turning too. */
  Lanes ahead = lanes3_dot(urge, heading);
  Lanes3 sideways = lanes3_step(urge, heading, -ahead);
  urge = lanes3_step(urge, sideways,
                     lanes_where(ahead < 0, -ahead) / (lanes3_length(sideways) + 0.2F));
  urge =
      lanes3_step(urge, flock_urge(boids, rules, at, sums, sums_at, velocity, cruise), lanes_of(1));
  urge = lanes3_step(urge, whim, lanes_of(rules->wander));
  if (rules->stations || rules->swirl != 0)
    urge = lanes3_step(urge, current_urge(rules, home, heading, speed), lanes_of(1));
  urge.y -= heading.y * (2 * rules->leveling);
  Lanes3 dodge = lanes3_load(&before[BOID_DODGE_X], at);
  urge = overrule(rules, urge, dodge);
  /* Leveling stiffens toward the vertical, where a small turn would spin a body about. */
  Lanes steep = heading.y * heading.y;
  urge.y -= heading.y * (80 * rules->leveling) * (steep * steep * steep);

  /* Members ease into a turn of a limited rate and radius, so they neither jitter nor spin. */
  const float agility = 12; /* 1/s */
  ahead = lanes3_dot(urge, heading);
  Lanes3 aim = lanes3_step(urge, heading, -ahead), turn = lanes3_load(&before[BOID_TURN_X], at);
  Lanes fastest =
      lanes_min(rules->turn_rate * (1 + 2 * alarm), speed * (1 / (rules->turning_radius + 1e-6F)));
  aim = lanes3_scale(aim, lanes_min(lanes_of(1), fastest / lanes3_length(aim)));
  turn = lanes3_step(turn, heading, -lanes3_dot(turn, heading));
  turn = lanes3_step(turn, lanes3_sub(aim, turn), lanes_of(agility * dt));
  /* Left to fade for ever, it would reach the denormal numbers, which are slow. */
  turn = lanes3_scale(turn, lanes_where(lanes3_dot(turn, turn) > 1e-16F, lanes_of(1)));
  lanes3_store(&now[BOID_TURN_X], at, turn);
  Lanes yaw = heading.x * turn.z - heading.z * turn.x;
  heading = lanes3_step(heading, turn, lanes_of(dt));
  speed += dt * (cruise - speed + (0.5F * cruise) * lanes_clamp(ahead, -6, 6));
  /* One that stopped dead could not turn. */
  speed =
      lanes_clamp(lanes_max(speed, lanes_of(0.2F * cruise)), rules->min_speed, rules->max_speed);
  velocity = lanes3_scale(heading, speed / lanes3_length(heading));
  lanes3_store(&now[BOID_VX], at, velocity);
  lanes3_store(&now[BOID_X], at, lanes3_step(position, velocity, lanes_of(dt)));

  const float wanted = (float)rules->neighbors, reach_gain = 0.04F;
  Lanes growth = 1 + lanes_max(reach_gain / wanted * (wanted - lanes_load(sums->near + sums_at)),
                               lanes_of(-0.25F));
  lanes_store(now[BOID_REACH] + at,
              lanes_clamp(lanes_load(before[BOID_REACH] + at) * growth, 1e-4F, boids->grid.cell));

  /* A tail beats once at rest each second, and once more for every two body lengths swum. */
  Lanes beats = lanes_min(1 + speed * (0.5F / rules->body_length), lanes_of(12));
  lanes_store(now[BOID_STROKE] + at,
              lanes_fraction(lanes_load(before[BOID_STROKE] + at) + beats * dt));
  Lanes bank = lanes_load(before[BOID_BANK] + at);
  lanes_store(now[BOID_BANK] + at, bank + (yaw - bank) * (5 * dt));

  lanes3_store(&now[BOID_PULL_X], at, lanes3_load(&before[BOID_PULL_X], at));
  lanes3_store(&now[BOID_DODGE_X], at, dodge);
  lanes_store(now[BOID_LEEWAY] + at,
              lanes_max(lanes_load(before[BOID_LEEWAY] + at) - speed * dt, lanes_of(0)));
  lanes_store(boids->now.id + at, (Lanes)id);
}

static LANES_TARGET void steer(Boids *boids, const BoidRules *rules, int begin, int end,
                               const BoidSums *sums) {
  for (int at = begin; at < end; at += LANES) steer_lanes(boids, rules, at, sums, at - begin);
}
