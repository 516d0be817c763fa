/* Files for the editor: those that a parameter can be given, and the names that the scene file
 * must have for them. Returned strings are the caller's to free. */
#pragma once

#include "world/world.h"

typedef enum FileUse { USE_MESH, USE_IMAGE, USE_SHADER } FileUse;

FileUse files_use_of(const Param *param);
/* The names of those in and under the scene's folder, and then of the player's own. */
Strings files_list(const World *world, FileUse use);
/* A file's name without its folders and its ending. */
char *files_stem(const char *path);
/* What the scene file must say, to mean the file that `named_in` calls `name`. */
char *files_rename(const World *world, const char *named_in, const char *name);
/* The name of a mesh that the user has handed over. One from elsewhere is first copied into the
 * scene's models/, with the files that it names, since a later run could not reach it. No file is
 * ever replaced. NULL on failure. */
char *files_import(const World *world, const char *path, bool *is_copied, Report *report);
