/* Runs a function in a copy of this process, for a library that a stranger's file can crash, hang
 * or make eat the machine's memory. Only what the function writes comes back. No program is
 * started. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct Isolated {
  FILE *answer;
  pid_t process;
} Isolated;

typedef void IsolatedWork(void *context, FILE *answer);

/* The copy may allocate `bytes` and have a processor for `seconds`. On failure, errno says why. */
bool isolate_start(Isolated *isolated, IsolatedWork *work, void *context, size_t bytes,
                   int seconds);
/* Inside the copy: allows it more time. */
void isolate_extend(int seconds);
/* Ends the copy, if it is still at work. Tells whether it had run out of time. */
bool isolate_finish(Isolated *isolated);
