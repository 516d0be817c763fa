#include "session/session.h"

#include "export/film.h"
#include "objects/registry.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "scene/packed_scene.h"
#include "scene/scene_file.h"
#include "session/grants.h"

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

static void set_up(Session *session, Report *report) {
  const Options *options = session->options;
  Recording recording = {0};
  if (options->replay && recording_read(&recording, options->replay, report))
    session->timeline = (Timeline){.tape = recording.tape, .is_replay = true};
  if (session->timeline.is_replay) sources_note_read(&session->host.sources, options->replay);
  if (options->sound && file_is_regular(options->sound))
    sources_note_read(&session->host.sources, options->sound);
  Setup *setup = &session->setup;
  *setup = recording.setup;
  ARRAY_EACH (override, &options->overrides) setup_add(setup, override);
  if (options->has_seed) setup->has_seed = true, setup->seed = options->seed;
  if (options->period > 0) setup->period = options->period;
  session->host.period = setup->period;
  session->host.overrides = setup->overrides.items;
  session->host.override_count = setup->overrides.count;
  if (!options->check)
    session->recorder = (Recorder){.path = options->record, .scene = options->scene};
}

static const char *find_on_disk(Sources *sources, const char *name) {
  /* A shipped scene's name is no file of the current folder. */
  if (file_exists(name)) reach_add_scene(&sources->reach, name);
  const char *found = scene_locate(sources, NULL, name);
  /* A folder stands for the scene that --new would have put in it. */
  char *inside = text_format("%s%sscene.json", name, text_ends_with(name, "/") ? "" : "/");
  if (!found && file_exists(inside)) {
    reach_add_scene(&sources->reach, inside);
    found = sources_find(sources, NULL, inside);
  }
  free(inside);
  return found;
}

/* The scene's name may go on past the zip's, to pick one of its files. */
static const char *find_in_pack(Sources *sources, const Options *options, const char *zip,
                                Report *report) {
  if (!sources_open_pack(sources, zip, options->packed, report)) return NULL;
  const Archive *archive = &sources->pack.archive;
  char *name = archive_tidy_name(options->scene + strlen(zip));
  bool is_picked = !name || name[0];
  const ZipMember *scene = !is_picked ? packed_scene(archive, zip, report)
                           : name     ? archive_find(archive, name)
                                      : NULL;
  free(name);
  if (!scene && is_picked)
    report_error(report, (Place){.file = options->scene}, "the pack does not hold this file");
  char *path = scene ? text_format("%s/%s", zip, scene->name) : NULL;
  const char *found = path ? sources_intern(sources, path) : NULL;
  free(path);
  return found;
}

bool session_init(Session *session, const Options *options, const char *data_folder) {
  *session = (Session){.options = options,
                       .stats = {.launch = clock_seconds()},
                       .script_options = {.trust = options->trust}};
  Host *host = &session->host;
  host_init(host, registry_types(), data_folder);
  host->jobs = jobs_create(options->threads ? options->threads : thread_processor_count());
  host->aspect = (double)options->width / options->height;
  host->sources.limits = options->limits;
  grants_from_options(host, options);
  Report report = {0};
  char *zip = options->packed ? memory_string(options->scene) : mount_find_zip(options->scene);
  session->scene_path = zip ? find_in_pack(&host->sources, options, zip, &report)
                            : find_on_disk(&host->sources, options->scene);
  if (!session->scene_path && !zip) report_missing_scene(session, &report);
  free(zip);
  set_up(session, &report);
  if (!report_failed(&report)) keeper_init(&session->keeper, options, &host->sources, &report);
  return session_note(session, &report);
}

void session_start_renderer(Session *session, Quality quality) {
  session->renderer = renderer_create(&session->host.sources, registry_draw_types(), quality);
  renderer_time_passes(session->renderer, session->options->timing);
  session->host.ask_gpu = renderer_answer;
  session->host.gpu_context = session->renderer;
}

bool session_change_quality(Session *session, Quality quality) {
  Renderer *before = session->renderer;
  Report ignored = {0};
  session_start_renderer(session, quality);
  bool built = renderer_load(session->renderer, session->world, &ignored);
  report_clear(&ignored);
  renderer_destroy(built ? before : session->renderer);
  if (!built) session->host.gpu_context = session->renderer = before;
  return built;
}

void session_free(Session *session) {
  renderer_destroy(session->renderer);
  scripts_destroy(session->scripts);
  world_destroy(session->world);
  host_free(&session->host);
  timeline_free(&session->timeline);
  recorder_free(&session->recorder);
  keeper_free(&session->keeper);
  setup_free(&session->setup);
  ARRAY_FREE(&session->input);
  report_clear(&session->problems);
  stats_free(&session->stats);
}

bool session_note(Session *session, Report *report) {
  if (!report_failed(report)) return true;
  progress_hide(&session->progress);
  report_sort(report);
  if (!session->is_quiet) report_print(report, stderr);
  if (session->problems.problems.count < MOST_PROBLEMS_KEPT)
    report_move(&session->problems, report);
  report_clear(report);
  return false;
}

int session_failure_status(const Session *session) {
  static const char *const options[] = {SET_OPTION, PERIOD_OPTION, BAKE_OPTION};
  ARRAY_EACH (problem, &session->problems.problems) {
    for (int i = 0; problem->file && i < COUNT_OF(options); i++)
      if (strcmp(problem->file, options[i]) == 0) return STATUS_USAGE;
  }
  return STATUS_FILE;
}

bool session_wants_quit(const Session *session, int *status) {
  return session->scripts && scripts_want_quit(session->scripts, status);
}

bool session_draw(Session *session, Shot shot) {
  Report report = {0};
  int compiled = renderer_compiled(session->renderer);
  renderer_draw(session->renderer, session->world, shot, &report);
  session->stats.late_shaders += renderer_compiled(session->renderer) - compiled;
  stats_add_drawing(&session->stats, device_take_drawn());
  return session_note(session, &report);
}

bool session_save_picture(Session *session, Shot shot, const char *name, int64_t number) {
  Report report = {0};
  FilmShape shape = {name, shot.width, shot.height, .first = number,
                     .has_alpha = session->options->transparent};
  Film *film = film_open(&session->keeper, shape, &report);
  bool drawn = film != NULL;
  shot = film_shot(shape, shot);
  shot.sample = (Sample){0, session->options->samples};
  for (; drawn && shot.sample.index < shot.sample.count; shot.sample.index++)
    drawn = session_draw(session, shot);
  if (drawn) film_add_drawn(film, session->renderer, number, 0, &report);
  film_close(film, drawn ? FILM_WHOLE : FILM_FAILED, &report);
  return session_note(session, &report) && drawn;
}
