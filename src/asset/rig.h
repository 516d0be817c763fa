/* What moves in a mesh: its nodes, the joints and morph targets that they drive, and its clips.
 * Every index here is in range, and every number is finite. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"

/* A parent comes before its children. */
typedef struct RigNode {
  const char *name; /* "" for none. */
  int parent;       /* Or -1. */
  Affine local;     /* At rest. */
  /* What `local` is made of, for a node that `is_animated`: some channel moves, turns or scales it.
   */
  Vec3 translation, scale;
  double rotation[4];
  bool is_animated;
  int first_weight, weight_count; /* In Rig.weights. The count is 0 unless a channel sets them. */
} RigNode;

/* A vertex goes to the weighted sum, over its joints, of the node's place in the mesh times `bind`
 * times the vertex. A rigid piece has one joint, so it needs no draw of its own. */
typedef struct RigJoint {
  int node; /* -1 for what never moves, whose place is the identity. */
  Affine bind;
} RigJoint;

/* What a morph target adds to a vertex at a weight of 1, before its joints move it. */
typedef struct MorphDelta {
  float position[3], normal[3];
} MorphDelta;

/* For a part, target t of vertex v is at first_delta + t × vertex_count + v - first_vertex. */
typedef struct Morph {
  int target_count; /* 0 for none. */
  int first_weight, first_delta;
} Morph;

typedef enum ChannelPath {
  CHANNEL_TRANSLATION,
  CHANNEL_ROTATION,
  CHANNEL_SCALE,
  CHANNEL_WEIGHTS
} ChannelPath;

typedef enum KeyKind { KEYS_STEP, KEYS_LINEAR, KEYS_CUBIC } KeyKind;

typedef struct RigChannel {
  int node;
  ChannelPath path;
  KeyKind kind;
  int key_count; /* At least 1. */
  int width;     /* Numbers in a value: 3, 4, or the node's weight_count. */
  /* In Rig.keys. Times never fall, but two may be equal. A cubic key has three values: the tangent
   * in, the value, and the tangent out. Rotations are as written, so not always of length 1. */
  int first_time, first_value;
} RigChannel;

typedef struct RigClip {
  const char
      *name;      /* No two are alike. One that the file leaves nameless has its number, from 1. */
  double seconds; /* The time of its last key, which may be 0. */
  int first_channel, channel_count;
} RigClip;

/* Without clips, it has only nodes. */
typedef struct Rig {
  ARRAY(RigNode) nodes;
  ARRAY(RigJoint) joints;
  ARRAY(float) weights; /* Of morph targets, at rest. */
  ARRAY(MorphDelta) deltas;
  ARRAY(RigClip) clips;
  ARRAY(RigChannel) channels;
  ARRAY(float) keys;
} Rig;
