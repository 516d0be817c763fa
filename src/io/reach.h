/* The files that a scene may read: those in the folders that the user has given it. Links are
 * followed before judging, and a verdict never depends on what exists outside those folders. */
#pragma once

#include "io/file.h"

#define ALLOW_OPTION "--allow"

/* All-zero reaches nothing. Each list is sorted. */
typedef struct Reach {
  bool is_boundless;
  Strings folders; /* With no links in them. */
  Strings files;   /* As the user spelled them, wherever they lead. */
  Strings passed;  /* The folders on the way to those, which a path may pass through too. */
} Reach;

/* The folder, and everything under it. */
void reach_add_folder(Reach *reach, const char *folder);
/* A file that the user has named, which brings its folder. */
void reach_add_file(Reach *reach, const char *path);
/* The same for a scene. Under a folder named scenes it also gets that folder, and the scripts,
 * shaders and assets beside it. */
void reach_add_scene(Reach *reach, const char *path);
/* The player's own scenes, scripts, shaders and assets. */
void reach_add_data(Reach *reach, const char *data_folder);
/* Whether the user has named a file in just these letters. */
bool reach_names(const Reach *reach, const char *path);
void reach_free(Reach *reach);

typedef struct Verdict {
  char *real;   /* What to open, or NULL if the path is refused. */
  char *lacks;  /* The folder that would admit it. NULL if none would. */
  bool by_link; /* It passes through a link that is within reach. */
} Verdict;

Verdict reach_judge(const Reach *reach, const char *path);
void verdict_free(Verdict *verdict);
/* Reports a refusal, with the option that would lift it. Returns false. */
bool verdict_refuse(const Verdict *verdict, const char *path, Place place, Report *report);

/* The path from the root with every link followed, whether or not there is such a file. For the
 * caller to free. */
char *path_resolve(const char *path);
