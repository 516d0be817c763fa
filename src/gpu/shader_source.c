#include "gpu/shader_source.h"

#include <ctype.h>

enum { MOST_FILES = 200 };

static void add_line(ShaderSource *source, const char *line, size_t length, Place place) {
  text_add(&source->text, line, length);
  text_put(&source->text, "\n");
  ARRAY_PUSH(&source->lines, place);
}

void shader_source_begin(ShaderSource *source, bool is_embedded, const char *defines) {
  const char *version = is_embedded ? "#version 300 es" : "#version 330 core",
             precision[] = "precision highp float; precision highp int; "
                           "precision highp sampler2D; precision highp usampler2D; "
                           "precision highp samplerCube; precision highp sampler2DArray; "
                           "precision highp sampler2DArrayShadow;";
  add_line(source, version, strlen(version), NOWHERE);
  if (is_embedded) add_line(source, precision, strlen(precision), NOWHERE);
  for (defines += strspn(defines, " "); *defines; defines += strspn(defines, " ")) {
    size_t length = strcspn(defines, " ");
    char *line = text_format("#define %.*s", (int)length, defines), *equals = strchr(line, '=');
    if (equals) *equals = ' ';
    add_line(source, line, strlen(line), NOWHERE);
    free(line);
    defines += length;
  }
}

static const char *find_include(Sources *sources, const char *argument, Place place,
                                Report *report) {
  argument += strspn(argument, " \t");
  size_t length = argument[0] == '"' ? strcspn(argument + 1, "\"\n") : 0;
  if (length == 0 || argument[length + 1] != '"') {
    report_error(report, place, "#include takes a file's name in double quotes");
    return NULL;
  }

  char *name =
      text_format("%.*s", (int)(length < LONGEST_PATH ? length : LONGEST_PATH), argument + 1);
  const char *path = sources_find_in(sources, place.file, "shaders/", name);
  if (!path) {
    char *cause = sources_missing_cause(sources, place.file, name);
    report_error(report, place,
                 "cannot find \"%s\" beside this file or in the player's shaders folder%s", name,
                 cause);
    free(cause);
  }
  free(name);
  return path && sources_admit(sources, place, path, report) ? path : NULL;
}

/* GLSL ends a line with CR, LF or both. */
static void unify_line_ends(char *text) {
  char *to = text;
  for (; *text; text++)
    if (*text != '\r' || text[1] != '\n') *to++ = (char)(*text == '\r' ? '\n' : *text);
  *to = '\0';
}

/* Blanks comments, since some drivers refuse what is not ASCII even there. */
static void blank_comments(char *text) {
  for (char *at = strchr(text, '/'); at; at = strchr(at + 1, '/')) {
    char *end = at[1] == '/' ? at + strcspn(at, "\n") : at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    if (!end && at[1] == '*') return; /* It is never closed, as the driver will say. */
    if (end && at[1] == '*') end += 2;
    for (char *byte = at; end && byte < end; byte++) *byte = *byte == '\n' ? '\n' : ' ';
  }
}

/* Every load hashes all that is left, and blanked comments are a third of most files. */
static void trim_lines(MemoFile *file) {
  char *to = file->text;
  for (const char *at = file->text; *at; at++) {
    /* A backslash that a space follows must not come to join two lines. */
    while (*at == '\n' && to - file->text > 1 && to[-1] == ' ' && to[-2] != '\\') to--;
    file->lines += *at == '\n';
    *to++ = *at;
  }
  *to = '\0';
  file->bytes = (size_t)(to - file->text);
}

/* The limit on one file holds for a shader with all that it includes. */
static bool check_size(const ShaderSource *source, const LimitSet *limits, const MemoFile *file,
                       Report *report) {
  const char *path = file->path;
  const size_t while_growing = 3;
  size_t bytes = source->text.length + file->bytes,
         lines = (size_t)source->lines.count + file->lines;
  if (bytes > limits->most[LIMIT_TEXT_FILE])
    return report_error(report, (Place){.file = path}, "with this file the shader is over %s",
                        limit_describe(limits, LIMIT_TEXT_FILE).text);
  return memory_has_room(while_growing * (bytes + lines * sizeof(Place))) ||
         report_error(report, (Place){.file = path}, OUT_OF_MEMORY " for the shader");
}

static MemoFile *read_file(Sources *sources, const char *path, Report *report) {
  Text text = {0};
  if (!sources_read_text(sources, path, &text, report)) return NULL;
  unify_line_ends(text.data);
  blank_comments(text.data);
  MemoFile file = {.path = path, .text = text.data};
  trim_lines(&file);
  return memory_copy(&file, sizeof file);
}

static void free_file(MemoFile *file) {
  free(file->text);
  ARRAY_FREE(&file->includes);
  free(file);
}

static bool add_lines(ShaderSource *source, Sources *sources, MemoFile *file, Report *report) {
  Place place = {.file = file->path};
  int included = 0;
  if (!check_size(source, &sources->limits, file, report)) return false;
  for (const char *line = file->text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
    place.line++;
    const char *start = line + strspn(line, " \t"),
               *directive = *start == '#' ? start + 1 + strspn(start + 1, " \t") : "";
    if (strncmp(directive, "include", strlen("include")) == 0) {
      const char *path = included < file->includes.count
                             ? file->includes.items[included]
                             : find_include(sources, directive + strlen("include"), place, report);
      if (!path) return false;
      if (included++ == file->includes.count) ARRAY_PUSH(&file->includes, path);
      if (!shader_source_add(source, sources, path, report)) return false;
    } else if (strncmp(directive, "version", strlen("version")) != 0) {
      add_line(source, line, strcspn(line, "\n"), place);
    }
  }
  return true;
}

static bool is_the_players(const Sources *sources, const char *path) {
  size_t length = strlen(sources->data_folder);
  return strncmp(path, sources->data_folder, length) == 0 &&
         strncmp(path + length, "/shaders/", strlen("/shaders/")) == 0;
}

bool shader_source_add(ShaderSource *source, Sources *sources, const char *path, Report *report) {
  ARRAY_EACH (file, &source->files) {
    if (strcmp(*file, path) == 0) return true;
    /* The same file by another route. */
    if (strcmp(path_name(*file), path_name(path)) == 0 && sources_is_file(sources, path) &&
        file_stamps_equal(sources_stamp(sources, *file), sources_stamp(sources, path)))
      return true;
  }
  if (source->files.count == MOST_FILES)
    return report_error(report, (Place){.file = path},
                        "the shader is over the fixed limit of %d included files", MOST_FILES);
  path = sources_intern(sources, path);
  ARRAY_PUSH(&source->files, path);
  ShaderMemo *memo = is_the_players(sources, path) ? source->memo : NULL;
  for (int i = 0; memo && i < memo->count; i++)
    if (memo->items[i]->path == path) return add_lines(source, sources, memo->items[i], report);

  MemoFile *file = read_file(sources, path, report);
  if (!file) return false;
  bool added = add_lines(source, sources, file, report);
  if (memo)
    ARRAY_PUSH(memo, file);
  else
    free_file(file);
  return added;
}

void shader_source_free(ShaderSource *source) {
  text_free(&source->text);
  ARRAY_FREE(&source->lines);
  ARRAY_FREE(&source->files);
}

void shader_memo_free(ShaderMemo *memo) {
  ARRAY_EACH (file, memo) free_file(*file);
  ARRAY_FREE(memo);
}
