#include "platform/handle.h"

#include "base/memory.h"
#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct Handle {
  int descriptor;
};

static Handle *open_with(const char *path, int flags, mode_t mode) {
  Handle handle = {open(path, flags | O_CLOEXEC, mode)};
  return handle.descriptor < 0 ? NULL : memory_copy(&handle, sizeof handle);
}

Handle *handle_open(const char *path, Opening opening) {
  const int flags[] = {[OPEN_READ] = O_RDONLY,
                       [OPEN_WRITE] = O_WRONLY,
                       [OPEN_EMPTIED] = O_WRONLY | O_TRUNC,
                       [OPEN_APPEND] = O_WRONLY | O_APPEND,
                       [OPEN_NEW] = O_RDWR | O_CREAT | O_EXCL,
                       [OPEN_NEW_PRIVATE] = O_RDWR | O_CREAT | O_EXCL};
  /* Over a network, only a file that is open for writing can be locked. */
  if (opening == OPEN_TO_LOCK)
    return open_with(path, (file_is_folder(path) ? O_RDONLY : O_RDWR) | O_NOFOLLOW | O_NONBLOCK, 0);
  return open_with(path, flags[opening], opening == OPEN_NEW_PRIVATE ? 0600 : 0666);
}

Handle *handle_create_like(const char *path, const char *model) {
  struct stat status;
  if (stat(model, &status) != 0) return NULL;
  return open_with(path, O_WRONLY | O_CREAT | O_EXCL, status.st_mode & 0777);
}

FILE *handle_open_stream(const char *path) { return fopen(path, "rbe"); }

bool handle_close(Handle *handle) {
  if (!handle) return true;
  int descriptor = handle->descriptor;
  free(handle);
  return close(descriptor) == 0;
}

bool handle_read(Handle *handle, void *bytes, size_t size, size_t *count) {
  ssize_t given = read(handle->descriptor, bytes, size);
  *count = given > 0 ? (size_t)given : 0;
  return given >= 0;
}

/* With NULL for `offset`, where the last write ended. */
static bool write_all(int descriptor, const char *bytes, size_t size, const size_t *offset) {
  for (size_t done = 0; done < size;) {
    ssize_t count = offset ? pwrite(descriptor, bytes + done, size - done, (off_t)(*offset + done))
                           : write(descriptor, bytes + done, size - done);
    if (count <= 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

bool handle_write(Handle *handle, const void *bytes, size_t size) {
  return write_all(handle->descriptor, bytes, size, NULL);
}

bool handle_write_at(Handle *handle, const void *bytes, size_t size, size_t offset) {
  return write_all(handle->descriptor, bytes, size, &offset);
}

bool handle_set_size(Handle *handle, size_t size) {
  return ftruncate(handle->descriptor, (off_t)size) == 0;
}

bool handle_flush(Handle *handle) {
  int copy = fcntl(handle->descriptor, F_DUPFD_CLOEXEC, 0);
  return copy >= 0 && close(copy) == 0;
}

bool handle_sync(Handle *handle) { return fsync(handle->descriptor) == 0; }

void handle_lock_shared(Handle *handle) { flock(handle->descriptor, LOCK_SH); }

bool handle_try_lock(Handle *handle) { return flock(handle->descriptor, LOCK_EX | LOCK_NB) == 0; }

bool handle_take_after(Handle *handle, const char *model) {
  struct stat old, now;
  bool is_alike = stat(model, &old) == 0 && fstat(handle->descriptor, &now) == 0 &&
                  ((now.st_uid == old.st_uid && now.st_gid == old.st_gid) ||
                   fchown(handle->descriptor, old.st_uid, old.st_gid) == 0);
  if (is_alike) fchmod(handle->descriptor, old.st_mode & 07777);
  return is_alike;
}
