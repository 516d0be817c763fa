#include "app/auto_quality.h"
#include "app/capture.h"
#include "app/choose.h"
#include "app/held_input.h"
#include "app/run.h"
#include "base/last_words.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "scene/unsaved.h"
#include "session/live.h"
#include "ui/panel.h"

#include <string.h>

/* Without vsync, and while minimised, the loop would otherwise spin. */
static const double SHORTEST_FRAME = 1.0 / 250;

static const char CONTROLS[] =
    "Controls:\n"
    "  left-drag           look around, or circle what the camera orbits\n"
    "  right-drag, wheel   move in and out\n"
    "  middle-click, Home  give the view back to the scene\n"
    "  Ctrl+E              send clicks to the editor, or back to the scene\n"
    "  F1 panel   F2 inspection camera   F5 restart   F6 pause   F7 step\n"
    "  F10 start or stop a clip   F11 full screen   F12 still   Escape quit\n";

struct Player {
  Live live;
  Window *window;
  Panel *panel;
  Playback playback;
  bool has_ended, wants_still, wants_clip;
  Clip clip;
  HeldInput held;
  Pace pace;
  LastWords last_words;
  /* Of the latest frame: when it began, when its drawing was handed over, and how long it took. */
  double frame_start, submitted, frame_seconds;
  char *title, *hints;
  /* Why the scene is to end, if not by Escape or by itself. */
  char *dropped;
  bool is_closed;
};

static bool use_key(Player *player, const char *name) {
  Playback *playback = &player->playback;
  if (strcmp(name, "escape") == 0)
    playback->escape = true;
  else if (strcmp(name, "f5") == 0)
    playback->restart = true;
  else if (strcmp(name, "f6") == 0)
    playback->paused = !playback->paused;
  else if (strcmp(name, "f7") == 0)
    playback->paused = playback->step = true;
  else if (strcmp(name, "f10") == 0)
    player->wants_clip = !player->wants_clip;
  else if (strcmp(name, "f11") == 0)
    window_toggle_full_screen(player->window);
  else if (strcmp(name, "f12") == 0)
    player->wants_still = true;
  else
    return false;
  return true;
}

static void act(void *session, const Action *action, Text *answer, Report *report) {
  session_act(session, action, answer, report);
}

static Actor actor_of(Session *session) { return (Actor){act, session, &session->world}; }

static PanelScene panel_scene(Player *player) {
  Session *session = player->live.session;
  return (PanelScene){.world = session->world,
                      .actor = actor_of(session),
                      .renderer = session->renderer,
                      .path = session->scene_path,
                      .problems = &session->problems,
                      .sources = &session->host.sources,
                      .playback = &player->playback,
                      .last_tick = session->timeline.tape.ticks,
                      .goal = player->live.seeking ? player->live.goal : 0,
                      .has_ended = player->has_ended,
                      .takes_clicks = session->scripts && scripts_take_clicks(session->scripts)};
}

/* The session, if the user's input is what its next tick gets. */
static Session *listener(const Player *player) {
  Session *session = player->live.session;
  return session->world && !player->live.seeking && !session_is_replaying(session) ? session : NULL;
}

static void take_over(Player *player) {
  Session *session = player->live.session;
  if (session->world && !player->live.seeking)
    timeline_cut(&session->timeline, session->world->tick);
}

/* An event goes to the panel, the player or the scene, whichever takes it first. */
static void route(Player *player, const WindowEvent *event) {
  const InputEvent *input = &event->input;
  PanelScene scene = panel_scene(player);
  bool taken = panel_take_event(player->panel, event, &scene);
  if (event->character) return;
  if ((input->kind == INPUT_KEY || input->kind == INPUT_BUTTON) && !input->down)
    taken = !held_input_release(&player->held, input);
  else if (!taken && input->kind == INPUT_KEY)
    taken = use_key(player, input_key_name(input->code));
  if (taken) return;
  /* A recording or a loop is not to be lost to a stray key, nor anything to the start of Ctrl+S or
   * Alt+Tab. */
  bool is_guarded = player->live.session->timeline.is_replay || player->playback.looping;
  const char *key = input->kind == INPUT_KEY ? input_key_name(input->code) : "";
  bool is_modifier = strcmp(key, "control") == 0 || strcmp(key, "alt") == 0;
  if (input->down && !is_guarded && !is_modifier) take_over(player);
  held_input_give(&player->held, input, listener(player));
}

static void update_title(Player *player) {
  const Session *session = player->live.session;
  Text title = {0};
  text_printf(&title, "%s - Eelgrass%s%s", path_name(session->scene_path),
              player->playback.paused ? " (paused)" : "", player->clip.film ? " (filming)" : "");
  if (report_failed(&session->problems)) {
    const Problem *problem = session->problems.problems.items;
    text_put(&title, " - ");
    place_describe((Place){problem->file ? path_name(problem->file) : NULL, problem->line, 0},
                   &title);
    text_printf(&title, "%.*s", (int)strcspn(problem->message, "\n"), problem->message);
  }
  if (!player->title || strcmp(player->title, title.data) != 0)
    window_set_title(player->window, title.data);
  free(player->title);
  player->title = title.data;
}

static void print_hints(Player *player) {
  const Session *session = player->live.session;
  const char *hints = session->scripts ? scripts_hints(session->scripts) : "";
  if (!hints[0] || (player->hints && strcmp(player->hints, hints) == 0)) return;
  fprintf(stderr, "This scene's controls:\n%s", hints);
  free(player->hints);
  player->hints = memory_string(hints);
}

static bool is_at_loop_end(const Playback *playback, const Live *live) {
  return playback->looping && !playback->paused && !playback->is_held && !live->seeking &&
         !live->is_broken && live->session->world->tick >= tick_at(playback->loop[1]);
}

static void restart(Live *live) {
  const Session *session = live->session;
  if (live_load(live, LOAD_RESTART) && session->options->record && !session->timeline.is_replay)
    fprintf(stderr, "The recording in %s starts again.\n", session->options->record);
}

static void obey_requests(Player *player) {
  Playback *playback = &player->playback;
  Live *live = &player->live;
  if (playback->restart)
    restart(live);
  else
    live_follow_saves(live);
  if (playback->cancel) live_cancel_seek(live), playback->looping = false;
  if (playback->take_over) take_over(player), playback->looping = false;
  live->open_ended |= playback->looping;
  if (playback->go)
    live_seek(live, tick_at(playback->moment));
  else if (is_at_loop_end(playback, live))
    live_seek(live, tick_at(playback->loop[0]));
  playback->restart = playback->cancel = playback->take_over = playback->go = false;
}

static bool is_visible(WindowSize size) { return size.width > 0 && size.height > 0; }

static bool is_filming(const Player *player, WindowSize size) {
  return player->clip.film && is_visible(size) && !player->playback.paused &&
         !player->playback.is_asking && !player->live.seeking;
}

static void toggle_clip(Player *player, WindowSize size) {
  if (player->clip.film)
    clip_stop(&player->clip);
  else if (is_visible(size))
    clip_start(&player->clip, player->live.session, size.width, size.height);
  player->wants_clip = false;
}

static void advance(Player *player, WindowSize size) {
  Playback *playback = &player->playback;
  if (playback->is_asking) {
    /* A file that has kept Save from working can be mended meanwhile. */
    live_follow_saves(&player->live);
    live_advance(&player->live, 0);
    return;
  }
  obey_requests(player);
  print_hints(player);
  Session *session = listener(player);
  if (session) held_input_catch_up(&player->held, session);
  if (player->wants_clip) toggle_clip(player, size);
  double aspect = is_visible(size) ? (double)size.width / size.height : 0;
  if (session && aspect > 0 && aspect != session->host.aspect)
    session_act(session, &(Action){.kind = ACTION_ASPECT, .value = value_number(aspect)}, NULL,
                NULL);
  if (playback->step && !player->live.seeking) live_advance_by(&player->live, TICK_SECONDS);
  playback->step = false;
  /* A clip gets every one of its frames, however slowly they are drawn. */
  if (is_filming(player, size))
    live_advance_by(&player->live, playback->time_scale / player->live.session->options->fps);
  else
    live_advance(&player->live, playback->paused || player->clip.film ? 0 : playback->time_scale);
}

static void draw(Player *player, WindowSize size, bool profiled) {
  Session *session = player->live.session;
  Playback *playback = &player->playback;
  Shot shot = {.width = size.width,
               .height = size.height,
               .blend = playback->paused ? 1 : player->live.owed,
               .wireframe = playback->wireframe,
               .axes = playback->axes,
               .profiled = profiled,
               .pose = playback->inspecting ? &playback->inspection : NULL};
  renderer_time_passes(session->renderer, session->options->timing || playback->timing);
  shot.patient = is_filming(player, size);
  PanelScene scene = panel_scene(player);
  if (!player->live.seeking) {
    Shot shown = shot;
    panel_prepare(player->panel, &scene, &shown);
    /* A clip has the window's whole size. */
    double scale = player->clip.film ? 1 : pace_scale(&player->pace);
    shown.width = (int)ceil(scale * shown.width), shown.height = (int)ceil(scale * shown.height);
    session_draw(session, shown);
    if (shot.patient) clip_add(&player->clip, renderer_picture(session->renderer));
    if (player->wants_still) capture_still(session, shot);
    player->wants_still = false;
  }
  renderer_present(session->renderer, size.width, size.height);
  panel_draw(player->panel, &scene, size, player->frame_seconds);
}

static void print_unsaved(void *session) {
  const World *world = ((const Session *)session)->world;
  Text options = {0};
  if (world) unsaved_describe(world, &options);
  if (options.length) fprintf(stderr, "These changes were not saved:\n%s", options.data);
  text_free(&options);
}

/* Returns when the next is due. */
static double play_frame(Player *player) {
  Session *session = player->live.session;
  const Options *options = session->options;
  Cost start = cost_now();
  int count = 0;
  const WindowEvent *events = window_poll(player->window, &count);
  WindowSize size = window_size(player->window);
  for (int i = 0; i < count; i++) route(player, &events[i]);
  advance(player, size);
  update_title(player);

  bool counts = !player->live.seeking && !player->playback.is_asking,
       is_drawn = counts && is_visible(size);
  bool profiled = is_drawn && options->stats && stats_wants_profile(&session->stats);
  bool is_tried = is_drawn && !options->has_quality && session->world && !profiled &&
                  !player->clip.film && !player->wants_still && pace_wants_time(&player->pace);
  double advanced = clock_seconds();
  if (is_visible(size)) draw(player, size, profiled);
  player->frame_start = start.wall, player->submitted = clock_seconds();
  if (is_tried) auto_quality_judge(&player->pace, session, advanced);
  if (is_visible(size)) window_swap(player->window);
  if (options->stats && counts) {
    renderer_finish(session->renderer);
    stats_add_frame(&session->stats, cost_since(start), profiled ? session->renderer : NULL,
                    session->world);
  }
  double shortest = is_filming(player, size) ? fmin(1 / options->fps, 1)
                    : is_visible(size) || player->live.seeking
                        ? fmax(SHORTEST_FRAME, window_frame_seconds(player->window))
                        : TICK_SECONDS;
  player->live.frames += counts;
  return start.wall + shortest;
}

/* A frame lasts until the next begins. */
static void end_frame(Player *player) {
  Session *session = player->live.session;
  player->frame_seconds = clock_seconds() - player->frame_start;
  if (session->options->timing)
    stats_print_timing(&session->stats, player->frame_seconds,
                       player->submitted - player->frame_start, session->renderer);
}

/* Tells whether a scene has been dropped on the window. */
static bool take_drop(Player *player) {
  Text refusal = {0};
  Strings models = {0};
  char *scene = take_dropped_scene(player->window, &models, &refusal);
  for (int i = 0; !scene && i < models.count; i++) {
    PanelScene present = panel_scene(player);
    panel_add_model(player->panel, &present, models.items[i]);
  }
  strings_free(&models);
  if (scene) free(player->dropped), player->dropped = scene;
  if (refusal.length) report_warning(NOWHERE, "%s", refusal.data);
  if (refusal.length) panel_tell(player->panel, refusal.data);
  text_free(&refusal);
  return scene != NULL;
}

/* Between frames: acts on Escape, the window's close button, a drop, and the end of the run. */
static void consider_quitting(Player *player) {
  Playback *playback = &player->playback;
  if (playback->quit) return;
  if (!playback->is_asking)
    free(player->dropped), player->dropped = NULL, player->is_closed = false;
  bool escaped = playback->escape, closed = window_take_close(player->window);
  playback->escape = false;
  player->is_closed |= closed;
  closed |= take_drop(player);
  if (!playback->is_asking) player->has_ended = live_is_over(&player->live);
  if (!closed && !player->has_ended && escaped && player->live.seeking) {
    playback->cancel = true;
  } else if (closed || ((escaped || player->has_ended) && !playback->is_asking)) {
    /* The run that a seek has set aside is the one with all of the user's work. */
    live_cancel_seek(&player->live);
    PanelScene scene = panel_scene(player);
    panel_ask_to_quit(player->panel, &scene);
    if (playback->is_asking) window_call_user(player->window);
  }
}

Player *player_start(Session *session, Window *window) {
  Player *player = NEW(Player, 1);
  *player = (Player){.window = window,
                     .panel = panel_create(window, actor_of(session)),
                     .playback = {.time_scale = 1},
                     .last_words = {print_unsaved, session}};
  last_words_set(&player->last_words);
  session->script_options.echo = panel_echo;
  session->script_options.echo_context = player->panel;
  player->playback.quit = !live_start(&player->live, session);
  return player;
}

bool player_frame(Player *player, double *next) {
  if (player->frame_start > 0) end_frame(player);
  /* A signal may come from a machine that is shutting down, so it asks nothing. */
  if (process_is_interrupted()) return false;
  consider_quitting(player);
  if (player->playback.quit) return false;
  *next = play_frame(player);
  return true;
}

Live *player_live(Player *player) { return &player->live; }
Playback *player_playback(Player *player) { return &player->playback; }
Panel *player_panel(Player *player) { return player->panel; }

const char *player_save(Player *player) {
  live_cancel_seek(&player->live);
  return panel_save(player->panel);
}

int player_end(Player *player) {
  clip_stop(&player->clip);
  live_end(&player->live);
  last_words_set(NULL);
  print_unsaved(player->live.session);
  panel_destroy(player->panel);
  int status = player->live.status;
  free(player->title);
  free(player->hints);
  free(player->dropped);
  free(player);
  return status;
}

int run_window(Session *session, Desk *desk) {
  fputs(CONTROLS, stderr);
  Player *player = player_start(session, desk->window);
  for (double next = 0; player_frame(player, &next);) clock_sleep(next - clock_seconds());
  desk->is_closed = player->is_closed;
  if (player->dropped && !player->is_closed) desk->next_scene = memory_string(player->dropped);
  return player_end(player);
}
