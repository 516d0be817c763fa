#include "objects/water/surf_maps.h"

#include "base/random.h"
#include "render/sharing.h"

/* In cells: a window's side, and the steps in which it follows the focus. */
enum { SHOAL_WINDOW = 192, WINDOW_STEP = 8 };

typedef struct ShoalWindow {
  Vec2 corner;
  double cell, base;
  bool is_coarse;
} ShoalWindow;

static double snapped(double x, double step) { return step * round(x / step); }

static void fill_window(const SurfMaps *maps, int layer, Shoals *shoals, const Seabed *bed,
                        ShoalWindow window) {
  Shoal *texels = NEW(Shoal, SHOAL_WINDOW * SHOAL_WINDOW), *texel = texels;
  for (int z = 0; z < SHOAL_WINDOW; z++)
    for (int x = 0; x < SHOAL_WINDOW; x++) {
      ShoalPoint point = shoals_at(
          shoals, bed, (Vec2){window.corner.x + x * window.cell, window.corner.y + z * window.cell},
          window.is_coarse);
      *texel++ = (Shoal){(float)(point.phase - window.base), (float)point.shelter,
                         (float)point.sill, (float)point.growth};
    }
  texture_write(&maps->windows, (TexelBox){0, 0, layer, SHOAL_WINDOW, SHOAL_WINDOW}, texels);
  free(texels);
}

/* Toward what the camera looks at, but never so far that a low eye is left out. */
static Vec2 focus_of(Vec3 eye, Vec3 aim, double reach) {
  double away = hypot(aim.x - eye.x, aim.z - eye.z),
         share = lesser((0.5 * reach + 3 * fabs(eye.y - aim.y)) / (away + 1e-9), 1);
  return (Vec2){mix(eye.x, aim.x, share), mix(eye.z, aim.z, share)};
}

static void describe_train(SurfMaps *maps, const Frame *frame, const Ocean *ocean, int index,
                           const Seabed *bed, Vec3 aim) {
  SurfBlock *block = &maps->numbers;
  Vec3 eye = frame->view.eye;
  double time = frame->time;
  const Train *train = &ocean->surf.trains[index];
  Shoals *shoals = train->shoals;
  Vec2 focus = focus_of(eye, aim, 0.36 * SHOAL_WINDOW * shoals->cell);
  double base = 0;
  for (int is_coarse = 1; is_coarse >= 0; is_coarse--) {
    double cell = shoals->cell * (is_coarse ? SHOALS_COARSENESS : 1);
    Vec2 middle = {snapped(focus.x, WINDOW_STEP * cell), snapped(focus.y, WINDOW_STEP * cell)};
    if (is_coarse) base = shoals_at(shoals, bed, middle, true).phase;
    ShoalWindow window = {{middle.x - SHOAL_WINDOW * cell / 2, middle.y - SHOAL_WINDOW * cell / 2},
                          cell,
                          base,
                          is_coarse};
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
  texture_fit(&maps->windows, (TextureShape){SHOAL_WINDOW, SHOAL_WINDOW, SHOAL_WINDOWS,
                                             TEXELS_RGBA32F, .nearest = true});
  maps->numbers = (SurfBlock){.level = (float)(bed->level - frame->view.eye.y),
                              .incoming = (float)(sqrt(8) * ocean->deviation)};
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
