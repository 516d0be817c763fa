#include "ui/grips_paint.h"

#include "ui/gui_canvas.h"

static const Ink AXIS_INKS[3] = {0xf2594bff, 0x7ddb4fff, 0x4f9bffff};
static const Ink WHITE = 0xffffffff, FAINT = 0xffffffa0, ORANGE = 0xff9e26ff, LIT = 0xfff04dff,
                 SHADE = 0x081014c0;

/* Draws round a pixel, in points. */
typedef struct Pen {
  Vec2 at;
  double scale;
  Ink ink;
} Pen;

static Vec2 pen_at(Pen pen, double x, double y) {
  return (Vec2){pen.at.x + x * pen.scale, pen.at.y + y * pen.scale};
}

static void stroke(Pen pen, double x, double y, double to_x, double to_y) {
  gui_canvas_line(pen_at(pen, x, y), pen_at(pen, to_x, to_y), 1.4 * pen.scale, pen.ink);
}

static void dot(Pen pen, double radius) {
  gui_canvas_disc(pen.at, (radius + 1.2) * pen.scale, SHADE);
  gui_canvas_disc(pen.at, radius * pen.scale, pen.ink);
}

static void square(Pen pen, double half) {
  for (int inner = 0; inner < 2; inner++) {
    double h = inner ? half : half + 1.2;
    const Vec2 corners[] = {pen_at(pen, -h, -h), pen_at(pen, h, -h), pen_at(pen, h, h),
                            pen_at(pen, -h, h)};
    gui_canvas_polygon(corners, COUNT_OF(corners), inner ? pen.ink : SHADE);
  }
}

static void arrowhead(Pen pen, Vec2 tail) {
  const double length = 12, half_width = 5;
  double angle = atan2(pen.at.y - tail.y, pen.at.x - tail.x), x = cos(angle), y = sin(angle);
  const Vec2 corners[] = {
      pen_at(pen, x * length / 2, y * length / 2),
      pen_at(pen, -x * length / 2 - y * half_width, -y * length / 2 + x * half_width),
      pen_at(pen, -x * length / 2 + y * half_width, -y * length / 2 - x * half_width)};
  gui_canvas_polygon(corners, COUNT_OF(corners), pen.ink);
}

static void paint_icon(Pen pen, Icon icon) {
  /* Each is lines from x, y to x, y, up to one that is all 0. */
  static const signed char STROKES[][9][4] = {
      [ICON_LAMP] = {{-2, 4, 2, 4}, {-2, 6, 2, 6}},
      [ICON_CURVE] =
          {{-7, 4, -5, -2}, {-5, -2, -2, -3}, {-2, -3, 2, 3}, {2, 3, 5, 2}, {5, 2, 7, -4}},
      [ICON_SPRAY] = {{0, 6, 0, 0},
                      {0, -3, 0, -7},
                      {-1, 5, -3, 0},
                      {-4, -2, -6, -5},
                      {1, 5, 3, 0},
                      {4, -2, 6, -5}},
      [ICON_EYE] = {{-7, -4, 2, -4},
                    {2, -4, 2, 4},
                    {2, 4, -7, 4},
                    {-7, 4, -7, -4},
                    {2, 0, 7, -4},
                    {7, -4, 7, 4},
                    {7, 4, 2, 0}},
      [ICON_SUN] = {{5, 0, 8, 0},
                    {-5, 0, -8, 0},
                    {0, 5, 0, 8},
                    {0, -5, 0, -8},
                    {4, 4, 6, 6},
                    {-4, 4, -6, 6},
                    {4, -4, 6, -6},
                    {-4, -4, -6, -6}},
      [ICON_BREEZE] = {
          {-7, -3, 2, -3}, {2, -3, 4, -6}, {-7, 0, 7, 0}, {-7, 3, 3, 3}, {3, 3, 5, 6}}};
  gui_canvas_disc(pen.at, 11 * pen.scale, SHADE);
  if (icon == ICON_SUN) gui_canvas_disc(pen.at, 3.2 * pen.scale, pen.ink);
  if (icon == ICON_LAMP) gui_canvas_disc(pen_at(pen, 0, -2), 4.6 * pen.scale, pen.ink);
  /* A line's middle is half a pixel on from where it is said to be. */
  pen.at.x -= 0.5, pen.at.y -= 0.5;
  for (const signed char(*line)[4] = STROKES[icon]; memcmp(*line, (char[4]){0}, 4) != 0; line++)
    stroke(pen, (*line)[0], (*line)[1], (*line)[2], (*line)[3]);
}

static void paint_line(const Sight *sight, Vec3 from, Vec3 to, double width, Ink ink) {
  Vec2 ends[2];
  if (sight_project_line(sight, from, to, ends))
    gui_canvas_line(ends[0], ends[1], width * sight->scale, ink);
}

static Ink ink_of(const Grip *grip) {
  switch (grip->kind) {
  case GRIP_ARROW:
  case GRIP_RING:
  case GRIP_STRETCH: return AXIS_INKS[grip->index];
  case GRIP_HEIGHT:
  case GRIP_LEVEL: return AXIS_INKS[1];
  case GRIP_CURVE: return grip->is_selected ? ORANGE : FAINT;
  default: return grip->is_selected ? ORANGE : WHITE;
  }
}

static void paint_lines(const Grip *grip, const Sight *sight, Ink ink) {
  const double width = 2.2;
  if (grip->kind == GRIP_RING)
    for (int i = 0; i < RING_STEPS; i++)
      paint_line(sight, grip_ring_point(grip, i), grip_ring_point(grip, i + 1), width, ink);
  else if (vec3_distance(grip->from, grip->at) > 0)
    paint_line(sight, grip->from, grip->at, grip->is_selected ? width : 1.2, ink);
}

static void paint_knob(const Grip *grip, const Sight *sight, Ink ink) {
  Pen pen = {.scale = sight->scale, .ink = ink};
  Vec2 tail;
  if (grip->kind == GRIP_CURVE || !sight_shows(sight, grip->at, &pen.at)) return;
  if (grip->icon) {
    paint_icon(pen, grip->icon);
  } else if (grip->kind == GRIP_ARROW || grip->kind == GRIP_HEIGHT) {
    if (sight_project(sight, grip->from, &tail)) arrowhead(pen, tail);
  } else if (grip->kind == GRIP_SLIDE || grip->kind == GRIP_IN_PICTURE || grip->kind == GRIP_RING) {
    dot(pen, grip->is_selected && grip->kind != GRIP_RING ? 6 : 4);
  } else {
    square(pen, grip->kind == GRIP_GROW ? 7 : 4);
  }
}

/* The dot of a thing's place gives way to an icon or a tool's knob there. */
static bool is_covered(const Grips *grips, const Grip *grip) {
  if (grip->kind != GRIP_SLIDE || grip->icon || !grip->is_selected) return false;
  ARRAY_EACH (other, &grips->grips) {
    if ((other->icon || other->kind == GRIP_GROW) && vec3_distance(other->at, grip->at) == 0)
      return true;
  }
  return false;
}

void grips_paint(const Grips *grips, const Sight *sight, const Grip *lit) {
  ARRAY_EACH (guide, &grips->guides)
    paint_line(sight, guide->from, guide->to, guide->is_faint ? 1 : 1.5,
               guide->is_faint ? FAINT : ORANGE);
  ARRAY_EACH (grip, &grips->grips)
    paint_lines(grip, sight, grip == lit && grip->kind != GRIP_CURVE ? LIT : ink_of(grip));
  ARRAY_EACH (grip, &grips->grips) {
    if (!is_covered(grips, grip)) paint_knob(grip, sight, grip == lit ? LIT : ink_of(grip));
  }
}

void grips_paint_landing(const Landing *landing, const Sight *sight) {
  Pen pen = {.scale = sight->scale, .ink = ORANGE};
  paint_line(sight, landing->foot, landing->at, 1, FAINT);
  paint_line(sight, landing->last, landing->at, 1.5, ORANGE);
  if (sight_shows(sight, landing->last, &pen.at)) dot(pen, 4);
  pen.ink = LIT;
  if (sight_shows(sight, landing->at, &pen.at)) dot(pen, landing->closes ? 8 : 5);
}
