/* What the player needs to know of its own process. */
#pragma once

#include <stdbool.h>

/* Where the program's own file can be read. */
#define PROCESS_PROGRAM "/proc/self/exe"

/* The folder with the player's scenes/ and shaders/, found from where the program itself is, for
 * the caller to free. NULL if there is none. */
char *process_data_folder(void);
/* After this, the first Ctrl-C, SIGTERM or hang-up only sets process_is_interrupted, and a second
 * ends the process. A closed pipe or a limit on a file's size is an error of the write. */
void process_catch_interrupts(void);
bool process_is_interrupted(void);
/* Whether standard output is a pipe that nobody reads any more. */
bool process_output_is_closed(void);
/* How many columns standard error has, or 0 if it is no terminal that can redraw a line. */
int process_terminal_width(void);
/* Enters `folder` again if the current folder has been deleted, and one is back in its place. */
void process_return_to(const char *folder);
