#include "platform/disk.h"

#include "base/random.h"
#include "platform/api_windows.h"
#include "platform/path.h"

#include <errno.h>

const char *disk_failure(int cause) {
  if (cause == EBUSY) return "another program is holding it open";
  return cause == EILSEQ ? "Windows allows none of < > : \" | ? * in a name" : strerror(cause);
}

static bool is_device(const wchar_t *path) { return wcsncmp(path, L"\\\\.\\", 4) == 0; }

/* A file or a folder. It opens no device, since that could take a pipe's only reader. */
static HANDLE look_at(const char *path, DWORD access) {
  wchar_t *wide = path_to_wide(path);
  HANDLE file = is_device(wide) ? (SetLastError(ERROR_FILE_NOT_FOUND), INVALID_HANDLE_VALUE)
                                : CreateFileW(wide, access, SHARE_ALL, NULL, OPEN_EXISTING,
                                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
  succeeded(file != INVALID_HANDLE_VALUE);
  free(wide);
  return file;
}

static int64_t joined(DWORD high, DWORD low) { return (int64_t)((uint64_t)high << 32 | low); }

static int64_t nanoseconds(LARGE_INTEGER time) { return (int64_t)((uint64_t)time.QuadPart * 100); }

FileStamp file_stamp(const char *path) {
  HANDLE file = look_at(path, FILE_READ_ATTRIBUTES);
  if (file == INVALID_HANDLE_VALUE) return (FileStamp){0};
  BY_HANDLE_FILE_INFORMATION about = {0};
  FILE_BASIC_INFO times = {0};
  GetFileInformationByHandle(file, &about);
  GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
  CloseHandle(file);
  /* Some disks on a network do not number their files. */
  int64_t number = joined(about.nFileIndexHigh, about.nFileIndexLow);
  char *real = number ? NULL : path_real(path);
  if (!number) number = (int64_t)(hash_string(0, real ? real : path) | 1);
  free(real);
  return (FileStamp){about.dwVolumeSerialNumber, number,
                     joined(about.nFileSizeHigh, about.nFileSizeLow),
                     nanoseconds(times.LastWriteTime), nanoseconds(times.ChangeTime)};
}

double file_stamp_step(void) { return 1.0 / 64; }

static DWORD attributes_of(const char *path) {
  HANDLE file = look_at(path, FILE_READ_ATTRIBUTES);
  if (file == INVALID_HANDLE_VALUE) return INVALID_FILE_ATTRIBUTES;
  FILE_BASIC_INFO about = {0};
  GetFileInformationByHandleEx(file, FileBasicInfo, &about, sizeof about);
  CloseHandle(file);
  return about.FileAttributes;
}

bool file_is_stream(const char *path) {
  wchar_t *wide = path_to_wide(path);
  bool is_stream = is_device(wide);
  free(wide);
  return is_stream;
}

bool file_exists(const char *path) { return file_is_regular(path) || file_is_stream(path); }

bool file_is_folder(const char *path) {
  DWORD attributes = attributes_of(path);
  return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* The value for a failure has every bit set. */
bool file_is_regular(const char *path) { return !(attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY); }

static bool can_open(const char *path, DWORD access) {
  HANDLE file = look_at(path, access);
  return file != INVALID_HANDLE_VALUE && CloseHandle(file);
}

/* For a folder the same right is that of adding a file. */
bool file_can_write(const char *path) {
  return file_is_stream(path) || can_open(path, FILE_WRITE_DATA) || errno == EBUSY;
}

bool file_is_held(const char *path) { return !can_open(path, GENERIC_READ) && errno == EBUSY; }

char *path_real(const char *path) {
  HANDLE file = look_at(path, FILE_READ_ATTRIBUTES);
  if (file == INVALID_HANDLE_VALUE) return NULL;
  DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0);
  wchar_t *wide = NEW(wchar_t, size + 1);
  /* Some drivers of disks cannot tell, and have no links. */
  char *real = size && GetFinalPathNameByHandleW(file, wide, size + 1, 0) ? from_wide(wide)
                                                                          : path_from_root(path);
  CloseHandle(file);
  free(wide);
  if (real) path_adopt(real);
  return real;
}

/* Whatever has another true name counts as a link to it: a junction, a mapped drive, a short name,
 * and a name in other case. */
char *link_read(const char *path) {
  char *real = path_real(path);
  if (real && text_ends_with(real, "/")) real[strlen(real) - 1] = '\0';
  if (real && strcmp(real, path) != 0) return real;
  free(real);
  return NULL;
}

/* Files that a cloud drive keeps are reparse points too, but stand for no other name. */
bool file_is_link(const char *path) {
  wchar_t *wide = path_to_wide(path);
  WIN32_FIND_DATAW about;
  HANDLE search = strpbrk(path, "*?") ? INVALID_HANDLE_VALUE : FindFirstFileW(wide, &about);
  free(wide);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  return about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
         IsReparseTagNameSurrogate(about.dwReserved0);
}

/* The system calls it a lack of rights when the file to be replaced is open. */
static bool move(const wchar_t *from, const wchar_t *to) {
  if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) return true;
  if (GetLastError() != ERROR_ACCESS_DENIED) return false;
  HANDLE target = CreateFileW(to, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
  if (target == INVALID_HANDLE_VALUE) {
    if (GetLastError() != ERROR_SHARING_VIOLATION) SetLastError(ERROR_ACCESS_DENIED);
    return false;
  }
  CloseHandle(target);
  return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool file_rename(const char *from, const char *to) {
  wchar_t *wide_from = path_to_wide(from), *wide_to = path_to_wide(to);
  bool moved = false;
  for (double waited = 0; !(moved = move(wide_from, wide_to)) && wait_for_holder(&waited);)
    continue;
  succeeded(moved);
  free(wide_from);
  free(wide_to);
  return moved;
}

static bool apply(BOOL(WINAPI *change)(const wchar_t *), const char *path) {
  wchar_t *wide = path_to_wide(path);
  bool done = succeeded(change(wide));
  free(wide);
  return done;
}

bool file_delete(const char *path) { return apply(DeleteFileW, path); }

bool file_link(const char *from, const char *to) {
  wchar_t *wide_from = path_to_wide(from), *wide_to = path_to_wide(to);
  bool linked = succeeded(CreateHardLinkW(wide_to, wide_from, NULL));
  free(wide_from);
  free(wide_to);
  return linked;
}

Strings folder_names(const char *folder) {
  Strings names = {0};
  char *pattern = text_format("%s/*", folder);
  wchar_t *wide = path_to_wide(pattern);
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(wide, &entry);
  for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &entry)) {
    if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
      ARRAY_PUSH(&names, from_wide(entry.cFileName));
  }
  if (search != INVALID_HANDLE_VALUE) FindClose(search);
  free(wide);
  free(pattern);
  return names;
}

static BOOL WINAPI make_folder(const wchar_t *path) { return CreateDirectoryW(path, NULL); }

/* It is as private as the folder that it is in, and the files in it keep their own rights. */
bool folder_make(const char *folder, bool is_private) {
  (void)is_private;
  return apply(make_folder, folder);
}

bool folder_delete(const char *folder) { return apply(RemoveDirectoryW, folder); }

bool folder_holds_streams(const char *real) { return strncmp(real, "//./", strlen("//./")) == 0; }
