/* Between the world and the picture. Places in the picture are in pixels, from its top left. */
#pragma once

#include "render/view.h"

typedef struct Sight {
  View view;
  double scale; /* The pixels in a point, which is what handles are measured in. */
} Sight;

/* Its direction is of unit length. */
Ray sight_ray(const Sight *sight, Vec2 pixel);
/* False for what is behind the eye. */
bool sight_project(const Sight *sight, Vec3 point, Vec2 *pixel);
/* The same, and false too for what is outside the picture. */
bool sight_shows(const Sight *sight, Vec3 point, Vec2 *pixel);
/* The part of a line that is ahead of the eye. False if there is none. */
bool sight_project_line(const Sight *sight, Vec3 from, Vec3 to, Vec2 ends[2]);
/* How many metres one point of the picture spans there. */
double sight_metres(const Sight *sight, Vec3 at);
/* In points; infinite behind the eye. `share` gets how far along the line is nearest, or is NULL.
 */
double sight_gap(const Sight *sight, Vec2 pixel, Vec3 from, Vec3 to, double *share);

/* These are false for a ray that points away, or that is so flat that the answer would be wild. */
bool ray_meet_plane(Ray ray, Vec3 origin, Vec3 normal, Vec3 *point);
/* How far along a line's unit direction the ray seems to cross it. */
bool ray_meet_line(Ray ray, Ray line, double *distance);
/* How much further than where it began a drag may take a thing. */
#define FURTHEST_DRAG 40
