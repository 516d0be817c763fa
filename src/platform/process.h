/* What the player needs to know of its own process. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Call first. After it, standard output and error take UTF-8, and change no byte. */
void process_begin(void);
/* Whether a user can see what it prints, as one cannot after a double click. */
bool process_has_terminal(void);
uint64_t process_id(void);
/* After this, Ctrl-C, SIGTERM or a hang-up only sets process_is_interrupted, and a second Ctrl-C
 * ends the process. A closed pipe or a limit on a file's size is an error of the write. */
void process_catch_interrupts(void);
bool process_is_interrupted(void);
/* Whether standard output is a pipe that nobody reads any more. */
bool process_output_is_closed(void);
/* How many columns standard error has, or 0 if it is no terminal that can redraw a line. */
int process_terminal_width(void);
/* Enters `folder` again if the current folder has been deleted, and one is back in its place. */
void process_return_to(const char *folder);
/* Goes back to the letters of the C locale, unless the present one is UTF-8. */
void process_drop_narrow_locale(void);
