#include "objects/grass/grass_cover.h"

#include "render/frame.h"
#include "render/sharing.h"

void grass_cover_features(Frame *frame, const Object *object) {
  const Object *ground =
      frame_find(frame, ((const GrassParams *)object->params)->ground, ROLE_GROUND);
  if (ground && frame_defined(frame, ground, "COVERS") < MOST_COVERS)
    frame_define(frame, ground, "COVERS");
}

static void warn(const Drawing *drawing, const char *what, int limit) {
  Covers *covers = drawing->shared;
  if (!covers->has_warned)
    report_warning(drawing->object->place, "\"%s\" is past the fixed limit of %d %s",
                   drawing->object->name, limit, what);
  covers->has_warned = true;
}

/* A grass keeps the levels that it has had, so that the texture is seldom made again. */
static void update_trails(Frame *frame, Drawing *const *drawings, int count) {
  RenderTarget *trails = &((Covers *)drawings[0]->shared)->trails;
  int *levels = NEW(int, count), layers = 0;
  for (int i = 0; i < count; i++) {
    int needed = trample_map_levels_needed(drawings[i]->object->state, frame->view.eye),
        wanted =
            clamp_int(((GrassCover *)drawings[i]->state)->trample.levels, needed, TRAIL_LEVELS);
    layers += levels[i] = clamp_int(wanted, 0, MOST_TRAIL_LAYERS - layers);
    if (levels[i] < needed)
      warn(drawings[i], "maps of trails, so some are not drawn", MOST_TRAIL_LAYERS);
  }
  bool is_new = layers > trails->shape.color.layers;
  TextureShape shape = {TRAIL_TEXELS, TRAIL_TEXELS, layers, TEXELS_RGBA16F, .repeats = true};
  bool fits = !is_new || frame_fit(frame, trails, (TargetShape){.color = shape});
  for (int i = 0, layer = 0; i < count; layer += levels[i++]) {
    TrampleMap *map = &((GrassCover *)drawings[i]->state)->trample;
    if (is_new || map->first_layer != layer || map->levels != levels[i])
      trample_map_move(map, trails, layer, fits ? levels[i] : 0);
    trample_map_update(map, &trails->colors[0], drawings[i]->object->state, frame->view.eye);
  }
  free(levels);
  frame_publish_texture(frame, NULL, "u_trails", &trails->colors[0]);
}

static Cover cover_of(const Frame *frame, const Drawing *drawing, const GrassField *field) {
  const GrassParams *params = drawing->object->params;
  const TrampleMap *map = &((const GrassCover *)drawing->state)->trample;
  Vec3 eye = frame->view.eye;
  double tile = field->land.beds.period, shift = field->land.beds.shift;
  Cover cover = {
      .bed_level = (float)field->land.beds.level,
      .bed_scale = (float)(1 / tile),
      .dryness = (float)params->dryness,
      .bed_offset = {(float)wrap(eye.x / tile + shift, 1),
                     (float)wrap(eye.z / tile + 7 * shift, 1)},
      .heights = {(float)(params->heights.x - eye.y), (float)(params->heights.y - eye.y)},
      .max_slope = (float)radians(params->max_slope),
      .blades_end = (float)field->far,
      /* The leaf area over each square metre says how well it hides the ground. */
      .opacity = (float)(1 - exp(-1.2 * params->density * params->width * params->height)),
      .patch_count = params->patches.items ? (float)params->patches.count : -1,
      .trail_layer = (float)map->first_layer,
      .trail_levels = (float)map->levels,
      .recovered = (float)(((const Trample *)drawing->object->state)->recovered - map->epoch),
      .trail_place = {(float)wrap(eye.x + TRAMPLE_CELL / 2, TRAIL_PERIOD),
                      (float)wrap(eye.z + TRAMPLE_CELL / 2, TRAIL_PERIOD)}};
  put_color(cover.root_color, params->root_color);
  put_color(cover.tip_color, params->color);
  put_color(cover.dry_color, params->dry_color);
  for (int i = 0; params->patches.items && i < params->patches.count; i++) {
    const Patch *patch = (const Patch *)params->patches.items + i;
    put_vec3(cover.patches[i], (Vec3){patch->x - eye.x, patch->z - eye.z, patch->radius});
  }
  const Object *sway = frame_find(frame, params->sway, ROLE_FLOW);
  const FlowBlock *flow = sway ? frame_published(frame, sway, "FlowBlock") : NULL;
  if (!flow) return cover;
  memcpy(cover.gust_place, flow->gust_place, sizeof cover.gust_place);
  memcpy(cover.gust_echo, flow->gust_echo, sizeof cover.gust_echo);
  cover.gust_scale = flow->gust_scale;
  cover.wind_speed = flow->speed, cover.gustiness = flow->gustiness;
  return cover;
}

/* For the first of the drawings' ground. */
static void publish_ground(Frame *frame, Drawing *const *drawings, const GrassField *fields,
                           int count) {
  Cover covers[MOST_COVERS];
  int found = 0;
  for (int i = 0; i < count; i++) {
    if (fields[i].land.ground != fields[0].land.ground) continue;
    if (found < MOST_COVERS)
      covers[found++] = ((const GrassCover *)drawings[i]->state)->cover;
    else
      warn(drawings[i], "grasses on one ground, so it does not color its ground", MOST_COVERS);
  }
  frame_publish_block(frame, fields[0].land.ground, "CoversBlock",
                      &((GrassCover *)drawings[0]->state)->of_ground, covers,
                      (size_t)found * sizeof(Cover));
}

void grass_covers_publish(Frame *frame, Drawing *const *drawings, const GrassField *fields,
                          int count) {
  update_trails(frame, drawings, count);
  for (int i = 0; i < count; i++) {
    GrassCover *kept = drawings[i]->state;
    kept->cover = cover_of(frame, drawings[i], &fields[i]);
    kept->land = fields[i].land;
    frame_publish_block(frame, drawings[i]->object, "CoverBlock", &kept->own, &kept->cover,
                        sizeof(Cover));
  }
  for (int i = 0; i < count; i++)
    if (fields[i].land.ground && !frame_published(frame, fields[i].land.ground, "CoversBlock"))
      publish_ground(frame, drawings + i, fields + i, count - i);
}

bool grass_covers(const Drawing *drawing, const Object *ground, Vec3 point, double distance) {
  const double half_faded =
      0.4; /* Of the way to where blades end: see shaders/terrain/turf.glsl. */
  const GrassCover *kept = drawing->state;
  if (kept->land.ground != ground || distance < half_faded * kept->cover.blades_end) return false;
  GroundPoint under = ground->type->ground.at(ground, point.x, point.z);
  point.y = under.height;
  return atan(hypot(under.slope_x, under.slope_z)) <= kept->cover.max_slope &&
         kept->cover.opacity * grass_most_growth(&kept->land, point, 0) > 0.5;
}

void grass_cover_free(GrassCover *kept) {
  block_free(&kept->own);
  block_free(&kept->of_ground);
  trample_map_free(&kept->trample);
}
