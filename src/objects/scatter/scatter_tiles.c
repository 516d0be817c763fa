#include "objects/scatter/scatter_tiles.h"

double scatter_tiles_reach(const ScatterParams *params) {
  return (SCATTER_WINDOW / 2.0 - 1) * SCATTER_TILE * scatter_cell(params);
}

static ScatterTile *tile_at(ScatterTiles *tiles, const Object *object, int64_t x, int64_t z,
                            double side) {
  uint64_t layout = ((const Scatter *)object->state)->layout;
  ScatterTile *tile = &tiles->tiles[(z % SCATTER_WINDOW + SCATTER_WINDOW) % SCATTER_WINDOW]
                                   [(x % SCATTER_WINDOW + SCATTER_WINDOW) % SCATTER_WINDOW];
  if (tile->x == x && tile->z == z && tile->layout == layout) return tile;
  tile->x = x, tile->z = z, tile->layout = layout, tile->is_filled = false;
  tile->heights =
      siting_range(&((const ScatterParams *)object->params)->siting, scatter_ground(object),
                   ((double)x + 0.5) * side, ((double)z + 0.5) * side, side / 2);
  return tile;
}

static void fill(ScatterTile *tile, const Object *object) {
  tile->is_filled = true;
  tile->pieces.count = 0;
  Piece piece;
  for (int cell = 0; cell < SCATTER_TILE * SCATTER_TILE; cell++)
    if (scatter_piece(object, tile->x * SCATTER_TILE + cell % SCATTER_TILE,
                      tile->z * SCATTER_TILE + cell / SCATTER_TILE, &piece))
      ARRAY_PUSH(&tile->pieces, piece);
}

static bool may_show(const View *view, const ScatterTile *tile, Vec2 heights, double side,
                     double margin) {
  Vec3 low = {(double)tile->x * side, heights.x, (double)tile->z * side},
       high = {low.x + side, heights.y, low.z + side}, corner = {margin, margin, margin};
  return view_sees_box(view, vec3_sub(vec3_sub(low, view->eye), corner),
                       vec3_add(vec3_sub(high, view->eye), corner));
}

/* `heave` is how far a wave may move what floats. */
static void offer(const View *view, double reach, double heave, Piece piece, Pieces *seen) {
  Vec3 center = piece.ball.center = vec3_sub(piece.ball.center, view->eye);
  piece.under.height -= view->eye.y;
  if (vec3_dot(center, center) < reach * reach &&
      view_sees_ball(view, center, 1.5 * piece.ball.radius + heave))
    ARRAY_PUSH(seen, piece);
}

static int compare_distance(const void *a, const void *b) {
  Vec3 first = ((const Piece *)a)->ball.center, second = ((const Piece *)b)->ball.center;
  double further = vec3_dot(first, first) - vec3_dot(second, second);
  return (further > 0) - (further < 0);
}

void scatter_tiles_select(ScatterTiles *tiles, const Object *object, const View *view, double reach,
                          Pieces *seen) {
  const ScatterParams *params = object->params;
  double side = SCATTER_TILE * scatter_cell(params);
  const Object *water = scatter_water(object);
  Vec2 waves = water ? water->type->water.range(water) : (Vec2){0};
  double heave = waves.y - waves.x, margin = 2 * params->size.y + (water ? fabs(params->draft) : 0);
  seen->count = 0;
  for (int i = 0; i < params->placed.count; i++)
    offer(view, INFINITY, heave, scatter_placed_piece(object, i), seen);
  for (int64_t z = (int64_t)floor((view->eye.z - reach) / side);
       isfinite(side) && (double)z * side < view->eye.z + reach; z++) {
    for (int64_t x = (int64_t)floor((view->eye.x - reach) / side);
         (double)x * side < view->eye.x + reach; x++) {
      ScatterTile *tile = tile_at(tiles, object, x, z, side);
      if (tile->heights.x > tile->heights.y ||
          !may_show(view, tile, water ? waves : tile->heights, side, margin))
        continue;
      if (!tile->is_filled) fill(tile, object);
      ARRAY_EACH (piece, &tile->pieces) offer(view, reach, heave, *piece, seen);
    }
  }
  if (seen->count) qsort(seen->items, (size_t)seen->count, sizeof(Piece), compare_distance);
}

void scatter_tiles_free(ScatterTiles *tiles) {
  for (int z = 0; z < SCATTER_WINDOW; z++)
    for (int x = 0; x < SCATTER_WINDOW; x++) ARRAY_FREE(&tiles->tiles[z][x].pieces);
}
