#include "platform/disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

const char *disk_failure(int cause) { return strerror(cause); }

static int64_t nanoseconds(struct timespec time) {
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

FileStamp file_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (FileStamp){0};
  return (FileStamp){(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                     nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

double file_stamp_step(void) { return 0.01; }

bool file_is_held(const char *path) {
  (void)path;
  return false;
}

bool file_exists(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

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

bool file_can_write(const char *path) { return access(path, W_OK) == 0; }

bool file_is_link(const char *path) { return readlink(path, &(char){0}, 1) > 0; }

char *link_read(const char *path) {
  char target[PATH_MAX];
  ssize_t length = readlink(path, target, sizeof target - 1);
  if (length <= 0) return NULL;
  target[length] = '\0';
  return memory_string(target);
}

char *path_real(const char *path) { return realpath(path, NULL); }

bool file_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool file_delete(const char *path) { return unlink(path) == 0; }

bool file_link(const char *from, const char *to) {
  struct stat status;
  return stat(from, &status) == 0 && status.st_uid == geteuid() && status.st_gid == getegid() &&
         linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0;
}

Strings folder_names(const char *folder) {
  Strings names = {0};
  DIR *stream = opendir(folder);
  if (!stream) return names;
  for (const struct dirent *entry; (entry = readdir(stream));) {
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      ARRAY_PUSH(&names, memory_string(entry->d_name));
  }
  closedir(stream);
  return names;
}

bool folder_make(const char *folder, bool is_private) {
  return mkdir(folder, is_private ? 0700 : 0777) == 0;
}

bool folder_delete(const char *folder) { return rmdir(folder) == 0; }

bool folder_holds_streams(const char *real) {
  return strcmp(real, "/dev") == 0 || strncmp(real, "/proc/", strlen("/proc/")) == 0;
}
