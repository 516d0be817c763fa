#include "base/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void set_limit(int resource, rlim_t value) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return;
  limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
  setrlimit(resource, &limit);
}

/* The copy starts with all that the player has mapped. */
static void limit_memory(size_t bytes) {
  char pages[32] = "";
  FILE *status = fopen("/proc/self/statm", "r");
  if (!status) return;
  struct rlimit limit;
  if (fgets(pages, sizeof pages, status) && getrlimit(RLIMIT_AS, &limit) == 0) {
    rlim_t wanted = strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + bytes;
    if (wanted < limit.rlim_cur) set_limit(RLIMIT_AS, wanted);
  }
  fclose(status);
}

/* It ends with _exit, so that it flushes none of the player's streams and tears down no driver. */
static void run_copy(int answer_end, IsolatedWork *work, void *context, size_t bytes, int seconds) {
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  signal(SIGXCPU, SIG_DFL);
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_CPU, (rlim_t)seconds);
  limit_memory(bytes);
  FILE *answer = fdopen(answer_end, "wb");
  if (answer) work(context, answer);
  _exit(!answer || fflush(answer) != 0);
}

bool isolate_start(Isolated *isolated, IsolatedWork *work, void *context, size_t bytes,
                   int seconds) {
  int ends[2];
  if (pipe(ends) != 0) return false;
  FILE *answer = fdopen(ends[0], "rb");
  pid_t process = answer ? fork() : -1;
  if (process == 0) {
    close(ends[0]);
    run_copy(ends[1], work, context, bytes, seconds);
  }
  int cause = errno;
  close(ends[1]);
  if (process < 0) answer ? fclose(answer) : close(ends[0]);
  errno = cause;
  if (process > 0) *isolated = (Isolated){answer, process};
  return process > 0;
}

void isolate_extend(int seconds) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_CPU, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    set_limit(RLIMIT_CPU, limit.rlim_cur + (rlim_t)seconds);
}

bool isolate_finish(Isolated *isolated) {
  int status = 0;
  /* One that has closed its end is already on its way out. */
  if (!feof(isolated->answer)) kill(isolated->process, SIGKILL);
  fclose(isolated->answer);
  while (waitpid(isolated->process, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
}
