#include "app/live.h"
#include "app/run.h"
#include "base/clock.h"
#include "scene/save.h"
#include "ui/panel.h"

#include <string.h>

/* Without vsync, and while minimised, the loop would otherwise spin. */
static const double SHORTEST_FRAME = 1.0 / 250;

static const char CONTROLS[] =
    "Controls:\n"
    "  left-drag           look around, or circle what the camera orbits\n"
    "  right-drag, wheel   move in and out\n"
    "  middle-click, Home  give the view back to the scene\n"
    "  F1 panel   F2 inspection camera   F5 restart   F6 pause   F7 step\n"
    "  F11 full screen   F12 screenshot   Escape quit\n";

typedef struct Player {
  Live live;
  Window *window;
  Panel *panel;
  Playback playback;
  bool quit, screenshot;
  bool keys[MOST_KEYS], buttons[BUTTON_COUNT]; /* Those that the scene has been told are down. */
  char *title;
} Player;

static bool use_key(Player *player, const char *name) {
  Playback *playback = &player->playback;
  if (strcmp(name, "escape") == 0)
    player->quit = true;
  else if (strcmp(name, "f5") == 0)
    playback->restart = true;
  else if (strcmp(name, "f6") == 0)
    playback->paused = !playback->paused;
  else if (strcmp(name, "f7") == 0)
    playback->paused = playback->step = true;
  else if (strcmp(name, "f11") == 0)
    window_toggle_full_screen(player->window);
  else if (strcmp(name, "f12") == 0)
    player->screenshot = true;
  else
    return false;
  return true;
}

static void send_to_scene(Player *player, const InputEvent *event) {
  Session *session = player->live.session;
  InputEvent *latest =
      session->input.count ? &session->input.items[session->input.count - 1] : NULL;
  if (latest && latest->kind == INPUT_MOTION && event->kind == INPUT_MOTION)
    *latest = *event;
  else if (session->world)
    ARRAY_PUSH(&session->input, *event);
}

/* A press goes to the panel, the player or the scene, whichever takes it first. The scene gets the
 * release of every press that it got and of no other, so no key can stick. */
static void route(Player *player, const WindowEvent *event) {
  const InputEvent *input = &event->input;
  bool taken = panel_take_event(player->panel, event, &player->playback);
  if (event->character) return;
  bool *held = input->kind == INPUT_KEY      ? &player->keys[input->code]
               : input->kind == INPUT_BUTTON ? &player->buttons[input->code]
                                             : NULL;
  if (held && !input->down)
    taken = !*held;
  else if (!taken && input->kind == INPUT_KEY)
    taken = use_key(player, input_key_name(input->code));
  if (taken) return;
  if (held) *held = input->down;
  send_to_scene(player, input);
}

static void take_screenshot(Player *player, WindowSize size) {
  char path[32];
  int number = 0;
  do snprintf(path, sizeof path, "eelgrass-%04d.png", ++number);
  while (file_exists(path));
  if (session_save_picture(player->live.session, path, size.width, size.height))
    fprintf(stderr, "Saved %s\n", path);
  player->screenshot = false;
}

static void update_title(Player *player) {
  const Session *session = player->live.session;
  Text title = {0};
  text_printf(&title, "%s - Eelgrass%s", path_name(session->scene_path),
              player->playback.paused ? " (paused)" : "");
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

static void advance(Player *player) {
  Playback *playback = &player->playback;
  Session *session = player->live.session;
  if (playback->restart)
    live_load(&player->live, LOAD_RESTART);
  else
    live_follow_saves(&player->live);
  if (playback->step && session->world) session_tick(session);
  playback->restart = playback->step = false;
  live_advance(&player->live, playback->paused ? 0 : playback->time_scale);
}

static void draw(Player *player, WindowSize size, double frame_seconds, bool profiled) {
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
  if (session_draw(session, shot) && player->screenshot) take_screenshot(player, size);
  renderer_present(session->renderer);
  panel_draw(player->panel,
             &(PanelScene){session->world, session->scripts, session->renderer, session->scene_path,
                           &session->problems, playback},
             size, frame_seconds);
}

static void print_unsaved(const World *world) {
  Text options = {0};
  if (world) scene_describe_unsaved(world, &options);
  if (options.length)
    fprintf(stderr, "These values from the panel were not saved:\n%s", options.data);
  text_free(&options);
}

int run_window(Session *session, Window *window) {
  Player player = {.window = window, .panel = panel_create(window), .playback = {.time_scale = 1}};
  session->script_options.echo = panel_echo;
  session->script_options.echo_context = player.panel;
  fputs(CONTROLS, stderr);
  bool running = live_start(&player.live, session);
  for (double frame_seconds = 0;
       running && !player.quit && !window_is_closing(window) && !live_is_over(&player.live);) {
    Cost start = cost_now();
    int count = 0;
    const WindowEvent *events = window_poll(window, &count);
    WindowSize size = window_size(window);
    bool visible = size.width > 0 && size.height > 0;
    if (visible) session->host.aspect = (double)size.width / size.height;
    for (int i = 0; i < count; i++) route(&player, &events[i]);
    advance(&player);
    update_title(&player);

    bool profiled = visible && session->options->stats && stats_wants_profile(&session->stats);
    if (visible) draw(&player, size, frame_seconds, profiled);
    double submitted = clock_seconds();
    if (visible) window_swap(window);
    if (session->options->stats) {
      renderer_finish(session->renderer);
      stats_add_frame(&session->stats, cost_since(start), profiled ? session->renderer : NULL,
                      session->world);
    }
    clock_sleep(start.wall + (visible ? SHORTEST_FRAME : TICK_SECONDS) - clock_seconds());
    frame_seconds = clock_seconds() - start.wall;
    if (session->options->timing)
      stats_print_timing(&session->stats, frame_seconds, submitted - start.wall, session->renderer);
    player.live.frames++;
  }
  print_unsaved(session->world);
  panel_destroy(player.panel);
  free(player.title);
  return player.live.status;
}
