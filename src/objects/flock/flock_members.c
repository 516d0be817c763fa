#include "objects/flock/flock_members.h"

typedef struct Update {
  Roster *roster;
  const Frame *frame;
  const Object *object;
} Update;

static void stretch(double *low, double *high, double value) {
  *low = value < *low ? value : *low;
  *high = value > *high ? value : *high;
}

static void update_blocks(void *context, int begin, int end) {
  const Update *update = context;
  const Flock *flock = update->object->state;
  Vec3 anchor = frame_relative(update->frame, flock->anchor);
  for (int block = begin; block < end; block++) {
    MemberBlock box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = block * MEMBERS_PER_BLOCK;
         i < (block + 1) * MEMBERS_PER_BLOCK && i < flock->boids.count; i++) {
      Vec3 at = vec3_add(anchor, member_between(&flock->boids, update->frame->blend, BOID_X, i));
      update->roster->members.items[i] = member_at(update->object, update->frame->blend, i, at);
      stretch(&box.low.x, &box.high.x, at.x);
      stretch(&box.low.y, &box.high.y, at.y);
      stretch(&box.low.z, &box.high.z, at.z);
    }
    update->roster->blocks.items[block] = box;
  }
}

void roster_update(Roster *roster, const Frame *frame, const Object *flock) {
  enum { BLOCKS_PER_JOB = 64 };
  int count = ((const Flock *)flock->state)->boids.count,
      blocks = (count + MEMBERS_PER_BLOCK - 1) / MEMBERS_PER_BLOCK;
  roster->members.items =
      memory_reserve(roster->members.items, &roster->members.capacity, count + 1, sizeof(Member));
  roster->blocks.items = memory_reserve(roster->blocks.items, &roster->blocks.capacity, blocks + 1,
                                        sizeof(MemberBlock));
  roster->members.count = count, roster->blocks.count = blocks;
  jobs_run(frame->world->host->jobs, blocks, BLOCKS_PER_JOB, update_blocks,
           &(Update){roster, frame, flock});
}

void roster_select(const Roster *roster, const View *view, Sorting sorting) {
  const Vec3 margin = {sorting.radius, sorting.radius, sorting.radius};
  for (int list = 0; list < sorting.count; list++) sorting.lists[list].count = 0;
  for (int block = 0; block < roster->blocks.count; block++) {
    MemberBlock box = roster->blocks.items[block];
    if (!view_sees_box(view, vec3_sub(box.low, margin), vec3_add(box.high, margin))) continue;
    /* With its corners swapped, a box passes only if all of it is in view. */
    bool is_whole = view_sees_box(view, box.high, box.low);
    for (int i = block * MEMBERS_PER_BLOCK;
         i < (block + 1) * MEMBERS_PER_BLOCK && i < roster->members.count; i++) {
      Vec3 at = get_vec3(roster->members.items[i].position);
      double distance = vec3_length(at);
      int list = 0;
      while (list < sorting.count && distance >= sorting.within[list]) list++;
      if (list < sorting.count && (is_whole || view_sees_ball(view, at, sorting.radius)))
        ARRAY_PUSH(&sorting.lists[list], roster->members.items[i]);
    }
  }
}

void roster_free(Roster *roster) {
  ARRAY_FREE(&roster->members);
  ARRAY_FREE(&roster->blocks);
}
