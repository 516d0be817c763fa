#include "objects/water/ripple_map.h"

#include "sim/ripples.h"

static const int WINDOW[QUALITY_LEVELS] = {5, 12, 16, 32}; /* Tiles a side. */

int ripple_map_layers(const Object *water) {
  int count = 0;
  for (int index = -1; count < MOST_RIPPLE_LAYERS && world_next_ripples(water, &index);) count++;
  return count;
}

Vec3 water_focus(const WaterParams *params, Vec3 from, Vec3 toward, double extent) {
  const double used = 0.7; /* Of a map's side; its edges fade. */
  Vec3 focus = view_focus(from, toward, extent);
  if (params->bounds == BOUNDS_NONE) return focus;
  double across = fmax(params->size.x - used * extent, 0) / 2,
         along = fmax(params->size.y - used * extent, 0) / 2;
  return (Vec3){clamp(focus.x, params->center.x - across, params->center.x + across), focus.y,
                clamp(focus.z, params->center.y - along, params->center.y + along)};
}

/* Between ticks, heights are run back along their speeds, as far as that can be trusted. */
static void upload(const Frame *frame, const Ripples *table, const RippleTile *tile,
                   const Texture *texture, int column, int row) {
  float texels[RIPPLE_SIDE][RIPPLE_SIDE],
      back = (float)((1 - frame->blend) * fmin(table->substeps, 2));
  for (int z = 0; z < RIPPLE_SIDE; z++)
    for (int x = 0; x < RIPPLE_SIDE; x++)
      texels[z][x] = tile->heights[table->current][z + 1][x + 1] - back * tile->speeds[z][x];
  texture_write(texture,
                (TexelBox){column * RIPPLE_SIDE, row * RIPPLE_SIDE, 0, RIPPLE_SIDE, RIPPLE_SIDE},
                texels);
}

static void upload_foam(const RippleTile *tile, const Texture *texture, int column, int row) {
  uint8_t texels[RIPPLE_SIDE][RIPPLE_SIDE];
  for (int z = 0; z < RIPPLE_SIDE; z++)
    for (int x = 0; x < RIPPLE_SIDE; x++) texels[z][x] = (uint8_t)(UINT8_MAX * tile->foam[z][x]);
  texture_write(texture,
                (TexelBox){column * RIPPLE_SIDE, row * RIPPLE_SIDE, 0, RIPPLE_SIDE, RIPPLE_SIDE},
                texels);
}

/* Leaves the layer in `heights` and `foam`, and tells whether any tile is in its window. */
static bool upload_window(const Frame *frame, RippleMap *map, int layer, const Ripples *table,
                          Vec3 center) {
  int window = WINDOW[frame->quality];
  double size = RIPPLE_SIDE * map->layers[layer].cell;
  int64_t first_x = (int64_t)round(center.x / size - window / 2.0),
          first_z = (int64_t)round(center.z / size - window / 2.0);
  map->layers[layer].corner = (Vec2){(double)first_x * size, (double)first_z * size};
  target_use(&map->foam);
  target_clear(&map->foam, ATTACHMENT_COLOR, NULL);
  target_use(&map->heights);
  target_clear(&map->heights, ATTACHMENT_COLOR, NULL);
  bool any = false;
  ARRAY_EACH (tile, &table->tiles) {
    int64_t column = (*tile)->x - first_x, row = (*tile)->z - first_z;
    if (column < 0 || column >= window || row < 0 || row >= window) continue;
    upload(frame, table, *tile, &map->heights.colors[0], (int)column, (int)row);
    if ((*tile)->most_foam > 0) upload_foam(*tile, &map->foam.colors[0], (int)column, (int)row);
    any = true;
  }
  return any;
}

static bool fit(const Frame *frame, RippleMap *map, int count) {
  int side = WINDOW[frame->quality] * RIPPLE_SIDE;
  if (count != map->count) memset(map->layers, 0, sizeof map->layers);
  map->count = count;
  if (count == 0) return false;
  TextureShape heights = {side, side, .format = TEXELS_R32F, .nearest = true},
               foam = {side, side, .format = TEXELS_R8, .nearest = true},
               slopes = {side,
                         side,
                         count,
                         TEXELS_RGBA16F,
                         .mipmaps = true,
                         .one_level = frame->quality == QUALITY_LOW};
  return frame_fit(frame, &map->heights, (TargetShape){.color = heights}) &&
         frame_fit(frame, &map->foam, (TargetShape){.color = foam}) &&
         frame_fit(frame, &map->slopes, (TargetShape){.color = slopes});
}

void ripple_map_update(Frame *frame, RippleMap *map, const Object *water, const Programs *programs,
                       int slot, Vec3 from, Vec3 toward) {
  map->finest_cell = INFINITY, map->steepest = 0;
  if (!fit(frame, map, ripple_map_layers(water))) return;
  bool has_changed = false;
  int index = -1;
  for (int layer = 0; layer < map->count; layer++) {
    const Object *ripples = world_next_ripples(water, &index);
    double cell = 0;
    const Ripples *table = ripples->type->ripple.table(ripples, &cell);
    map->layers[layer].cell = cell;
    map->finest_cell = fmin(map->finest_cell, cell);
    /* Ripples are taken to be a few cells wide. */
    map->steepest += ripples->type->ripple.peak(ripples) / cell;
    double extent = map->heights.shape.color.width * cell;
    bool is_blank =
        !upload_window(frame, map, layer, table, water_focus(water->params, from, toward, extent));
    const Program *program =
        is_blank && map->layers[layer].is_blank ? NULL : frame_use(frame, programs, slot);
    if (!program) continue;
    map->layers[layer].is_blank = is_blank;
    target_use_part(&map->slopes, layer, ATTACHMENT_COLOR);
    program_texture(program, "u_heights", &map->heights.colors[0]);
    program_texture(program, "u_track_foam", &map->foam.colors[0]);
    program_number(program, "u_cell", cell);
    frame_cover_screen(frame, (DrawState){0});
    has_changed = true;
  }
  if (has_changed) texture_make_mipmaps(&map->slopes.colors[0]);
  const Object *more = world_next_ripples(water, &index);
  if (more && !map->has_warned)
    report_warning(more->place,
                   "\"%s\" is past the fixed limit of %d ripples on one water, so it is not drawn",
                   more->name, MOST_RIPPLE_LAYERS);
  map->has_warned = more != NULL;
}

void ripple_map_bind(const RippleMap *map, const Program *program, Vec2 origin) {
  float places[MOST_RIPPLE_LAYERS][4];
  if (map->count == 0) return;
  for (int layer = 0; layer < map->count; layer++) {
    Vec2 corner = map->layers[layer].corner;
    double cell = map->layers[layer].cell, extent = cell * map->slopes.shape.color.width;
    put_vec4(places[layer],
             (Vec3){(origin.x - corner.x + cell / 2) / extent,
                    (origin.y - corner.y + cell / 2) / extent, 1 / extent},
             cell);
  }
  program_texture(program, "u_ripples", &map->slopes.colors[0]);
  program_floats(program, "u_ripple_places", 4 * map->count, places[0]);
}

void ripple_map_free(RippleMap *map) {
  target_free(&map->heights);
  target_free(&map->foam);
  target_free(&map->slopes);
}
