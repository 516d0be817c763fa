#include "asset/underside.h"

/* With x and z in cells, whose middles are at whole numbers. */
static Vec3 corner_of(const Mesh *mesh, int index) {
  Vec3 at = get_vec3(mesh->vertices.items[mesh->indices.items[index]].position);
  return (Vec3){(at.x - mesh->low.x) / (mesh->high.x - mesh->low.x) * UNDERSIDE_SIDE - 0.5, at.y,
                (at.z - mesh->low.z) / (mesh->high.z - mesh->low.z) * UNDERSIDE_SIDE - 0.5};
}

static void lower_to_triangle(Underside *underside, Vec3 a, Vec3 b, Vec3 c, double over) {
  const double slack = 1e-6;
  Vec3 ab = vec3_sub(b, a), ac = vec3_sub(c, a);
  double area = ab.x * ac.z - ab.z * ac.x;
  if (fabs(area) < 1e-12) return;
  Box box = box_with(box_with((Box){a, a}, b), c);
  for (int row = (int)ceil(box.low.z); row <= box.high.z; row++) {
    for (int column = (int)ceil(box.low.x); column <= box.high.x; column++) {
      double x = column - a.x, z = row - a.z, u = (x * ac.z - z * ac.x) / area,
             v = (z * ab.x - x * ab.z) / area;
      float *height = &underside->heights[row][column];
      double y = a.y + u * ab.y + v * ac.y;
      if (u >= -slack && v >= -slack && u + v <= 1 + slack && y > over)
        *height = (float)lesser(*height, y);
    }
  }
}

void underside_find(Underside *underside, const Mesh *mesh, double over) {
  for (int row = 0; row < UNDERSIDE_SIDE; row++)
    for (int column = 0; column < UNDERSIDE_SIDE; column++)
      underside->heights[row][column] = INFINITY;
  double area = (mesh->high.x - mesh->low.x) * (mesh->high.z - mesh->low.z);
  for (int i = 0; area > 0 && isfinite(area) && i < mesh->triangle_index_count; i += 3)
    lower_to_triangle(underside, corner_of(mesh, i), corner_of(mesh, i + 1), corner_of(mesh, i + 2),
                      over);
}

const Underside *mesh_underside(const Mesh *mesh) {
  if (!mesh->underside)
    underside_find(((Mesh *)mesh)->underside = NEW(Underside, 1), mesh, -INFINITY);
  return mesh->underside;
}
