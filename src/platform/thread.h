/* The system's threads and locks. */
#pragma once

typedef struct Thread Thread;
typedef struct Mutex Mutex;
typedef struct Condition Condition;

int thread_processor_count(void);
/* NULL if the system refuses. */
Thread *thread_start(void (*run)(void *context), void *context);
/* Waits for it to end, and frees it. */
void thread_join(Thread *thread);
void thread_yield(void);

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

Condition *condition_create(void);
void condition_destroy(Condition *condition);
/* Lets go of the mutex while it sleeps. It may wake for no reason. */
void condition_wait(Condition *condition, Mutex *mutex);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);
