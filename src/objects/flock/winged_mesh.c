/* Birds and butterflies, with their wings spread flat. A wing's vertex has its place in that plan
 * as `along` and z, and in place of a normal its share of the way to the tip and its side. */
#include "base/vector.h"
#include "objects/flock/member_mesh.h"

/* As in shaders/flock/wings.glsl. */
enum { BODY, WING, TAIL };

/* A cross-section of a body: its middle, and its half height and half width. */
typedef struct Section {
  double along, y, height, width;
} Section;

static void add_body(MemberMesh *mesh, const Section *sections, int count, int sides) {
  uint32_t first = (uint32_t)mesh->vertices.count;
  for (int i = 0; i < count; i++) {
    Section at = sections[i], before = sections[i - (i > 0)], after = sections[i + (i + 1 < count)];
    double taper = (after.height - before.height) / (after.along - before.along);
    for (int side = 0; side <= sides; side++) {
      double up = cos(TAU * side / sides), out = sin(TAU * side / sides);
      ARRAY_PUSH(&mesh->vertices, (MemberVertex){(float)at.along,
                                                 (float)(at.y + at.height * up),
                                                 (float)(at.width * out),
                                                 BODY,
                                                 {(float)taper, (float)up, (float)out},
                                                 (float)up});
    }
  }
  indices_add_grid(&mesh->indices, first, sides, count - 1);
}

static void add_flat(MemberMesh *mesh, int part, Vec3 at, double outward, double across) {
  ARRAY_PUSH(&mesh->vertices, (MemberVertex){(float)at.x,
                                             (float)at.y,
                                             (float)at.z,
                                             (float)part,
                                             {(float)outward, 0, at.z < 0 ? -1 : 1},
                                             (float)across});
}

/* ---- A bird */

static void add_bird_body(MemberMesh *mesh, int level) {
  /* Heights and widths are shares of the body's, from the beak's tip to the rump. */
  static const Section FINE[] = {
      {0, 0.1, 0.01, 0.01},      {0.035, 0.16, 0.09, 0.07}, {0.085, 0.2, 0.17, 0.15},
      {0.105, 0.24, 0.38, 0.36}, {0.15, 0.26, 0.52, 0.5},   {0.21, 0.2, 0.58, 0.56},
      {0.28, 0.06, 0.8, 0.8},    {0.37, -0.04, 1, 1},       {0.48, -0.02, 0.94, 0.96},
      {0.6, 0.08, 0.66, 0.72},   {0.72, 0.17, 0.3, 0.46},   {0.82, 0.2, 0.02, 0.25}};
  static const Section COARSE[] = {
      {0.02, 0.15, 0, 0}, {0.14, 0.24, 0.55, 0.55}, {0.4, -0.04, 1, 1}, {0.82, 0.2, 0.02, 0.3}};
  int count = level < 2 ? COUNT_OF(FINE) : COUNT_OF(COARSE);
  Section sections[COUNT_OF(FINE)];
  for (int i = 0; i < count; i++) {
    Section share = level < 2 ? FINE[i] : COARSE[i];
    double height = mesh->shape->body_height / 2;
    sections[i] = (Section){share.along, share.y * height, share.height * height,
                            share.width * mesh->shape->body_width / 2};
  }
  add_body(mesh, sections, count, (const int[]){12, 6, 4, 4, 3}[level]);
}

/* The front edge runs forward to the wrist, and then back. A tapered wing ends in a point. */
static void add_bird_wing(MemberMesh *mesh, int level, double side) {
  const double wrist = 0.42; /* As in bird.vert. */
  const MemberShape *shape = mesh->shape;
  int half = (const int[]){7, 3, 2, 2, 1}[level], across = level == 0 ? 3 : 1;
  double taper = shape->wing_taper, root = mix(0.42, 0.3, taper);
  uint32_t first = (uint32_t)mesh->vertices.count;
  for (int step = 0; step <= 2 * half; step++) {
    double arm = fmin(step, half) / half, hand = sin(PI / 2 * fmax(step - half, 0) / half),
           out = wrist * arm + (1 - wrist) * hand;
    double front = 0.3 - 0.07 * sin(PI / 2 * arm) + mix(0.16, 0.36, taper) * pow(hand, 2.2),
           chord = root * (1 - 0.06 * arm) *
                   mix(sqrt(1 - 0.88 * pow(hand, 4)), pow(1 - 0.99 * pow(hand, 1.9), 0.8), taper);
    for (int i = 0; i <= across; i++) {
      double back = (double)i / across, camber = 0.3 * chord * back * (1 - back);
      add_flat(mesh, WING,
               (Vec3){front + chord * back, 0.22 * shape->body_height + camber,
                      side * (1e-4 + out * shape->wingspan / 2)},
               out, back);
    }
  }
  indices_add_grid(&mesh->indices, first, across, 2 * half);
}

static void add_bird_tail(MemberMesh *mesh, int level) {
  const MemberShape *shape = mesh->shape;
  int steps = level < 2 ? 8 : 2;
  double y = 0.1 * shape->body_height;
  uint32_t first = (uint32_t)mesh->vertices.count;
  for (int step = 0; step <= steps; step++) {
    double way = 2.0 * step / steps - 1,
           end = mix(1 - 0.05 * way * way, 0.82 + 0.2 * pow(fabs(way), 1.6), shape->tail_fork);
    add_flat(mesh, TAIL, (Vec3){0.66, y, way * 0.25 * shape->body_width}, way, 0);
    add_flat(mesh, TAIL, (Vec3){end, y, way * shape->tail_height / 2}, way, 1);
  }
  indices_add_grid(&mesh->indices, first, 1, steps);
}

void bird_mesh_build(MemberMesh *mesh, int level) {
  add_bird_body(mesh, level);
  add_bird_wing(mesh, level, -1);
  add_bird_wing(mesh, level, 1);
  if (level < MEMBER_DETAIL_LEVELS - 1) add_bird_tail(mesh, level);
}

/* ---- A butterfly */

/* A fan round the thorax. `outline` has radii, as shares of half the span, at even steps between
 * two angles from straight ahead. */
static void add_lobe(MemberMesh *mesh, int part, Vec2 degrees, const double outline[9], int stride,
                     double side) {
  const double thorax = 0.35;
  uint32_t first = (uint32_t)mesh->vertices.count;
  for (int i = 0; i < 9; i += stride) {
    double angle = mix(degrees.x, degrees.y, i / 8.0) * PI / 180,
           radius = outline[i] * mesh->shape->wingspan / 2;
    add_flat(mesh, part, (Vec3){thorax, 0, side * 1e-4}, 0, i / 8.0);
    add_flat(mesh, part, (Vec3){thorax - radius * cos(angle), 0, side * radius * sin(angle)}, 1,
             i / 8.0);
  }
  indices_add_grid(&mesh->indices, first, 1, 8 / stride);
}

void butterfly_mesh_build(MemberMesh *mesh, int level) {
  static const double FORE[9] = {0.5, 0.95, 1.17, 1.18, 1.06, 0.93, 0.85, 0.79, 0.7},
                      HIND[9] = {0.62, 0.76, 0.81, 0.83, 0.82, 0.79, 0.74, 0.64, 0.42};
  static const Section BODY_SECTIONS[] = {{0.12, 0, 0.005, 0.005},    {0.17, 0, 0.05, 0.055},
                                          {0.23, 0, 0.035, 0.035},    {0.34, 0, 0.07, 0.065},
                                          {0.5, 0, 0.04, 0.04},       {0.68, -0.02, 0.045, 0.04},
                                          {0.86, -0.05, 0.005, 0.005}};
  for (int side = -1; side <= 1; side += 2) {
    add_lobe(mesh, WING, (Vec2){36, 98}, FORE, level < 2 ? 1 : 2, side);
    add_lobe(mesh, TAIL, (Vec2){88, 174}, HIND, level < 2 ? 1 : 4, side);
    const Section feeler[] = {
        {-0.3, 0.14, 0.014, 0.014}, {-0.22, 0.12, 0.006, 0.006}, {0.15, 0.02, 0.006, 0.006}};
    int first = mesh->vertices.count;
    if (level == 0) add_body(mesh, feeler, COUNT_OF(feeler), 3);
    for (int i = first; i < mesh->vertices.count; i++)
      mesh->vertices.items[i].z += (float)(side * 0.45 * (0.18 - mesh->vertices.items[i].along));
  }
  if (level < 2) add_body(mesh, BODY_SECTIONS, COUNT_OF(BODY_SECTIONS), 6);
}
