#include "world/type.h"

const ObjectType controls_type = {
    .name = "controls",
    .doc = "A scene's own parameters, for its scripts to read. `parameters` maps each name to its "
           "`default`, whose kind is the parameter's, "
           "and to any `choices` of strings.",
    .declares = "parameters",
};
