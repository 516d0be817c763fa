/* Going to a moment, and looping a range. It only asks, through the Playback. */
#pragma once

#include "ui/panel_scene.h"

/* All-zero is at rest. */
typedef struct TimeBar {
  bool choosing; /* The handle is being dragged, or a time typed. */
  double chosen;
} TimeBar;

void time_bar_draw(TimeBar *bar, const PanelScene *scene);
/* A window of its own, so that it shows while the panel is folded or hidden. */
void time_bar_draw_progress(const PanelScene *scene);
