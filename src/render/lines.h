/* Lines over the finished picture, for views that show how something works. What the scene hides of
 * them is drawn faintly. */
#pragma once

#include "render/frame.h"

/* Call in PHASE_PREPARE, with positions in the world. Past 200,000 lines, the rest are dropped. */
void lines_add(const Frame *frame, Vec3 from, Vec3 to, Color color);
void lines_add_box(const Frame *frame, Vec3 low, Vec3 high, Color color);
void lines_add_arrow(const Frame *frame, Vec3 from, Vec3 along, Color color);

/* The pass that draws them. */
void lines_programs(Frame *frame, Programs *programs);
void lines_draw(Frame *frame, const Programs *programs);

/* Colors, as they appear on the screen. */
#define LINE_WHITE ((Color){1, 1, 1})
#define LINE_RED ((Color){1, 0.3, 0.25})
#define LINE_GREEN ((Color){0.35, 1, 0.35})
#define LINE_BLUE ((Color){0.35, 0.6, 1})
#define LINE_YELLOW ((Color){1, 0.87, 0.25})
