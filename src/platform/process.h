/* What the player needs to know of its own process. */
#pragma once

#include <stdbool.h>

/* The folder with the player's scenes/ and shaders/, found from where the program itself is, for
 * the caller to free. NULL if there is none. */
char *process_data_folder(void);
/* After this, the first Ctrl-C or SIGTERM only sets process_is_interrupted; a second ends the
 * process. */
void process_catch_interrupts(void);
bool process_is_interrupted(void);
