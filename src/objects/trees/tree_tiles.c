#include "objects/trees/tree_tiles.h"

#include "base/random.h"
#include "render/view_lanes.h"

enum { TILE = 16 /* trees a side */, ROOT_LEVEL = 9, UNUSED_FRAMES = 120 };
/* A tree dwindles from this share of the distance at which it is gone. */
static const float DWINDLING = 0.8F;

typedef struct KeptTree {
  SeenTree tree; /* From its tile's corner. */
  float last;    /* It is gone at this many times the distance from which the wood is thinned. */
} KeptTree;

/* It is TILE << level cells wide. */
typedef struct TreeTile {
  int level;
  int64_t x, z, used;
  Vec2 heights; /* Bounds on those of the feet of all the trees in its square. */
  Vec3 corner;
  bool is_filled;
  ARRAY(KeptTree) trees; /* Those that last furthest come first. */
  struct TreeTile *children[4];
} TreeTile;

static void free_tile(TreeTile *tile) {
  if (!tile) return;
  for (int i = 0; i < 4; i++) free_tile(tile->children[i]);
  ARRAY_FREE(&tile->trees);
  free(tile);
}

/* Returns the tile, or NULL if it has been freed. */
static TreeTile *prune(TreeTile *tile, int64_t since) {
  if (!tile || tile->used < since) {
    free_tile(tile);
    return NULL;
  }
  for (int i = 0; i < 4; i++) tile->children[i] = prune(tile->children[i], since);
  return tile;
}

void tree_tiles_tidy(TreeTiles *tiles, const Object *object) {
  uint64_t layout = ((const Wood *)object->state)->layout;
  int64_t since = tiles->layout == layout ? ++tiles->turn - UNUSED_FRAMES : INT64_MAX;
  for (int i = tiles->roots.count - 1; i >= 0; i--)
    if (!prune(tiles->roots.items[i], since)) ARRAY_REMOVE(&tiles->roots, i);
  if (tiles->layout == layout) return;
  tiles->layout = layout;
  tiles->placed.count = 0;
  for (int i = 0; i < ((const TreesParams *)object->params)->placed.count; i++)
    ARRAY_PUSH(&tiles->placed, trees_placed(object, i));
}

/* Which quarter of a square, 2^level cells wide, holds the tree that stands for it. */
static unsigned chosen_quarter(uint64_t seed, int level, int64_t x, int64_t z) {
  return (unsigned)(hash_add(hash_add(seed + (uint64_t)level, (uint64_t)x), (uint64_t)z) >> 62);
}

/* The level of the largest square that a square's own tree stands for. */
static int highest_level(uint64_t seed, int level, int64_t x, int64_t z) {
  for (; level < ROOT_LEVEL; level++) {
    int64_t column = x & 1, row = z & 1;
    x = (x - column) / 2, z = (z - row) / 2;
    if (chosen_quarter(seed, level + 1, x, z) != column + 2 * row) break;
  }
  return level;
}

static SeenTree seen_from(Vec3 origin, const Tree *tree) {
  SeenTree seen = {.turn = {(float)tree->turn.x, (float)tree->turn.y},
                   .lean = {(float)tree->lean.x, (float)tree->lean.y},
                   .variant = (float)tree_variant(tree),
                   .quirk = (float)(tree->quirks >> 48)};
  put_vec4(seen.root, vec3_sub(tree->root, origin), tree->height);
  return seen;
}

static int compare_lasting(const void *a, const void *b) {
  float first = ((const KeptTree *)a)->last, second = ((const KeptTree *)b)->last;
  return first != second ? (first < second) - (first > second) : memcmp(a, b, sizeof(KeptTree));
}

static void fill(TreeTile *tile, const Object *object) {
  tile->is_filled = true;
  for (int i = 0; i < TILE * TILE; i++) {
    int64_t x = tile->x * TILE + i % TILE, z = tile->z * TILE + i / TILE, column = x, row = z;
    for (int level = tile->level; level > 0; level--) {
      unsigned quarter = chosen_quarter(object->seed, level, column, row);
      column = 2 * column + (quarter & 1), row = 2 * row + (quarter >> 1);
    }
    Tree tree;
    if (!trees_in_cell(object, column, row, &tree)) continue;
    /* Those that remain fall as the square of the distance. */
    double luck = (double)(tree.quirks >> 32 & 0xFFFF) / 0x10000,
           last = (1 << highest_level(object->seed, tile->level, x, z)) / sqrt(1 - 0.75 * luck);
    ARRAY_PUSH(&tile->trees, (KeptTree){seen_from(tile->corner, &tree), (float)last});
  }
  if (tile->trees.count)
    qsort(tile->trees.items, (size_t)tile->trees.count, sizeof(KeptTree), compare_lasting);
}

static double side_of(const Object *object, int level) {
  return ((const Wood *)object->state)->cell * (TILE << level);
}

static TreeTile *create_tile(const Object *object, int level, int64_t x, int64_t z) {
  double side = side_of(object, level);
  TreeTile *tile = NEW(TreeTile, 1);
  tile->level = level, tile->x = x, tile->z = z;
  tile->heights = siting_range(&((const TreesParams *)object->params)->siting, trees_ground(object),
                               ((double)x + 0.5) * side, ((double)z + 0.5) * side, side / 2);
  tile->corner = (Vec3){(double)x * side, tile->heights.x, (double)z * side};
  return tile;
}

/* From 1 at DWINDLING to 0 at 1. */
LANES_INLINE Lanes dwindling(Lanes share) {
  Lanes left = lanes_min((1 - share) * (1 / (1 - DWINDLING)), lanes_of(1));
  return left * left * (3 - 2 * left);
}

/* `corner` is from the eye to what their roots are measured from. A frame runs this for a hundred
 * thousand trees. */
static void offer(const TreeSearch *search, FoundTile from, Vec3 corner, const KeptTree *trees,
                  int count, SeenTrees *seen) {
  const View *view = search->view;
  const ViewLanes sides = view_lanes(view);
  const Lanes shift = {(float)corner.x, (float)corner.y, (float)corner.z, 0}, one = lanes_of(1);
  const float by_thinning = (float)(1 / search->thinning), by_reach = (float)(1 / search->reach),
              least = (float)from.nearest * by_thinning, wider = 1 / sqrtf(DWINDLING),
              detail = (float)(search->detail / (view->texel > 0 ? view->texel : view->pixel)),
              round = (float)search->round, margin = (float)search->margin;
  seen->items =
      memory_reserve(seen->items, &seen->capacity, seen->count + count + LANES, sizeof(SeenTree));
  SeenTree *next = seen->items + seen->count;
  for (int first = 0; first < count && trees[first].last > least; first += LANES) {
    const KeptTree *kept[LANES];
    Lanes roots[LANES], rows[LANES], last;
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
      kept[i] = &trees[first + i < count ? first + i : first];
      rows[i] = roots[i] = lanes_load(&kept[i]->tree) + shift, last[i] = kept[i]->last;
    }
    lanes_transpose(rows);
    Lanes height = rows[3];
    Lanes3 middle = {rows[0], rows[1] + height / 2, rows[2]};
    Lanes distance = lanes3_length(middle) + 1e-6F, away = distance * by_thinning,
          share = away / last, reached = distance * by_reach;
    Mask is_placed = last == INFINITY,
         is_seen = (lanes_rank() + first < count) & (is_placed | ((share < 1) & (reached < 1)));
    Lanes widening = lanes_select(
              is_placed, one, lanes_max(away * wider, one) * dwindling(share) * dwindling(reached)),
          pixels = height * detail / (view->texel > 0 ? one : distance);
    if (from.is_cut)
      is_seen &= (distance <= round) |
                 view_sees_balls(&sides, middle, height * margin * lanes_max(widening, one));
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
      *next = kept[i]->tree;
      lanes_store(next, roots[i]);
      next->pixels = pixels[i], next->widening = widening[i];
      next -= is_seen[i];
    }
  }
  seen->count = (int)(next - seen->items);
}

static void search_tile(TreeTiles *tiles, const Object *object, const TreeSearch *search,
                        TreeTile *tile) {
  tile->used = tiles->turn;
  if (tile->heights.x > tile->heights.y) return;
  double side = side_of(object, tile->level), tallest = ((const Wood *)object->state)->size.y;
  Vec3 low = vec3_sub(tile->corner, search->view->eye),
       high = vec3_add(low, (Vec3){side, tile->heights.y - tile->heights.x + tallest, side});
  double nearest = vec3_length(
      (Vec3){clamp(0, low.x, high.x), clamp(0, low.y, high.y), clamp(0, low.z, high.z)});
  double margin = tallest * search->margin *
                  greater((nearest + 1.5 * side) / search->thinning / sqrtf(DWINDLING), 1);
  Vec3 corner = {margin, margin, margin};
  if (nearest > search->reach ||
      (nearest > search->round &&
       !view_sees_box(search->view, vec3_sub(low, corner), vec3_add(high, corner))))
    return;
  if (tile->level == 0 || nearest >= search->thinning * (1 << tile->level)) {
    if (!tile->is_filled) fill(tile, object);
    /* With its corners swapped, a box is seen only if all of it is. */
    if (tile->trees.count)
      ARRAY_PUSH(&tiles->found,
                 (FoundTile){tile, nearest, !view_sees_box(search->view, high, low)});
    return;
  }
  for (int i = 0; i < 4; i++) {
    if (!tile->children[i])
      tile->children[i] =
          create_tile(object, tile->level - 1, 2 * tile->x + (i & 1), 2 * tile->z + (i >> 1));
    search_tile(tiles, object, search, tile->children[i]);
  }
}

static TreeTile *root_at(TreeTiles *tiles, const Object *object, int64_t x, int64_t z) {
  ARRAY_EACH (root, &tiles->roots)
    if ((*root)->x == x && (*root)->z == z) return *root;
  ARRAY_PUSH(&tiles->roots, create_tile(object, ROOT_LEVEL, x, z));
  return tiles->roots.items[tiles->roots.count - 1];
}

enum { BINS = 512 };

/* The top bits of a float are about its logarithm. There are 16 bins to a doubling of distance. */
static int bin_of(const SeenTree *tree) {
  float square = 1 + tree->root[0] * tree->root[0] + tree->root[2] * tree->root[2];
  uint32_t bits;
  memcpy(&bits, &square, sizeof bits);
  return clamp_int((int)(bits >> 20) - (127 << 3), 0, BINS - 1);
}

static void sort_by_distance(const SeenTrees *from, SeenTrees *to) {
  int starts[BINS + 1] = {0};
  ARRAY_EACH (tree, from) starts[bin_of(tree) + 1]++;
  for (int bin = 0; bin < BINS; bin++) starts[bin + 1] += starts[bin];
  to->items = memory_reserve(to->items, &to->capacity, from->count + 1, sizeof(SeenTree));
  to->count = from->count;
  ARRAY_EACH (tree, from) to->items[starts[bin_of(tree)]++] = *tree;
}

static int compare_farthest_first(const void *a, const void *b) {
  const FoundTile *first = a, *second = b;
  double further = first->nearest != second->nearest ? second->nearest - first->nearest
                   : first->tile->corner.x != second->tile->corner.x
                       ? first->tile->corner.x - second->tile->corner.x
                       : first->tile->corner.z - second->tile->corner.z;
  return (further > 0) - (further < 0);
}

static void take_tiles(TreeTiles *tiles, double within, SeenTrees *seen) {
  for (; tiles->found.count; tiles->found.count--) {
    FoundTile found = tiles->found.items[tiles->found.count - 1];
    if (found.nearest > within) return;
    offer(&tiles->search, found, vec3_sub(found.tile->corner, tiles->search.view->eye),
          found.tile->trees.items, found.tile->trees.count, seen);
  }
}

void tree_tiles_search(TreeTiles *tiles, const Object *object, TreeSearch search, double near,
                       SeenTrees *seen) {
  const double furthest = 1e12;
  double side = side_of(object, ROOT_LEVEL);
  Vec3 eye = search.view->eye;
  search.reach = fmin(search.reach, side);
  tiles->search = search;
  tiles->unsorted.count = tiles->found.count = 0;
  ARRAY_EACH (tree, &tiles->placed)
    offer(&search, (FoundTile){.is_cut = true}, (Vec3){0},
          &(KeptTree){seen_from(eye, tree), INFINITY}, 1, &tiles->unsorted);
  if (isfinite(side) && fabs(eye.x) + fabs(eye.z) < furthest)
    for (int64_t z = (int64_t)floor((eye.z - search.reach) / side);
         (double)z * side < eye.z + search.reach; z++)
      for (int64_t x = (int64_t)floor((eye.x - search.reach) / side);
           (double)x * side < eye.x + search.reach; x++)
        search_tile(tiles, object, &search, root_at(tiles, object, x, z));
  if (tiles->found.count)
    qsort(tiles->found.items, (size_t)tiles->found.count, sizeof(FoundTile),
          compare_farthest_first);
  take_tiles(tiles, near, &tiles->unsorted);
  sort_by_distance(&tiles->unsorted, seen);
}

void tree_tiles_add_rest(TreeTiles *tiles, SeenTrees *seen) { take_tiles(tiles, INFINITY, seen); }

void tree_tiles_free(TreeTiles *tiles) {
  ARRAY_EACH (root, &tiles->roots) free_tile(*root);
  ARRAY_FREE(&tiles->roots);
  ARRAY_FREE(&tiles->placed);
  ARRAY_FREE(&tiles->found);
  ARRAY_FREE(&tiles->unsorted);
}
