#include "session/progress.h"

#include "base/text.h"
#include "base/vector.h"
#include "platform/clock.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>

static const double FIRST_DELAY = 0.2, REDRAW_SECONDS = 0.1;
enum { WIDEST_BAR = 30 };
#define CLEAR_LINE "\r\033[K"

Progress progress_start(const char *unit, int64_t total) {
  return (Progress){unit, total, process_terminal_width() > 0, .began = clock_seconds()};
}

static void describe_time(double seconds, Text *text) {
  int64_t whole = (int64_t)ceil(fmin(seconds, 1e15));
  if (whole >= 3600)
    text_printf(text, "%" PRId64 " h %02d min", whole / 3600, (int)(whole / 60 % 60));
  else if (whole >= 60)
    text_printf(text, "%d min %02d s", (int)(whole / 60), (int)(whole % 60));
  else
    text_printf(text, "%d s", (int)whole);
}

static void draw(double share, const Text *words) {
  int columns = process_terminal_width() - 1;
  int width = clamp_int(columns - (int)words->length - (int)sizeof "[]", 0, WIDEST_BAR);
  Text line = {0};
  for (int i = 0; i < width; i++)
    text_printf(&line, "%s%c%s", i ? "" : "[", i + 1 <= share * width ? '#' : '.',
                i + 1 < width ? "" : "] ");
  text_put(&line, words->data);
  fprintf(stderr, CLEAR_LINE "%.*s\r", columns, line.data);
  text_free(&line);
}

void progress_show(Progress *progress, int64_t done, int64_t skipped) {
  if (!progress->on_terminal || progress->total <= 0) return;
  double now = clock_seconds();
  int64_t worked = done - skipped;
  if (progress->paced_from == 0) progress->paced_from = worked, progress->paced_since = now;
  if (now - progress->began < FIRST_DELAY ||
      (progress->is_shown && now - progress->drawn < REDRAW_SECONDS))
    return;
  double share = (double)done / (double)progress->total;
  Text words = {0};
  text_printf(&words, "%d%%  %" PRId64 "/%" PRId64 " %s", (int)(share * 100), done, progress->total,
              progress->unit);
  if (worked > progress->paced_from) {
    text_put(&words, ", ");
    describe_time((now - progress->paced_since) / (double)(worked - progress->paced_from) *
                      (double)(progress->total - done),
                  &words);
    text_put(&words, " left");
  }
  draw(share, &words);
  text_free(&words);
  progress->is_shown = true, progress->drawn = now;
}

void progress_hide(Progress *progress) {
  if (progress->is_shown) fputs(CLEAR_LINE, stderr);
  progress->is_shown = false;
}
