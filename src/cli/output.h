/* The files that --output names. In a picture's name, %d or %04d stands for a frame's number, and
 * %% for %. A video's name is taken as it is. */
#pragma once

#include "base/report.h"

#include <stdint.h>

typedef enum Format {
  FORMAT_PNG,
  FORMAT_HDR,
  FORMAT_MP4,
  FORMAT_WEBM,
  FORMAT_GIF,
  FORMAT_UNKNOWN
} Format;

Format output_format(const char *name);
bool output_check_name(const char *name, Report *report);
bool output_is_numbered(const char *name);
bool output_is_video(const char *name);
/* A picture's. For the caller to free. */
char *output_path(const char *name, int64_t frame);
