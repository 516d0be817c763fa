#include "platform/process.h"

#include "base/file.h"

#include <signal.h>
#include <string.h>

char *process_data_folder(void) {
  enum { MOST_LEVELS_UP = 4 };
  char *folder = realpath("/proc/self/exe", NULL);
  for (int level = 0; folder && level < MOST_LEVELS_UP && strrchr(folder, '/'); level++) {
    *strrchr(folder, '/') = '\0';
    char *marker = text_format("%s/shaders/lib/frame.glsl", folder);
    bool found = file_exists(marker);
    free(marker);
    if (found) return folder;
  }
  free(folder);
  return NULL;
}

/* The program's one mutable global, because a signal handler can reach nothing else. */
static volatile sig_atomic_t
    interrupted; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static void on_interrupt(int signal_number) { interrupted = signal_number; }

void process_catch_interrupts(void) {
  struct sigaction action = {.sa_handler = on_interrupt,
                             .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  signal(SIGXFSZ, SIG_IGN);
}

bool process_is_interrupted(void) { return interrupted != 0; }
