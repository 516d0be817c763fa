#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity. */
#include "platform/thread.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

struct Thread {
  pthread_t id;
  void (*run)(void *context);
  void *context;
};

struct Mutex {
  pthread_mutex_t own;
};

struct Condition {
  pthread_cond_t own;
};

int thread_processor_count(void) {
#ifdef __linux__
  cpu_set_t allowed; /* A container or a batch system may give fewer than the machine has. */
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (int)count : 1;
}

static void *enter(void *argument) {
  const Thread *thread = argument;
  thread->run(thread->context);
  return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context) {
  Thread *thread = NEW(Thread, 1);
  thread->run = run, thread->context = context;
  if (pthread_create(&thread->id, NULL, enter, thread) == 0) return thread;
  free(thread);
  return NULL;
}

void thread_join(Thread *thread) {
  pthread_join(thread->id, NULL);
  free(thread);
}

void thread_yield(void) { sched_yield(); }

Mutex *mutex_create(void) {
  Mutex *mutex = NEW(Mutex, 1);
  pthread_mutex_init(&mutex->own, NULL);
  return mutex;
}

void mutex_destroy(Mutex *mutex) {
  pthread_mutex_destroy(&mutex->own);
  free(mutex);
}

void mutex_lock(Mutex *mutex) { pthread_mutex_lock(&mutex->own); }
void mutex_unlock(Mutex *mutex) { pthread_mutex_unlock(&mutex->own); }

Condition *condition_create(void) {
  Condition *condition = NEW(Condition, 1);
  pthread_cond_init(&condition->own, NULL);
  return condition;
}

void condition_destroy(Condition *condition) {
  pthread_cond_destroy(&condition->own);
  free(condition);
}

void condition_wait(Condition *condition, Mutex *mutex) {
  pthread_cond_wait(&condition->own, &mutex->own);
}

void condition_wake_one(Condition *condition) { pthread_cond_signal(&condition->own); }
void condition_wake_all(Condition *condition) { pthread_cond_broadcast(&condition->own); }
