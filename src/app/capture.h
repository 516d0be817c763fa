/* Stills and clips of a window, under names in the current folder that nothing has yet. */
#pragma once

#include "export/film.h"
#include "session/session.h"

/* All-zero is not filming. */
typedef struct Clip {
  Film *film;
  char name[48];
  int width, height;
  int64_t frames;
} Clip;

void capture_still(Session *session, Shot shot);
/* An MP4, or without ffmpeg a folder of PNG frames. */
void clip_start(Clip *clip, Session *session, int width, int height);
/* A picture of another size ends the clip. */
void clip_add(Clip *clip, const RenderTarget *picture);
void clip_stop(Clip *clip);
