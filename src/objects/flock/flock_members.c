#include "objects/flock/flock_members.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

enum { MEMBERS_PER_JOB = 4096, BATCH = 256 };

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
  jobs_run(frame->world->host->jobs, count, MEMBERS_PER_JOB, update_members,
           &(Update){roster, frame, flock});
}

/* A Sorting and a View, as each member is tested against them. */
typedef struct Sieve {
  Lanes3 normals[VIEW_SIDES];
  Lanes least[VIEW_SIDES], squares[MOST_SORTED_LISTS];
  int count;
} Sieve;

static Sieve sieve_of(const View *view, Sorting sorting) {
  Sieve sieve = {.count = sorting.count};
  for (int side = 0; side < VIEW_SIDES; side++) {
    sieve.normals[side] = lanes3_of(view->sides[side]);
    sieve.least[side] = lanes_of((float)-sorting.radius - view->sides[side][3]);
  }
  double within = 0;
  for (int list = 0; list < sorting.count; list++) {
    within = fmax(within, sorting.within[list]);
    sieve.squares[list] = lanes_of((float)lesser(within * within, 1e38));
  }
  return sieve;
}

/* Finds which of a batch are seen, by their place in it, and the list for each. */
static int sift(const Sieve *sieve, const float *places, int count, uint32_t *seen,
                int32_t *lists) {
  uint32_t *last = seen;
  for (int i = 0; i < count; i += LANES, places += (size_t)3 * LANES) {
    Lanes3 at = {lanes_load(places), lanes_load(places + LANES),
                 lanes_load(places + (size_t)2 * LANES)};
    Lanes square = lanes3_dot(at, at);
    Mask is_seen = (lanes_rank() + i < count) & (square < sieve->squares[sieve->count - 1]),
         list = {0};
#pragma GCC unroll 5
    for (int side = 0; side < VIEW_SIDES; side++)
      is_seen &= lanes3_dot(at, sieve->normals[side]) >= sieve->least[side];
    if (!lanes_mask_bits(is_seen)) continue;
    for (int k = 0; k < sieve->count - 1; k++) list -= square >= sieve->squares[k];
    lanes_store(lists + i, (Lanes)list);
    last = lanes_append_indices(last, (uint32_t)i, is_seen);
  }
  return (int)(last - seen);
}

void roster_select(const Roster *roster, const View *view, Sorting sorting) {
  const Sieve sieve = sieve_of(view, sorting);
  for (int k = 0; k < sorting.count; k++) sorting.lists[k].count = 0;
  for (int first = 0; first < roster->members.count; first += BATCH) {
    uint32_t seen[BATCH + LANES];
    int32_t lists[BATCH];
    int count = sift(&sieve, roster->places.items + 3 * (size_t)first,
                     clamp_int(roster->members.count - first, 0, BATCH), seen, lists);
    Member *ends[MOST_SORTED_LISTS];
    for (int k = 0; k < sorting.count; k++) {
      Members *list = &sorting.lists[k];
      list->items =
          memory_reserve(list->items, &list->capacity, list->count + count, sizeof(Member));
      ends[k] = list->items + list->count;
    }
    const Member *members = roster->members.items + first;
    for (int i = 0; i < count; i++) *ends[lists[seen[i]]]++ = members[seen[i]];
    for (int k = 0; k < sorting.count; k++)
      sorting.lists[k].count = (int)(ends[k] - sorting.lists[k].items);
  }
}

void roster_free(Roster *roster) {
  ARRAY_FREE(&roster->members);
  ARRAY_FREE(&roster->places);
}
