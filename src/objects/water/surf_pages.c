#include "objects/water/surf_pages.h"

/* In wavelengths of deep water. No mesh holds a wave that is under three pixels long, and a breaker
 * is about a third as long as it was. A lee shows from much further off. */
static const double LONGEST_PIXEL = 1.0 / 3, MEAN_PIXEL = 1.0 / 12, LEE_PIXEL = 8;

typedef struct Chooser {
  SurfPages *pages;
  const View *view;
  const Shoals *shoals;
  const Seabed *bed;
  double height;
  double sharpness; /* Pixels count as this many times their size. */
} Chooser;

/* From the eye to the page's corner with the least x and z, at the water's level. */
static Vec3 corner_of(const Chooser *chooser, SurfPage page) {
  const SurfPages *pages = chooser->pages;
  return vec3_sub((Vec3){pages->corner.x + page.x * pages->side, chooser->bed->level,
                         pages->corner.y + page.z * pages->side},
                  chooser->view->eye);
}

/* The size of a pixel at the page's nearest point, in wavelengths: along the line of sight, and the
 * mean of that and across it. Out of sight it is infinite. */
static Vec2 pixel_on(const Chooser *chooser, SurfPage page) {
  const double all_round = 40; /* m. Spray and bubbles drift into sight. */
  Vec3 low = corner_of(chooser, page);
  double side = page.size * chooser->pages->side, above = fabs(low.y) + chooser->height,
         away = vec3_length(
                    (Vec3){clamp(0, low.x, low.x + side), low.y, clamp(0, low.z, low.z + side)}) +
                chooser->height,
         margin = all_round + 0.02 * away;
  Vec3 room = {margin, all_round + chooser->height, margin};
  if (!view_sees_box(chooser->view, vec3_sub(low, room),
                     vec3_add(vec3_add(low, room), (Vec3){side, 0, side})))
    return (Vec2){INFINITY, INFINITY};
  double across = chooser->view->pixel * away * chooser->shoals->deep_k / TAU,
         stretch = away / greater(above, 0.1);
  return (Vec2){across * stretch, across * sqrt(stretch)};
}

/* It goes down a quadtree, the nearest quarter first, so that pages of one tile stay together. */
static void add_fine(const Chooser *chooser, SurfPage page) {
  SurfPages *pages = chooser->pages;
  Vec2 pixel = pixel_on(chooser, page);
  if (pages->list.count > MOST_PAGES || page.x >= PAGES_ACROSS || page.z >= PAGES_ACROSS ||
      (pixel.x * chooser->sharpness > LONGEST_PIXEL && pixel.y * chooser->sharpness > MEAN_PIXEL))
    return;
  double reach = page.size * pages->side / 2;
  Vec3 middle = vec3_add(corner_of(chooser, page), (Vec3){reach, 0, reach}),
       eye = chooser->view->eye;
  if (shoals_are_plain(chooser->shoals, chooser->bed, (Vec2){eye.x + middle.x, eye.z + middle.z},
                       reach))
    return;
  if (page.size == 1) {
    ARRAY_PUSH(&pages->list, page);
    return;
  }
  int half = page.size / 2, nearest = (middle.x < 0) + 2 * (middle.z < 0);
  for (int i = 0; i < 4; i++)
    add_fine(chooser, (SurfPage){page.x + (i ^ nearest) % 2 * half,
                                 page.z + (i ^ nearest) / 2 * half, half});
}

void surf_pages_choose(SurfPages *pages, const View *view, Vec3 aim, const Shoals *shoals,
                       const Seabed *bed, double height) {
  enum { ROOT = 256 };
  _Static_assert((int)ROOT >= (int)PAGES_ACROSS, "The quadtree covers all the pages.");
  /* The higher the eye, the further toward its aim they are centered. */
  Vec3 eye = view->eye,
       middle = vec3_mix(
           eye, aim,
           lesser(3 * fabs(eye.y - aim.y) / (hypot(aim.x - eye.x, aim.z - eye.z) + 1e-9), 1));
  pages->side = PAGE_CELLS * shoals->cell;
  double step = SHOALS_COARSENESS * pages->side, reach = PAGES_ACROSS * pages->side / 2;
  pages->corner =
      (Vec2){step * round(middle.x / step) - reach, step * round(middle.z / step) - reach};
  pages->list.count = 0;
  Chooser chooser = {pages, view, shoals, bed, height, 1};
  for (int z = 0; z < PAGES_ACROSS; z += SHOALS_COARSENESS)
    for (int x = 0; x < PAGES_ACROSS; x += SHOALS_COARSENESS) {
      SurfPage page = {x, z, SHOALS_COARSENESS};
      if (pixel_on(&chooser, page).y < LEE_PIXEL) ARRAY_PUSH(&pages->list, page);
    }
  /* Of too many, those that look smallest are left out. */
  for (int coarse = pages->list.count;; chooser.sharpness *= 1.2, pages->list.count = coarse) {
    add_fine(&chooser, (SurfPage){0, 0, ROOT});
    if (pages->list.count <= MOST_PAGES) return;
  }
}
