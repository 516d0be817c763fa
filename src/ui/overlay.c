#include "ui/overlay.h"

#include "base/random.h"
#include "ui/gui.h"

enum { MOST_SOURCE_BYTES = 32 << 20, EXCERPT_WIDTH = 110 };

static bool read_source(const Sources *sources, const char *path, Text *source) {
  if (mount_holds(&sources->pack, path)) {
    const ZipMember *member = mount_member(&sources->pack, path);
    if (!member || member->bytes.length > MOST_SOURCE_BYTES) return false;
    text_add(source, member->bytes.data, member->bytes.length);
    return true;
  }
  Verdict verdict = reach_judge(&sources->reach, path);
  Report ignored = {0};
  bool read = verdict.real && file_is_regular(verdict.real) &&
              file_read(verdict.real, MOST_SOURCE_BYTES, source, &ignored);
  verdict_free(&verdict);
  report_clear(&ignored);
  return read;
}

/* The problem's line with a caret under its column, or NULL. */
static char *excerpt_of(const Problem *problem, const Sources *sources) {
  Text source = {0};
  if (!problem->file || !problem->line || !read_source(sources, problem->file, &source))
    return NULL;
  text_decode(&source);
  char *line = source.data;
  for (int number = 1; number < problem->line && strchr(line, '\n'); number++)
    line = strchr(line, '\n') + 1;
  line[strcspn(line, "\r\n")] = '\0';
  for (char *tab = strchr(line, '\t'); tab; tab = strchr(tab, '\t')) *tab = ' ';

  int skipped = problem->column > EXCERPT_WIDTH && (size_t)problem->column <= strlen(line)
                    ? problem->column - EXCERPT_WIDTH / 2
                    : 0;
  Text excerpt = {0};
  text_printf(&excerpt, "%5d | %.*s", problem->line, EXCERPT_WIDTH, line + skipped);
  if (problem->column && problem->column - skipped <= EXCERPT_WIDTH)
    text_printf(&excerpt, "\n      | %*s", problem->column - skipped, "^");
  text_free(&source);
  return excerpt.data;
}

bool overlay_update(Overlay *overlay, const Report *problems, const Sources *sources) {
  uint64_t hash = 0;
  ARRAY_EACH (problem, &problems->problems) {
    /* The stamp is there because the line may have changed while the message has not. */
    FileStamp stamp = problem->file ? sources_stamp(sources, problem->file) : (FileStamp){0};
    hash = hash_bytes(hash_string(hash_add(hash, (uint64_t)problem->line), problem->message),
                      &stamp, sizeof stamp);
  }
  if (hash == overlay->shown) return false;
  overlay_free(overlay);
  overlay->shown = hash;
  for (; overlay->count < problems->problems.count && overlay->count < OVERLAY_PROBLEMS;
       overlay->count++) {
    const Problem *problem = &problems->problems.items[overlay->count];
    Text heading = {0};
    place_describe((Place){problem->file, problem->line, problem->column}, &heading);
    text_printf(&heading, "%.600s", problem->message);
    overlay->headings[overlay->count] = heading.data;
    overlay->excerpts[overlay->count] = excerpt_of(problem, sources);
  }
  overlay->more = problems->problems.count - overlay->count;
  return overlay->count > 0;
}

void overlay_draw(const Overlay *overlay, bool is_playing) {
  if (overlay->count == 0) return;
  gui_begin_notice();
  for (int i = 0; i < overlay->count; i++) {
    gui_text(GUI_ERROR, overlay->headings[i]);
    gui_begin_code();
    if (overlay->excerpts[i]) gui_text(GUI_PLAIN, overlay->excerpts[i]);
    gui_end_code();
  }
  if (overlay->more) gui_text(GUI_ERROR, "There are more errors in the terminal.");
  gui_text(GUI_DIM, is_playing ? "What still works plays on until the next good save."
                               : "Waiting for a good save.");
  gui_end_window();
}

void overlay_free(Overlay *overlay) {
  for (int i = 0; i < overlay->count; i++) {
    free(overlay->headings[i]);
    free(overlay->excerpts[i]);
  }
  *overlay = (Overlay){0};
}
