/* A run as it is stored: how it began, its actions, and a check of each tick's state. The format is
 * in docs/films.md. */
#pragma once

#include "replay/action.h"

/* A run with no amendments and no period of its own is written as version 1. */
enum { RECORDING_VERSION = 2, CHECK_DIGITS = 4 };
enum { MOST_RECORDING_BYTES = 64 << 20, MOST_ACTIONS = 1 << 20 };
/* How far outside the picture the pointer may be, in pictures; and the wheel's longest turn. */
#define FURTHEST_INPUT 1e6

/* What the command line gave the scene. */
typedef struct Setup {
  ARRAY(Override) overrides;
  bool has_seed;
  uint64_t seed;
  double period; /* 0 leaves the scene its own. */
} Setup;

/* All-zero is empty. */
typedef struct Tape {
  double aspect; /* At the start. */
  int64_t ticks;
  ARRAY(Action) actions; /* In order. */
  ARRAY(uint16_t)
  checks; /* The state's hash after the load, then after each tick. May end early. */
} Tape;

typedef struct Recording {
  Setup setup;
  Tape tape;
} Recording;

/* `file` gets the blame. On failure `recording` is left empty. */
bool recording_parse(Recording *recording, const char *file, const char *text, size_t length,
                     Report *report);
bool recording_read(Recording *recording, const char *path, Report *report);
void recording_free(Recording *recording);

/* Copies the override, in the place of any other of the same parameter. */
void setup_add(Setup *setup, const Override *override);
void setup_free(Setup *setup);
void tape_free(Tape *tape);
/* The lowest version of the format that can hold its actions. */
int tape_version(const Tape *tape);

/* A recording's text is a head, rows that are only ever added to, and a tail that closes it. So a
 * file stays whole when new rows and a new tail are written over its old tail. */
typedef struct Written {
  int actions, checks;
} Written;

void recording_write_head(const Setup *setup, const Tape *tape, const char *scene, Text *text);
/* Adds the rows that `written` does not count yet, and counts them. */
void recording_write_rows(const Tape *tape, Written *written, Text *text);
void recording_write_tail(const Tape *tape, Written written, Text *text);

/* What the reader and the writer share. Each letter of `fields` is one item after the row's name.
 */
typedef struct RowShape {
  const char *name, *fields;
  ActionKind kind;
  InputKind input;
} RowShape;

enum {
  FIELD_KEY = 'k',
  FIELD_BUTTON = 'b',
  FIELD_DOWN = 'd',
  FIELD_X = 'x',
  FIELD_Y = 'y',
  FIELD_NOTCHES = 'n',
  FIELD_ASPECT = 'a',
  FIELD_OBJECT = 'o',
  FIELD_PARAM = 'p',
  FIELD_VALUE = 'v',
  FIELD_AMENDMENTS = 'm',
  FIELD_LUA = 'l'
};

/* NULL past the last. */
const RowShape *recording_row_shape(int index);
