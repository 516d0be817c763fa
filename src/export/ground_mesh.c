#include "export/ground_mesh.h"

enum {
  MOST_FINE_CELLS = 192,
  COARSE_CELLS = 32,
  MOST_LINES = MOST_FINE_CELLS + 2 * COARSE_CELLS + 1
};
static const double MARGIN = 16, FINEST_CELL = 0.25, REACH = 1000; /* m */

/* Where the grid's lines cross one axis, for a box of this size. Returns the count of cells. */
static int place_lines(double size, double lines[MOST_LINES]) {
  size += 2 * MARGIN;
  int fine = (int)fmin(ceil(size / FINEST_CELL), MOST_FINE_CELLS);
  for (int i = -COARSE_CELLS; i <= fine + COARSE_CELLS; i++) {
    double beyond = (double)(i - clamp_int(i, 0, fine)) / COARSE_CELLS;
    lines[i + COARSE_CELLS] =
        size * ((double)i / fine - 0.5) + REACH * beyond * pow(fabs(beyond), 3);
  }
  return fine + 2 * COARSE_CELLS;
}

void ground_mesh_make(Mesh *mesh, const Exhibit *ground, Box box) {
  const Object *object = ground->object;
  Vec3 middle = box_middle(box);
  double xs[MOST_LINES], zs[MOST_LINES];
  int columns = place_lines(box.high.x - box.low.x, xs),
      rows = place_lines(box.high.z - box.low.z, zs);
  for (int row = 0; row <= rows; row++) {
    for (int column = 0; column <= columns; column++) {
      GroundPoint point =
          object->type->ground.at(object, middle.x + xs[column], middle.z + zs[row]);
      Color color = ground->paint(object, point);
      MeshVertex vertex = {0};
      put_vec3(vertex.position, (Vec3){xs[column], point.height, zs[row]});
      put_vec3(vertex.normal, ground_normal(point));
      ARRAY_PUSH(&mesh->vertices, vertex);
      ARRAY_PUSH(&mesh->colors, (VertexColor){{(float)color.r, (float)color.g, (float)color.b, 1}});
    }
  }
  indices_add_grid(&mesh->indices, 0, columns, rows);
  Material matte = material_plain();
  matte.roughness = 1;
  ARRAY_PUSH(&mesh->parts, (MeshPart){.index_count = mesh->indices.count,
                                      .vertex_count = mesh->vertices.count,
                                      .has_colors = true,
                                      .material = matte});
}
