/* Words over the picture. It has no running state. */
#pragma once

#include "world/world.h"

typedef enum Alignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Alignment;

typedef struct TextParams {
  String text, font;
  Vec2 place;
  Alignment align;
  double size, width;
  Color color;
  double opacity, shadow, backing;
} TextParams;

extern const ObjectType text_type;
