/* A hash of all that decides what a frame shows: the player, the options, and the files that the
 * scene has read by then. Each numbered frame carries it, which is how --resume knows a stale one.
 * It is the same in every process that comes to that frame, wherever the scene's folder is. */
#pragma once

#include "session/session.h"

typedef struct Fingerprint {
  uint64_t fixed, files, fonts;
  int counted;     /* How many of the sources' used files. */
  bool is_unknown; /* A file was a pipe, or has changed since it was read. */
} Fingerprint;

/* Call it after the load. */
Fingerprint fingerprint_begin(const Session *session);
/* For what a trusted script has read on its own, which shows only in the world. Else 0. */
uint64_t fingerprint_of_world(const Session *session);
/* 0 if there is no telling. Call it after session_record, which finds the shaders' includes. */
uint64_t fingerprint_now(Fingerprint *fingerprint, Session *session, uint64_t of_world);
