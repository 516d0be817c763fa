/* The command line. */
#pragma once

#include "cli/frames.h"

#define EELGRASS_VERSION "0.1.0"

bool options_parse(Options *options, int count, char **arguments, Report *report);
/* For a scene that the user picks later in the same window. It keeps how things are shown, and
 * nothing that was meant for the first scene or allowed to it. It needs no options_free. */
Options options_for_another(const Options *first, const char *scene);
bool options_want_window(const Options *options);
void options_free(Options *options);
void options_print_help(const Options *options, FILE *stream);
