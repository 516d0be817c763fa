/* The scenes that come with the player. */
#pragma once

#include "base/text.h"

/* A line for each, with its name and its description. */
void catalog_describe(const char *data_folder, Text *text);
