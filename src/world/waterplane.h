/* Where a floating mesh cuts calm water, and the stations at which the water bears it up. Places
 * are from the body's position, with x toward its bow and z to its right. */
#pragma once

#include "asset/mesh.h"
#include "sim/imprint.h"

enum { MOST_STATIONS_ALONG = 16, MOST_STATIONS_ACROSS = 4 };
enum { MOST_STATIONS = MOST_STATIONS_ALONG * MOST_STATIONS_ACROSS };

/* The plane that best fits the heights at all the stations is the sum of each height times its
 * `shares`: the height at the center, and the slopes along x and z. */
typedef struct Station {
  Vec2 at;
  float shares[3];
} Station;

typedef struct Waterplane {
  uint64_t source; /* A hash of what it was made from. */
  Imprint imprint;
  Vec2 center;  /* Of its area. */
  double depth; /* Of the hull under it, on average. */
  int count;
  Station stations[MOST_STATIONS];
} Waterplane;

/* Makes it anew, unless it is of these already. `mesh` may be NULL. `placement` may scale the mesh,
 * move it, and give it quarter turns about y. `waterline` is a height over the body's position. */
void waterplane_fit(Waterplane *plane, const Mesh *mesh, Affine placement, double waterline);
