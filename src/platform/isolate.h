/* Runs a function in a process of its own, for a library that a stranger's file can crash, hang or
 * make eat the machine's memory. Only what the function writes comes back. No program is started.
 *
 * A fork copies the locks that other threads hold, but not the threads that would release them. So
 * one idle copy of the player is made before it has any threads, and each worker is forked from
 * that.
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct Isolator Isolator;
typedef void IsolatedWork(const void *request, FILE *answer);

/* Call it before any thread is started. A request is `request_size` bytes with no pointers. */
Isolator *isolator_create(IsolatedWork *work, size_t request_size);
void isolator_destroy(Isolator *isolator);

/* Starts a worker that may allocate `bytes` and have a processor for `seconds`. Returns what it
 * writes, or NULL with errno set. One runs at a time. */
FILE *isolator_start(Isolator *isolator, const void *request, size_t bytes, int seconds);
/* Closes the answer, and ends the worker if it is still at work. Tells whether it ran out of time.
 */
bool isolator_finish(Isolator *isolator, FILE *answer);

/* Gives the worker bytes that it has asked for in its answer. False if it has gone. */
bool isolator_reply(FILE *answer, const void *bytes, size_t size);

/* Inside a worker: waits for that many bytes of a reply. */
bool isolator_await(FILE *answer, void *bytes, size_t size);
/* Inside a worker: allows it more time. */
void isolator_extend(int seconds);
