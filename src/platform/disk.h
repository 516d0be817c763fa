/* Names in the file system: what they stand for, and changing them. Links are followed unless a
 * function says otherwise. What can fail sets errno, and returned strings are the caller's to free.
 */
#pragma once

#include "base/memory.h"

#include <stdint.h>

/* The words for a value of errno. */
const char *disk_failure(int cause);

/* What changes whenever a file is saved, however an editor does it. All zero for a missing file. */
typedef struct FileStamp {
  int64_t device, inode, size, modified_ns, changed_ns;
} FileStamp;

FileStamp file_stamp(const char *path);
/* Two writes within this many seconds may give the same stamp. */
double file_stamp_step(void);
/* Whether another program has it open, and lets nobody else read it meanwhile. */
bool file_is_held(const char *path);
/* Anything but a folder. */
bool file_exists(const char *path);
bool file_is_folder(const char *path);
/* Not a folder, a pipe or a device. */
bool file_is_regular(const char *path);
/* A device, a pipe or a name such as /dev/stdout, which can be added to but not replaced. */
bool file_is_stream(const char *path);
/* Of a file or a folder. */
bool file_can_write(const char *path);

bool file_is_link(const char *path);
/* What a symbolic link holds, or NULL if this is none. On Windows, the path must be from the root,
 * and any that is not its file's true name counts as a link to that. */
char *link_read(const char *path);
/* The path from the root with every link followed, or NULL if nothing is there. */
char *path_real(const char *path);

/* Replaces any file at `to` in one step. Fails with EBUSY if another program will not let it go. */
bool file_rename(const char *from, const char *to);
/* Of a link, only the link goes. Fails on a folder. */
bool file_delete(const char *path);
/* Gives a file a second name, at no cost. Fails across disks, and unless the file's owner and group
 * are the ones that a new file would have. */
bool file_link(const char *from, const char *to);

/* Every name in it, in no order. Empty if it cannot be read. */
Strings folder_names(const char *folder);
/* A private one is closed to other users. */
bool folder_make(const char *folder, bool is_private);
/* Only if it is empty. */
bool folder_delete(const char *folder);
/* Whether a path with no links is where the system keeps its names for streams, such as /dev. */
bool folder_holds_streams(const char *real);
