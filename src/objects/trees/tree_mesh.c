#include "objects/trees/tree_mesh.h"

#include "base/box.h"

/* A limb shows from the first of these radii, and is a tube from the second. */
static const double THINNEST = 0.5, ROUND_FROM = 6; /* Pixels. */

/* Of what grows from the trunk's line: the further out, the more it gives. */
static float give_at(Vec3 at) {
  return (float)(hypot(at.x, at.z) * smoothstep(0.02, 0.45, at.y) * (0.4 + 0.6 * at.y));
}

typedef struct Ring {
  TrunkPoint point;
  Vec3 way, right, ahead;
  double along;
} Ring;

static TreeVertex bark_vertex(const Ring *ring, double round, double from) {
  Vec3 out = vec3_step(vec3_scale(ring->right, cos(TAU * round)), ring->ahead, sin(TAU * round));
  /* Roots spread the foot of a trunk into ridges. */
  double ridges = 1 + 0.22 * cos(2 * TAU * round + 2 * sin(3 * TAU * round)) *
                          (1 - smoothstep(0, 0.06, ring->point.at.y));
  TreeVertex vertex = {.u = (float)round,
                       .v = (float)ring->along,
                       .from = (float)from,
                       .give = give_at(ring->point.at)};
  put_vec3(vertex.position, vec3_step(ring->point.at, out, ring->point.radius * ridges));
  put_vec3(vertex.normal, out);
  put_vec3(vertex.anchor, ring->point.at);
  return vertex;
}

static TreeVertex ribbon_vertex(const Ring *ring, int side, double from) {
  TreeVertex vertex = bark_vertex(ring, 0.5 * side, from);
  put_vec3(vertex.position, ring->point.at);
  put_vec3(vertex.normal, ring->way);
  vertex.tint = (float)((side ? 0.95 : -0.95) * ring->point.radius);
  return vertex;
}

void tree_mesh_add_limb(TreeMesh *mesh, const TrunkPoint *points, int count) {
  double radius = points[count / 2].radius, from = THINNEST / fmax(radius, 1e-5);
  int sides = radius > 0.011 ? 10 : radius > 0.006 ? 6 : radius > 0.003 ? 4 : 3;
  Ring before = {.right = {1, 0, 0}};
  for (int i = 0; i < count; i++) {
    Vec3 way = vec3_unit(vec3_sub(points[i + (i + 1 < count)].at, points[i - (i > 0)].at), VEC3_UP);
    Ring ring = {.point = points[i], .way = way};
    ring.ahead = vec3_unit(vec3_cross(before.right, way), (Vec3){0, 0, 1});
    ring.right = vec3_cross(way, ring.ahead);
    ring.along = i ? before.along + vec3_distance(points[i].at, points[i - 1].at) : points[0].at.y;
    for (int side = 0; i > 0 && side < sides; side++) {
      double first = (double)side / sides, second = (side + 1.0) / sides;
      ARRAY_PUSH(&mesh->parts[PART_BARK],
                 (TreeQuad){{bark_vertex(&before, first, from), bark_vertex(&before, second, from),
                             bark_vertex(&ring, first, from), bark_vertex(&ring, second, from)}});
    }
    if (i > 0)
      ARRAY_PUSH(&mesh->ribbons,
                 (TreeQuad){{ribbon_vertex(&before, 0, from), ribbon_vertex(&before, 1, from),
                             ribbon_vertex(&ring, 0, from), ribbon_vertex(&ring, 1, from)}});
    before = ring;
  }
}

void tree_mesh_add_spray(TreeMesh *mesh, Spray spray, Random *random) {
  double from = FULL_LEAF_PIXELS * random_between(random, 0.01, 1);
  Vec3 middle = vec3_step(spray.base, spray.along, 0.5);
  TreeQuad quad;
  for (int i = 0; i < 4; i++) {
    int u = i & 1, v = i >> 1;
    Vec3 at = vec3_step(vec3_step(spray.base, spray.along, v), spray.across, u - 0.5);
    TreeVertex *corner = &quad.corners[i];
    *corner = (TreeVertex){.u = (float)u,
                           .v = (float)v,
                           .from = (float)from,
                           .give = give_at(middle),
                           .tint = (float)spray.tint,
                           .flutter = (float)(v * vec3_length(spray.along))};
    put_vec3(corner->position, at);
    put_vec3(corner->normal, spray.outward);
    put_vec3(corner->anchor, middle);
  }
  ARRAY_PUSH(&mesh->parts[PART_LEAVES], quad);
}

enum { VOXELS = 20, SKY_RAYS = 20 };

/* The leaves as a cloud, and what each voxel of it sees of the sky. */
typedef struct Cloud {
  Vec3 corner;
  double voxel;
  float density[VOXELS][VOXELS][VOXELS];
  struct Sight {
    Vec3 brightest;
    double open;
    bool is_known;
  } sights[VOXELS][VOXELS][VOXELS];
} Cloud;

/* In voxels. */
static Vec3 cloud_place(const Cloud *cloud, Vec3 at) {
  return vec3_scale(vec3_sub(at, cloud->corner), 1 / cloud->voxel);
}

static bool is_in_cloud(Vec3 at) {
  return lesser(at.x, lesser(at.y, at.z)) >= 0 && greater(at.x, greater(at.y, at.z)) < VOXELS;
}

static void fill_cloud(Cloud *cloud, const TreeMesh *mesh) {
  const double stopping = 0.15; /* The share of a card's area that stops light from a random way. */
  Box box = BOX_EMPTY;
  for (int part = 0; part < TREE_PARTS; part++)
    ARRAY_EACH (quad, &mesh->parts[part])
      for (int i = 0; i < 4; i++) box = box_with(box, get_vec3(quad->corners[i].position));
  Vec3 sides = vec3_sub(box.high, box.low);
  cloud->voxel = greater(sides.x, greater(sides.y, sides.z)) / (VOXELS - 2) + 1e-6;
  cloud->corner = vec3_step(box_middle(box), (Vec3){1, 1, 1}, -cloud->voxel * VOXELS / 2);
  ARRAY_EACH (quad, &mesh->parts[PART_LEAVES]) {
    Vec3 first = get_vec3(quad->corners[0].position),
         across = vec3_sub(get_vec3(quad->corners[1].position), first),
         along = vec3_sub(get_vec3(quad->corners[2].position), first);
    double area = vec3_length(vec3_cross(across, along)) / (cloud->voxel * cloud->voxel);
    Vec3 at = cloud_place(cloud, vec3_mix(first, get_vec3(quad->corners[3].position), 0.5));
    cloud->density[(int)at.x][(int)at.y][(int)at.z] += (float)(stopping * area);
  }
}

static struct Sight sight_from(Cloud *cloud, int x, int y, int z) {
  struct Sight *sight = &cloud->sights[x][y][z];
  if (sight->is_known) return *sight;
  sight->is_known = true;
  for (int ray = 0; ray < SKY_RAYS; ray++) {
    /* The lowest look a little down, where the ground sends some light back. */
    Vec3 way = vec3_toward(137.5 * ray, degrees(asin(1 - 1.35 * (ray + 0.5) / SKY_RAYS)));
    double depth = 0.3 * cloud->density[x][y][z];
    for (Vec3 at = vec3_add((Vec3){x + 0.5, y + 0.5, z + 0.5}, way); is_in_cloud(at);
         at = vec3_add(at, way))
      depth += cloud->density[(int)at.x][(int)at.y][(int)at.z];
    double share = exp(-depth) / SKY_RAYS;
    sight->open += share;
    sight->brightest = vec3_step(sight->brightest, way, share);
  }
  return *sight;
}

static void shade_vertex(Cloud *cloud, TreeVertex *vertex, TreePart part) {
  Vec3 at = vec3_sub(cloud_place(cloud, get_vec3(vertex->position)), (Vec3){0.5, 0.5, 0.5}),
       brightest = {0};
  int x = clamp_int((int)at.x, 0, VOXELS - 2), y = clamp_int((int)at.y, 0, VOXELS - 2),
      z = clamp_int((int)at.z, 0, VOXELS - 2);
  double open = 0;
  for (int i = 0; i < 8; i++) {
    int nx = x + (i & 1), ny = y + (i >> 1 & 1), nz = z + (i >> 2);
    double weight = (1 - fabs(at.x - nx)) * (1 - fabs(at.y - ny)) * (1 - fabs(at.z - nz));
    struct Sight sight = sight_from(cloud, nx, ny, nz);
    open += weight * sight.open;
    brightest = vec3_step(brightest, sight.brightest, weight);
  }
  vertex->open = (float)clamp(open, 0, 1);
  if (part == PART_LEAVES)
    put_vec3(vertex->normal,
             vec3_unit(vec3_step(get_vec3(vertex->normal), vec3_unit(brightest, VEC3_UP), 0.35),
                       VEC3_UP));
}

/* Quads that show together are ordered by their bytes, so that every system sorts alike. */
static int compare_from(const void *a, const void *b) {
  float first = ((const TreeQuad *)a)->corners[0].from,
        second = ((const TreeQuad *)b)->corners[0].from;
  return first != second ? (first > second) - (first < second) : memcmp(a, b, sizeof(TreeQuad));
}

static void finish_quads(Cloud *cloud, TreeQuads *quads, TreePart part) {
  ARRAY_EACH (quad, quads)
    for (int i = 0; i < 4; i++) shade_vertex(cloud, &quad->corners[i], part);
  if (quads->count) qsort(quads->items, (size_t)quads->count, sizeof(TreeQuad), compare_from);
}

void tree_mesh_finish(TreeMesh *mesh) {
  Cloud *cloud = NEW(Cloud, 1);
  fill_cloud(cloud, mesh);
  for (TreePart part = 0; part < TREE_PARTS; part++) finish_quads(cloud, &mesh->parts[part], part);
  finish_quads(cloud, &mesh->ribbons, PART_BARK);
  free(cloud);
}

static void add_between(const TreeQuads *quads, double least, double most, TreeQuads *shown) {
  ARRAY_EACH (quad, quads)
    if (quad->corners[0].from >= least && quad->corners[0].from < most) ARRAY_PUSH(shown, *quad);
}

void tree_mesh_choose(const TreeMesh *mesh, TreePart part, double pixels, TreeQuads *shown) {
  double whole = part == PART_BARK ? pixels * THINNEST / ROUND_FROM : pixels;
  add_between(&mesh->parts[part], 0, whole, shown);
  if (part == PART_BARK) add_between(&mesh->ribbons, whole, pixels, shown);
}

Vec3 tree_vertex_widest(const TreeVertex *vertex, TreePart part) {
  bool grows = part == PART_LEAVES && vertex->from > 0 && vertex->from < LEAST_LEAF_PIXELS;
  return vec3_mix(get_vec3(vertex->anchor), get_vec3(vertex->position),
                  grows ? sqrt(FULL_LEAF_PIXELS / LEAST_LEAF_PIXELS) : 1);
}

void tree_mesh_free(TreeMesh *mesh) {
  for (int part = 0; part < TREE_PARTS; part++) ARRAY_FREE(&mesh->parts[part]);
  ARRAY_FREE(&mesh->ribbons);
}
