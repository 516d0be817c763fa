/* The second half of the flock's kernel: each member, one in a lane, steers and moves. */
#include "sim/boid_rules.inc"

/* What fades is cut off here, or it would reach the denormal numbers, which are slow. */
static const float FADED = 1e-8F;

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

/* A member as it was before the step. */
typedef struct Member {
  Bits id;
  Lanes3 position, velocity, heading, whim;
  Lanes speed;
} Member;

LANES_INLINE Member member_at(const Boids *boids, int at) {
  Member member = {.id = (Bits)lanes_load(boids->id + at),
                   .position = lanes3_load(&boids->before.field[BOID_X], at),
                   .velocity = lanes3_load(&boids->before.field[BOID_VX], at)};
  member.whim = whim_of(boids, member.id);
  /* A member at a standstill sets off on its whim. */
  Mask is_still = lanes3_dot(member.velocity, member.velocity) < 1e-12F;
  member.heading =
      lanes3_step(member.velocity, member.whim, lanes_where(is_still, lanes_of(1e-4F)));
  member.speed = lanes3_length(member.heading);
  member.heading = lanes3_scale(member.heading, 1 / member.speed);
  return member;
}

/* What a member has made up its mind to do. */
typedef struct Intent {
  Lanes3 heading, urge;
  Lanes speed, alarm;
} Intent;

LANES_INLINE Intent intend(const Boids *boids, const BoidRules *rules, int at) {
  Member member = member_at(boids, at);
  Home home = home_of(rules, member.id, member.position);
  Lanes alarm = {0};
  Lanes3 heading = member.heading, urge = urgent_urge(rules, home, member.position, &alarm);
  /* An urge that points backward would only brake, so that part of it goes into turning too. */
  Lanes ahead = lanes3_dot(urge, heading);
  Lanes3 sideways = lanes3_step(urge, heading, -ahead);
  urge = lanes3_step(urge, sideways,
                     lanes_max(-ahead, lanes_of(0)) / (lanes3_length(sideways) + 0.2F));
  urge =
      lanes3_add(urge, lanes3_step(lanes3_load(&boids->now.field[BOID_HEED_X], at), member.velocity,
                                   -lanes_load(boids->now.field[BOID_GRIP] + at)));
  urge = lanes3_add(urge, cohesion_urge(boids, rules, at));
  urge = lanes3_step(urge, member.whim, lanes_of(rules->wander));
  if (rules->stations || rules->swirl != 0)
    urge = lanes3_add(urge, current_urge(rules, home, heading, member.speed));
  urge.y -= heading.y * (2 * rules->leveling);
  return (Intent){heading, urge, member.speed, alarm};
}

/* Members ease into a turn of a limited rate and radius, so they neither jitter nor spin. */
LANES_INLINE Lanes3 ease_turn(const BoidRules *rules, Intent intent, Lanes3 turn) {
  const float agility = 12; /* 1/s */
  Lanes3 aim = lanes3_step(intent.urge, intent.heading, -lanes3_dot(intent.urge, intent.heading));
  Lanes fastest = lanes_min(rules->turn_rate * (1 + 2 * intent.alarm),
                            intent.speed * (1 / (rules->turning_radius + 1e-6F)));
  aim = lanes3_scale(aim, lanes_min(lanes_of(1), fastest / lanes3_length(aim)));
  turn = lanes3_step(turn, intent.heading, -lanes3_dot(turn, intent.heading));
  turn = lanes3_step(turn, lanes3_sub(aim, turn), lanes_of(agility * rules->dt));
  return lanes3_scale(turn, lanes_where(lanes3_dot(turn, turn) > FADED * FADED, lanes_of(1)));
}

LANES_INLINE void move(Boids *boids, const BoidRules *rules, int at, Intent intent) {
  float *const *before = boids->before.field, *const *now = boids->now.field;
  const float dt = rules->dt, cruise = boids_cruise(rules);
  Lanes3 heading = intent.heading, dodge = lanes3_load(&now[BOID_DODGE_X], at);
  intent.urge = overrule(rules, intent.urge, dodge);
  /* Leveling stiffens toward the vertical, where a small turn would spin a body about. */
  Lanes steep = lanes_max(heading.y * heading.y, lanes_of(FADED));
  intent.urge.y -= heading.y * (80 * rules->leveling) * (steep * steep * steep);

  Lanes3 turn = ease_turn(rules, intent, lanes3_load(&now[BOID_TURN_X], at));
  Lanes yaw = heading.x * turn.z - heading.z * turn.x, bank = lanes_load(before[BOID_BANK] + at);
  Lanes haste = lanes_clamp(lanes3_dot(intent.urge, heading), -6, 6);
  Lanes speed = intent.speed + dt * (cruise - intent.speed + (0.5F * cruise) * haste);
  /* One that stopped dead could not turn. */
  speed =
      lanes_clamp(lanes_max(speed, lanes_of(0.2F * cruise)), rules->min_speed, rules->max_speed);
  heading = lanes3_step(heading, turn, lanes_of(dt));
  Lanes3 velocity = lanes3_scale(heading, speed / lanes3_length(heading));
  lanes3_store(&now[BOID_VX], at, velocity);
  lanes3_store(&now[BOID_X], at,
               lanes3_step(lanes3_load(&before[BOID_X], at), velocity, lanes_of(dt)));
  lanes3_store(&now[BOID_TURN_X], at, turn);
  lanes_store(now[BOID_LEEWAY] + at,
              lanes_max(lanes_load(now[BOID_LEEWAY] + at) - speed * dt, lanes_of(0)));
  bank += (yaw - bank) * (5 * dt);
  lanes_store(now[BOID_BANK] + at, lanes_where(bank * bank > FADED * FADED, bank));
  /* A tail beats once at rest each second, and once more for every two body lengths swum. */
  Lanes beats = lanes_min(1 + speed * (0.5F / rules->body_length), lanes_of(12));
  if (rules->has_clip)
    beats = lanes_min(rules->loops_a_second + speed * rules->loops_a_metre, lanes_of(0.5F / dt));
  lanes_store(now[BOID_STROKE] + at,
              lanes_fraction(lanes_load(before[BOID_STROKE] + at) + beats * dt));
}

/* Keeps what a member has seen, as an urge and as a better reach. */
LANES_INLINE void heed(Boids *boids, const BoidRules *rules, int at, const BoidSums *sums,
                       int sums_at) {
  const float wanted = (float)rules->neighbors, gain = 0.08F;
  Alignment alignment = alignment_of(rules, sums, sums_at);
  lanes3_store(&boids->now.field[BOID_HEED_X], at,
               lanes3_add(separation_urge(rules, sums, sums_at), alignment.toward));
  lanes_store(boids->now.field[BOID_GRIP] + at, alignment.grip);
  Lanes growth =
      1 + lanes_max(gain / wanted * (wanted - lanes_load(sums->near + sums_at)), lanes_of(-0.44F));
  lanes_store(boids->now.field[BOID_REACH] + at,
              lanes_clamp(lanes_load(boids->before.field[BOID_REACH] + at) * growth, 1e-4F,
                          boids->grid.cell));
}

/* Each part is a long chain of roots and quotients. In loops of their own, the processor can
 * overlap one round with the next. */
static LANES_TARGET void steer(Boids *boids, const BoidRules *rules, int begin, int end,
                               const BoidSums *sums) {
  Intent intents[BOID_BLOCK / LANES];
  for (int at = begin; at < end; at += LANES) {
    if (sums)
      heed(boids, rules, at, sums, at - begin);
    else
      lanes_store(boids->now.field[BOID_REACH] + at,
                  lanes_load(boids->before.field[BOID_REACH] + at));
  }
  for (int at = begin; at < end; at += LANES)
    intents[(at - begin) / LANES] = intend(boids, rules, at);
  for (int at = begin; at < end; at += LANES) move(boids, rules, at, intents[(at - begin) / LANES]);
}
