/* A video, encoded by ffmpeg. It grows as a draft beside its file, and takes that file's place only
 * once it is whole. */
#pragma once

#include "base/report.h"

typedef struct Video Video;

/* The format comes from the ending of `path`. NULL on failure. */
Video *video_open(const char *path, int width, int height, double fps, Report *report);
/* Four bytes a pixel, top row first. After a failure, video_close tells the cause. */
bool video_add(Video *video, const void *rgbx);
/* Without `keep`, it throws away what has been written. Either way it frees the video. */
bool video_close(Video *video, bool keep, Report *report);
