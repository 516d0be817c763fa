/* Drawn pictures on their way to a file, to numbered files or to a video. Reading a picture back
 * and encoding it both overlap with drawing the next, so a failure may show a frame or two late. */
#pragma once

#include "cli/output.h"
#include "export/keeper.h"
#include "render/renderer.h"

typedef struct Film Film;

typedef enum FilmEnding {
  FILM_WHOLE,
  FILM_FRAGMENT, /* A video takes a name of its own if its file is already there. */
  FILM_FAILED    /* A video is thrown away. */
} FilmEnding;

typedef struct FilmShape {
  const char *name; /* As --output has it. */
  int width, height;
  double fps;
  int64_t first; /* The first frame's number. */
  bool has_alpha;
  const char *sound; /* For a video, or NULL. */
  /* With `faded` frames, that many more than `length` are added, and fade into the first ones. */
  int64_t length, faded;
} FilmShape;

/* The shot, with all that a frame of such a film needs. */
Shot film_shot(FilmShape shape, Shot shot);

/* Makes sure that the first frame can be written, and needs no OpenGL to. NULL on failure. */
Film *film_open(Keeper *keeper, FilmShape shape, Report *report);
/* Whether an earlier run has left this numbered frame, with this fingerprint. */
bool film_has_frame(const Film *film, int64_t number, uint64_t fingerprint);
/* A picture's file carries the fingerprint, unless that is 0. */
bool film_add(Film *film, const RenderTarget *picture, int64_t number, uint64_t fingerprint,
              Report *report);
/* The same for the frame just drawn with film_shot, which is the only way to add to an EXR. */
bool film_add_drawn(Film *film, const Renderer *renderer, int64_t number, uint64_t fingerprint,
                    Report *report);
/* Finishes what has been added, and frees the film, which may be NULL. A video without frames is
 * thrown away. */
bool film_close(Film *film, FilmEnding ending, Report *report);
