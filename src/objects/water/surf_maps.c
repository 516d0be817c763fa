#include "objects/water/surf_maps.h"

#include "base/random.h"
#include "platform/clock.h"
#include "render/sharing.h"

enum {
  TRAINS = 2,
  PAGE_TEXELS = PAGE_CELLS + 1,
  SIDE = PAGES_ACROSS,
  PAGES_A_ROW = SIDE / PAGE_TEXELS,
  PAGES_A_LAYER = PAGES_A_ROW * PAGES_A_ROW
};

/* Where a fine page's corner is in the texture. The layer is negative if that is inside a coarse
 * page, and 0 if there is none. */
typedef struct Entry {
  float x, y, layer, phase;
} Entry;

static Vec2 corner_of(const SurfPages *pages, SurfPage page) {
  return (Vec2){pages->corner.x + page.x * pages->side, pages->corner.y + page.z * pages->side};
}

static uint64_t name_of(const Ocean *ocean, int train, const SurfPages *pages, SurfPage page) {
  const Shoals *shoals = ocean->surf.trains[train].shoals;
  Vec2 corner = corner_of(pages, page);
  const double name[] = {corner.x,       corner.y,      page.size,
                         shoals->deep_k, shoals->way.x, shoals->way.y};
  return hash_bytes(ocean->bed_shape, name, sizeof name);
}

static TexelBox box_of(int place) {
  return (TexelBox){place % PAGES_A_ROW * PAGE_TEXELS,
                    place % PAGES_A_LAYER / PAGES_A_ROW * PAGE_TEXELS,
                    TRAINS + place / PAGES_A_LAYER, PAGE_TEXELS, PAGE_TEXELS};
}

static HeldPage *find_held(const SurfMaps *maps, uint64_t name) {
  ARRAY_EACH (held, &maps->held)
    if (held->name == name) return held;
  return NULL;
}

/* Puts it in a place that is new, or failing that in one whose page is not wanted. */
static HeldPage *add_page(SurfMaps *maps, Shoals *shoals, const Seabed *bed, Vec2 corner,
                          int size) {
  int place = maps->held.count;
  if (place < (maps->texture.shape.layers - TRAINS) * PAGES_A_LAYER)
    ARRAY_PUSH(&maps->held, (HeldPage){0});
  else
    for (place = 0; maps->held.items[place].is_wanted;) place++;
  Shoal texels[PAGE_TEXELS][PAGE_TEXELS];
  double cell = size * shoals->cell, base = shoals_at(shoals, bed, corner, true).phase;
  for (int z = 0; z < PAGE_TEXELS; z++)
    for (int x = 0; x < PAGE_TEXELS; x++) {
      ShoalPoint point =
          shoals_at(shoals, bed, (Vec2){corner.x + x * cell, corner.y + z * cell}, size > 1);
      texels[z][x] = (Shoal){(float)(point.phase - base), (float)point.shelter, (float)point.sill,
                             (float)point.growth};
    }
  texture_write(&maps->texture, box_of(place), texels);
  maps->held.items[place] = (HeldPage){.base = base, .is_wanted = true};
  return &maps->held.items[place];
}

/* Returns whether every page is there. No fine one is begun after the `deadline`. */
static bool load_train(SurfMaps *maps, const Ocean *ocean, int train, const Seabed *bed,
                       double deadline) {
  const SurfPages *pages = &maps->wanted[train];
  Shoals *shoals = ocean->surf.trains[train].shoals;
  Vec2 middle = corner_of(pages, (SurfPage){SIDE / 2, SIDE / 2, 1});
  maps->bases[train] = shoals_at(shoals, bed, middle, true).phase;
  Entry *table = NEW(Entry, SIDE * SIDE);
  bool is_whole = true;
  ARRAY_EACH (page, &pages->list) {
    uint64_t name = name_of(ocean, train, pages, *page);
    HeldPage *held = find_held(maps, name);
    if (!held && page->size == 1 && clock_seconds() > deadline) {
      is_whole = false;
      continue;
    }
    if (!held) held = add_page(maps, shoals, bed, corner_of(pages, *page), page->size);
    held->name = name;
    TexelBox box = box_of((int)(held - maps->held.items));
    float step = (float)PAGE_CELLS / (float)page->size;
    for (int z = 0; z < page->size; z++)
      for (int x = 0; x < page->size; x++)
        table[(page->z + z) * SIDE + page->x + x] =
            (Entry){(float)box.x + (float)x * step, (float)box.y + (float)z * step,
                    (float)(page->size > 1 ? -box.layer : box.layer),
                    (float)(held->base - maps->bases[train])};
  }
  texture_write(&maps->texture, (TexelBox){0, 0, train, SIDE, SIDE}, table);
  free(table);
  return is_whole;
}

static void load_pages(SurfMaps *maps, const Frame *frame, const Ocean *ocean, const Seabed *bed,
                       int trains) {
  const double usual_wait = 0.003; /* s */
  uint64_t stamp = 1;
  int count = 0;
  for (int i = 0; i < trains; count += maps->wanted[i++].list.count) {
    const SurfPages *pages = &maps->wanted[i];
    stamp = hash_bytes(stamp ^ name_of(ocean, i, pages, (SurfPage){0}), pages->list.items,
                       sizeof(SurfPage) * (size_t)pages->list.count);
  }
  if (stamp == maps->stamp) return;
  /* A larger texture starts empty, so it leaves room to look round. */
  if (!maps->texture.id || count > (maps->texture.shape.layers - TRAINS) * PAGES_A_LAYER) {
    int room = clamp_int(2 * count, 1, TRAINS * MOST_PAGES);
    texture_fit(&maps->texture, (TextureShape){SIDE, SIDE, TRAINS + room / PAGES_A_LAYER + 1,
                                               TEXELS_RGBA32F, .nearest = true});
    maps->held.count = 0;
  }
  ARRAY_EACH (held, &maps->held) held->is_wanted = false;
  for (int i = 0; i < trains; i++)
    ARRAY_EACH (page, &maps->wanted[i].list) {
      HeldPage *held = find_held(maps, name_of(ocean, i, &maps->wanted[i], *page));
      if (held) held->is_wanted = true;
    }
  double deadline = frame->shot.patient ? INFINITY : clock_seconds() + usual_wait;
  maps->stamp = stamp;
  for (int i = 0; i < trains; i++)
    if (!load_train(maps, ocean, i, bed, deadline)) maps->stamp = 0;
}

static void describe_train(SurfMaps *maps, const Frame *frame, const Surf *surf, int index) {
  SurfBlock *block = &maps->numbers;
  const SurfPages *pages = &maps->wanted[index];
  const Train *train = &surf->trains[index];
  Vec2 eye = {frame->view.eye.x, frame->view.eye.z};
  put_vec3(block->tables[index], (Vec3){(eye.x - pages->corner.x) / pages->side,
                                        (eye.y - pages->corner.y) / pages->side, 1 / pages->side});
  for (int i = 0; i < TRAIN_CYCLES; i++)
    put_vec4(
        block->cycles[TRAIN_CYCLES * index + i],
        (Vec3){train->cycles[i].by_phase, train->cycles[i].by_place.x, train->cycles[i].by_place.y},
        train_angle(train, i, maps->bases[index], eye, frame->time));
  put_vec3(block->trains[index],
           (Vec3){surf_weight(surf, index, frame->time), train->cycles[0].omega, 0});
}

void surf_maps_update(SurfMaps *maps, const Frame *frame, const Ocean *ocean, const Seabed *bed,
                      Vec3 aim) {
  double incoming = sqrt(8) * ocean->deviation;
  int trains = 0;
  for (; trains < TRAINS && ocean->surf.trains[trains].shoals; trains++)
    surf_pages_choose(&maps->wanted[trains], &frame->view, aim, ocean->surf.trains[trains].shoals,
                      bed, incoming);
  load_pages(maps, frame, ocean, bed, trains);
  maps->numbers = (SurfBlock){.count = (float)trains,
                              .level = (float)(bed->level - frame->view.eye.y),
                              .incoming = (float)incoming,
                              .side = SIDE};
  for (int i = 0; i < trains; i++) describe_train(maps, frame, &ocean->surf, i);
}

void surf_maps_publish(SurfMaps *maps, const Frame *frame, const Object *owner) {
  frame_publish_texture(frame, owner, "u_shoals", &maps->texture);
  frame_publish_block(frame, owner, "SurfBlock", &maps->block, &maps->numbers,
                      sizeof maps->numbers);
}

void surf_maps_free(SurfMaps *maps) {
  texture_free(&maps->texture);
  for (int i = 0; i < TRAINS; i++) ARRAY_FREE(&maps->wanted[i].list);
  ARRAY_FREE(&maps->held);
  block_free(&maps->block);
}
