#include "platform/jobs.h"

#include "base/memory.h"
#include "platform/clock.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

/* What both kinds of pool share: threads that sleep until there is work, or until told to stop. */
typedef struct Crew {
  pthread_mutex_t lock;
  pthread_cond_t work_added, work_done;
  pthread_t *threads;
  int count;
  bool stopping;
} Crew;

/* A system that refuses a thread leaves a smaller crew, which changes no result. */
static void crew_start(Crew *crew, int count, void *(*loop)(void *), void *owner) {
  pthread_mutex_init(&crew->lock, NULL);
  pthread_cond_init(&crew->work_added, NULL);
  pthread_cond_init(&crew->work_done, NULL);
  crew->threads = NEW(pthread_t, count);
  while (crew->count < count && pthread_create(&crew->threads[crew->count], NULL, loop, owner) == 0)
    crew->count++;
}

static void crew_stop(Crew *crew) {
  pthread_mutex_lock(&crew->lock);
  crew->stopping = true;
  pthread_cond_broadcast(&crew->work_added);
  pthread_mutex_unlock(&crew->lock);
  for (int i = 0; i < crew->count; i++) pthread_join(crew->threads[i], NULL);
  pthread_cond_destroy(&crew->work_done);
  pthread_cond_destroy(&crew->work_added);
  pthread_mutex_destroy(&crew->lock);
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
  pthread_mutex_unlock(&jobs->crew.lock);
  while (jobs->loops_opened == seen && clock_seconds() < deadline) sched_yield();
  pthread_mutex_lock(&jobs->crew.lock);
  while (jobs->loops_opened == seen && !jobs->crew.stopping)
    pthread_cond_wait(&jobs->crew.work_added, &jobs->crew.lock);
}

static void take_blocks(Loop *loop) {
  for (int begin; (begin = atomic_fetch_add(&loop->next, loop->block)) < loop->count;)
    loop->function(loop->context, begin,
                   begin + loop->block < loop->count ? begin + loop->block : loop->count);
}

static void *help(void *owner) {
  Jobs *jobs = owner;
  pthread_mutex_lock(&jobs->crew.lock);
  while (!jobs->crew.stopping) {
    Loop *loop = jobs->loop;
    if (!loop || atomic_load(&loop->next) >= loop->count) {
      await_loop(jobs);
      continue;
    }
    jobs->helping++;
    pthread_mutex_unlock(&jobs->crew.lock);
    take_blocks(loop);
    pthread_mutex_lock(&jobs->crew.lock);
    if (--jobs->helping == 0) pthread_cond_signal(&jobs->crew.work_done);
  }
  pthread_mutex_unlock(&jobs->crew.lock);
  return NULL;
}

int jobs_processor_count(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (int)count : 1;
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
  pthread_mutex_lock(&jobs->crew.lock);
  jobs->loop = &loop;
  jobs->loops_opened++;
  pthread_mutex_unlock(&jobs->crew.lock);
  pthread_cond_broadcast(&jobs->crew.work_added);

  take_blocks(&loop);
  double deadline = clock_seconds() + WAKEFUL_SECONDS;
  while (jobs->helping > 0 && clock_seconds() < deadline) continue;

  pthread_mutex_lock(&jobs->crew.lock);
  jobs->loop = NULL;
  while (jobs->helping > 0) pthread_cond_wait(&jobs->crew.work_done, &jobs->crew.lock);
  pthread_mutex_unlock(&jobs->crew.lock);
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
  pthread_mutex_unlock(&workers->crew.lock);
  workers->function(task);
  pthread_mutex_lock(&workers->crew.lock);
  workers->running--;
  ring_push(&workers->finished, task);
  pthread_cond_signal(&workers->crew.work_done);
  return true;
}

static void *work(void *owner) {
  Workers *workers = owner;
  pthread_mutex_lock(&workers->crew.lock);
  while (!workers->crew.stopping) {
    if (!run_one(workers)) pthread_cond_wait(&workers->crew.work_added, &workers->crew.lock);
  }
  pthread_mutex_unlock(&workers->crew.lock);
  return NULL;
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
  pthread_mutex_lock(&workers->crew.lock);
  ring_push(&workers->queued, task);
  pthread_mutex_unlock(&workers->crew.lock);
  pthread_cond_signal(&workers->crew.work_added);
}

void *workers_collect(Workers *workers, bool wait) {
  pthread_mutex_lock(&workers->crew.lock);
  /* A caller that must wait anyway takes a share of the work. */
  while ((wait || workers->crew.count == 0) && workers->finished.count == 0 &&
         workers->queued.count + workers->running > 0) {
    if (!run_one(workers)) pthread_cond_wait(&workers->crew.work_done, &workers->crew.lock);
  }
  void *task = ring_pop(&workers->finished);
  pthread_mutex_unlock(&workers->crew.lock);
  return task;
}
