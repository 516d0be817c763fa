#include "objects/registry.h"

#define DECLARE(name) extern const ObjectType name##_type;
#define ADDRESS(name) &name##_type,

OBJECT_TYPES(DECLARE, DECLARE)

TypeList registry_types(void) {
  static const ObjectType *const types[] = {OBJECT_TYPES(ADDRESS, ADDRESS)};
  return (TypeList){types, COUNT_OF(types)};
}
