/* The panel's list of objects, over the inspector of the one that is selected. A search shows the
 * matching parameters of all of them instead. */
#pragma once

#include "ui/add_menu.h"
#include "ui/object_page.h"

/* All-zero will do for a start. */
typedef struct ObjectsTab {
  char search[96];
  bool wants_focus;
  unsigned selections; /* The editor's count, as far as they have been shown. */
  char shown[NAME_SIZE];
  Sheet sheet;
  ObjectPage page;
  AddMenu add_menu;
} ObjectsTab;

void objects_tab_free(ObjectsTab *tab);
/* Whether it should come to the front. */
bool objects_tab_wants_showing(const ObjectsTab *tab, const Editor *editor);
/* `view` is where the picture is seen from. */
void objects_tab_draw(ObjectsTab *tab, Editor *editor, Pose view, int rows_below);
/* After the frame: does what may swap in a new world. */
void objects_tab_act(ObjectsTab *tab, Editor *editor, Pose view);
