#include "platform/process.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

void process_begin(void) {}

/* A desktop gives what it starts a pipe or a file, which nobody is watching. */
bool process_has_terminal(void) {
  return isatty(STDIN_FILENO) || isatty(STDOUT_FILENO) || isatty(STDERR_FILENO);
}

uint64_t process_id(void) { return (uint64_t)getpid(); }

/* A signal handler can reach nothing else. */
static volatile sig_atomic_t
    interrupted; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static void on_interrupt(int signal_number) { interrupted = signal_number; }

void process_catch_interrupts(void) {
  struct sigaction action = {.sa_handler = on_interrupt,
                             .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
  sigaction(SIGINT, &action, NULL);
  action.sa_flags = SA_RESTART; /* `timeout` signals both its child and the child's group. */
  sigaction(SIGTERM, &action, NULL);
  struct sigaction hang_up;
  if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* As under nohup. */
    sigaction(SIGHUP, &action, NULL);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

bool process_is_interrupted(void) { return interrupted != 0; }

bool process_output_is_closed(void) {
  struct pollfd output = {STDOUT_FILENO, POLLOUT, 0};
  return ferror(stdout) && poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
}

int process_terminal_width(void) {
  const int usual_width = 80;
  const char *kind = getenv("TERM");
  struct winsize size = {0};
  if (!isatty(STDERR_FILENO) || (kind && strcmp(kind, "dumb") == 0)) return 0;
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : usual_width;
}

void process_return_to(const char *folder) {
  struct stat status;
  bool is_deleted = stat(".", &status) != 0 || status.st_nlink == 0;
  if (folder && is_deleted && chdir(folder) == 0)
    fprintf(stderr, "The folder %s is back.\n", folder);
}

void process_drop_narrow_locale(void) {
  if (strcmp(nl_langinfo(CODESET), "UTF-8") != 0) setlocale(LC_CTYPE, "C");
}
