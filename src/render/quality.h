/* How much work a picture gets. Each type scales its own detail by the level. */
#pragma once

typedef enum Quality {
  QUALITY_LOW,
  QUALITY_MEDIUM,
  QUALITY_HIGH,
  QUALITY_ULTRA,
  QUALITY_LEVELS
} Quality;

static inline const char *quality_name(Quality quality) {
  return (const char *[]){"low", "medium", "high", "ultra"}[quality];
}
