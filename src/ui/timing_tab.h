/* Where the time goes: a graph of frames, the CPU's time for each object, and the GPU's for each
 * pass. */
#pragma once

#include "ui/panel_scene.h"

enum { GRAPHED_FRAMES = 180 };

/* All-zero is empty. */
typedef struct TimingTab {
  float milliseconds[GRAPHED_FRAMES]; /* A ring. */
  int next;
} TimingTab;

void timing_tab_add(TimingTab *tab, double frame_seconds);
void timing_tab_draw(const TimingTab *tab, const PanelScene *scene, int rows_below);
