/* How a user picks a scene in the window: from the chooser, or by dropping it there. */
#pragma once

#include "display/window.h"

/* Shows the chooser until a scene is picked or dropped, and returns its path for the caller to
 * free. NULL if the user quits. */
char *choose_scene(Window *window, const char *data_folder);
/* Takes what has been dropped on the window, and returns it if it is a scene, for the caller to
 * free. Meshes go to `models`, unless that is NULL. If it is something else, `refusal` says so. */
char *take_dropped_scene(Window *window, Strings *models, Text *refusal);
