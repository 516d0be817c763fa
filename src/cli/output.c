#include "cli/output.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* Returns how many numbers the name has, or -1 if it has any other use of %. The name is never used
 * as a format. */
static int expand(const char *name, int64_t frame, Text *path) {
  int numbers = 0;
  for (const char *at = name; *at; at++) {
    size_t digits = *at == '%' ? strspn(at + 1, "0123456789") : 0;
    if (*at != '%' || at[1] == '%') {
      text_add(path, at, 1);
      at += *at == '%';
    } else if (digits <= 2 && at[digits + 1] == 'd') {
      text_printf(path, "%0*" PRId64, (int)strtol(at + 1, NULL, 10), frame);
      at += digits + 1;
      numbers++;
    } else {
      return -1;
    }
  }
  return numbers;
}

static int count_numbers(const char *name) {
  Text path = {0};
  int numbers = expand(name, 0, &path);
  text_free(&path);
  return numbers;
}

Format output_format(const char *name) {
  static const char *const endings[FORMAT_UNKNOWN] = {".png", ".hdr", ".exr",  ".glb",
                                                      ".mp4", ".mov", ".webm", ".gif"};
  const char *ending = strrchr(name, '.');
  Format format = 0;
  while (format < FORMAT_UNKNOWN && !(ending && strcasecmp(ending, endings[format]) == 0)) format++;
  return format;
}

bool output_is_video(const char *name) { return output_format(name) >= FORMAT_MP4; }

static bool is_picture(const char *name) { return output_format(name) < FORMAT_GLB; }

bool output_check_name(const char *name, Report *report) {
  if (output_format(name) == FORMAT_UNKNOWN)
    return report_error(
        report, NOWHERE,
        "--output \"%s\" must end in .png, .exr or .hdr for pictures, in .mp4, .mov, .webm or "
        ".gif for a video, or in .glb for meshes and motion",
        name);
  if (!is_picture(name)) return true;
  int numbers = count_numbers(name);
  return numbers == 0 || numbers == 1 ||
         report_error(report, NOWHERE,
                      "--output may have one frame number, such as %%04d, and %%%% for a percent "
                      "sign, but not \"%s\"",
                      name);
}

bool output_is_numbered(const char *name) { return is_picture(name) && count_numbers(name) == 1; }

char *output_path(const char *name, int64_t frame) {
  if (!is_picture(name)) return memory_string(name);
  Text path = {0};
  expand(name, frame, &path);
  return path.data;
}

char *output_map_notes(const char *name) {
  char *first = output_path(name, 1), *second = output_path(name, 2);
  size_t end = 0;
  while (first[end] && first[end] == second[end]) end++;
  /* They differ in the number's last digit, if there is a number. */
  const char *rest = first + end + (first[end] != '\0');
  while (*rest && end > 0 && strchr("0-_. ", first[end - 1])) end--;
  bool is_nameless = *rest && (end == 0 || first[end - 1] == '/') && strchr("./", *rest);
  char *path = text_format("%.*s%s%s.json", (int)end, first, is_nameless ? "frames" : "", rest);
  free(first);
  free(second);
  return path;
}
