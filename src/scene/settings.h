/* The numbers at the top level of a scene file. */
#pragma once

#include "param/param.h"

enum { SCENE_VERSION = 1 };
#define LARGEST_SEED 9007199254740991.0 /* 2⁵³ − 1: past it, JSON's numbers skip. */

typedef struct SceneSettings {
  int version;
  double seed, time, period;
} SceneSettings;

const ParamTable *scene_settings(void);
