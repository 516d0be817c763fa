/* The inspector of the selected object: its name, what can be done with it, and its parameters in
 * their groups. */
#pragma once

#include "ui/rows.h"

/* All-zero will do for a start. */
typedef struct ObjectPage {
  char name[NAME_SIZE]; /* As it is being typed. */
  bool is_typing;
  char renamed[NAME_SIZE]; /* The object that it is for. */
  Text refusal;            /* Of a name, a copy or a delete. */
  Text question;           /* What a delete would leave behind. */
} ObjectPage;

void object_page_draw(ObjectPage *page, Sheet *sheet, Object *object, int rows_below);
/* Grants the sheet's wish. */
void object_page_act(ObjectPage *page, Sheet *sheet);
/* For another selection. */
void object_page_clear(ObjectPage *page);
