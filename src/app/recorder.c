#include "app/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const Recorder *recorder, const char *cause, Report *report) {
  return report_error(report, (Place){.file = recorder->path}, "the recording stops here: %s",
                      cause);
}

static void close_file(Recorder *recorder) {
  if (recorder->is_open) close(recorder->descriptor);
  recorder->is_open = false;
}

static bool write_at(const Recorder *recorder, const Text *text, size_t offset) {
  for (size_t done = 0; done < text->length;) {
    ssize_t count = pwrite(recorder->descriptor, text->data + done, text->length - done,
                           (off_t)(offset + done));
    if (count <= 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

/* Puts the old tail back if the disk is full, which needs no more room than the file had. */
static bool append(Recorder *recorder, Report *report) {
  if (write_at(recorder, &recorder->added, recorder->rows_end)) return true;
  int cause = errno;
  if (!write_at(recorder, &recorder->tail, recorder->rows_end) ||
      ftruncate(recorder->descriptor, (off_t)(recorder->rows_end + recorder->tail.length)) != 0)
    cause = errno;
  return fail(recorder, strerror(cause), report);
}

static bool replace(Recorder *recorder, Report *report) {
  struct stat status;
  if (stat(recorder->path, &status) == 0 && !S_ISREG(status.st_mode))
    return fail(recorder, "it must be an ordinary file, because its end is rewritten", report);
  if (!file_write(recorder->path, recorder->added.data, recorder->added.length, report))
    return false;
  recorder->descriptor = open(recorder->path, O_WRONLY | O_CLOEXEC);
  recorder->is_open = recorder->descriptor >= 0;
  return recorder->is_open || fail(recorder, strerror(errno), report);
}

void recorder_update(Recorder *recorder, const Setup *setup, Timeline *timeline, Report *report) {
  if (!recorder->path || recorder->failed) return;
  Text *added = &recorder->added;
  added->length = 0;
  if (timeline->rewritten) close_file(recorder);
  timeline->rewritten = false;
  if (!recorder->is_open) {
    recorder->written = (Written){0}, recorder->rows_end = 0;
    recording_write_head(setup, &timeline->tape, recorder->scene, added);
  }
  recording_write_rows(&timeline->tape, &recorder->written, added);
  size_t rows = added->length;
  recording_write_tail(&timeline->tape, recorder->written, added);

  bool fits = recorder->rows_end + added->length <= MOST_RECORDING_BYTES ||
              fail(recorder, "it has reached the limit of 64 MiB", report);
  recorder->failed = !fits || !(recorder->is_open ? append : replace)(recorder, report);
  recorder->rows_end += rows;
  recorder->tail.length = 0;
  text_put(&recorder->tail, added->data + rows);
}

void recorder_free(Recorder *recorder) {
  close_file(recorder);
  text_free(&recorder->tail);
  text_free(&recorder->added);
}
