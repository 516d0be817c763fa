#include "app/session.h"

#include "asset/assets.h"
#include "base/clock.h"
#include "objects/registry.h"
#include "scene/edit.h"
#include "scene/reload.h"
#include "scene/scene_file.h"

#include <string.h>

enum { MOST_PROBLEMS_KEPT = 200 };

static void report_missing_scene(Session *session, Report *report) {
  char *folder = text_format("%s/scenes", session->host.sources.data_folder);
  Strings shipped = file_list(folder, ".json");
  Suggestion suggestion = {.typed = session->options->scene};
  ARRAY_EACH (name, &shipped) {
    *strrchr(*name, '.') = '\0';
    suggestion_offer(&suggestion, *name);
  }
  report_error(report, (Place){.file = session->options->scene},
               "there is no such file, and no shipped scene of that name%s",
               suggestion_is_close(&suggestion) ? suggestion_hint(&suggestion) : "");
  strings_free(&shipped);
  free(folder);
}

bool session_init(Session *session, const Options *options, const char *data_folder) {
  *session = (Session){.options = options,
                       .stats = {.launch = clock_seconds()},
                       .script_options = {.trust = options->trust}};
  Host *host = &session->host;
  host_init(host, registry_types(), data_folder);
  host->jobs = jobs_create(options->threads ? options->threads : jobs_processor_count());
  host->overrides = options->overrides.items, host->override_count = options->overrides.count;
  host->aspect = (double)options->width / options->height;
  host->sources.limits = options->limits;
  session->scene_path = scene_locate(&session->host.sources, NULL, options->scene);
  if (!session->scene_path) {
    /* A folder stands for the scene that --new would have put in it. */
    char *inside = text_format("%s%sscene.json", options->scene,
                               text_ends_with(options->scene, "/") ? "" : "/");
    if (file_exists(inside)) session->scene_path = sources_intern(&session->host.sources, inside);
    free(inside);
  }
  Report report = {0};
  if (!session->scene_path) report_missing_scene(session, &report);
  return session_note(session, &report);
}

void session_start_renderer(Session *session, Quality quality) {
  session->renderer = renderer_create(&session->host.sources, registry_draw_types(), quality);
  renderer_time_passes(session->renderer, session->options->timing);
  session->host.ask_gpu = renderer_answer;
  session->host.gpu_context = session->renderer;
}

void session_free(Session *session) {
  renderer_destroy(session->renderer);
  scripts_destroy(session->scripts);
  world_destroy(session->world);
  host_free(&session->host);
  ARRAY_FREE(&session->input);
  report_clear(&session->problems);
  stats_free(&session->stats);
}

bool session_note(Session *session, Report *report) {
  if (!report_failed(report)) return true;
  report_sort(report);
  report_print(report, stderr);
  if (session->problems.problems.count < MOST_PROBLEMS_KEPT)
    report_move(&session->problems, report);
  report_clear(report);
  return false;
}

int session_failure_status(const Session *session) {
  ARRAY_EACH (problem, &session->problems.problems) {
    if (problem->file && strcmp(problem->file, SET_OPTION) == 0) return STATUS_USAGE;
  }
  return STATUS_FILE;
}

bool session_wants_quit(const Session *session, int *status) {
  return session->scripts && scripts_want_quit(session->scripts, status);
}

typedef struct Candidate {
  World *world;
  Scripts *scripts;
} Candidate;

/* Evaluates the files and the scripts' top-level code on a fresh world. `running` is NULL for a
 * start. */
static bool evaluate(Session *session, Candidate *candidate, const World *running, Report *report) {
  const Options *options = session->options;
  World *world = candidate->world;
  ScriptPaths paths = {0};
  bool valid = scene_read(world, session->scene_path, options->has_seed ? &options->seed : NULL,
                          &paths, report);
  ARRAY_EACH (name, &options->scripts) {
    const char *path = sources_require(&session->host.sources, NOWHERE, *name, report);
    if (path)
      ARRAY_PUSH(&paths, path);
    else
      valid = false;
  }
  if (running) {
    world->start_time = running->start_time, world->time = running->time,
    world->tick = running->tick;
    world->input = running->input;
  }
  if (valid) candidate->scripts = scripts_create(world, session->script_options);
  valid = valid && (!running || scripts_copy_state(candidate->scripts, session->scripts, report));
  ARRAY_EACH (path, &paths) valid = valid && scripts_run_file(candidate->scripts, *path, report);
  ARRAY_FREE(&paths);
  return valid && world_finish_load(world, report);
}

bool session_load(Session *session, LoadKind kind) {
  Report report = {0};
  World *running = kind == LOAD_RELOAD ? session->world : NULL;
  Candidate candidate = {.world = world_create(&session->host)};
  sources_begin_load(&session->host.sources);
  bool valid = evaluate(session, &candidate, running, &report) &&
               (!running || world_inherit(candidate.world, running, &report));
  if (valid && !running && session->world) {
    world_keep_tuning(candidate.world, session->world);
    candidate.world->input = session->world->input;
  }
  valid =
      valid && (!session->renderer || renderer_load(session->renderer, candidate.world, &report));

  if (valid) {
    if (running) world_take_over(candidate.world, running);
    Candidate replaced = {session->world, session->scripts};
    session->world = candidate.world, session->scripts = candidate.scripts;
    candidate = replaced;
    sources_commit_load(&session->host.sources);
  }
  scripts_destroy(candidate.scripts);
  world_destroy(candidate.world);
  report_clear(&session->problems);

  if (valid && !session->options->check) {
    world_settle(session->world, &report);
    scripts_update(session->scripts, 0, &report);
    world_show_changes(session->world);
  }
  return session_note(session, &report);
}

bool session_tick(Session *session) {
  double start = clock_seconds();
  Report report = {0};
  ARRAY_EACH (event, &session->input) {
    input_apply(&session->world->input, event, session->host.aspect);
    scripts_input(session->scripts, event, &report);
  }
  session->input.count = 0;
  world_step(session->world);
  scripts_update(session->scripts, TICK_SECONDS, &report);
  world_end_tick(session->world);
  if (session->options->stats)
    stats_add_tick(&session->stats, session->world, clock_seconds() - start);
  return session_note(session, &report);
}

bool session_draw(Session *session, Shot shot) {
  Report report = {0};
  renderer_draw(session->renderer, session->world, shot, &report);
  return session_note(session, &report);
}

bool session_save_picture(Session *session, const char *path, int width, int height) {
  Report report = {0};
  unsigned char *rgb = renderer_read(session->renderer);
  image_write_png(path, rgb, width, height, &report);
  free(rgb);
  return session_note(session, &report);
}
