/* A shark: a wedge of a snout, an arched back and a keeled wrist, with fins that are fleshy foils.
 */
#include "base/vector.h"
#include "objects/flock/member_mesh.h"

/* As in shaders/flock/fish.vert. */
enum { BODY, FIN };

/* x is the middle of a cross-section, y its half height and z its half width, as shares of the
 * body's greatest. */
static Vec3 section(const MemberShape *shape, double along) {
  static const double AT[] = {0, 0.008, 0.03, 0.08, 0.16, 0.3, 0.42, 0.56, 0.68, 0.77, 0.83, 0.87};
  static const Vec3 SHARES[] = {{-0.1, 0, 0},        {-0.1, 0.075, 0.16}, {-0.09, 0.19, 0.38},
                                {-0.08, 0.43, 0.68}, {-0.05, 0.73, 0.9},  {0.02, 0.99, 1},
                                {0.03, 0.97, 0.9},   {0.05, 0.7, 0.6},    {0.08, 0.39, 0.35},
                                {0.1, 0.19, 0.22},   {0.2, 0.17, 0.12},   {0.45, 0.05, 0.02}};
  int last = COUNT_OF(AT) - 1, i = 0;
  while (i < last - 1 && along > AT[i + 1]) i++;
  /* A cubic through the two nearest, with the slopes that their neighbors give. */
  int before = i - (i > 0), after = i + 1 + (i + 1 < last);
  double step = AT[i + 1] - AT[i], t = clamp((along - AT[i]) / step, 0, 1);
  Vec3 from = vec3_scale(vec3_sub(SHARES[i + 1], SHARES[before]), step / (AT[i + 1] - AT[before])),
       to = vec3_scale(vec3_sub(SHARES[after], SHARES[i]), step / (AT[after] - AT[i]));
  Vec3 share = vec3_add(vec3_mix(SHARES[i], SHARES[i + 1], smoothstep(0, 1, t)),
                        vec3_scale(vec3_mix(from, vec3_scale(to, -1), t), t * (1 - t)));
  double snout = mix(mix(1.5, 0.7, shape->snout), 1, smoothstep(0, 0.2, along));
  return (Vec3){share.x * shape->body_height / 2, share.y * shape->body_height / 2,
                share.z * snout * shape->body_width / 2};
}

/* The belly is flatter than the back. */
static Vec3 on_body(const void *shape, double t, double turn) {
  double along = 0.87 * pow(clamp(t, 0, 1), 1.5), up = cos(TAU * turn);
  Vec3 at = section(shape, along);
  return (Vec3){along, at.x + at.y * up, at.z * sin(TAU * turn) * (1 - 0.16 * up)};
}

typedef struct Foil {
  Vec3 front, back, tip; /* The ends of its root, and its point. */
  double hollow;         /* How far its back edge is scooped out. */
} Foil;

static Vec3 on_foil(const void *context, double t, double turn) {
  const double thickness = 0.09, bow = 0.2;
  const Foil *foil = context;
  double out = sin(PI / 2 * clamp(t, 0, 1)), back = 0.5 - 0.5 * cos(TAU * turn);
  Vec3 root = vec3_sub(foil->back, foil->front),
       across = vec3_cross(root, vec3_unit(vec3_sub(foil->tip, foil->front), (Vec3){0}));
  Vec3 leading = vec3_sub(vec3_mix(foil->front, foil->tip, out),
                          vec3_scale(root, bow * 4 * out * (1 - out) + 0.12 * out * sqrt(1 - out))),
       trailing = vec3_sub(vec3_mix(foil->back, foil->tip, out),
                           vec3_scale(root, foil->hollow * 6.75 * out * (1 - out) * (1 - out)));
  return vec3_add(vec3_mix(leading, trailing, back),
                  vec3_scale(across, thickness * (1 - out) * sin(TAU * turn) * (1.4 - back)));
}

/* A tube from t = 0 to 1, with normals from its own slopes. */
static void add_tube(MemberMesh *mesh, int part, Vec3 (*point)(const void *, double, double),
                     const void *context, int rings, int sides) {
  const double nudge = 0.01;
  uint32_t first = (uint32_t)mesh->vertices.count;
  for (int ring = 0; ring <= rings; ring++)
    for (int side = 0; side <= sides; side++) {
      double t = (double)ring / rings, turn = (double)side / sides, near = clamp(t, nudge, 0.96);
      Vec3 at = point(context, t, turn);
      Vec3 normal = vec3_unit(
          vec3_cross(
              vec3_sub(point(context, near, turn + nudge), point(context, near, turn - nudge)),
              vec3_sub(point(context, near + nudge, turn), point(context, near - nudge, turn))),
          (Vec3){0, 1, 0});
      /* The shader's x points to the nose. Only a fin's tip has the fins' color. */
      ARRAY_PUSH(
          &mesh->vertices,
          (MemberVertex){(float)at.x,
                         (float)at.y,
                         (float)at.z,
                         (float)part,
                         {(float)-normal.x, (float)normal.y, (float)normal.z},
                         (float)(part == BODY ? cos(TAU * turn) : smoothstep(0.35, 0.7, t))});
    }
  indices_add_grid(&mesh->indices, first, sides, rings);
}

/* A fin whose root lies along the body at this share of a turn from the back, and whose tip is
 * `sweep` behind the root's end and `height` out from it. */
static Foil fin(const MemberShape *shape, Vec2 along, double turn, double sweep, Vec2 height) {
  const double sunk = 0.85;
  Vec3 ends[2];
  for (int i = 0; i < 2; i++) {
    Vec3 at = section(shape, i ? along.y : along.x);
    ends[i] = (Vec3){i ? along.y : along.x, at.x + sunk * at.y * cos(TAU * turn),
                     sunk * at.z * sin(TAU * turn)};
  }
  return (Foil){ends[0], ends[1], vec3_add(ends[1], (Vec3){sweep, height.x, height.y}), 0.22};
}

void shark_mesh_build(MemberMesh *mesh, int level) {
  const MemberShape *shape = mesh->shape;
  if (level == MEMBER_DETAIL_LEVELS - 1) {
    fish_mesh_build(mesh, level);
    return;
  }
  int rings = (const int[]){10, 4, 2, 2}[level], sides = level ? 4 : 10;
  double high = shape->fin_height, wide = shape->side_fins, half = shape->tail_height / 2,
         upper = half * (1 + 0.2 * shape->tail_skew), lower = half * (1 - 0.35 * shape->tail_skew),
         wrist = section(shape, 0.8).x, notch = mix(0.93, 0.87, shape->tail_fork);
  add_tube(mesh, BODY, on_body, shape, (const int[]){44, 14, 6, 6}[level],
           (const int[]){24, 8, 4, 4}[level]);
  const Foil foils[] = {
      fin(shape, (Vec2){0.37 - 0.4 * shape->fin_length, 0.37 + 0.5 * shape->fin_length}, 0, -0.005,
          (Vec2){0.85 * high, 0}),
      {{0.78, wrist, 0}, {notch, wrist, 0}, {1, wrist + upper, 0}, -0.04},
      {{0.79, wrist, 0}, {notch, wrist, 0}, {1 - 0.1 * shape->tail_skew, wrist - lower, 0}, 0.05},
      fin(shape, (Vec2){0.215, 0.305}, 0.34, 0.35 * wide, (Vec2){-0.36 * wide, 0.85 * wide}),
      fin(shape, (Vec2){0.215, 0.305}, -0.34, 0.35 * wide, (Vec2){-0.36 * wide, -0.85 * wide}),
      /* The small ones: a second on the back, two on the hips and one under the tail. */
      fin(shape, (Vec2){0.665, 0.715}, 0, -0.008, (Vec2){0.27 * high, 0}),
      fin(shape, (Vec2){0.52, 0.585}, 0.42, -0.003, (Vec2){-0.17 * wide, 0.17 * wide}),
      fin(shape, (Vec2){0.52, 0.585}, -0.42, -0.003, (Vec2){-0.17 * wide, -0.17 * wide}),
      fin(shape, (Vec2){0.675, 0.72}, 0.5, 0.003, (Vec2){-0.26 * high, 0})};
  for (int i = 0; i < (level < 2 ? COUNT_OF(foils) : 5); i++)
    add_tube(mesh, FIN, on_foil, &foils[i], rings, sides);
}
