#include "platform/jobs.h"

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <assert.h>
#include <stdatomic.h>

/* What both kinds of pool share: threads that sleep until there is work, or until told to stop. */
typedef struct Crew {
  Mutex *lock;
  Condition *work_added, *work_done;
  Thread **threads;
  int count;
  bool stopping;
} Crew;

/* A system that refuses a thread leaves a smaller crew, which changes no result. */
static void crew_start(Crew *crew, int count, void (*loop)(void *), void *owner) {
  crew->lock = mutex_create();
  crew->work_added = condition_create();
  crew->work_done = condition_create();
  crew->threads = NEW(Thread *, count);
  while (crew->count < count && (crew->threads[crew->count] = thread_start(loop, owner)))
    crew->count++;
}

static void crew_stop(Crew *crew) {
  mutex_lock(crew->lock);
  crew->stopping = true;
  condition_wake_all(crew->work_added);
  mutex_unlock(crew->lock);
  for (int i = 0; i < crew->count; i++) thread_join(crew->threads[i]);
  condition_destroy(crew->work_done);
  condition_destroy(crew->work_added);
  mutex_destroy(crew->lock);
  free(crew->threads);
}

typedef struct Loop {
  JobFunction *function;
  void *context;
  int count, block;
  atomic_int next;
} Loop;

struct Jobs {
  Crew crew;
  Loop *loop; /* Open to helpers, or NULL. */
  /* These change only under the lock, but are watched without it. */
  atomic_int helping;
  atomic_uint loops_opened;
};

/* Waking a thread takes about as long as a small loop does, and loops come in bursts. So a thread
 * stays awake this long first. A helper gives way meanwhile to any other thread that can run. The
 * caller does not, since on a busy machine it would lose far more than this. */
static const double WAKEFUL_SECONDS = 150e-6;

/* Call with the lock held. */
static void await_loop(Jobs *jobs) {
  unsigned seen = jobs->loops_opened;
  double deadline = clock_seconds() + WAKEFUL_SECONDS;
  mutex_unlock(jobs->crew.lock);
  while (jobs->loops_opened == seen && clock_seconds() < deadline) thread_yield();
  mutex_lock(jobs->crew.lock);
  while (jobs->loops_opened == seen && !jobs->crew.stopping)
    condition_wait(jobs->crew.work_added, jobs->crew.lock);
}

static void take_blocks(Loop *loop) {
  for (int begin; (begin = atomic_fetch_add(&loop->next, loop->block)) < loop->count;)
    loop->function(loop->context, begin,
                   begin + loop->block < loop->count ? begin + loop->block : loop->count);
}

static void help(void *owner) {
  Jobs *jobs = owner;
  mutex_lock(jobs->crew.lock);
  while (!jobs->crew.stopping) {
    Loop *loop = jobs->loop;
    if (!loop || atomic_load(&loop->next) >= loop->count) {
      await_loop(jobs);
      continue;
    }
    jobs->helping++;
    mutex_unlock(jobs->crew.lock);
    take_blocks(loop);
    mutex_lock(jobs->crew.lock);
    if (--jobs->helping == 0) condition_wake_one(jobs->crew.work_done);
  }
  mutex_unlock(jobs->crew.lock);
}

Jobs *jobs_create(int threads) {
  Jobs *jobs = NEW(Jobs, 1);
  crew_start(&jobs->crew, threads - 1, help, jobs);
  return jobs;
}

void jobs_destroy(Jobs *jobs) {
  if (!jobs) return;
  crew_stop(&jobs->crew);
  free(jobs);
}

void jobs_run(Jobs *jobs, int count, int block, JobFunction *function, void *context) {
  Loop loop = {function, context, count, block, 0};
  if (!jobs || jobs->crew.count == 0 || count <= block) {
    take_blocks(&loop);
    return;
  }
  mutex_lock(jobs->crew.lock);
  jobs->loop = &loop;
  jobs->loops_opened++;
  mutex_unlock(jobs->crew.lock);
  condition_wake_all(jobs->crew.work_added);

  take_blocks(&loop);
  double deadline = clock_seconds() + WAKEFUL_SECONDS;
  while (jobs->helping > 0 && clock_seconds() < deadline) continue;

  mutex_lock(jobs->crew.lock);
  jobs->loop = NULL;
  while (jobs->helping > 0) condition_wait(jobs->crew.work_done, jobs->crew.lock);
  mutex_unlock(jobs->crew.lock);
}

typedef struct Ring {
  void **tasks;
  int first, count, capacity;
} Ring;

static void ring_push(Ring *ring, void *task) {
  assert(ring->count < ring->capacity);
  ring->tasks[(ring->first + ring->count++) % ring->capacity] = task;
}

static void *ring_pop(Ring *ring) {
  if (ring->count == 0) return NULL;
  void *task = ring->tasks[ring->first];
  ring->first = (ring->first + 1) % ring->capacity;
  ring->count--;
  return task;
}

struct Workers {
  Crew crew;
  TaskFunction *function;
  Ring queued, finished;
  int running;
};

/* Call with the lock held. */
static bool run_one(Workers *workers) {
  void *task = ring_pop(&workers->queued);
  if (!task) return false;
  workers->running++;
  mutex_unlock(workers->crew.lock);
  workers->function(task);
  mutex_lock(workers->crew.lock);
  workers->running--;
  ring_push(&workers->finished, task);
  condition_wake_one(workers->crew.work_done);
  return true;
}

static void work(void *owner) {
  Workers *workers = owner;
  mutex_lock(workers->crew.lock);
  while (!workers->crew.stopping) {
    if (!run_one(workers)) condition_wait(workers->crew.work_added, workers->crew.lock);
  }
  mutex_unlock(workers->crew.lock);
}

Workers *workers_create(int threads, int capacity, TaskFunction *function) {
  Workers *workers = NEW(Workers, 1);
  workers->function = function;
  workers->queued = (Ring){.tasks = NEW(void *, capacity), .capacity = capacity};
  workers->finished = (Ring){.tasks = NEW(void *, capacity), .capacity = capacity};
  crew_start(&workers->crew, threads, work, workers);
  return workers;
}

void workers_destroy(Workers *workers) {
  if (!workers) return;
  crew_stop(&workers->crew);
  free(workers->queued.tasks);
  free(workers->finished.tasks);
  free(workers);
}

void workers_submit(Workers *workers, void *task) {
  mutex_lock(workers->crew.lock);
  ring_push(&workers->queued, task);
  mutex_unlock(workers->crew.lock);
  condition_wake_one(workers->crew.work_added);
}

void *workers_collect(Workers *workers, bool wait) {
  mutex_lock(workers->crew.lock);
  /* A caller that must wait anyway takes a share of the work. */
  while ((wait || workers->crew.count == 0) && workers->finished.count == 0 &&
         workers->queued.count + workers->running > 0) {
    if (!run_one(workers)) condition_wait(workers->crew.work_done, workers->crew.lock);
  }
  void *task = ring_pop(&workers->finished);
  mutex_unlock(workers->crew.lock);
  return task;
}
