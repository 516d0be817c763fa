#include "export/fade.h"

#include <errno.h>

bool fade_hold(Fade *fade, const char *beside, Pixels shape, const void *pixels) {
  return (fade->draft.path || draft_open(&fade->draft, beside)) &&
         draft_write(&fade->draft, pixels, shape.bytes);
}

/* In linear light, so that the fade does not dip. What has not changed stays exactly as it is. */
static void mix_bytes(uint8_t *pixels, const uint8_t *held, size_t count, double share) {
  enum { LEVELS = 256 };
  uint8_t(*mixed)[LEVELS] = memory_new(LEVELS, sizeof *mixed);
  double light[LEVELS];
  for (int i = 0; i < LEVELS; i++) light[i] = srgb_to_linear(i / 255.0);
  for (int own = 0; own < LEVELS; own++)
    for (int other = 0; other < LEVELS; other++)
      mixed[own][other] =
          (uint8_t)lround(255 * linear_to_srgb(mix(light[own], light[other], share)));
  for (size_t i = 0; i < 4 * count; i += 4) {
    bool is_opaque = (pixels[i + 3] & held[i + 3]) == UINT8_MAX;
    for (size_t k = i; k < i + 4; k++)
      pixels[k] =
          is_opaque ? mixed[pixels[k]][held[k]] : (uint8_t)lround(mix(pixels[k], held[k], share));
  }
  free(mixed);
}

/* Depths and ids have no mean, so the layers are those of the frame that shows more. */
static void mix_floats(float *pixels, const float *held, Pixels shape, double share) {
  size_t floats = 4 * shape.count;
  for (size_t i = 0; i < floats; i++) {
    size_t alpha = i | 3;
    bool is_curved =
        !shape.is_linear && pixels[i] != held[i] && pixels[alpha] >= 1 && held[alpha] >= 1;
    pixels[i] =
        (float)(is_curved
                    ? linear_to_srgb(mix(srgb_to_linear(pixels[i]), srgb_to_linear(held[i]), share))
                    : mix(pixels[i], held[i], share));
  }
  if (shape.has_layers && share > 0.5)
    memcpy(pixels + floats, held + floats, shape.count * sizeof(LayerTexel));
}

bool fade_mix(Fade *fade, Pixels shape, void *pixels, double share) {
  if (!fade->reader) fade->reader = handle_open_stream(fade->draft.path);
  if (!fade->reader) return false;
  if (!fade->held) fade->held = memory_new(shape.bytes, 1);
  errno = EIO;
  if (fread(fade->held, shape.bytes, 1, fade->reader) != 1) return false;
  if (shape.has_floats)
    mix_floats(pixels, fade->held, shape, share);
  else
    mix_bytes(pixels, fade->held, shape.count, share);
  return true;
}

void fade_free(Fade *fade) {
  if (fade->reader) fclose(fade->reader);
  draft_close(&fade->draft);
  free(fade->held);
}
