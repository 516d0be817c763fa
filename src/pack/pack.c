#include "pack/pack.h"

#include "pack/uses.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "scene/packed_scene.h"

/* Unless the command line gives a length: so much of the scene's time, or so much of the clock's.
 */
static const double TRIAL_SECONDS = 30, LONGEST_TRIAL = 10;

static bool run_until(Session *session, int64_t tick, double deadline) {
  session->progress = progress_start("ticks", tick);
  bool runs = true;
  while (runs && session->world->tick < tick && !session_wants_quit(session, &(int){0}) &&
         clock_seconds() < deadline) {
    runs = !process_is_interrupted() && session_tick(session);
    progress_show(&session->progress, session->world->tick, 0);
  }
  progress_hide(&session->progress);
  return runs;
}

bool pack_load(Session *session) {
  Report report = {0};
  if (!sources_is_file(&session->host.sources, session->scene_path))
    report_error(&report, (Place){.file = session->scene_path},
                 "a scene that comes through a pipe cannot be packed; save it as a file");
  session->host.sources.notes_namings = true;
  session->script_options.is_muted = true;
  return session_note(session, &report) && session_load(session, LOAD_RESTART) &&
         run_until(session, tick_at(session->options->start), INFINITY);
}

/* Only a script or a recording can name a file once the scene has loaded. */
static bool try_out(Session *session) {
  const Options *options = session->options;
  if (options->replay && !options->frames)
    return run_until(session, session->timeline.tape.ticks, INFINITY);
  if (options->frames)
    return run_until(session, tick_at(options->start + (double)options->frames / options->fps),
                     INFINITY);
  int64_t goal = scripts_file(session->scripts, 0) ? tick_at(options->start + TRIAL_SECONDS) : 0;
  bool ran = run_until(session, goal, clock_seconds() + LONGEST_TRIAL);
  if (ran && session->world->tick < goal && !session_wants_quit(session, &(int){0}))
    report_warning((Place){.file = session->scene_path},
                   "the scene is slow, so only %.1f s of it were run to see which files it opens; "
                   "give --seconds for more",
                   (double)session->world->tick * TICK_SECONDS);
  return ran;
}

/* As a stranger would, with none of the author's folders and options. Where names have been written
 * anew, it also goes as far as the trial did. */
static bool plays(const Pack *pack, const Session *original, Report *faults) {
  const Options *given = original->options;
  Options options = {.scene = "scene.zip",
                     .packed = &pack->zip,
                     .width = given->width,
                     .height = given->height,
                     .threads = given->threads,
                     .limits = given->limits};
  Session session;
  bool ran = session_init(&session, &options, original->host.sources.data_folder);
  session.is_quiet = session.script_options.is_muted = true;
  session.host.ask_gpu = original->host.ask_gpu;
  session.host.gpu_context = original->host.gpu_context;
  ran = ran && session_load(&session, LOAD_RESTART) &&
        (!pack->contents.has_renamed || given->replay ||
         run_until(&session, original->world->tick, INFINITY));
  report_move(faults, &session.problems);
  session_free(&session);
  return ran;
}

static bool check(const Pack *pack, const Session *session, Report *report) {
  const Options *options = session->options;
  Place scene = {.file = session->scene_path};
  Report faults = {0};
  bool passes = plays(pack, session, &faults);
  if (options->trust)
    report_warning(
        scene, "%s, and holds no file that a script opens through io, dofile or loadfile",
        passes ? "the pack is played without --trust" : "the pack plays only with --trust");
  if (!passes && options->trust && !options->publish && !process_is_interrupted()) {
    report_clear(&faults);
    return true;
  }
  if (report_failed(&faults))
    report_error(report, scene,
                 "nothing was written, because the scene would not play from its pack; move what "
                 "it needs into its own folder, and name it from there:");
  report_move(report, &faults);
  return passes;
}

bool pack_make(Pack *pack, Session *session, Report *report) {
  *pack = (Pack){0};
  return try_out(session) && uses_find(session, report) &&
         contents_gather(&pack->contents, session, report) &&
         archive_write(&pack->contents.archive, &pack->zip, report) &&
         check(pack, session, report) && !process_is_interrupted();
}

void pack_free(Pack *pack) {
  contents_free(&pack->contents);
  text_free(&pack->zip);
}

bool pack_bytes(const Options *options, const char *data_folder, Text *zip, Report *report) {
  Session session;
  Pack pack = {0};
  bool made = session_init(&session, options, data_folder);
  session.is_quiet = true;
  made = made && pack_load(&session) && pack_make(&pack, &session, report);
  if (made) *zip = pack.zip, pack.zip = (Text){0};
  report_move(report, &session.problems);
  pack_free(&pack);
  session_free(&session);
  return made;
}

char *pack_unpack(const char *zip_path, const LimitSet *limits, const char *folder, Strings *names,
                  Report *report) {
  Mount mount = {0};
  const ZipMember *scene = mount_open(&mount, zip_path, NULL, limits, report)
                               ? packed_scene(&mount.archive, zip_path, report)
                               : NULL;
  bool whole = scene != NULL;
  for (int i = 0; whole && i < mount.archive.members.count; i++) {
    const ZipMember *member = &mount.archive.members.items[i];
    char *path = folder ? text_format("%s/%s", folder, member->name) : NULL;
    whole = !path || file_write(path, member->bytes.data, member->bytes.length, report);
    ARRAY_PUSH(names, memory_string(member->name));
    free(path);
  }
  char *name = whole ? memory_string(scene->name) : NULL;
  mount_free(&mount);
  return name;
}
