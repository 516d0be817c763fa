#include "objects/flock/fish_mesh.h"

#include "base/vector.h"

/* Matches the attributes of fish.vert. `along` runs from the nose (0) to the tail's tips (1). */
typedef struct FishVertex {
  float along, y, z, part;
  float normal[3],
      flank; /* `flank` is -1 on the belly and 1 on the back; on a fin, the way out along it. */
} FishVertex;

enum { BODY, FIN, PADDLE };

typedef struct Builder {
  ARRAY(FishVertex) vertices;
  Indices indices;
} Builder;

static const double BODY_END = 0.82, THICKNESS = 0.44;

/* Half the body's height: a blunt nose, the deepest point a third back, and a slim wrist for the
 * tail. */
static double half_height(double along) {
  double t = clamp(along / BODY_END, 0, 1);
  return 0.5 * pow(sin(PI * pow(t, 0.72)), 0.85) * (1 - 0.16 * t * t) + 0.085 * t * t * t;
}

static void add_body(Builder *builder, int rings, int sides) {
  for (int ring = 0; ring <= rings; ring++) {
    double along = BODY_END * pow((double)ring / rings, rings > 3 ? 1.35 : 1.2),
           radius = half_height(along);
    double taper = (half_height(along + 0.02) - half_height(along - 0.02)) / 0.04;
    for (int side = 0; side <= sides; side++) {
      double up = cos(TAU * side / sides), out = sin(TAU * side / sides);
      ARRAY_PUSH(&builder->vertices,
                 (FishVertex){(float)along,
                              (float)(radius * up),
                              (float)(radius * out * THICKNESS),
                              BODY,
                              {(float)taper, (float)up, (float)(out / THICKNESS)},
                              (float)up});
    }
  }
  indices_add_grid(&builder->indices, 0, sides, rings);
}

/* A fan of (along, y, z) points round the first, which is at the fin's root. */
static void add_fin(Builder *builder, int part, const Vec3 *points, int count) {
  uint32_t first = (uint32_t)builder->vertices.count;
  for (int i = 0; i < count; i++)
    ARRAY_PUSH(&builder->vertices, (FishVertex){(float)points[i].x,
                                                (float)points[i].y,
                                                (float)points[i].z,
                                                (float)part,
                                                {0, 0, 1},
                                                i > 0});
  for (uint32_t i = 2; i < (uint32_t)count; i++) {
    ARRAY_PUSH(&builder->indices, first);
    ARRAY_PUSH(&builder->indices, first + i - 1);
    ARRAY_PUSH(&builder->indices, first + i);
  }
}

#define ADD_FIN(part, ...)                                                                         \
  add_fin(&builder, part, (const Vec3[]){__VA_ARGS__}, COUNT_OF(((const Vec3[]){__VA_ARGS__})))

void fish_mesh_create(Geometry *geometry, int level) {
  static const int rings[FISH_DETAIL_LEVELS] = {14, 6, 3}, sides[FISH_DETAIL_LEVELS] = {12, 6, 4};
  Builder builder = {0};
  add_body(&builder, rings[level], sides[level]);
  if (level == 0)
    ADD_FIN(FIN, {0.76, 0, 0}, {0.81, 0.1, 0}, {0.9, 0.36, 0}, {1, 0.52, 0}, {0.955, 0.24, 0},
            {0.9, 0, 0}, {0.955, -0.24, 0}, {1, -0.52, 0}, {0.9, -0.36, 0}, {0.81, -0.1, 0});
  else
    ADD_FIN(FIN, {0.76, 0, 0}, {1, 0.52, 0}, {0.9, 0, 0}, {1, -0.52, 0});
  if (level < 2) {
    ADD_FIN(FIN, {0.42, 0.25, 0}, {0.28, 0.46, 0}, {0.39, 0.74, 0}, {0.48, 0.58, 0},
            {0.66, 0.33, 0}, {0.68, 0.18, 0});
    ADD_FIN(FIN, {0.58, -0.15, 0}, {0.52, -0.34, 0}, {0.62, -0.52, 0}, {0.72, -0.15, 0});
  }
  for (int side = -1; level == 0 && side <= 1; side += 2)
    ADD_FIN(PADDLE, {0.23, -0.12, 0.2 * side}, {0.37, -0.1, 0.46 * side},
            {0.38, -0.24, 0.44 * side}, {0.33, -0.32, 0.34 * side});

  geometry_create(geometry, (GeometryShape){&builder.vertices.items->along, builder.vertices.count,
                                            2, builder.indices.items, builder.indices.count,
                                            FISH_INSTANCE_VECTORS});
  ARRAY_FREE(&builder.vertices);
  ARRAY_FREE(&builder.indices);
}
