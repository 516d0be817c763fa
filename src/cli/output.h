/* The files that --output names. In a picture's name, %d or %04d stands for a frame's number, and
 * %% for %. The name of a video or a glTF is taken as it is. */
#pragma once

#include "base/report.h"

#include <stdint.h>

typedef enum Format {
  FORMAT_PNG,
  FORMAT_HDR,
  FORMAT_EXR,
  FORMAT_GLB,
  FORMAT_MP4,
  FORMAT_MOV,
  FORMAT_WEBM,
  FORMAT_GIF,
  FORMAT_UNKNOWN
} Format;

Format output_format(const char *name);
bool output_check_name(const char *name, Report *report);
bool output_is_numbered(const char *name);
bool output_is_video(const char *name);
/* These two are for the caller to free. */
char *output_path(const char *name, int64_t frame);
/* The JSON file that goes with a map: a.png.json for a.png, and for a-%04d.png too. */
char *output_map_notes(const char *name);
