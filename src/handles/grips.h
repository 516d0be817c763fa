/* Everything in the picture that can be taken hold of, and the lines that go with it. It is made
 * afresh from the world whenever it is needed. */
#pragma once

#include "handles/sight.h"
#include "handles/thing.h"

typedef enum Tool { TOOL_MOVE, TOOL_TURN, TOOL_SCALE, TOOL_COUNT } Tool;

typedef enum GripKind {
  GRIP_SLIDE, /* Over the ground. */
  GRIP_LEVEL, /* At one height. */
  GRIP_ARROW,
  GRIP_RING,
  GRIP_GROW,    /* Along all axes. */
  GRIP_STRETCH, /* Along one of the thing's own. */
  GRIP_RADIUS,
  GRIP_SIDE, /* Of an extent. */
  GRIP_HEIGHT,
  GRIP_SKY,
  GRIP_IN_PICTURE,
  GRIP_NAME, /* It only selects. */
  GRIP_CURVE /* A stretch of a path. */
} GripKind;

typedef struct Grip {
  GripKind kind;
  const Object *object;
  const Param *list; /* With `item`, as for thing_read. */
  int item;
  Vec3 from, at; /* A line, or twice the same point. A ring's middle, and a point of it. */
  Vec3 axis;     /* Of unit length: what it moves along, or turns about. */
  int index;     /* Of the axis: x, y, z, or for a ring roll, heading, pitch. */
  Vec2 stretch;  /* Of a curve: how far along it `from` and `at` are. */
  Icon icon;
  bool is_selected;
} Grip;

typedef struct Guide {
  Vec3 from, to;
  bool is_faint;
} Guide;

/* All-zero is empty. */
typedef struct Grips {
  ARRAY(Grip) grips;
  ARRAY(Guide) guides;
} Grips;

enum { RING_STEPS = 48 };

/* `anchor` is as for thing_read. */
void grips_gather(Grips *grips, const Editor *editor, const Sight *sight, Tool tool, Vec3 anchor);
/* The one that a press there takes, or NULL. */
const Grip *grips_find(const Grips *grips, const Sight *sight, Vec2 pixel);
void grips_free(Grips *grips);
Vec3 grip_ring_point(const Grip *ring, int step);
