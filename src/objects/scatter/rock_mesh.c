#include "objects/scatter/rock_mesh.h"

#include "base/random.h"
#include "render/view.h"
#include "sim/noise.h"

enum { BREAKS = 26 };

typedef struct RockVertex {
  float position[3], hollow; /* `hollow` runs from -1 on an edge to 1 in a crack. */
  float normal[3], unused;
} RockVertex;

typedef struct Rock {
  uint64_t seed;
  Vec3 normals[BREAKS];
  double distances[BREAKS], sharpness;
} Rock;

typedef struct RockPoint {
  Vec3 at;
  double hollow;
} RockPoint;

static Rock plan_rock(int kind, double angularity) {
  Rock rock = {.seed = hash_mix((uint64_t)kind + 1), .sharpness = 14 * pow(12, angularity)};
  Random random = {rock.seed};
  /* A spiral spreads the breaks over the ball, so that no side is left whole. */
  for (int i = 0; i < BREAKS; i++) {
    double rise = 1 - 2 * (i + random_unit(&random)) / BREAKS;
    rock.normals[i] =
        vec3_toward(137.5 * i + random_between(&random, -35, 35), degrees(asin(rise)));
    /* A few deep breaks give it its outline, and many shallow ones chip the corners. */
    rock.distances[i] = i % 3 == kind % 3 ? random_between(&random, 0.27, 0.36)
                                          : random_between(&random, 0.39, 0.5);
  }
  return rock;
}

static double noise_at(uint64_t seed, Vec3 at, double frequency) {
  at = vec3_scale(at, frequency);
  return (noise_perlin(seed, at.x + 0.4 * at.y, at.z + 0.3, 0).value +
          noise_perlin(seed + 1, at.y, at.z + 0.5 * at.x, 0).value +
          noise_perlin(seed + 2, at.x + 0.7, at.y - 0.4 * at.z, 0).value) /
         sqrt(3);
}

/* The radius is a soft minimum of the distances to the breaks, which rounds their edges. */
static RockPoint rock_at(const Rock *rock, Vec3 direction) {
  double sum = 1, nearest = 1;
  for (int i = 0; i < BREAKS; i++) {
    double cosine = vec3_dot(direction, rock->normals[i]);
    if (cosine < 0.3) continue;
    double weight = exp(rock->sharpness * (0.5 - rock->distances[i] / cosine));
    sum += weight, nearest = fmax(nearest, weight);
  }
  double radius = 0.5 - log(sum) / rock->sharpness;
  Vec3 at = vec3_scale(direction, radius);
  /* Beds of harder and softer stone weather into ledges, and cracks run across them. */
  double lumps = noise_at(rock->seed, at, 3.1), bed = 7 * (at.y + 0.35 * at.x) + 0.6 * lumps;
  double ledge = noise_perlin(rock->seed + 7, bed, 0.5, 0).value,
         crack = 1 - smoothstep(0, 0.16, fabs(noise_at(rock->seed + 3, at, 1.7)));
  radius += 0.016 * lumps + 0.007 * noise_at(rock->seed + 9, at, 9) + 0.014 * tanh(5 * ledge) -
            0.024 * crack;
  return (RockPoint){vec3_scale(direction, fmin(radius, 0.5)),
                     crack - 0.5 * fmin(ledge, 0) - 1.5 * (1 - nearest / sum) * (1 - crack)};
}

/* The normal comes from points half a cell away, so a coarse mesh is not lit by finer bumps. */
static RockVertex vertex_at(const Rock *rock, Vec3 direction, double cell) {
  Vec3 right = vec3_unit(vec3_cross(direction, (Vec3){0.31, 0.9, 0.2}), (Vec3){1, 0, 0}),
       up = vec3_cross(direction, right), round[4];
  for (int i = 0; i < 4; i++)
    round[i] =
        rock_at(rock,
                vec3_unit(vec3_step(direction, i < 2 ? right : up, i % 2 ? -cell / 2 : cell / 2),
                          direction))
            .at;
  RockPoint point = rock_at(rock, direction);
  RockVertex vertex = {0};
  put_vec4(vertex.position, point.at, point.hollow * fmin(0.15 / cell, 1));
  put_vec3(
      vertex.normal,
      vec3_unit(vec3_cross(vec3_sub(round[0], round[1]), vec3_sub(round[2], round[3])), direction));
  return vertex;
}

void rock_mesh_create(Geometry *geometry, int kind, int level, double angularity,
                      int instance_vectors) {
  static const int sides[ROCK_DETAIL_LEVELS] = {28, 11, 5, 2};
  static const Vec3 faces[6] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  const int side = sides[level];
  Rock rock = plan_rock(kind, angularity);
  ARRAY(RockVertex) vertices = {0};
  Indices indices = {0};
  /* A cube's faces, divided at equal angles. */
  for (int face = 0; face < 6; face++) {
    Vec3 right = faces[(face + 1) % 3], down = vec3_cross(right, faces[face]);
    indices_add_grid(&indices, (uint32_t)vertices.count, side, side);
    for (int row = 0; row <= side; row++) {
      for (int column = 0; column <= side; column++) {
        Vec3 through =
            vec3_step(vec3_step(faces[face], right, tan(PI / 2 * column / side - PI / 4)), down,
                      tan(PI / 2 * row / side - PI / 4));
        ARRAY_PUSH(&vertices, vertex_at(&rock, vec3_unit(through, VEC3_UP), PI / 2 / side));
      }
    }
  }
  geometry_create(geometry,
                  (GeometryShape){(const float *)vertices.items, vertices.count, 2, indices.items,
                                  indices.count, .instance_vectors = instance_vectors});
  ARRAY_FREE(&vertices);
  ARRAY_FREE(&indices);
}
