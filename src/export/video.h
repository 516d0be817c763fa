/* A video, encoded by ffmpeg. It grows as a draft beside its file. */
#pragma once

#include "io/draft.h"

typedef struct Video Video;

/* The format comes from the ending of `path`. NULL on failure. */
Video *video_open(const char *path, int width, int height, double fps, Report *report);
/* Four bytes a pixel, top row first. After a failure, video_finish tells the cause. */
bool video_add(Video *video, const void *rgbx);
bool video_has_failed(const Video *video);
/* Makes the draft whole. */
bool video_finish(Video *video, Report *report);
/* NULL if the video goes straight to a device or a pipe. */
Draft *video_draft(Video *video);
/* Throws away whatever has not been committed. `video` may be NULL. */
void video_close(Video *video);
