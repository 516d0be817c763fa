#include "io/draft.h"

#include "base/random.h"
#include "io/reach.h"
#include "platform/clock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A draft's name is the start of its target's, MARK, eight hexadecimal digits and ENDING. */
#define MARK ".eelgrass-"
#define ENDING ".part"
enum { DIGITS = 8, MOST_ATTEMPTS = 100 };

static bool is_draft_name(const char *name) {
  size_t length = strlen(name), tail = strlen(MARK) + DIGITS + strlen(ENDING);
  return length > tail && strncmp(name + length - tail, MARK, strlen(MARK)) == 0 &&
         strspn(name + length - tail + strlen(MARK), "0123456789abcdef") == DIGITS &&
         text_ends_with(name, ENDING);
}

static char *invent_name(const char *target) {
  const int longest_start = 200;
  int folder = (int)(path_name(target) - target);
  uint64_t chance = hash_number((uint64_t)getpid(), clock_seconds());
  return text_format("%.*s" MARK "%08x" ENDING, folder + longest_start, target, (unsigned)chance);
}

static int create(const char *path, mode_t mode) {
  if (!S_ISDIR(mode)) return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  return mkdir(path, mode & 0777) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

/* Another run may clear a draft in the moment between its making and its locking. */
static bool open_locked(Draft *draft, mode_t mode) {
  for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    char *path = invent_name(draft->target);
    int descriptor = create(path, mode), cause = errno;
    struct stat status;
    if (descriptor >= 0) flock(descriptor, LOCK_SH);
    if (descriptor >= 0 && stat(path, &status) == 0) {
      draft->path = path, draft->descriptor = descriptor;
      return true;
    }
    free(path);
    if (descriptor >= 0) close(descriptor);
    errno = cause;
    if (descriptor < 0 && cause != EEXIST && cause != ENOENT) break;
  }
  return false;
}

/* Gives an open file the owner, group and permissions of `old`. False if the first two differ. */
static bool take_after(int descriptor, const struct stat *old) {
  struct stat now;
  bool is_alike =
      fstat(descriptor, &now) == 0 && ((now.st_uid == old->st_uid && now.st_gid == old->st_gid) ||
                                       fchown(descriptor, old->st_uid, old->st_gid) == 0);
  if (is_alike) fchmod(descriptor, old->st_mode & 07777);
  return is_alike;
}

bool draft_open(Draft *draft, const char *path) {
  struct stat old;
  bool exists = stat(path, &old) == 0;
  *draft = (Draft){.target = path_resolve(path)};
  if (!open_locked(draft, exists ? 0600 : 0666)) return false;
  draft->can_replace = !exists || take_after(draft->descriptor, &old);
  return true;
}

bool draft_open_folder(Draft *draft, const char *path) {
  *draft = (Draft){.target = path_resolve(path)};
  return open_locked(draft, S_IFDIR | 0700);
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write(descriptor, bytes + done, size - done);
    if (count <= 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

/* A file system over a network may tell of a failure only when a descriptor is closed. */
static bool write_and_close(int descriptor, const void *bytes, size_t size) {
  bool written = descriptor >= 0 && write_all(descriptor, bytes, size);
  return descriptor >= 0 && close(descriptor) == 0 && written;
}

bool draft_write(const Draft *draft, const void *bytes, size_t size) {
  return write_and_close(fcntl(draft->descriptor, F_DUPFD_CLOEXEC, 0), bytes, size);
}

static bool copy_into(int to, const char *from) {
  char block[1 << 16];
  int source = to >= 0 ? open(from, O_RDONLY | O_CLOEXEC) : -1;
  ssize_t count = -1;
  while (source >= 0 && (count = read(source, block, sizeof block)) > 0 &&
         write_all(to, block, (size_t)count))
    continue;
  if (source >= 0) close(source);
  return count == 0 && fsync(to) == 0;
}

static bool fail(Report *report, const char *path) {
  return report_error(report, (Place){.file = path}, "cannot write the file: %s", strerror(errno));
}

static void let_go(Draft *draft) {
  close(draft->descriptor);
  free(draft->path);
  draft->path = NULL;
}

/* Only root may give a file away, so another's file is written in place, behind a whole copy. */
static bool write_in_place(Draft *draft, const char *shown, Report *report) {
  int target = open(draft->target, O_WRONLY | O_TRUNC | O_CLOEXEC);
  bool written = copy_into(target, draft->path);
  if (!written) {
    /* Without its ending, no later run takes it for a leftover. */
    const char *cause = strerror(errno);
    char *kept = text_format("%.*s", (int)(strlen(draft->path) - strlen(ENDING)), draft->path);
    report_error(report, (Place){.file = shown},
                 "cannot write the file: %s; all that it should hold is in \"%s\"", cause,
                 rename(draft->path, kept) == 0 ? kept : draft->path);
    free(kept);
    let_go(draft);
  }
  if (target >= 0) close(target);
  return written;
}

bool draft_commit(Draft *draft, const char *shown, Report *report) {
  if (file_exists(draft->target) && fsync(draft->descriptor) != 0) return fail(report, shown);
  if (!draft->can_replace) return write_in_place(draft, shown, report);
  if (rename(draft->path, draft->target) != 0) return fail(report, shown);
  let_go(draft);
  return true;
}

/* A folder of ours holds only files. */
static void delete_draft(const char *path) {
  if (unlink(path) == 0) return;
  Strings names = file_list(path, "");
  ARRAY_EACH (name, &names) {
    char *inside = text_format("%s/%s", path, *name);
    unlink(inside);
    free(inside);
  }
  strings_free(&names);
  rmdir(path);
}

void draft_close(Draft *draft) {
  if (draft->path) delete_draft(draft->path), let_go(draft);
  free(draft->target);
  *draft = (Draft){0};
}

void drafts_clear_beside(const char *path) {
  char *folder = path_beside(path, ".");
  DIR *stream = opendir(folder);
  for (const struct dirent *entry; stream && (entry = readdir(stream));) {
    if (!is_draft_name(entry->d_name)) continue;
    char *left = path_beside(path, entry->d_name);
    int flags = (file_is_folder(left) ? O_RDONLY : O_RDWR) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
        descriptor = open(left, flags);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0) delete_draft(left);
    if (descriptor >= 0) close(descriptor);
    free(left);
  }
  if (stream) closedir(stream);
  free(folder);
}

/* A second link costs nothing, but would not survive a write in place, and cannot cross disks. */
bool file_duplicate(const char *from, const char *to) {
  struct stat old;
  if (stat(from, &old) != 0) return false;
  if (old.st_uid == geteuid() && old.st_gid == getegid() &&
      linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0)
    return true;
  int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old.st_mode & 0777);
  if (copy < 0) return false;
  bool copied = copy_into(copy, from);
  int cause = errno;
  close(copy);
  if (!copied) unlink(to);
  errno = cause;
  return copied;
}

bool file_copy_over(const char *from, const char *to, Report *report) {
  Draft draft;
  bool written = draft_open(&draft, to) && copy_into(draft.descriptor, from)
                     ? draft_commit(&draft, to, report)
                     : fail(report, to);
  draft_close(&draft);
  return written;
}

bool file_write(const char *path, const void *bytes, size_t size, Report *report) {
  if (!file_prepare(path, report)) return false;
  if (file_is_stream(path))
    return write_and_close(open(path, O_WRONLY | O_APPEND), bytes, size) || fail(report, path);
  Draft draft;
  bool written = draft_open(&draft, path) && draft_write(&draft, bytes, size)
                     ? draft_commit(&draft, path, report)
                     : fail(report, path);
  draft_close(&draft);
  return written;
}
