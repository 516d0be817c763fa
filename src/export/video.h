/* A video, encoded by ffmpeg. It grows as a draft beside its file. */
#pragma once

#include "io/draft.h"

typedef struct Video Video;

typedef struct VideoShape {
  const char *path; /* Its ending gives the format. */
  int width, height;
  double fps;
  bool has_alpha;    /* Bytes are not premultiplied by it. */
  const char *sound; /* Or NULL. It must last as long as the video. */
} VideoShape;

/* NULL on failure. */
Video *video_open(VideoShape shape, Report *report);
/* Four bytes a pixel, top row first. A MOV takes four premultiplied floats instead, and spoils
 * them. After a failure, video_finish tells the cause. */
bool video_add(Video *video, void *pixels);
bool video_has_failed(const Video *video);
/* Makes the draft whole. */
bool video_finish(Video *video, Report *report);
/* NULL if the video goes straight to a device or a pipe. */
Draft *video_draft(Video *video);
/* Throws away whatever has not been committed. `video` may be NULL. */
void video_close(Video *video);
