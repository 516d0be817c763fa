/* Drawing over the picture and under the windows, and the bar of tools. Lengths are in pixels. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t Ink; /* 0xRRGGBBAA */

void gui_canvas_line(Vec2 from, Vec2 to, double width, Ink ink);
void gui_canvas_disc(Vec2 middle, double radius, Ink ink);
/* Convex, and clockwise. */
void gui_canvas_polygon(const Vec2 *corners, int count, Ink ink);
/* On a dark plate, which is kept within the window. */
void gui_canvas_label(Vec2 top_left, const char *text);
/* The texture's rows run from the bottom up. */
void gui_canvas_picture(unsigned texture, Vec2 top_left, Vec2 size);

/* Whether a window is under the pointer. */
bool gui_canvas_is_covered(void);

/* The bottom right of the present window. */
Vec2 gui_window_corner(void);
/* At the top right, beside the panel with that corner, or if need be under its folded title. End it
 * with gui_end_window. */
void gui_begin_tools(Vec2 corner, bool is_unfolded);
/* From 0 to 1. They have no field that a click could give the keyboard to. */
bool gui_tools_are_at(Vec2 pointer);
/* A button that stays lit. It goes beside the item before it, if there is room. */
bool gui_tool(const char *label, bool is_lit, bool starts_row);

#ifdef __cplusplus
}
#endif
