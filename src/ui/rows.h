/* One parameter in the panel: its label, its field, and for a list its items. */
#pragma once

#include "editor/editor.h"

/* What takes a new world waits until the frame is drawn. */
typedef enum Wish {
  WISH_NOTHING,
  WISH_CLEAR,
  WISH_DUPLICATE,
  WISH_RENAME,
  WISH_DELETE_SELECTION, /* It asks first, if anything names the object. */
  WISH_DELETE
} Wish;

/* What the rows share. All-zero will do for a start. */
typedef struct Sheet {
  Editor *editor;
  Pose view;
  bool reveals;   /* The selection is new, so its list opens. */
  unsigned field; /* That the latest edit was made in. */
  Strings files;
  Wish wish;
  char object[NAME_SIZE], param[NAME_SIZE]; /* For WISH_CLEAR. */
} Sheet;

void row_draw(Sheet *sheet, Object *object, int index);
/* Whether it is not at its default. */
bool row_differs(Object *object, int index);
