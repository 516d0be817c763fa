/* Sums up `state`, for player.hash and for a recording's checks. */
#pragma once

#include <stdint.h>

typedef struct Scripts Scripts;

/* What player.hash gives. */
uint64_t scripts_hash(Scripts *scripts);
/* For a recording, once a tick. It is scripts_hash while `state` is small. With a larger one it is
 * that only now and then, and otherwise leaves out the large tables, so that its cost is steady. */
uint64_t scripts_check(Scripts *scripts);
