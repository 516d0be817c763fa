#include "objects/registry.h"
#include "render/renderer.h"

#define DECLARE(name) extern const DrawType name##_draw_type;
#define ADDRESS(name) &name##_draw_type,
#define SKIP(name)

OBJECT_TYPES(DECLARE, SKIP)

DrawTypeList registry_draw_types(void) {
  static const DrawType *const types[] = {OBJECT_TYPES(ADDRESS, SKIP)};
  return (DrawTypeList){types, COUNT_OF(types)};
}
