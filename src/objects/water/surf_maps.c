#include "objects/water/surf_maps.h"

#include "base/random.h"
#include "platform/clock.h"
#include "render/sharing.h"

enum {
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
  const double name[] = {corner.x,      corner.y,      page.size,    shoals->deep_k,
                         shoals->way.x, shoals->way.y, shoals->level};
  return hash_bytes(ocean->bed_shape, name, sizeof name);
}

static TexelBox box_of(int place) {
  return (TexelBox){place % PAGES_A_ROW * PAGE_TEXELS,
                    place % PAGES_A_LAYER / PAGES_A_ROW * PAGE_TEXELS,
                    TRAINS + place / PAGES_A_LAYER, PAGE_TEXELS, PAGE_TEXELS};
}

static int compare_names(const void *a, const void *b) {
  uint64_t first = ((const HeldPage *)a)->name, second = ((const HeldPage *)b)->name;
  return (first > second) - (first < second);
}

static int room_of(const SurfMaps *maps) {
  return maps->texture.id ? (maps->texture.shape.layers - TRAINS) * PAGES_A_LAYER : 0;
}

/* The work of one frame. */
typedef struct Loading {
  SurfMaps *maps;
  const Ocean *ocean;
  const Seabed *bed;
  HeldPage
      *next;  /* What was found for each wanted page in turn: a place of -1 if it is not held. */
  int passed; /* No held page before this one can be replaced. */
  double patience; /* The seconds that each train may spend on fine pages. */
} Loading;

/* One with a new place, or failing that one that is not wanted; or NULL. */
static HeldPage *spare_page(Loading *loading) {
  SurfMaps *maps = loading->maps;
  int count = maps->held.count;
  if (count < room_of(maps)) {
    ARRAY_PUSH(&maps->held, (HeldPage){.place = count});
    return &maps->held.items[count];
  }
  while (loading->passed < count && maps->held.items[loading->passed].is_wanted) loading->passed++;
  return loading->passed < count ? &maps->held.items[loading->passed] : NULL;
}

static void add_page(Loading *loading, int train, SurfPage page, HeldPage *found) {
  HeldPage *spare = spare_page(loading);
  if (!spare) return;
  Shoals *shoals = loading->ocean->surf.trains[train].shoals;
  Vec2 corner = corner_of(&loading->maps->wanted[train], page);
  Shoal texels[PAGE_TEXELS][PAGE_TEXELS];
  double cell = page.size * shoals->cell,
         base = shoals_at(shoals, loading->bed, corner, true).phase;
  for (int z = 0; z < PAGE_TEXELS; z++)
    for (int x = 0; x < PAGE_TEXELS; x++) {
      ShoalPoint point = shoals_at(shoals, loading->bed,
                                   (Vec2){corner.x + x * cell, corner.y + z * cell}, page.size > 1);
      texels[z][x] = (Shoal){(float)(point.phase - base), (float)point.shelter, (float)point.sill,
                             (float)point.growth};
    }
  texture_write(&loading->maps->texture, box_of(spare->place), texels);
  *found = *spare = (HeldPage){found->name, spare->place, base, true};
}

static void enter_page(Entry *table, SurfPage page, int place, double phase) {
  TexelBox box = box_of(place);
  float step = (float)PAGE_CELLS / (float)page.size;
  for (int z = 0; z < page.size; z++)
    for (int x = 0; x < page.size; x++)
      table[(page.z + z) * SIDE + page.x + x] =
          (Entry){(float)box.x + (float)x * step, (float)box.y + (float)z * step,
                  (float)(page.size > 1 ? -box.layer : box.layer), (float)phase};
}

/* Returns false if it has put pages off. */
static bool load_train(Loading *loading, int train) {
  SurfMaps *maps = loading->maps;
  const SurfPages *pages = &maps->wanted[train];
  maps->bases[train] = shoals_at(loading->ocean->surf.trains[train].shoals, loading->bed,
                                 corner_of(pages, (SurfPage){SIDE / 2, SIDE / 2, 1}), true)
                           .phase;
  Entry *table = NEW(Entry, SIDE * SIDE);
  double spent = 0;
  ARRAY_EACH (page, &pages->list) {
    HeldPage *found = loading->next++;
    if (found->place < 0 && spent < loading->patience) {
      double start = clock_seconds();
      add_page(loading, train, *page, found);
      if (page->size == 1) spent += clock_seconds() - start;
    }
    if (found->place >= 0) enter_page(table, *page, found->place, found->base - maps->bases[train]);
  }
  texture_write(&maps->texture, (TexelBox){0, 0, train, SIDE, SIDE}, table);
  free(table);
  return spent < loading->patience;
}

/* A larger texture starts empty, so it leaves room to look round. Without the memory for one, the
 * furthest pages stay coarse. */
static void make_room(SurfMaps *maps, int count) {
  int layers =
      TRAINS + 1 + clamp_int(2 * count, 3 * PAGES_A_LAYER, TRAINS * MOST_PAGES) / PAGES_A_LAYER;
  if (maps->texture.id && count <= room_of(maps)) return;
  while (layers > 8 && !memory_has_room(sizeof(Shoal) * SIDE * SIDE * (size_t)layers)) layers /= 2;
  if (maps->texture.id && layers <= maps->texture.shape.layers) return;
  texture_fit(&maps->texture, (TextureShape){SIDE, SIDE, layers, TEXELS_RGBA32F, .nearest = true});
  maps->held.count = 0;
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
  make_room(maps, count);
  HeldPage *found = NEW(HeldPage, count + 1), *next = found;
  size_t held_count = (size_t)maps->held.count;
  ARRAY_EACH (held, &maps->held) held->is_wanted = false;
  for (int i = 0; i < trains; i++)
    ARRAY_EACH (page, &maps->wanted[i].list) {
      HeldPage missing = {.name = name_of(ocean, i, &maps->wanted[i], *page), .place = -1},
               *held = held_count ? bsearch(&missing, maps->held.items, held_count, sizeof missing,
                                            compare_names)
                                  : NULL;
      if (held) held->is_wanted = true;
      *next++ = held ? *held : missing;
    }
  Loading loading = {maps, ocean, bed, found, 0, frame->shot.patient ? INFINITY : usual_wait};
  maps->stamp = stamp;
  for (int i = 0; i < trains; i++)
    if (!load_train(&loading, i)) maps->stamp = 0;
  if (maps->held.count)
    qsort(maps->held.items, (size_t)maps->held.count, sizeof(HeldPage), compare_names);
  free(found);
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
  TrainPart part = surf_part(surf, index, frame->time);
  put_vec4(block->trains[index], (Vec3){part.weight, train->cycles[0].omega, part.tide},
           part.share);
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
