/* --new: a folder with a starter scene, and what an editor needs to complete it. */
#pragma once

#include "world/type.h"

/* Writes nothing if any of its files is there already. */
bool new_scene_create(const char *folder, const char *data_folder, TypeList types, Report *report);
