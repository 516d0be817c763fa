/* Whatever a worker does, the player learns of it and can start another. */
#include "platform/isolate.h"
#include "unit.h"

#include <signal.h>
#include <unistd.h>

typedef enum Task { TASK_ANSWER, TASK_CRASH, TASK_SPIN, TASK_SLEEP, TASK_KILL_SERVER } Task;

static void work(const void *request, FILE *answer) {
  Task task = *(const Task *)request;
  if (task == TASK_KILL_SERVER) kill(getppid(), SIGKILL);
  fputs("begun", answer);
  fflush(answer);
  if (task == TASK_CRASH) raise(SIGKILL);
  if (task == TASK_SLEEP) pause();
  for (volatile bool spins = task == TASK_SPIN; spins;) continue;
  fputs(" and done", answer);
}

/* Reads no more than is expected of a worker that sleeps. */
static void expect(Isolator *isolator, Task task, const char *expected, bool runs_out) {
  char found[32] = "";
  FILE *answer = isolator_start(isolator, &task, 1 << 30, 1);
  assert_non_null(answer);
  assert_true(fread(found, 1, task == TASK_SLEEP ? strlen(expected) : sizeof found - 1, answer) >
              0);
  assert_string_equal(found, expected);
  assert_int_equal(isolator_finish(isolator, answer), runs_out);
}

TEST(each_way_of_ending_leaves_it_ready_for_the_next) {
  Isolator *isolator = isolator_create(work, sizeof(Task));
  expect(isolator, TASK_CRASH, "begun", false);
  expect(isolator, TASK_SPIN, "begun", true);
  expect(isolator, TASK_SLEEP, "begun", false);
  expect(isolator, TASK_KILL_SERVER, "begun and done", false);
  expect(isolator, TASK_ANSWER, "begun and done", false);
  isolator_destroy(isolator);
}

RUN_TESTS(CASE(each_way_of_ending_leaves_it_ready_for_the_next))
