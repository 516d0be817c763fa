/* The input as a texture, as a heightmap, as a heightmap of bare samples, and as a frame that
 * --resume finds. */
#include "asset/image_write.h"
#include "fuzz.h"

enum { ROOM = 8 << 20 };

static void read_texture(ImageFile file) {
  Report report = {0};
  Image image;
  bool read = image_decode(&image, file, false, &report);
  REQUIRE(read != report_failed(&report));
  REQUIRE(!read || (image.width > 0 && image.height > 0 && image_footprint(&image) <= ROOM));
  for (int i = 0; read && image.light && i < 4 * image.width * image.height; i++)
    REQUIRE(image.light[i] >= 0 && isfinite(image.light[i]));
  image_free(&image);
  report_clear(&report);
}

static void read_heights(ImageFile file) {
  Report report = {0};
  GrayImage map;
  bool read = image_decode_gray(&map, file, &report);
  REQUIRE(read != report_failed(&report) && image_footprint_gray(&map) <= ROOM);
  for (int i = 0; read && i < map.width * map.height; i++) {
    double share = map.samples[i] / (double)UINT16_MAX;
    REQUIRE(share >= -1.001 * map.below - 1e-6 && share <= 1.001 * (1 + map.above));
  }
  image_free_gray(&map);
  report_clear(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  LimitSet limits = limits_usual();
  limits.most[LIMIT_IMAGE_SIDE] = 512;
  Text text = {0};
  text_add(&text, (const char *)bytes, size);
  read_texture((ImageFile){&text, "image", &limits, ROOM});
  read_heights((ImageFile){&text, "image", &limits, ROOM});
  read_heights((ImageFile){&text, "image.raw", &limits, ROOM});
  InputFile file = input_file_open(bytes, size);
  image_is_written(file.path, 4, 4, 1);
  fclose(file.stream);
  text_free(&text);
  return 0;
}
