/* Moving the editor's view with the mouse. A `way` is in heights of the picture. */
#pragma once

#include "handles/sight.h"
#include "handles/thing.h"

/* What the view turns about, and moves toward: the ground or water at a pixel, if that is near. */
Vec3 steering_pivot(World *world, const Sight *sight, Vec2 pixel);
void steering_look(Pose *pose, Vec2 way);
/* The pivot keeps its place in the picture. */
void steering_orbit(Pose *pose, Vec3 pivot, Vec2 way);
/* The pivot follows the pointer. */
void steering_pan(Pose *pose, const Sight *sight, Vec3 pivot, Vec2 way);
void steering_dolly(Pose *pose, Vec3 pivot, double notches);
void steering_keep_over_ground(Pose *pose, World *world);
/* Fits the thing, or with a whole object its parts too, into the picture's height and `width`
 * pixels at its right. */
void steering_frame(Pose *pose, const Sight *sight, double width, Object *object,
                    const Thing *thing);
