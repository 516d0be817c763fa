/* The panel's list of every object and parameter, made from the tables. */
#pragma once

#include "ui/panel_scene.h"
#include "ui/tuning.h"

typedef struct ObjectsTab {
  char search[96];
  bool wants_focus;
} ObjectsTab;

/* `eye` is where the picture is seen from. */
void objects_tab_draw(ObjectsTab *tab, const PanelScene *scene, Tuning *tuning, Vec3 eye,
                      int rows_below);
