/* Types whose parameters an author declares. Each declaration makes a type of its own, with an
 * ordinary table, so --set, Lua, the panel and Save treat its parameters like any others. */
#pragma once

#include "world/world.h"

/* `declaration` may be NULL, for none. Equal declarations give the same type, which lasts until
 * declared_types_free, so a reload knows the object again. NULL on failure. */
const ObjectType *declared_type(Host *host, const ObjectType *base, const Value *declaration,
                                Place place, Report *report);
void declared_types_free(Host *host);
/* What may be said of each parameter, beside its "default" and "choices". */
const ParamTable *declared_type_fields(void);
