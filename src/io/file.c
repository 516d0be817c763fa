#include "io/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t nanoseconds(struct timespec time) {
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

FileStamp file_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (FileStamp){0};
  return (FileStamp){(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                     nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

bool file_stamps_equal(FileStamp a, FileStamp b) { return memcmp(&a, &b, sizeof a) == 0; }

bool file_exists(const char *path) { return access(path, F_OK) == 0 && !file_is_folder(path); }

bool file_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_regular(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_stream(const char *path) {
  return file_exists(path) && (!file_is_regular(path) || strncmp(path, "/dev/std", 8) == 0 ||
                               strncmp(path, "/dev/fd/", 8) == 0);
}

static bool fail(Report *report, const char *path, const char *action) {
  return report_error(report, (Place){.file = path}, "cannot %s: %s", action, strerror(errno));
}

/* A pipe has no size to go by, so it is read in ever larger blocks. */
static bool read_all(FILE *file, const char *path, size_t most_bytes, const char *limit,
                     Text *bytes, Report *report) {
  const size_t least_block = 16384;
  struct stat status;
  size_t block = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
  for (bool is_over = block > most_bytes; !is_over; is_over = bytes->length > most_bytes) {
    block += least_block;
    if (!memory_has_room(bytes->length + block))
      return report_error(report, (Place){.file = path}, OUT_OF_MEMORY " to read the file");
    text_reserve(bytes, block);
    bytes->length += fread(bytes->data + bytes->length, 1, block, file);
    bytes->data[bytes->length] = '\0';
    if (ferror(file)) return fail(report, path, "read the file");
    if (feof(file) && bytes->length <= most_bytes) return true;
    block = bytes->length / 2;
  }
  return report_error(report, (Place){.file = path}, "the file is over %s", limit);
}

static bool read_up_to(const char *path, size_t most_bytes, const char *limit, Text *bytes,
                       Report *report) {
  FILE *file = fopen(path, "rb");
  if (!file) return fail(report, path, "read the file");
  bool whole = read_all(file, path, most_bytes, limit, bytes, report);
  fclose(file);
  if (!whole) text_free(bytes);
  return whole;
}

bool file_read(const char *path, size_t most_bytes, Text *bytes, Report *report) {
  LimitText limit;
  snprintf(limit.text, sizeof limit.text, "the limit of %zu MiB", most_bytes >> 20);
  return read_up_to(path, most_bytes, limit.text, bytes, report);
}

bool file_read_within(const char *path, const LimitSet *limits, Limit limit, Text *bytes,
                      Report *report) {
  return read_up_to(path, limits->most[limit], limit_describe(limits, limit).text, bytes, report);
}

bool file_prepare(const char *path, Report *report) {
  char *folder = path_beside(path, ".");
  bool ready = true;
  for (char *slash = strchr(folder + 1, '/'); ready && slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (!file_is_folder(folder) && mkdir(folder, 0777) != 0 && !file_is_folder(folder))
      ready = report_error(report, (Place){.file = path}, "cannot make the folder \"%s\": %s",
                           folder, strerror(errno));
    *slash = '/';
  }
  if (ready && file_is_folder(path))
    ready = report_error(report, (Place){.file = path}, "this is a folder; name a file");
  if (ready && access(file_exists(path) ? path : folder, W_OK) != 0)
    ready = fail(report, path, "write the file");
  free(folder);
  return ready;
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

void path_use_slashes(char *path) {
  for (char *mark = strchr(path, '\\'); mark; mark = strchr(mark, '\\')) *mark = '/';
}

char *path_beside(const char *beside, const char *name) {
  if (!beside || name[0] == '/') return memory_string(name);
  return text_format("%.*s%s", (int)(path_name(beside) - beside), beside, name);
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

Strings file_list(const char *folder, const char *ending) {
  Strings names = {0};
  DIR *stream = opendir(folder);
  if (!stream) return names;
  for (struct dirent *entry = readdir(stream); entry; entry = readdir(stream)) {
    if (entry->d_name[0] != '.' && text_ends_with(entry->d_name, ending))
      ARRAY_PUSH(&names, memory_string(entry->d_name));
  }
  closedir(stream);
  if (names.count) qsort(names.items, (size_t)names.count, sizeof(char *), compare_strings);
  return names;
}

void strings_free(Strings *strings) {
  ARRAY_EACH (string, strings) free(*string);
  ARRAY_FREE(strings);
}
