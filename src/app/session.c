#include "app/session.h"

#include "app/film.h"
#include "base/clock.h"
#include "objects/registry.h"
#include "scene/edit.h"
#include "scene/reload.h"
#include "scene/scene_file.h"

#include <inttypes.h>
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

static bool is_same_file(const char *a, const char *b) {
  FileStamp stamp = a && b ? file_stamp(a) : (FileStamp){0};
  return stamp.inode && file_stamps_equal(stamp, file_stamp(b));
}

static void set_up(Session *session, Report *report) {
  const Options *options = session->options;
  const char *const written[] = {options->record, options->stats};
  for (int i = 0; i < COUNT_OF(written); i++)
    if (is_same_file(written[i], session->scene_path))
      report_error(report, (Place){.file = written[i]},
                   "this is the scene itself; name another file to write");
  Recording recording = {0};
  if (options->replay && recording_read(&recording, options->replay, report))
    session->timeline = (Timeline){.tape = recording.tape, .is_replay = true};
  Setup *setup = &session->setup;
  *setup = recording.setup;
  ARRAY_EACH (override, &options->overrides) setup_add(setup, override);
  if (options->has_seed) setup->has_seed = true, setup->seed = options->seed;
  session->host.overrides = setup->overrides.items;
  session->host.override_count = setup->overrides.count;
  if (!options->check)
    session->recorder = (Recorder){.path = options->record, .scene = options->scene};
}

bool session_init(Session *session, const Options *options, const char *data_folder) {
  *session = (Session){.options = options,
                       .stats = {.launch = clock_seconds()},
                       .script_options = {.trust = options->trust}};
  Host *host = &session->host;
  host_init(host, registry_types(), data_folder);
  host->jobs = jobs_create(options->threads ? options->threads : jobs_processor_count());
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
  set_up(session, &report);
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
  setup_free(&session->setup);
  ARRAY_FREE(&session->input);
  report_clear(&session->problems);
  stats_free(&session->stats);
}

bool session_note(Session *session, Report *report) {
  if (!report_failed(report)) return true;
  progress_hide(&session->progress);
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

/* Evaluates the files and the scripts' top-level code on a fresh world. `running` is NULL for a
 * start. */
static bool evaluate(Session *session, Take *candidate, const World *running, Report *report) {
  const Options *options = session->options;
  const Setup *setup = &session->setup;
  World *world = candidate->world;
  ScriptPaths paths = {0};
  bool valid =
      scene_read(world, session->scene_path, setup->has_seed ? &setup->seed : NULL, &paths, report);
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

void take_free(Take *take) {
  scripts_destroy(take->scripts);
  world_destroy(take->world);
  timeline_free(&take->timeline);
  *take = (Take){0};
}

void session_swap(Session *session, Take *take) {
  Take present = {session->world, session->scripts, session->timeline, session->host.aspect};
  session->world = take->world, session->scripts = take->scripts;
  session->timeline = take->timeline, session->host.aspect = take->aspect;
  session->timeline.rewritten = true;
  session->input.count = 0;
  *take = present;
}

static void keep_tuning(const Session *session, Take *candidate) {
  Timeline *timeline = &candidate->timeline;
  const Action *actions = timeline->tape.actions.items;
  Report ignored = {0};
  while (timeline->next < timeline->tape.actions.count &&
         actions[timeline->next].kind == ACTION_KEEP)
    action_tune(&actions[timeline->next++], candidate->world, session->scene_path, &ignored);
  world_check(candidate->world, &ignored);
  report_clear(&ignored);
}

/* Everything in a load that can fail. */
static bool prepare(Session *session, Take *candidate, World *running, Report *report) {
  candidate->world = world_create(&session->host);
  sources_begin_load(&session->host.sources);
  bool valid = evaluate(session, candidate, running, report) &&
               (!running || world_inherit(candidate->world, running, report));
  if (valid && !running) keep_tuning(session, candidate);
  valid =
      valid && (!session->renderer || renderer_load(session->renderer, candidate->world, report));
  if (valid) sources_commit_load(&session->host.sources);
  report_clear(&session->problems);
  return valid;
}

static void place_objects(Session *session, Report *report) {
  world_settle(session->world, report);
  scripts_update(session->scripts, 0, report);
  world_show_changes(session->world);
}

/* Tells whether it swapped in a new world. */
static bool reload(Session *session, Report *report) {
  Take candidate = {0};
  bool valid = prepare(session, &candidate, session->world, report);
  if (valid) {
    world_take_over(candidate.world, session->world);
    Take replaced = {.world = session->world, .scripts = session->scripts};
    session->world = candidate.world, session->scripts = candidate.scripts;
    candidate = replaced;
  }
  take_free(&candidate);
  if (valid) place_objects(session, report);
  return valid;
}

/* What the scene's files and callbacks get wrong goes to `faults`, and what the user does to
 * `refusals`. */
static void perform(Session *session, const Action *action, Text *answer, Report *refusals,
                    Report *faults) {
  switch (action->kind) {
  case ACTION_INPUT:
    input_apply(&session->world->input, &action->input, session->host.aspect);
    scripts_input(session->scripts, &action->input, faults);
    break;
  case ACTION_ASPECT: session->host.aspect = action->value.number; break;
  case ACTION_RELOAD: reload(session, faults); break;
  case ACTION_LUA:
    scripts_run_line(session->scripts, action->value.string, answer, refusals);
    world_show_changes(session->world);
    break;
  default: action_tune(action, session->world, session->scene_path, refusals);
  }
}

/* An edit or a line of Lua that fails did so when it was recorded too, and the run went on. */
static void perform_due(Session *session, bool starting, Report *faults) {
  Report refusals = {0};
  Text answer = {0};
  for (const Action *action;
       (action = timeline_due(&session->timeline, session->world->tick, starting));) {
    if (action->kind == ACTION_INPUT) world_settle(session->world, &refusals);
    perform(session, action, &answer, &refusals, faults);
  }
  /* A recording may have been cut off in the midst of a batch. */
  world_settle(session->world, &refusals);
  report_clear(&refusals);
  text_free(&answer);
}

static void check_state(Session *session) {
  const Options *options = session->options;
  bool compares = session->timeline.is_replay && !session->has_differed;
  int64_t tick = session->world->tick;
  if (!compares && !options->record) return;
  if (timeline_check(&session->timeline, tick, scripts_hash(session->scripts), options->record) ||
      !compares)
    return;
  session->has_differed = true;
  progress_hide(&session->progress);
  report_warning((Place){.file = options->replay},
                 "the run first differs from the recording at tick %" PRId64
                 " (%.2f s), so the scene's "
                 "files, the options or the player have changed; its input plays on",
                 tick, (double)tick * TICK_SECONDS);
}

bool session_record(Session *session) {
  Report report = {0};
  if (session->world)
    recorder_update(&session->recorder, &session->setup, &session->timeline, &report);
  session_note(session, &report);
  return !session->recorder.failed;
}

/* Takes over `timeline`. Without `left`, the run so far is freed. */
static bool start(Session *session, Timeline timeline, Take *left) {
  Report report = {0};
  Take candidate = {.timeline = timeline, .aspect = timeline.tape.aspect};
  double aspect = session->host.aspect;
  session->host.aspect = candidate.aspect;
  bool valid = prepare(session, &candidate, NULL, &report);
  session->host.aspect = aspect;
  if (valid) session_swap(session, &candidate);
  if (valid && left)
    *left = candidate;
  else
    take_free(&candidate);
  if (valid && !session->options->check) {
    session->has_differed = false;
    place_objects(session, &report);
    check_state(session);
    perform_due(session, false, &report);
  }
  bool clean = session_note(session, &report);
  return session_record(session) && clean;
}

bool session_rewind(Session *session, int64_t tick, Take *left) {
  return start(session, timeline_rewind(&session->timeline, session->world, tick), left);
}

bool session_load(Session *session, LoadKind kind) {
  if (kind == LOAD_RESTART || !session->world)
    return session->timeline.is_replay
               ? session_rewind(session, 0, NULL)
               : start(session, timeline_begin(session->world, session->host.aspect), NULL);
  Report report = {0};
  if (reload(session, &report))
    timeline_add(&session->timeline, &(Action){.kind = ACTION_RELOAD}, session->world->tick);
  return session_note(session, &report);
}

void session_act(Session *session, const Action *action, Text *answer, Report *report) {
  timeline_add(&session->timeline, action, session->world->tick);
  session_record(session);
  perform(session, action, answer, report, report);
}

bool session_is_replaying(const Session *session) {
  return session->world && session->world->tick < session->timeline.tape.ticks;
}

bool session_replay_is_over(const Session *session) {
  return session->world && session->timeline.is_replay && !session_is_replaying(session);
}

bool session_tick(Session *session) {
  double start = clock_seconds();
  Report report = {0};
  perform_due(session, true, &report);
  World *world = session->world;
  ARRAY_EACH (event, &session->input)
    timeline_add(&session->timeline, &(Action){.kind = ACTION_INPUT, .input = *event}, world->tick);
  /* Recorded before it runs, so that a tick which ends the player can be replayed. */
  timeline_reach(&session->timeline, world->tick + 1);
  bool recorded = session_record(session);
  ARRAY_EACH (event, &session->input)
    perform(session, &(Action){.kind = ACTION_INPUT, .input = *event}, NULL, &report, &report);
  session->input.count = 0;
  world_step(world);
  scripts_update(session->scripts, TICK_SECONDS, &report);
  world_end_tick(world);
  if (session->options->stats) stats_add_tick(&session->stats, world, clock_seconds() - start);
  check_state(session);
  perform_due(session, false, &report);
  return session_note(session, &report) && recorded;
}

bool session_draw(Session *session, Shot shot) {
  Report report = {0};
  renderer_draw(session->renderer, session->world, shot, &report);
  return session_note(session, &report);
}

bool session_save_picture(Session *session, Shot shot, const char *name, int64_t number) {
  Report report = {0};
  Film *film = film_open((FilmShape){name, shot.width, shot.height, .first = number}, &report);
  bool drawn = film != NULL;
  shot.linear = output_format(name) == FORMAT_HDR;
  shot.sample = (Sample){0, session->options->samples};
  for (; drawn && shot.sample.index < shot.sample.count; shot.sample.index++)
    drawn = session_draw(session, shot);
  if (drawn) film_add(film, renderer_picture(session->renderer), number, &report);
  film_close(film, drawn, &report);
  return session_note(session, &report) && drawn;
}
