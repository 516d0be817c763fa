#include "gpu/backlog.h"

void backlog_share(Backlog *backlog, bool bounded) {
  const GLuint64 patience = 10000000000; /* ns */
  if (!gl_is_software()) return;
  GLsync *fence = &backlog->fences[backlog->oldest], oldest = *fence;
  backlog->oldest = (backlog->oldest + 1) % LONGEST_BACKLOG;
  *fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();
  if (oldest && bounded) glClientWaitSync(oldest, 0, patience);
  glDeleteSync(oldest);
}

void backlog_free(Backlog *backlog) {
  for (int i = 0; i < LONGEST_BACKLOG; i++) glDeleteSync(backlog->fences[i]);
  *backlog = (Backlog){0};
}
