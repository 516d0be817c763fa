#include "export/recorder.h"

#include "base/random.h"

#include <errno.h>

static bool fail(const Recorder *recorder, const char *cause, Report *report) {
  return report_error(report, (Place){.file = recorder->path}, "the recording stops here: %s",
                      cause);
}

static void close_file(Recorder *recorder) {
  handle_close(recorder->file);
  recorder->file = NULL;
}

static bool write_at(const Recorder *recorder, const Text *text, size_t offset) {
  return handle_write_at(recorder->file, text->data, text->length, offset);
}

/* Puts the old tail back if the disk is full, which needs no more room than the file had. */
static bool append(Recorder *recorder, Report *report) {
  if (write_at(recorder, &recorder->added, recorder->rows_end)) return true;
  int cause = errno;
  if (!write_at(recorder, &recorder->tail, recorder->rows_end) ||
      !handle_set_size(recorder->file, recorder->rows_end + recorder->tail.length))
    cause = errno;
  return fail(recorder, disk_failure(cause), report);
}

/* 0 for what the player adds of its own accord, and drops again when the time bar goes back. */
static uint64_t hash_played(const Action *action) {
  if (action->kind != ACTION_INPUT && action->kind != ACTION_LUA && action->kind != ACTION_AMEND &&
      !action->object)
    return 0;
  const InputEvent *input = &action->input;
  const double numbers[] = {(double)action->tick, action->kind,     input->kind,      input->code,
                            input->down,          input->pointer.x, input->pointer.y, input->wheel};
  uint64_t hash = value_hash(&action->value, hash_bytes(0, numbers, sizeof numbers));
  return (action->object ? hash_string(hash_string(hash, action->object), action->param) : hash) |
         1;
}

/* Whether the tape still has all that the file holds. */
static bool is_covered(const Recorder *recorder, const Tape *tape) {
  int found = 0;
  ARRAY_EACH (action, &tape->actions)
    found += found < recorder->played.count && hash_played(action) == recorder->played.items[found];
  return recorder->file && tape->ticks >= recorder->ticks && found == recorder->played.count;
}

static void note_played(Recorder *recorder, const Tape *tape) {
  for (int i = recorder->written.actions; i < tape->actions.count; i++) {
    uint64_t hash = hash_played(&tape->actions.items[i]);
    if (hash) ARRAY_PUSH(&recorder->played, hash);
  }
  recorder->ticks = tape->ticks;
}

static bool make_way(Recorder *recorder, Keeper *keeper, const Tape *tape, Report *report) {
  if (file_exists(recorder->path) && !file_is_regular(recorder->path))
    return fail(recorder, "it must be an ordinary file, because its end is rewritten", report);
  bool is_free = is_covered(recorder, tape) ||
                 keeper_claim_take(keeper, recorder->path, &recorder->file, report);
  close_file(recorder);
  recorder->written = (Written){0}, recorder->rows_end = 0, recorder->played.count = 0;
  return is_free;
}

static bool replace(Recorder *recorder, Report *report) {
  if (!file_write(recorder->path, recorder->added.data, recorder->added.length, report))
    return false;
  recorder->file = handle_open(recorder->path, OPEN_WRITE);
  return recorder->file || fail(recorder, disk_failure(errno), report);
}

void recorder_update(Recorder *recorder, Keeper *keeper, const Setup *setup, Timeline *timeline,
                     Report *report) {
  if (!recorder->path || recorder->failed) return;
  Text *added = &recorder->added;
  added->length = 0;
  if (timeline->rewritten || !recorder->file) {
    recorder->failed = !make_way(recorder, keeper, &timeline->tape, report);
    if (recorder->failed) return;
    recording_write_head(setup, &timeline->tape, recorder->scene, added);
  }
  timeline->rewritten = false;
  note_played(recorder, &timeline->tape);
  recording_write_rows(&timeline->tape, &recorder->written, added);
  size_t rows = added->length;
  recording_write_tail(&timeline->tape, recorder->written, added);

  bool fits = recorder->rows_end + added->length <= MOST_RECORDING_BYTES ||
              fail(recorder, "it has reached the limit of 64 MiB", report);
  recorder->failed = !fits || !(recorder->file ? append : replace)(recorder, report);
  recorder->rows_end += rows;
  recorder->tail.length = 0;
  text_put(&recorder->tail, added->data + rows);
}

void recorder_free(Recorder *recorder) {
  close_file(recorder);
  ARRAY_FREE(&recorder->played);
  text_free(&recorder->tail);
  text_free(&recorder->added);
}
