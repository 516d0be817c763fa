#include "app/auto_quality.h"

#include "platform/clock.h"

/* Under 40 frames a second, a lighter picture is the better one. */
static const double LONGEST_DRAWING = 1.0 / 40;
/* One such frame may be a hitch, but two need no more proof. */
static const double HOPELESS_DRAWING = 0.25;
/* The first frames compile shaders and stream the land in. */
enum { WARMING_FRAMES = 3, TRIAL_FRAMES = 9 };

/* Whether the name is that of graphics built into a processor. */
static bool is_integrated(const char *device) {
  static const char *const marks[] = {
      "HD Graphics", "Iris", "Intel(R) Graphics", "Xe Graphics", "Radeon Graphics", "Vega", "Mali",
      "Adreno",      "V3D",  "PowerVR",           "virgl",       "SVGA3D"};
  for (int i = 0; i < COUNT_OF(marks); i++)
    if (strstr(device, marks[i])) return true;
  return false;
}

Quality auto_quality_guess(void) {
  const char *device = device_capabilities()->name;
  Quality quality = device_capabilities()->is_software ? QUALITY_LOW
                    : is_integrated(device)            ? QUALITY_MEDIUM
                                                       : QUALITY_HIGH;
  fprintf(stderr, "Drawing with %s at --quality %s.\n", device, quality_name(quality));
  return quality;
}

bool auto_quality_is_trying(AutoQuality *trial, const Session *session, int width, int height) {
  if (width * height > trial->width * trial->height)
    *trial = (AutoQuality){.width = width, .height = height};
  return !session->options->has_quality && session->world &&
         renderer_quality(session->renderer) > QUALITY_LOW &&
         trial->frames < WARMING_FRAMES + TRIAL_FRAMES;
}

void auto_quality_judge(AutoQuality *trial, Session *session, double began) {
  renderer_finish(session->renderer);
  double seconds = clock_seconds() - began;
  if (trial->frames > 0 && seconds > HOPELESS_DRAWING)
    trial->slow_frames += TRIAL_FRAMES / 2;
  else if (trial->frames >= WARMING_FRAMES)
    trial->slow_frames += seconds > LONGEST_DRAWING;
  trial->frames++;
  if (2 * trial->slow_frames <= TRIAL_FRAMES) return;
  Quality lighter = renderer_quality(session->renderer) - 1;
  bool changed = session_change_quality(session, lighter);
  if (changed)
    fprintf(stderr, "A frame took %.0f ms to draw, so this is now --quality %s.\n", seconds * 1000,
            quality_name(lighter));
  trial->frames = changed ? 0 : WARMING_FRAMES + TRIAL_FRAMES;
  trial->slow_frames = 0;
}
