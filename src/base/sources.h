/* The files that a scene depends on. Everything that a load reads, or looks for in vain, goes
 * through here and is remembered with its stamp, which is all that hot reload needs to know. */
#pragma once

#include "base/file.h"

typedef struct Source {
  char *path;
  FileStamp stamp; /* From just before the latest load read it. */
  bool wanted;     /* By the latest load. */
} Source;

typedef struct Sources {
  char *data_folder; /* Holds the player's own scenes/, scripts/, shaders/ and assets/. */
  LimitSet limits;
  ARRAY(Source) files; /* Sorted by path. */
  Strings names;       /* Sorted. */
} Sources;

/* With the usual limits. */
void sources_init(Sources *sources, const char *data_folder);
void sources_free(Sources *sources);

/* A copy of `name` that lasts as long as `sources`, for the `file` of a Place. */
const char *sources_intern(Sources *sources, const char *name);
/* Depends on `path` from now on, and tells whether it exists. */
bool sources_probe(Sources *sources, const char *path);
/* Looks beside the file `beside`, then in the data folder. Returns an interned path, or NULL. Only
 * the command line, for which `beside` is NULL, may name a pipe or a device: reading one can wait
 * for ever. */
const char *sources_find(Sources *sources, const char *beside, const char *name);
/* The same, with a folder of the data folder, such as "shaders/", as the second place. */
const char *sources_find_in(Sources *sources, const char *beside, const char *folder,
                            const char *name);
/* As sources_find, beside the file of `named_at`, which gets the blame if nothing is found. */
const char *sources_require(Sources *sources, Place named_at, const char *name, Report *report);
/* Reads a scene, script or shader as UTF-8. */
bool sources_read_text(Sources *sources, const char *path, Text *text, Report *report);

void sources_begin_load(Sources *sources);
/* After a load that replaces what was playing: stops watching whatever it did not want. */
void sources_commit_load(Sources *sources);
