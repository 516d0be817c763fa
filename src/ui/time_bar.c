#include "ui/time_bar.h"

#include "ui/gui.h"

/* The bar grows by whole steps, so that its handle does not creep. In seconds. */
static const double SPAN_STEP = 30, LATEST_MOMENT = 1e9, USUAL_LOOP = 5;

static void draw_bar(TimeBar *bar, const PanelScene *scene, double span) {
  Playback *playback = scene->playback;
  double moment = bar->choosing ? bar->chosen : (double)scene->world->tick * TICK_SECONDS;
  gui_push_id("moment");
  gui_fill_width();
  if (gui_numbers(&moment, 1, 0, span, "%.2f s", false))
    *bar = (TimeBar){true, clamp(moment, 0, LATEST_MOMENT)};
  if (gui_is_hovered() && !gui_is_active())
    gui_tooltip("Click to go to a moment, or Ctrl-click to type one. The files start again, and "
                "the input is replayed up to there.");
  gui_underline(GUI_DIM, 0, (double)scene->last_tick * TICK_SECONDS / span);
  if (playback->looping)
    gui_underline(GUI_ACCENT, playback->loop[0] / span, playback->loop[1] / span);
  if (bar->choosing && !gui_is_active()) {
    playback->go = true, playback->moment = bar->chosen;
    bar->choosing = false;
  }
  gui_pop_id();
}

static void draw_loop(const PanelScene *scene, double span) {
  Playback *playback = scene->playback;
  double *loop = playback->loop, now = (double)scene->world->tick * TICK_SECONDS;
  if (gui_checkbox("Loop", &playback->looping) && loop[1] <= loop[0])
    loop[0] = fmax(now - USUAL_LOOP, 0), loop[1] = loop[0] + USUAL_LOOP;
  if (gui_is_hovered()) gui_tooltip("Plays the range again and again, with each edit and save.");
  gui_same_line();
  playback->take_over |= gui_button("Take over", scene->world->tick < scene->last_tick);
  if (gui_is_hovered())
    gui_tooltip("Forgets the input that lies ahead, and gives the scene yours.");
  gui_push_id("loop");
  gui_value_column(0);
  if (gui_numbers(loop, 2, 0, span, "%.2f s", false)) {
    loop[0] = clamp(loop[0], 0, LATEST_MOMENT);
    loop[1] = clamp(loop[1], loop[0] + TICK_SECONDS, LATEST_MOMENT + TICK_SECONDS);
  }
  gui_pop_id();
}

void time_bar_draw(TimeBar *bar, const PanelScene *scene) {
  double furthest = fmax((double)scene->last_tick * TICK_SECONDS, scene->playback->loop[1]),
         span = (floor(furthest / SPAN_STEP) + 1) * SPAN_STEP;
  draw_bar(bar, scene, span);
  draw_loop(scene, span);
}

void time_bar_draw_progress(const PanelScene *scene) {
  char caption[48];
  snprintf(caption, sizeof caption, "Going to %.2f s", (double)scene->goal * TICK_SECONDS);
  gui_begin_dialog();
  gui_progress((double)scene->world->tick / (double)scene->goal, caption);
  scene->playback->cancel |= gui_button("Cancel (Escape)", true);
  gui_end_window();
}
