#include "io/draft.h"

#include "base/random.h"
#include "io/reach.h"
#include "platform/clock.h"
#include "platform/process.h"

#include <errno.h>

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
  uint64_t chance = hash_number(process_id(), clock_seconds());
  return text_format("%.*s" MARK "%08x" ENDING, folder + longest_start, target, (unsigned)chance);
}

static Handle *create(const char *path, Opening opening) {
  bool is_folder = opening == OPEN_READ;
  return !is_folder || folder_make(path, true) ? handle_open(path, opening) : NULL;
}

/* With OPEN_READ it makes a folder. Another run may clear a draft in the moment between its making
 * and its locking. */
static bool open_locked(Draft *draft, Opening opening) {
  for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    char *path = invent_name(draft->target);
    Handle *handle = create(path, opening);
    int cause = errno;
    if (handle) handle_lock_shared(handle);
    if (handle && (file_exists(path) || file_is_folder(path))) {
      draft->path = path, draft->handle = handle;
      return true;
    }
    bool is_hopeless = !handle && cause != EEXIST && cause != ENOENT;
    free(path);
    handle_close(handle);
    errno = cause;
    if (is_hopeless) break;
  }
  return false;
}

bool draft_open(Draft *draft, const char *path) {
  bool exists = file_exists(path);
  *draft = (Draft){.target = path_resolve(path)};
  if (!open_locked(draft, exists ? OPEN_NEW_PRIVATE : OPEN_NEW)) return false;
  draft->can_replace = !exists || handle_take_after(draft->handle, path);
  return true;
}

bool draft_open_folder(Draft *draft, const char *path) {
  *draft = (Draft){.target = path_resolve(path)};
  return open_locked(draft, OPEN_READ);
}

bool draft_write(const Draft *draft, const void *bytes, size_t size) {
  return handle_write(draft->handle, bytes, size) && handle_flush(draft->handle);
}

static bool copy_into(Handle *to, const char *from) {
  char block[1 << 16];
  Handle *source = to ? handle_open(from, OPEN_READ) : NULL;
  bool copied = source != NULL;
  for (size_t count = sizeof block; copied && count > 0;)
    copied = handle_read(source, block, sizeof block, &count) && handle_write(to, block, count);
  handle_close(source);
  return copied && handle_sync(to);
}

static bool fail(Report *report, const char *path) {
  return report_error(report, (Place){.file = path}, "cannot write the file: %s",
                      disk_failure(errno));
}

static void let_go(Draft *draft) {
  handle_close(draft->handle);
  free(draft->path);
  draft->path = NULL;
}

/* Without its ending, no later run takes the draft for a leftover. */
static bool fail_and_keep(Draft *draft, const char *shown, Report *report) {
  const char *cause = disk_failure(errno);
  char *kept = text_format("%.*s", (int)(strlen(draft->path) - strlen(ENDING)), draft->path);
  report_error(report, (Place){.file = shown},
               "cannot write the file: %s; all that it should hold is in \"%s\"", cause,
               file_rename(draft->path, kept) ? kept : draft->path);
  free(kept);
  let_go(draft);
  return false;
}

/* Only root may give a file away, so another's file is written in place, behind a whole copy. */
static bool write_in_place(Draft *draft, const char *shown, Report *report) {
  Handle *target = handle_open(draft->target, OPEN_EMPTIED);
  bool written = copy_into(target, draft->path) || fail_and_keep(draft, shown, report);
  handle_close(target);
  return written;
}

bool draft_commit(Draft *draft, const char *shown, Report *report) {
  if (file_exists(draft->target) && !handle_sync(draft->handle)) return fail(report, shown);
  if (!draft->can_replace) return write_in_place(draft, shown, report);
  if (!file_rename(draft->path, draft->target))
    return errno == EBUSY ? fail_and_keep(draft, shown, report) : fail(report, shown);
  let_go(draft);
  return true;
}

/* A folder of ours holds only files. */
static void delete_draft(const char *path) {
  if (file_delete(path)) return;
  Strings names = file_list(path, "");
  ARRAY_EACH (name, &names) {
    char *inside = text_format("%s/%s", path, *name);
    file_delete(inside);
    free(inside);
  }
  strings_free(&names);
  folder_delete(path);
}

void draft_close(Draft *draft) {
  if (draft->path) delete_draft(draft->path), let_go(draft);
  free(draft->target);
  *draft = (Draft){0};
}

void drafts_clear_beside(const char *path) {
  char *folder = path_beside(path, ".");
  Strings names = folder_names(folder);
  ARRAY_EACH (name, &names) {
    if (!is_draft_name(*name)) continue;
    char *left = path_beside(path, *name);
    Handle *handle = handle_open(left, OPEN_TO_LOCK);
    if (handle && handle_try_lock(handle)) delete_draft(left);
    handle_close(handle);
    free(left);
  }
  strings_free(&names);
  free(folder);
}

/* A second link costs nothing, but would not survive a write in place, and cannot cross disks. */
bool file_duplicate(const char *from, const char *to) {
  if (file_link(from, to)) return true;
  Handle *copy = handle_create_like(to, from);
  if (!copy) return false;
  bool copied = copy_into(copy, from);
  int cause = errno;
  handle_close(copy);
  if (!copied) file_delete(to);
  errno = cause;
  return copied;
}

bool file_copy_over(const char *from, const char *to, Report *report) {
  Draft draft;
  bool written = draft_open(&draft, to) && copy_into(draft.handle, from)
                     ? draft_commit(&draft, to, report)
                     : fail(report, to);
  draft_close(&draft);
  return written;
}

/* Permissions do not tell: a disk may be full, and root may write anywhere that can be written. */
bool draft_try(const char *path, Report *report) {
  Draft trial = {0};
  bool writable =
      file_prepare(path, report) &&
      (file_is_stream(path) || (draft_open(&trial, path) && draft_write(&trial, "\n", 1)) ||
       fail(report, path));
  draft_close(&trial);
  return writable;
}

static bool append(const char *path, const void *bytes, size_t size) {
  Handle *stream = handle_open(path, OPEN_APPEND);
  bool written = stream && handle_write(stream, bytes, size);
  return handle_close(stream) && written;
}

bool file_write(const char *path, const void *bytes, size_t size, Report *report) {
  if (!file_prepare(path, report)) return false;
  if (file_is_stream(path)) return append(path, bytes, size) || fail(report, path);
  Draft draft;
  bool written = draft_open(&draft, path) && draft_write(&draft, bytes, size)
                     ? draft_commit(&draft, path, report)
                     : fail(report, path);
  draft_close(&draft);
  return written;
}
