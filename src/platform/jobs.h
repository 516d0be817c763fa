/* Threads. A Jobs pool runs a loop in parallel and returns when it is done; a Workers queue runs
 * tasks in the background while the caller goes on. Neither promises an order, so each piece of
 * work writes only its own results. */
#pragma once

#include <stdbool.h>

typedef struct Jobs Jobs;
typedef void JobFunction(void *context, int begin, int end);

/* `threads` includes the caller's. */
Jobs *jobs_create(int threads);
void jobs_destroy(Jobs *jobs);
/* Calls `function` on each block of `block` indices under `count`. The blocks are the same for any
 * number of threads. With NULL for `jobs`, the caller runs them all. */
void jobs_run(Jobs *jobs, int count, int block, JobFunction *function, void *context);

typedef struct Workers Workers;
typedef void TaskFunction(void *task);

/* At most `capacity` tasks may be out at once: submitted, and not yet collected. */
Workers *workers_create(int threads, int capacity, TaskFunction *function);
/* Finishes the running tasks and drops the queued ones. */
void workers_destroy(Workers *workers);
void workers_submit(Workers *workers, void *task);
/* A finished task, or NULL. With `wait`, NULL means that none is out. */
void *workers_collect(Workers *workers, bool wait);
