/* The player's entry in a browser: the functions that src/web/runtime/worker/module.ts calls. A
 * scene's files are in the current folder, and the player's own in DATA_FOLDER. */
#include "app/auto_quality.h"
#include "app/page_news.h"
#include "app/run.h"
#include "asset/assets.h"
#include "display/window_web.h"
#include "objects/registry.h"
#include "pack/pack.h"
#include "param/json.h"
#include "scene/unsaved.h"

#include <emscripten/em_macros.h>

#define EXPORTED EMSCRIPTEN_KEEPALIVE
#define DATA_FOLDER "/data"
/* It need not be there. It reaches what any scene in the current folder does. */
#define ANY_SCENE "scene.json"

typedef struct Page {
  Window *window;
  char *scene;
  Options options;
  Session session;
  Player *player; /* NULL if there is no such scene. */
  bool has_ended;
  Text answer; /* The latest that a function has returned. */
} Page;

/* As JSON, which lasts until the next answer. Takes the value over. */
static const char *answer(Page *page, Value value) {
  text_free(&page->answer);
  json_write(&value, &page->answer);
  value_free(&value);
  return page->answer.data;
}

static const char *answer_problems(Page *page, Report *report) {
  Value problems = page_problems(report);
  report_clear(report);
  return answer(page, problems);
}

/* NULL if the context will not do. */
EXPORTED Page *page_create(void) {
  Report report = {0};
  Window *window = window_open(1, 1, &report);
  report_clear(&report);
  if (!window) return NULL;
  Page *page = NEW(Page, 1);
  page->window = window;
  return page;
}

static void close_scene(Page *page) {
  if (page->player) player_end(page->player);
  if (page->scene) session_free(&page->session), options_free(&page->options);
  free(page->scene);
  page->player = NULL, page->has_ended = false;
}

/* With an empty `quality`, it is chosen as for any window. */
EXPORTED void page_open(Page *page, const char *scene, const char *quality) {
  close_scene(page);
  page->scene = memory_string(scene);
  Options *options = &page->options;
  Report report = {0};
  char *line[] = {"eelgrass", "--quality", (char *)(*quality ? quality : "low"), "--", page->scene};
  options_parse(options, COUNT_OF(line), line, &report);
  report_clear(&report);
  WindowSize size = window_size(page->window);
  options->width = size.width, options->height = size.height, options->has_quality = *quality;
  if (!session_init(&page->session, options, DATA_FOLDER)) return;
  session_start_renderer(&page->session, *quality ? options->quality : auto_quality_guess());
  page->player = player_start(&page->session, page->window);
  panel_show(player_panel(page->player), false);
  panel_drop_overlay(player_panel(page->player));
}

static Pose view_pose(const Page *page) {
  const Playback *playback = player_playback(page->player);
  return playback->inspecting ? playback->inspection : world_view(page->session.world)->now;
}

/* The latest tick, with all of the ground. */
static Shot whole_shot(const Page *page, int width, int height) {
  const Playback *playback = player_playback(page->player);
  return (Shot){.width = width,
                .height = height,
                .blend = 1,
                .patient = true,
                .pose = playback->inspecting ? &playback->inspection : NULL};
}

/* False once a script has ended the run, whose last picture then stays on the canvas. */
EXPORTED bool page_frame(Page *page) {
  if (!page->player) return false;
  /* A page is left by other means than Escape. */
  player_playback(page->player)->escape &= player_live(page->player)->seeking;
  page->has_ended = page->has_ended || !player_frame(page->player, &(double){0});
  if (!page->has_ended) return true;
  WindowSize size = window_size(page->window);
  session_draw(&page->session, whole_shot(page, size.width, size.height));
  renderer_present(page->session.renderer, size.width, size.height);
  return false;
}

/* A frame does this too. False if the scene has to be opened again instead. */
EXPORTED bool page_follow_saves(Page *page) {
  if (!page->player || page->has_ended) return false;
  live_follow_saves(player_live(page->player));
  return true;
}

/* Keeps the panel's values. Returns the same. */
EXPORTED bool page_restart(Page *page) {
  if (!page->player || page->has_ended) return false;
  live_load(player_live(page->player), LOAD_RESTART);
  return true;
}

EXPORTED void page_pause(Page *page, bool is_paused) {
  if (page->player) player_playback(page->player)->paused = is_paused;
}

EXPORTED void page_show_panel(Page *page, bool is_shown) {
  if (page->player) panel_show(player_panel(page->player), is_shown);
}

/* As the panel would. Returns the problems with it. */
EXPORTED const char *page_set(Page *page, char *object, char *param, const char *json) {
  Action edit = {.kind = ACTION_EDIT, .object = object, .param = param};
  Report report = {0};
  if (page->session.world && !player_live(page->player)->seeking &&
      json_parse(NULL, json, strlen(json), &edit.value, &report)) {
    session_act(&page->session, &edit, NULL, &report);
    session_act(&page->session, &(Action){.kind = ACTION_COMMIT}, NULL, &report);
  }
  value_free(&edit.value);
  return answer_problems(page, &report);
}

/* ---- From the page's window */

EXPORTED void page_resize(Page *page, int width, int height, double scale) {
  window_set_size(page->window, (WindowSize){width, height, scale});
}

static void add_input(Page *page, InputEvent input) {
  window_add_event(page->window, (WindowEvent){.input = input});
}

/* `name` is of the key's place, and `letter` of what the layout prints on it. */
EXPORTED void page_key(Page *page, const char *name, const char *letter, bool down) {
  InputEvent input = {.kind = INPUT_KEY, .code = input_key_index(name), .down = down};
  if (input.code >= 0)
    window_add_event(page->window, (WindowEvent){input, .letter = input_key_index(letter)});
}

EXPORTED void page_character(Page *page, unsigned code_point) {
  window_add_event(page->window, (WindowEvent){.character = code_point});
}

EXPORTED void page_motion(Page *page, double x, double y) {
  add_input(page, (InputEvent){.kind = INPUT_MOTION, .pointer = {x, y}});
}

EXPORTED void page_button(Page *page, const char *name, bool down, double x, double y) {
  for (int button = 0; button < BUTTON_COUNT; button++)
    if (strcmp(input_button_name(button), name) == 0)
      add_input(page, (InputEvent){INPUT_BUTTON, button, down, .pointer = {x, y}});
}

EXPORTED void page_wheel(Page *page, double notches) {
  add_input(page, (InputEvent){.kind = INPUT_WHEEL, .wheel = notches});
}

EXPORTED void page_paste(Page *page, const char *text) { window_paste(page->window, text); }

/* ---- For the page to show */

/* NULL unless the panel has copied something. */
EXPORTED const char *page_take_copied(Page *page) { return window_take_copied(page->window); }

EXPORTED const char *page_list_problems(Page *page) {
  return answer(page, page_problems(&page->session.problems));
}

EXPORTED const char *page_list_controls(Page *page) {
  return answer(page, page_controls(page->session.world));
}

EXPORTED const char *page_status(Page *page) {
  const Session *session = &page->session;
  Player *player = page->player;
  Value status = {.kind = VALUE_OBJECT};
  value_push(&status, "isLoaded", value_bool(session->world));
  value_push(&status, "isPaused", value_bool(player && player_playback(player)->paused));
  value_push(&status, "hasEnded", value_bool(page->has_ended));
  value_push(&status, "showsPanel", value_bool(player && panel_is_shown(player_panel(player))));
  value_push(&status, "quality",
             value_string(quality_name(player ? renderer_quality(session->renderer) : 0)));
  value_push(&status, "unsaved", value_number(session->world ? unsaved_count(session->world) : 0));
  value_push(&status, "hints",
             value_string(session->scripts ? scripts_hints(session->scripts) : ""));
  return answer(page, status);
}

/* ---- These three need a world. */

EXPORTED const char *page_view(Page *page) {
  Pose pose = view_pose(page);
  Value view = {.kind = VALUE_OBJECT};
  value_push(&view, "eye", value_point(pose.position));
  value_push(&view, "forward", value_point(vec3_toward(pose.heading, pose.pitch)));
  return answer(page, view);
}

EXPORTED const char *page_save(Page *page) { return player_save(page->player); }

/* Returns the problems with it. */
EXPORTED const char *page_still(Page *page, const char *path, int width, int height) {
  Session *session = &page->session;
  /* A still that fails is no fault of the scene's. */
  Report report = session->problems;
  session->problems = (Report){0};
  session_save_picture(session, whole_shot(page, width, height), path, 0);
  const char *problems = answer_problems(page, &session->problems);
  session->problems = report;
  return problems;
}

/* ---- These leave what is playing alone. */

/* Returns the problems with it. */
EXPORTED const char *page_pack(Page *page, const char *path) {
  Report report = {0};
  Text zip = {0};
  if (!page->scene)
    report_error(&report, NOWHERE, "no scene is open");
  else if (pack_bytes(&page->options, DATA_FOLDER, &zip, &report))
    file_write(path, zip.data, zip.length, &report);
  text_free(&zip);
  return answer_problems(page, &report);
}

static const char *answer_with_problems(Page *page, Value object, Report *report) {
  value_push(&object, "problems", page_problems(report));
  report_clear(report);
  return answer(page, object);
}

EXPORTED const char *page_unpack(Page *page, const char *zip, const char *folder) {
  Report report = {0};
  Strings names = {0};
  LimitSet limits = limits_usual();
  Value pack = {.kind = VALUE_OBJECT};
  char *scene = pack_unpack(zip, &limits, folder, &names, &report);
  if (scene) value_push(&pack, "scene", value_string(scene));
  free(scene);
  strings_free(&names);
  return answer_with_problems(page, pack, &report);
}

EXPORTED const char *page_measure(Page *page, const char *path) {
  Host host;
  Report report = {0};
  Value bounds = {.kind = VALUE_OBJECT};
  host_init(&host, registry_types(), DATA_FOLDER);
  reach_add_scene(&host.sources.reach, ANY_SCENE);
  const char *found = sources_require(&host.sources, (Place){.file = ANY_SCENE}, path, &report);
  const Mesh *mesh = found ? assets_mesh(host.assets, found, &report) : NULL;
  if (mesh) {
    value_push(&bounds, "low", value_point(mesh->low));
    value_push(&bounds, "high", value_point(mesh->high));
  }
  assets_release(host.assets, mesh);
  host_free(&host);
  return answer_with_problems(page, bounds, &report);
}
