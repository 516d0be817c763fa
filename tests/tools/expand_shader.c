/* Usage: expand_shader DATA_FOLDER DEFINES FILE
 * With EMBEDDED among the defines, it is for OpenGL ES.
 * Prints a shader as the player would give it to the driver, but with #line directives, so that a
 * validator names the real files and lines. */
#include "gpu/shader_source.h"

#include <string.h>

static void print_source(const ShaderSource *source) {
  const char *line = text_string(&source->text);
  ARRAY_EACH (place, &source->lines) {
    if (place->file) printf("#line %d \"%s\"\n", place->line, place->file);
    int length = (int)strcspn(line, "\n") + 1;
    printf("%.*s", length, line);
    if (place == source->lines.items)
      puts("#extension GL_GOOGLE_cpp_style_line_directive : enable");
    line += length;
  }
}

int main(int count, char **arguments) {
  if (count != 4) {
    fputs("Usage: expand_shader DATA_FOLDER DEFINES FILE\n", stderr);
    return 2;
  }
  Sources sources;
  ShaderSource source = {0};
  Report report = {0};
  sources_init(&sources, arguments[1]);
  shader_source_begin(&source, strstr(arguments[2], "EMBEDDED"), arguments[2]);
  bool expanded = shader_source_add(&source, &sources, arguments[3], &report);
  if (expanded) print_source(&source);
  report_print(&report, stderr);
  report_clear(&report);
  shader_source_free(&source);
  sources_free(&sources);
  return !expanded;
}
