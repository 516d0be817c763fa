#include "ui/timing_tab.h"

#include "ui/gui.h"

void timing_tab_add(TimingTab *tab, double frame_seconds) {
  tab->milliseconds[tab->next] = (float)(frame_seconds * 1000);
  tab->next = (tab->next + 1) % GRAPHED_FRAMES;
}

void timing_tab_draw(const TimingTab *tab, const PanelScene *scene, int rows_below) {
  char line[160];
  double latest = tab->milliseconds[(tab->next + GRAPHED_FRAMES - 1) % GRAPHED_FRAMES];
  snprintf(line, sizeof line, "%.1f ms a frame, %.0f frames/s", latest, 1000 / fmax(latest, 0.01));
  gui_graph(tab->milliseconds, GRAPHED_FRAMES, tab->next, line);

  gui_begin_region("times", rows_below);
  gui_begin_code(); /* Its letters are all as wide, so the columns line up. */
  gui_text(GUI_DIM, "CPU, ms                  tick     draw");
  ARRAY_EACH (each, &scene->world->objects) {
    const Object *object = *each;
    snprintf(line, sizeof line, "%-20.20s %8.3f %8.3f", object->name, object->step_seconds * 1000,
             renderer_object_seconds(scene->renderer, object) * 1000);
    gui_text(GUI_PLAIN, line);
  }
  gui_text(GUI_DIM, "GPU, ms");
  RenderTimes times = renderer_times(scene->renderer);
  for (int pass = 0; pass < stage_count() - 1; pass++) {
    snprintf(line, sizeof line, "%-20s %17.3f", stage_name(pass), times.gpu[pass] * 1000);
    gui_text(GUI_PLAIN, line);
  }
  gui_end_code();
  gui_end_region(false);
}
