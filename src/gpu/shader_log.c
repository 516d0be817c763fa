#include "gpu/shader_log.h"

#include <ctype.h>

/* Reads the line number from `0:12(5): error: ...` (Mesa), `0(12) : error C1008: ...` (NVIDIA) or
 * `ERROR: 0:12: ...` (AMD, Intel, Apple). Returns 0 for a line with none, and moves `line` past it.
 */
static long take_line_number(const char **line) {
  const char *at = *line + (strncmp(*line, "ERROR: ", 7) == 0 ? 7 : 0);
  if (at[0] != '0' || (at[1] != ':' && at[1] != '(') || !isdigit((unsigned char)at[2])) return 0;
  char *end = NULL;
  long number = strtol(at + 2, &end, 10);
  at = end + strspn(end, "()0123456789");
  *line = at + strspn(at, " :");
  return number;
}

/* NVIDIA heads each stage's part of a link's log with its name and a rule. */
static bool is_heading(const char *line, const char *heading) {
  return strncmp(line, heading, strlen(heading)) == 0;
}

/* `stages` has the vertex shader and the fragment shader, and a log starts with the second. */
static void explain(const ShaderSource *stages[2], const char *log, Place fallback,
                    const char *failure, Report *report) {
  const ShaderSource *source = stages[1];
  Text unplaced = {0};
  bool placed = false;
  for (const char *line = log; *line; line += strcspn(line, "\n"), line += *line == '\n') {
    bool of_vertex = is_heading(line, "Vertex info");
    if (of_vertex || is_heading(line, "Fragment info")) {
      source = stages[!of_vertex];
      continue;
    }
    long number = take_line_number(&line);
    if (number == 0 && line[strspn(line, "- \r")] != '\n' && line[strspn(line, "- \r")])
      text_printf(&unplaced, "%s%.*s", unplaced.length ? "; " : "", (int)strcspn(line, "\r\n"),
                  line);
    if (number == 0 || strncmp(line, "warning", 7) == 0) continue;
    if (strncmp(line, "error", 5) == 0) line += 5 + strspn(line + 5, " :");
    Place place =
        source->lines.items[(number < source->lines.count ? number : source->lines.count) - 1];
    report_error(report, place.file ? place : fallback, "%.*s", (int)strcspn(line, "\r\n"), line);
    placed = true;
  }
  if (!placed) report_error(report, fallback, "%s: %s", failure, text_string(&unplaced));
  text_free(&unplaced);
}

void shader_log_explain(const ShaderSource *source, const char *log, const char *fallback,
                        Report *report) {
  explain((const ShaderSource *[]){source, source}, log, (Place){.file = fallback},
          "the shader does not build", report);
}

void shader_log_explain_link(const ShaderSource stages[2], const char *log, const char *fallback,
                             Report *report) {
  explain((const ShaderSource *[]){&stages[0], &stages[1]}, log, (Place){.file = fallback},
          "the shader does not link", report);
}
