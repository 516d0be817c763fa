#include "asset/raster.h"

#include <webp/decode.h>

static const size_t SAMPLE_BYTES[] = {[SAMPLES_8] = 1, [SAMPLES_16] = 2, [SAMPLES_FLOAT] = 4};

bool raster_shape(Raster *raster, ImageFile file, int64_t width, int64_t height, SampleKind kind,
                  Report *report) {
  Place place = {.file = file.path};
  int64_t most = (int64_t)file.limits->most[LIMIT_IMAGE_SIDE];
  /* What is kept of a pixel: a height, or four bytes, and four floats too in a high range. */
  size_t kept = raster->channels == 4 && kind == SAMPLES_FLOAT ? 4 + 4 * sizeof(float) : 4;
  if (width < 1 || height < 1) return report_error(report, place, "the image has no pixels");
  if (width > most || height > most)
    return report_error(report, place, "the image is %lldx%lld, over %s", (long long)width,
                        (long long)height, limit_describe(file.limits, LIMIT_IMAGE_SIDE).text);
  if ((uint64_t)(width * height) > file.room / kept)
    return report_error(report, place, "with this image the scene's assets are over %s",
                        limit_describe(file.limits, LIMIT_ASSET_MEMORY).text);
  raster->width = (int)width, raster->height = (int)height, raster->kind = kind;
  raster->white = kind == SAMPLES_8 ? UINT8_MAX : kind == SAMPLES_16 ? UINT16_MAX : 1;
  return true;
}

bool raster_allocate(Raster *raster, ImageFile file, Report *report) {
  size_t bytes = (size_t)raster->width * (size_t)raster->height * (size_t)raster->channels *
                 SAMPLE_BYTES[raster->kind];
  if (!memory_has_room(bytes))
    return report_error(report, (Place){.file = file.path}, OUT_OF_MEMORY " for the image");
  raster->samples = memory_new(bytes, 1);
  return true;
}

bool raster_refuse_cut_off(ImageFile file, Report *report) {
  return report_error(report, (Place){.file = file.path},
                      "the image is cut off: the file ends before its pixels do");
}

static bool refuse_webp(ImageFile file, VP8StatusCode status, Report *report) {
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) return raster_refuse_cut_off(file, report);
  return report_error(report, (Place){.file = file.path}, "%s",
                      status == VP8_STATUS_OUT_OF_MEMORY ? OUT_OF_MEMORY " for the image"
                                                         : "the WebP image is damaged");
}

static bool read_webp(Raster *raster, ImageFile file, Report *report) {
  const uint8_t *bytes = (const uint8_t *)file.bytes->data;
  WebPDecoderConfig config;
  VP8StatusCode status = WebPInitDecoderConfig(&config)
                             ? WebPGetFeatures(bytes, file.bytes->length, &config.input)
                             : VP8_STATUS_INVALID_PARAM;
  if (status != VP8_STATUS_OK) return refuse_webp(file, status, report);
  if (config.input.has_animation)
    return report_error(report, (Place){.file = file.path},
                        "the WebP image is animated; save one frame of it");
  raster->channels = 4;
  if (!raster_shape(raster, file, config.input.width, config.input.height, SAMPLES_8, report) ||
      !raster_allocate(raster, file, report))
    return false;
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = (WebPRGBABuffer){raster->samples, 4 * raster->width,
                                          4 * (size_t)raster->width * (size_t)raster->height};
  status = WebPDecode(bytes, file.bytes->length, &config);
  return status == VP8_STATUS_OK || refuse_webp(file, status, report);
}

/* A format with no reader is one that tools often save, and is refused by name. */
static const struct {
  size_t at;
  const char *mark, *name;
  bool (*read)(Raster *raster, ImageFile file, Report *report);
} FORMATS[] = {{8, "WEBP", .read = read_webp},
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
