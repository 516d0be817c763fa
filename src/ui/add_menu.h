/* The Add button, and its list of things to add. */
#pragma once

#include "editor/newcomer.h"

#define ADD_BUTTON "Add..."

/* All-zero is closed. */
typedef struct AddMenu {
  Offers offers; /* As they were when it opened. */
  char search[64];
  const Offer *chosen;
} AddMenu;

/* Sets `chosen`, for the caller to add and to clear. */
void add_menu_draw(AddMenu *menu, const World *world);
