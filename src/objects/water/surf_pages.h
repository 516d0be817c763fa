/* Which parts of a train's tiles a view needs, in square pages. A fine page is as the simulation
 * has it, and a coarse one as its region alone does. */
#pragma once

#include "render/view.h"
#include "sim/shoals.h"

enum {
  PAGE_CELLS = 31,
  PAGES_ACROSS = 12 * SHOALS_COARSENESS, /* The side of all that is drawn, in fine pages. */
  MOST_PAGES = 4096
};

typedef struct SurfPage {
  int x, z; /* In fine pages, from the corner. */
  int size; /* Likewise: 1, or SHOALS_COARSENESS. */
} SurfPage;

typedef struct SurfPages {
  Vec2 corner;
  double side;          /* Of a fine page, in metres. */
  ARRAY(SurfPage) list; /* The coarse ones, and then the fine from near to far. */
} SurfPages;

/* `aim` is what the camera looks at, and `height` that of the waves. */
void surf_pages_choose(SurfPages *pages, const View *view, Vec3 aim, const Shoals *shoals,
                       const Seabed *bed, double height);
