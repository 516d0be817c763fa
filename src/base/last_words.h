/* What the player says before it ends for want of memory, so that no edit goes with it unseen. */
#pragma once

typedef struct LastWords {
  void (*say)(void *context); /* It may allocate. If that fails too, the player just ends. */
  void *context;
} LastWords;

/* `words` must last until the next call, which may give NULL for none. */
void last_words_set(const LastWords *words);
/* Says them, once at most. */
void last_words_say(void);
