/* Chooses the reader of an image by its first bytes. */
#include "asset/raster.h"

/* A format with no reader is one that tools often save, and is refused by name. */
static const struct {
  size_t at;
  const char *mark, *name;
  bool (*read)(Raster *raster, ImageFile file, Report *report);
} FORMATS[] = {{8, "WEBP", .read = raster_read_webp},
               {0, "v/1\1", .read = raster_read_exr},
               {0, "#?", .read = raster_read_radiance},
               {0, "P2", .read = raster_read_netpbm},
               {0, "P3", .read = raster_read_netpbm},
               {0, "P5", .read = raster_read_netpbm},
               {0, "P6", .read = raster_read_netpbm},
               {4, "ftyp", .name = "AVIF or HEIC"},
               {0, "II*", .name = "TIFF"},
               {0, "MM", .name = "TIFF"},
               {0, "DDS ", .name = "DDS"},
               {1, "KTX", .name = "KTX"},
               {0, "<?", .name = "SVG or a web page"},
               {0, "<!", .name = "SVG or a web page"},
               {0, "<svg", .name = "SVG or a web page"},
               {0, "<html", .name = "SVG or a web page"},
               {0, "version http", .name = "a Git LFS pointer"}};

static bool read_any(Raster *raster, ImageFile file, Report *report) {
  for (int i = 0; i < COUNT_OF(FORMATS); i++) {
    size_t length = strlen(FORMATS[i].mark);
    if (file.bytes->length < FORMATS[i].at + length ||
        memcmp(file.bytes->data + FORMATS[i].at, FORMATS[i].mark, length) != 0)
      continue;
    return FORMATS[i].read
               ? FORMATS[i].read(raster, file, report)
               : report_error(report, (Place){.file = file.path},
                              "the image is %s; save it as PNG or JPEG", FORMATS[i].name);
  }
  return raster_read_stb(raster, file, report);
}

bool raster_read(Raster *raster, ImageFile file, int channels, Report *report) {
  *raster = (Raster){.channels = channels};
  if (read_any(raster, file, report)) return true;
  free(raster->samples);
  *raster = (Raster){0};
  return false;
}
