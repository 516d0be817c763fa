/* Cameras and phones store a JPEG as the sensor saw it, with an Exif tag that says how to turn it
 * (CIPA DC-008). stb_image does not read the tag. */
#pragma once

#include <stddef.h>

enum { ORIENTATION_UPRIGHT = 1 };

/* From 1 to 8. A file with no such tag is upright. */
int orientation_read(const unsigned char *bytes, size_t size);
/* Returns an upright copy of the pixels, and swaps the sides where that takes a quarter turn. */
void *orientation_apply(int orientation, const void *pixels, size_t pixel_size, int *width,
                        int *height);
