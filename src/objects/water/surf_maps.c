#include "objects/water/surf_maps.h"

#include "base/random.h"
#include "render/sharing.h"

/* A window's side in cells. Small surf cannot be seen from far, and so needs fewer tiles. */
enum {
  NARROW_WINDOW = 128,
  WIDE_WINDOW = 384,
  STEPS_ACROSS = 16 /* in which it follows the focus */
};
static const double SMALL_SURF = 0.4; /* m */

typedef struct ShoalWindow {
  Vec2 corner;
  double cell, base;
  bool is_coarse;
} ShoalWindow;

static double snapped(double x, double step) { return step * round(x / step); }

static void fill_window(const SurfMaps *maps, int layer, Shoals *shoals, const Seabed *bed,
                        ShoalWindow window) {
  int side = maps->windows.shape.width;
  Shoal *texels = NEW(Shoal, side * side), *texel = texels;
  for (int z = 0; z < side; z++)
    for (int x = 0; x < side; x++) {
      ShoalPoint point = shoals_at(
          shoals, bed, (Vec2){window.corner.x + x * window.cell, window.corner.y + z * window.cell},
          window.is_coarse);
      *texel++ = (Shoal){(float)(point.phase - window.base), (float)point.shelter,
                         (float)point.sill, (float)point.growth};
    }
  texture_write(&maps->windows, (TexelBox){0, 0, layer, side, side}, texels);
  free(texels);
}

/* Toward what the camera looks at, but so far that a low eye is left out only through a long lens.
 */
static Vec2 focus_of(const View *view, Vec3 aim, double reach) {
  const double usual_spread = 0.3;
  Vec3 eye = view->eye;
  double away = hypot(aim.x - eye.x, aim.z - eye.z),
         share = lesser((0.5 * reach + 3 * fabs(eye.y - aim.y)) *
                            greater(usual_spread / view->spread.y, 1) / (away + 1e-9),
                        1);
  return (Vec2){mix(eye.x, aim.x, share), mix(eye.z, aim.z, share)};
}

static void describe_train(SurfMaps *maps, const Frame *frame, const Ocean *ocean, int index,
                           const Seabed *bed, Vec3 aim) {
  SurfBlock *block = &maps->numbers;
  Vec3 eye = frame->view.eye;
  double time = frame->time;
  const Train *train = &ocean->surf.trains[index];
  Shoals *shoals = train->shoals;
  int side = maps->windows.shape.width;
  Vec2 focus = focus_of(&frame->view, aim, 0.36 * side * shoals->cell);
  double base = 0;
  for (int is_coarse = 1; is_coarse >= 0; is_coarse--) {
    double cell = shoals->cell * (is_coarse ? SHOALS_COARSENESS : 1);
    Vec2 middle = {snapped(focus.x, side * cell / STEPS_ACROSS),
                   snapped(focus.y, side * cell / STEPS_ACROSS)};
    if (is_coarse) base = shoals_at(shoals, bed, middle, true).phase;
    ShoalWindow window = {
        {middle.x - side * cell / 2, middle.y - side * cell / 2}, cell, base, is_coarse};
    const double name[] = {middle.x, middle.y, base, shoals->deep_k, shoals->way.x, shoals->way.y};
    uint64_t stamp = hash_bytes(ocean->bed_shape, name, sizeof name);
    int layer = 2 * index + is_coarse;
    if (stamp != maps->stamps[layer]) fill_window(maps, layer, shoals, bed, window);
    maps->stamps[layer] = stamp;
    put_vec3(block->windows[layer],
             (Vec3){(eye.x - window.corner.x) / cell, (eye.z - window.corner.y) / cell, 1 / cell});
  }
  for (int i = 0; i < TRAIN_CYCLES; i++)
    put_vec4(
        block->cycles[TRAIN_CYCLES * index + i],
        (Vec3){train->cycles[i].by_phase, train->cycles[i].by_place.x, train->cycles[i].by_place.y},
        train_angle(train, i, base, (Vec2){eye.x, eye.z}, time));
  put_vec4(block->trains[index],
           (Vec3){surf_weight(&ocean->surf, index, time), train->cycles[0].omega, focus.x - eye.x},
           focus.y - eye.z);
}

void surf_maps_update(SurfMaps *maps, const Frame *frame, const Ocean *ocean, const Seabed *bed,
                      Vec3 aim) {
  double incoming = sqrt(8) * ocean->deviation;
  int side = incoming < SMALL_SURF ? NARROW_WINDOW : WIDE_WINDOW;
  if (texture_fit(&maps->windows,
                  (TextureShape){side, side, SHOAL_WINDOWS, TEXELS_RGBA32F, .nearest = true}))
    memset(maps->stamps, 0, sizeof maps->stamps);
  maps->numbers = (SurfBlock){.level = (float)(bed->level - frame->view.eye.y),
                              .incoming = (float)incoming,
                              .side = (float)side};
  for (int i = 0; i < 2 && ocean->surf.trains[i].shoals; i++, maps->numbers.count++)
    describe_train(maps, frame, ocean, i, bed, aim);
}

void surf_maps_publish(SurfMaps *maps, const Frame *frame, const Object *owner) {
  frame_publish_texture(frame, owner, "u_shoals", &maps->windows);
  frame_publish_block(frame, owner, "SurfBlock", &maps->block, &maps->numbers,
                      sizeof maps->numbers);
}

void surf_maps_free(SurfMaps *maps) {
  texture_free(&maps->windows);
  block_free(&maps->block);
}
