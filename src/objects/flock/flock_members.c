#include "objects/flock/flock_members.h"

#include "render/view_lanes.h"

enum { BATCH = 4096 /* Members in one job. */ };

/* The members of a batch that a view sees. */
typedef struct MemberBatch {
  int count;
  int counts[MOST_SORTED_LISTS], firsts[MOST_SORTED_LISTS]; /* On each list. */
  uint16_t seen[BATCH]; /* Its place in the batch, plus BATCH times its list. */
} MemberBatch;

typedef struct Update {
  Roster *roster;
  const Frame *frame;
  const Object *object;
} Update;

static void update_members(void *context, int begin, int end) {
  const Update *update = context;
  Member *members = update->roster->members.items;
  members_at(update->object, update->frame->blend,
             frame_relative(update->frame, ((const Flock *)update->object->state)->anchor), begin,
             end, members + begin);
  for (int i = begin; i < end; i += LANES) {
    Lanes rows[4] = {lanes_load(&members[i]), lanes_load(&members[i + 1]),
                     lanes_load(&members[i + 2]), lanes_load(&members[i + 3])};
    lanes_transpose(rows);
    memcpy(update->roster->places.items + 3 * (size_t)i, rows, 3 * sizeof(Lanes));
  }
}

void roster_update(Roster *roster, const Frame *frame, const Object *flock) {
  int count = ((const Flock *)flock->state)->boids.count, room = count + LANES;
  roster->members.items =
      memory_reserve(roster->members.items, &roster->members.capacity, room, sizeof(Member));
  roster->places.items =
      memory_reserve(roster->places.items, &roster->places.capacity, 3 * room, sizeof(float));
  roster->members.count = count;
  roster->batches.count = (count + BATCH - 1) / BATCH;
  roster->batches.items = memory_reserve(roster->batches.items, &roster->batches.capacity,
                                         roster->batches.count, sizeof(MemberBatch));
  roster->jobs = frame->world->host->jobs;
  jobs_run(roster->jobs, count, BATCH, update_members, &(Update){roster, frame, flock});
}

/* A Sorting and a View, as each member is tested against them. */
typedef struct Sieve {
  ViewLanes sides;
  Lanes radius, squares[MOST_SORTED_LISTS];
  int count;
} Sieve;

static Sieve sieve_of(const View *view, Sorting sorting) {
  Sieve sieve = {view_lanes(view), lanes_of((float)sorting.radius), .count = sorting.count};
  double within = 0;
  for (int list = 0; list < sorting.count; list++) {
    within = fmax(within, sorting.within[list]);
    sieve.squares[list] = lanes_of((float)lesser(within * within, 1e38));
  }
  return sieve;
}

typedef struct Selection {
  const Roster *roster;
  Sieve sieve;
  Members *lists;
} Selection;

static void sift(void *context, int begin, int end) {
  const Selection *selection = context;
  const Sieve sieve = selection->sieve;
  MemberBatch *batch = &selection->roster->batches.items[begin / BATCH];
  Mask counts[MOST_SORTED_LISTS] = {0};
  int count = 0;
  for (int i = begin; i < end; i += LANES) {
    const float *x = selection->roster->places.items + 3 * (size_t)i, *y = x + LANES;
    Lanes3 at = {lanes_load(x), lanes_load(y), lanes_load(y + LANES)};
    Lanes square = lanes3_dot(at, at);
    Mask is_seen = (lanes_rank() + i < end) & (square < sieve.squares[sieve.count - 1]);
    is_seen &= view_sees_balls(&sieve.sides, at, sieve.radius);
    if (!lanes_mask_bits(is_seen)) continue;
    /* For now, each count takes in those of the later lists. */
    Mask code = lanes_rank() + (i - begin);
    counts[0] -= is_seen;
    for (int k = 1; k < sieve.count; k++) {
      Mask is_past = is_seen & (square >= sieve.squares[k - 1]);
      counts[k] -= is_past, code += is_past & BATCH;
    }
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++)
      batch->seen[count] = (uint16_t)code[lane], count -= is_seen[lane];
  }
  batch->count = count;
  for (int k = sieve.count - 1, later = 0; k >= 0; later += batch->counts[k--])
    batch->counts[k] = counts[k][0] + counts[k][1] + counts[k][2] + counts[k][3] - later;
}

static void copy_seen(void *context, int begin, int end) {
  (void)end;
  const Selection *selection = context;
  const MemberBatch *batch = &selection->roster->batches.items[begin / BATCH];
  const Member *members = selection->roster->members.items + begin;
  Member *ends[MOST_SORTED_LISTS] = {0};
  for (int k = 0; k < selection->sieve.count; k++)
    ends[k] = selection->lists[k].items + batch->firsts[k];
  for (int i = 0; i < batch->count; i++)
    *ends[batch->seen[i] / BATCH]++ = members[batch->seen[i] % BATCH];
}

void roster_select(const Roster *roster, const View *view, Sorting sorting) {
  Selection selection = {roster, sieve_of(view, sorting), sorting.lists};
  jobs_run(roster->jobs, roster->members.count, BATCH, sift, &selection);
  for (int k = 0; k < sorting.count; k++) {
    Members *list = &sorting.lists[k];
    list->count = 0;
    ARRAY_EACH (batch, &roster->batches)
      batch->firsts[k] = list->count, list->count += batch->counts[k];
    list->items = memory_reserve(list->items, &list->capacity, list->count, sizeof(Member));
  }
  jobs_run(roster->jobs, roster->members.count, BATCH, copy_seen, &selection);
}

void roster_free(Roster *roster) {
  ARRAY_FREE(&roster->members);
  ARRAY_FREE(&roster->places);
  ARRAY_FREE(&roster->batches);
}
