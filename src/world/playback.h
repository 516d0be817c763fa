/* Which of a mesh's clips an object plays, and how far into them it is. Between two changes to its
 * parameters that is a closed form of the scene's clock. */
#pragma once

#include "asset/posture.h"
#include "world/world.h"

typedef struct Animation {
  String clip;
  double speed, time, fade;
  bool loops;
} Animation;

#define ANIMATION_ROW(Struct, field, label, ...)                                                   \
  PARAM_AT(Struct, animation.field, label, .is_added = true, __VA_ARGS__)
/* For a struct with a field `animation`. */
#define ANIMATION_ROWS(Struct)                                                                     \
  ANIMATION_ROW(Struct, clip, "animation", .initial = "null", .loads = true, .group = "Animation", \
                .group_when = "file",                                                              \
                .doc = "The name of a clip in the file, or `*` for all at once. With none, the "   \
                       "mesh is at rest."),                                                        \
      ANIMATION_ROW(Struct, speed, "animation_speed", .initial = "1", .min = -1000, .max = 1000,   \
                    .slider_min = -2, .slider_max = 4, .when = "animation",                        \
                    .doc = "How fast the clip plays. A change carries on from the same pose."),    \
      ANIMATION_ROW(Struct, time, "animation_time", .initial = "0", .min = -1e15, .max = 1e15,     \
                    .slider_max = 10, .unit = "s", .moves = true, .when = "animation",             \
                    .doc = "How far the clip has played, every loop counted. It starts from this " \
                           "when the scene's clock is at 0."),                                     \
      ANIMATION_ROW(Struct, fade, "animation_fade", .initial = "0", .min = 0, .max = 1e4,          \
                    .slider_max = 2, .unit = "s",                                                  \
                    .doc = "How long it takes to go over to another clip, or to rest."),           \
      ANIMATION_ROW(Struct, loops, "animation_loops", .initial = "true", .when = "animation",      \
                    .doc = "When this is false, a clip starts when it is chosen, and then holds "  \
                           "its last pose.")

typedef struct Take {
  uint64_t clip;      /* A hash of its name, which outlasts an edit of the file, or 0 for rest. */
  double time, since; /* It was so far in, when the clock said this. */
  double speed;
  double began, fade;
  bool loops, in_step;
} Take;

/* All-zero has not started. */
typedef struct Playback {
  Take takes[MOST_CLIP_LAYERS]; /* The last is the present one, and fades in over the others. */
  int count;
  double shown_time;     /* What `animation_time` was left at. */
  int64_t assigned_tick; /* Its slot's, at that time. */
} Playback;

/* For ObjectType.sync and ObjectType.step. It moves `animation->time`. */
void playback_follow(Playback *playback, Animation *animation, const Rig *rig,
                     const Object *object);
ClipMix playback_mix(const Playback *playback, const Rig *rig, double time);
/* Leaves the hash as it is while the mesh is at rest. */
uint64_t playback_hash(const Playback *playback, uint64_t hash);

/* EVERY_CLIP for "*". NO_CLIP for none, and for a name that the rig lacks. */
int clip_find(const Rig *rig, const char *name);
/* These two report a name that the rig lacks, and return -1. */
int clip_require(const Rig *rig, const char *name, const Object *object, Place place,
                 Report *report);
int node_require(const Rig *rig, const char *name, const Object *object, Place place,
                 Report *report);
