/* Heights that were rounded to whole steps turn a gentle slope into terraces. This gives the slope
 * back, by blurring each place as widely as the rounded heights round it allow. */
#pragma once

enum { TERRACES_COPIES = 4 }; /* It needs room for this many more copies of the heights. */

/* No height moves by a whole step. Planes, cliffs and level ground stay as they are. */
void terraces_smooth(float *heights, int width, int height);
