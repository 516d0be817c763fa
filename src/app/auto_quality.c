#include "app/auto_quality.h"

#include "platform/clock.h"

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

void auto_quality_judge(Pace *pace, Session *session, double began) {
  renderer_finish(session->renderer);
  double seconds = clock_seconds() - began;
  Quality quality = renderer_quality(session->renderer);
  if (pace_judge(pace, seconds) && quality > QUALITY_LOW &&
      session_change_quality(session, quality - 1))
    fprintf(stderr, "A frame took %.0f ms to draw at half the size, so this is now --quality %s.\n",
            seconds * 1000, quality_name(quality - 1));
}
