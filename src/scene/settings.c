#include "scene/settings.h"

#include "base/period.h"

static char *check_whole(const void *field) {
  return *(const double *)field == floor(*(const double *)field)
             ? NULL
             : text_format("must be a whole number");
}

static char *check_version(const void *field) {
  int version = *(const int *)field;
  return version <= SCENE_VERSION
             ? NULL
             : text_format(
                   "is %d, but this player reads scenes up to version %d; get a newer player",
                   version, SCENE_VERSION);
}

static char *check_period(const void *field) {
  double period = *(const double *)field;
  return period == 0 || period >= SHORTEST_PERIOD
             ? NULL
             : text_format("must be at least %g s, or 0 for none", SHORTEST_PERIOD);
}

static const Param SETTINGS[] = {
    PARAM(SceneSettings, version, .min = 1, .max = 1e9, .check = check_version,
          .doc = "The format's version, which is 1."),
    PARAM(SceneSettings, seed, .initial = "1", .min = -LARGEST_SEED, .max = LARGEST_SEED,
          .check = check_whole, .doc = "A whole number that decides everything random."),
    PARAM(SceneSettings, time, .initial = "0", .min = -1e10, .max = 1e10, .unit = "s",
          .doc = "The clock's first value."),
    PARAM(SceneSettings, period, .initial = "0", .min = 0, .max = LONGEST_PERIOD, .unit = "s",
          .check = check_period,
          .doc = "Waves, surf, gusts, clouds and particles repeat exactly in this time. With 0 "
                 "they never do."),
};

const ParamTable *scene_settings(void) {
  static const ParamTable table = PARAM_TABLE(SceneSettings, SETTINGS);
  return &table;
}
