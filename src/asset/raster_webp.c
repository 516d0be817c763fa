#include "asset/raster.h"

#include <webp/decode.h>

static bool refuse_webp(ImageFile file, VP8StatusCode status, Report *report) {
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) return raster_refuse_cut_off(file, report);
  return report_error(report, (Place){.file = file.path}, "%s",
                      status == VP8_STATUS_OUT_OF_MEMORY ? OUT_OF_MEMORY " for the image"
                                                         : "the WebP image is damaged");
}

bool raster_read_webp(Raster *raster, ImageFile file, Report *report) {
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
