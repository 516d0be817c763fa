/* A fish: a body of rings, and fins. */
#include "objects/flock/member_mesh.h"

#include "base/vector.h"

enum { BODY, FIN, PADDLE };

static const double BODY_END = 0.82;

/* Half the body's height: a nose, the deepest point about a third back, and a slim wrist for the
 * tail. */
static double half_height(const MemberShape *shape, double along) {
  double t = clamp(along / BODY_END, 0, 1), wrist = fmin(0.085 * shape->body_height, 0.035);
  double fullness = pow(fabs(sin(PI * pow(t, mix(0.62, 0.78, shape->snout)))),
                        mix(mix(0.6, 1.1, shape->snout), 1.05, t));
  return 0.5 * shape->body_height * fullness * (1 - 0.16 * t * t) + wrist * t * t * t;
}

typedef struct Ring {
  double along, radius;
  double taper; /* How fast the radius grows along the body. */
} Ring;

static Ring ring_at(const MemberShape *shape, double along) {
  return (Ring){along, half_height(shape, along),
                (half_height(shape, along + 0.02) - half_height(shape, along - 0.02)) / 0.04};
}

/* Joins the ring to the one before, leaving out the triangles that have no area. */
static void add_ring(MemberMesh *mesh, Ring ring, int sides) {
  const double thickness = mesh->shape->body_width / mesh->shape->body_height;
  const int first = mesh->vertices.count;
  for (int side = 0; side < sides; side++) {
    double up = cos(TAU * side / sides), out = sin(TAU * side / sides);
    ARRAY_PUSH(&mesh->vertices,
               (MemberVertex){(float)ring.along,
                              (float)(ring.radius * up),
                              (float)(ring.radius * out * thickness),
                              BODY,
                              {(float)ring.taper, (float)up, (float)(out / thickness)},
                              (float)up});
  }
  for (int side = 0; first > 0 && side < sides; side++) {
    int own = first + side, next = first + (side + 1) % sides;
    const int corners[6] = {own - sides, own, next, own - sides, next, next - sides};
    for (int i = ring.radius > 0 ? 0 : 3; i < (first > sides ? 6 : 3); i++)
      ARRAY_PUSH(&mesh->indices, (uint32_t)corners[i]);
  }
}

/* From MEMBER_COARSE on the wrist is under a pixel thick, so the body runs to a point in the tail.
 */
static void add_body(MemberMesh *mesh, int level) {
  static const int all_rings[] = {20, 7, 3}, all_sides[] = {14, 6, 4, 4};
  const MemberShape *shape = mesh->shape;
  const int sides = all_sides[level];
  add_ring(mesh, ring_at(shape, 0), sides);
  if (level == MEMBER_SPINDLE) {
    /* One ring must be stouter than two, to cover as much. */
    add_ring(mesh, (Ring){0.3, 1.25 * half_height(shape, 0.3), 0}, sides);
  } else {
    const int rings = all_rings[level];
    for (int ring = 1; ring <= rings - (level == MEMBER_COARSE); ring++)
      add_ring(mesh, ring_at(shape, BODY_END * pow((double)ring / rings, rings > 3 ? 1.45 : 1.2)),
               sides);
  }
  if (level >= MEMBER_COARSE)
    add_ring(mesh, (Ring){0.92, 0, ring_at(shape, BODY_END).taper}, sides);
}

/* A fan of (along, y, z) points round the first, which is at the fin's root. */
static void add_fan(MemberMesh *mesh, int part, const Vec3 *points, int count) {
  uint32_t first = (uint32_t)mesh->vertices.count;
  for (int i = 0; i < count; i++) {
    float up = (float)clamp(2 * points[i].y / mesh->shape->body_height, -1, 1);
    ARRAY_PUSH(&mesh->vertices, (MemberVertex){(float)points[i].x,
                                               (float)points[i].y,
                                               (float)points[i].z,
                                               (float)part,
                                               {0,
                                                part == PADDLE ? 1
                                                : part == BODY ? up
                                                               : 0,
                                                part != PADDLE},
                                               part == BODY ? up : (float)(i > 0)});
  }
  for (uint32_t i = 2; i < (uint32_t)count; i++) {
    ARRAY_PUSH(&mesh->indices, first);
    ARRAY_PUSH(&mesh->indices, first + i - 1);
    ARRAY_PUSH(&mesh->indices, first + i);
  }
}

#define ADD_FAN(part, ...)                                                                         \
  add_fan(mesh, part, (const Vec3[]){__VA_ARGS__}, COUNT_OF(((const Vec3[]){__VA_ARGS__})))

static void add_tail(MemberMesh *mesh, int level) {
  const MemberShape *shape = mesh->shape;
  double wrist = half_height(shape, BODY_END), half = shape->tail_height / 2,
         up = half * (1 + 0.4 * shape->tail_skew), down = -half * (1 - 0.4 * shape->tail_skew);
  double notch = mix(1.02, 0.87, shape->tail_fork), tip = mix(0.96, 1, shape->tail_fork),
         lower_tip = tip - 0.07 * shape->tail_skew, edge = mix(1, 0.925, shape->tail_fork);
  if (level > 1)
    ADD_FAN(FIN, {0.76, 0, 0}, {tip, up, 0}, {notch, 0, 0}, {lower_tip, down, 0});
  else
    ADD_FAN(FIN, {0.76, 0, 0}, {0.81, wrist, 0}, {0.9, 0.66 * up, 0}, {tip, up, 0},
            {edge, 0.42 * up, 0}, {notch, 0, 0}, {edge - 0.03 * shape->tail_skew, 0.42 * down, 0},
            {lower_tip, down, 0}, {mix(0.81, lower_tip, 0.5), 0.66 * down, 0}, {0.81, -wrist, 0});
}

/* A fin on the back, or with a negative height on the belly. A short one is a swept-back triangle,
 * and a long one keeps its height along the body. */
static void add_keel(MemberMesh *mesh, double middle, double length, double height, int steps) {
  const MemberShape *shape = mesh->shape;
  double first = fmax(middle - length / 2, 0.14), last = fmin(middle + length / 2, 0.79),
         side = height < 0 ? -1 : 1, falling = mix(2, 0.35, smoothstep(0.12, 0.55, length));
  uint32_t start = (uint32_t)mesh->vertices.count;
  for (int step = 0; step <= steps; step++) {
    double t = (double)step / steps, along = mix(first, last, t), peak = 1.0 / 3;
    double share = t < peak ? sin(PI / 2 * t / peak) : pow((1 - t) / (1 - peak), falling),
           root = side * 0.9 * half_height(shape, along);
    ARRAY_PUSH(&mesh->vertices, (MemberVertex){(float)along, (float)root, 0, FIN, {0, 0, 1}, 0});
    ARRAY_PUSH(&mesh->vertices, (MemberVertex){(float)(along + 0.55 * fabs(height) * share),
                                               (float)(root + height * share),
                                               0,
                                               FIN,
                                               {0, 0, 1},
                                               (float)share});
  }
  indices_add_grid(&mesh->indices, start, 1, steps);
}

static void add_paddles(MemberMesh *mesh) {
  const MemberShape *shape = mesh->shape;
  double length = shape->side_fins, y = -0.25 * shape->body_height, z = 0.38 * shape->body_width;
  /* Long fins are held out like wings, and short ones lie back along the body. */
  double out = length * mix(0.4, 0.75, smoothstep(0.12, 0.2, length)), drop = 0.45 * length;
  for (int side = -1; side <= 1; side += 2)
    ADD_FAN(PADDLE, {0.22, y, z * side},
            {0.22 + 0.45 * length, y - 0.7 * drop, (z + 0.7 * out) * side},
            {0.22 + 0.9 * length, y - drop, (z + out) * side},
            {0.22 + 0.65 * length, y - 0.3 * drop, (z + 0.4 * out) * side},
            {0.22 + 0.6 * length, y, z * side});
}

void fish_mesh_build(MemberMesh *mesh, int level) {
  const MemberShape *shape = mesh->shape;
  double half = shape->body_height / 2;
  if (level == MEMBER_DETAIL_LEVELS - 1) {
    ADD_FAN(BODY, {0, 0, 0}, {0.3, 1.2 * half, 0}, {1, 0, 0}, {0.3, -1.2 * half, 0});
    return;
  }
  add_body(mesh, level);
  add_tail(mesh, level);
  if (level > 1 && shape->fin_height < 0.1) return;
  add_keel(mesh, 0.37 + 0.22 * shape->fin_length, shape->fin_length, shape->fin_height,
           level ? 3 : 9);
  if (level > 1) return;
  add_keel(mesh, 0.66 - 0.1 * shape->fin_length, 0.55 * shape->fin_length,
           -shape->fin_height * mix(0.3, 0.9, smoothstep(0.15, 0.6, shape->fin_length)),
           level ? 3 : 6);
  if (level == 0 || shape->side_fins > 0.15) add_paddles(mesh);
}
