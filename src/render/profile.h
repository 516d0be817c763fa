/* What each object and pass of one frame costs, found by waiting for the GPU after each. That is
 * true on every driver, whereas a software renderer answers a timer query with the time that it
 * took to queue the work. The waits slow the frame, so few frames are profiled. */
#pragma once

#include "gpu/timer.h"

/* In seconds. `processor` sums all threads, and does not grow when the machine is busy. */
typedef struct Cost {
  double wall, processor;
} Cost;

typedef struct Costs {
  Cost stages[MOST_PASSES];
} Costs;

/* Who pays for the time that is passing. `object` is NULL for the renderer's own work. */
typedef struct Account {
  int stage;
  Costs *object;
} Account;

/* All-zero is off. */
typedef struct Profile {
  bool on;
  Costs total;
  Account account;
  Cost since;
} Profile;

Cost cost_now(void);
Cost cost_since(Cost start);

void profile_begin(Profile *profile, bool on);
/* Settles the present account, and opens another. Returns the one that it settled. */
Account profile_switch(Profile *profile, Account next);
void profile_end(Profile *profile);
