#include "app/fingerprint.h"
#include "app/outlet.h"
#include "app/run.h"
#include "platform/clock.h"
#include "platform/process.h"

typedef struct Offline {
  Session *session;
  const Options *options;
  Outlet outlet;
  Shot shot;
  int64_t first, frames,
      skipped;  /* The first frame's number, how many, and how many were on disk. */
  bool has_cut; /* The view has jumped. */
  bool is_numbered, is_finished;
  Fingerprint fingerprint;
  int status;
} Offline;

/* Rounded, so that a moment is the same however it was worked out. */
static double ticks_at(double seconds) {
  const double steps_per_tick = 1 << 16;
  return fmax(round(seconds * TICKS_PER_SECOND * steps_per_tick) / steps_per_tick, 0);
}

/* A numbered frame has its own time. Otherwise a --start that is a frame's time to three decimals
 * is that frame's, as a whole run would have it. */
static double frame_time(const Offline *run, int64_t frame) {
  const double slack_seconds = 0.00051, slack_frames = 0.1;
  const Options *options = run->options;
  double off = fabs(options->start - (double)run->first / options->fps);
  return run->is_numbered || (off < slack_seconds && off * options->fps < slack_frames)
             ? (double)(run->first + frame) / options->fps
             : options->start + (double)frame / options->fps;
}

/* The shutter closes at the frame's time, so that blur runs no tick that a sharp frame would not.
 */
static double sample_time(const Offline *run, int64_t frame, int sample) {
  const Options *options = run->options;
  double open = options->shutter / 360 / options->fps;
  return frame_time(run, frame) - open * (options->samples - 1 - sample) / options->samples;
}

static bool must_stop(const Offline *run) {
  int status = 0;
  /* With no file to finish, a run whose reader has gone is of no more use. */
  return session_wants_quit(run->session, &status) || process_is_interrupted() ||
         (!run->options->output && process_output_is_closed());
}

static bool fail(Offline *run, int status) {
  run->status = status;
  return false;
}

/* A problem that has no place is the driver's. */
static int blame(const Session *session) {
  return session->problems.problems.items->file ? session_failure_status(session) : STATUS_GRAPHICS;
}

static bool tick(Offline *run) {
  Pose was = world_view(run->session->world)->now;
  if (!session_tick(run->session)) return fail(run, session_failure_status(run->session));
  Pose from = world_view(run->session->world)->before;
  run->has_cut |= vec3_length(vec3_sub(from.position, was.position)) > 0 ||
                  from.heading != was.heading || from.pitch != was.pitch;
  return true;
}

/* Ticks until the scene is `seconds` in, and notes how far through the last tick that is. */
static bool advance(Offline *run, double seconds, Progress *progress) {
  double ticks = ticks_at(seconds);
  while ((double)run->session->world->tick < ticks && !must_stop(run)) {
    if (!tick(run)) return false;
    if (progress) progress_show(progress, run->session->world->tick, 0);
  }
  run->shot.blend = clamp(1 - ((double)run->session->world->tick - ticks), 0, 1);
  return !process_is_interrupted() || fail(run, STATUS_INTERRUPTED);
}

static bool draw(Offline *run, int64_t frame) {
  int samples = run->options->samples;
  for (int sample = 0, first = 0; sample < samples; sample++) {
    run->has_cut = false;
    if (!advance(run, sample_time(run, frame, sample), NULL)) return false;
    progress_show(&run->session->progress, run->frames == 1 ? sample : frame, run->skipped);
    /* Two shots are not to be blurred together. */
    if (run->has_cut) first = sample;
    run->shot.sample = (Sample){sample - first, samples - first};
    if (!session_draw(run->session, run->shot)) return fail(run, blame(run->session));
  }
  return true;
}

static void measure(Offline *run, Cost start) {
  Session *session = run->session;
  const Options *options = run->options;
  double submitted = clock_seconds();
  /* With nothing to read back, frames would otherwise pile up in the driver. */
  if (session->renderer && (options->stats || options->timing || !options->output))
    renderer_finish(session->renderer);
  if (options->stats)
    stats_add_frame(&session->stats, cost_since(start),
                    run->shot.profiled ? session->renderer : NULL, session->world);
  if (options->timing) {
    progress_hide(&run->session->progress);
    stats_print_timing(&session->stats, clock_seconds() - start.wall, submitted - start.wall,
                       session->renderer);
  }
}

static uint64_t take_fingerprint(Offline *run, uint64_t of_world) {
  return run->is_numbered && session_record(run->session)
             ? fingerprint_now(&run->fingerprint, run->session, of_world)
             : 0;
}

/* The fingerprint is that of the shutter's closing, and --resume must go by its opening. So a frame
 * in which a script first names a file is always drawn again. */
static bool save(Offline *run, int64_t frame, uint64_t of_world) {
  Report report = {0};
  bool saved = outlet_add(&run->outlet, run->shot.blend, run->first + frame,
                          take_fingerprint(run, of_world), &report);
  session_note(run->session, &report);
  return saved || fail(run, STATUS_FILE);
}

/* Of a run that has come to its proper end. */
static bool is_last(const Offline *run, int64_t frame) {
  return session_wants_quit(run->session, &(int){0}) || frame + 1 >= run->frames;
}

static bool play_frame(Offline *run, int64_t frame) {
  const Options *options = run->options;
  Cost start = cost_now();
  if (!advance(run, sample_time(run, frame, 0), NULL)) return false;
  uint64_t of_world = run->is_numbered ? fingerprint_of_world(run->session) : 0;
  bool is_on_disk = options->resume && outlet_has_frame(&run->outlet, run->first + frame,
                                                        take_fingerprint(run, of_world));
  /* Drawing keeps no history, so a frame that is neither saved nor measured need not be drawn. */
  bool drawn = run->session->renderer && !is_on_disk && outlet_takes_pictures(&run->outlet) &&
               (is_last(run, frame) || outlet_takes_each(&run->outlet) || !options->output ||
                options->stats || options->timing);
  run->shot.profiled = drawn && options->stats && stats_wants_profile(&run->session->stats);
  run->skipped += is_on_disk;
  if (drawn ? !draw(run, frame) : !advance(run, frame_time(run, frame), NULL)) return false;
  if (!drawn) progress_show(&run->session->progress, frame + 1, run->skipped);
  measure(run, start);
  bool is_saved =
      options->output && !is_on_disk && (outlet_takes_each(&run->outlet) || is_last(run, frame));
  return !is_saved || save(run, frame, of_world);
}

static int64_t count_frames(const Offline *run) {
  const double slack = 1e-6;
  const Options *options = run->options;
  FrameRange range = options_frames(options);
  double period = run->session->world->period;
  if (options->has_sheet && !options->frames && !range.is_open && period > 0)
    return (int64_t)fmax(round(period * options->fps), 1);
  if (!range.is_open) return range.count + options_fade_frames(options);
  double seconds = (double)run->session->timeline.tape.ticks * TICK_SECONDS - frame_time(run, 0);
  return (int64_t)(fmax(seconds, 0) * options->fps + slack) + 1;
}

/* Whether a script has ended a whole run before it came to this one's first numbered frame. */
static bool starts_too_late(const Offline *run) {
  return run->is_numbered && run->first > 0 && session_wants_quit(run->session, &(int){0}) &&
         (double)run->session->world->tick <= ceil(ticks_at(frame_time(run, -1)));
}

static bool play(Offline *run) {
  Session *session = run->session;
  const Options *options = run->options;
  if (!session_load(session, LOAD_RESTART)) return fail(run, session_failure_status(session));
  if (options->check) return true;
  run->frames = count_frames(run);
  Report report = {0};
  outlet_begin(&run->outlet, run->frames, &report);
  if (!session_note(session, &report)) return fail(run, blame(session));
  if (run->is_numbered) run->fingerprint = fingerprint_begin(session);
  session->progress =
      progress_start("ticks before the first frame", (int64_t)ticks_at(sample_time(run, 0, 0)));
  if (!advance(run, sample_time(run, 0, 0), &run->session->progress)) return false;
  progress_hide(&run->session->progress);
  session->progress = run->frames == 1
                          ? progress_start("samples", options->samples > 1 ? options->samples : 0)
                          : progress_start("frames", run->frames);
  run->is_finished = run->frames == 0 || starts_too_late(run);
  for (int64_t frame = 0; !run->is_finished; frame++) {
    if (!play_frame(run, frame)) return false;
    run->is_finished = is_last(run, frame);
    if (must_stop(run)) break;
  }
  /* The last frame may fall short of a recording's end. */
  double end =
      options->replay && !options->frames ? (double)session->timeline.tape.ticks * TICK_SECONDS : 0;
  if (!advance(run, end, NULL)) return false;
  session_wants_quit(session, &run->status);
  return true;
}

int run_offline(Session *session) {
  const Options *options = session->options;
  Offline run = {.session = session,
                 .options = options,
                 .first = options_frames(options).first,
                 .is_numbered = options->output && output_is_numbered(options->output),
                 .shot = {.width = options->width, .height = options->height, .patient = true}};
  Report report = {0};
  outlet_open(&run.outlet, session, &run.shot, &report);
  if (!session_note(session, &report)) return STATUS_FILE;
  bool played = play(&run);
  progress_hide(&session->progress);
  FilmEnding ending = !played && run.status != STATUS_INTERRUPTED ? FILM_FAILED
                      : run.is_finished                           ? FILM_WHOLE
                                                                  : FILM_FRAGMENT;
  bool whole = outlet_close(&run.outlet, ending, &report);
  session_note(session, &report);
  return whole ? run.status : STATUS_FILE;
}
