/* A flock's members as a frame shows them: between two ticks, and relative to the eye. */
#pragma once

#include "objects/flock/member.h"
#include "render/frame.h"

enum { MEMBER_VECTORS = 3, MOST_SORTED_LISTS = 8 };

typedef ARRAY(Member) Members;

typedef struct Roster {
  Members members;
  /* Their positions again, for culling: the x of MEMBERS_AT_ONCE of them, then the y, then the z.
   */
  ARRAY(float) places;
  ARRAY(struct MemberBatch) batches; /* Room for roster_select to work in. */
  Jobs *jobs;
} Roster;

/* Once in each frame, on every core. */
void roster_update(Roster *roster, const Frame *frame, const Object *flock);

/* A member is put on the first of `count` lists whose `within` is over its distance, or else
 * dropped. */
typedef struct Sorting {
  Members *lists;
  const double *within;
  int count;
  double radius; /* Of a ball that holds one member. */
} Sorting;

/* Replaces the lists with the members that the view can see, on every core. */
void roster_select(const Roster *roster, const View *view, Sorting sorting);
void roster_free(Roster *roster);
