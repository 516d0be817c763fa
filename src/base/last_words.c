#include "base/last_words.h"

#include <stdatomic.h>
#include <stddef.h>

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): as global as the heap. */
static _Atomic(const LastWords *) pending;

void last_words_set(const LastWords *words) { atomic_store(&pending, words); }

void last_words_say(void) {
  const LastWords *words = atomic_exchange(&pending, NULL);
  if (words) words->say(words->context);
}
