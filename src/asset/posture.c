#include "asset/posture.h"

/* A node's place in its parent. */
typedef struct Local {
  double translation[3], rotation[4], scale[3];
} Local;

typedef struct Locals {
  Local *nodes;
  double *weights;
} Locals;

static Vec3 vector_of(const double *from) { return (Vec3){from[0], from[1], from[2]}; }

static double dot4(const double *a, const double *b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* The shorter way, at an even pace (Shoemake 1985). Both are of length 1. */
static void turn_toward(double *rotation, const double *goal, double share) {
  double cosine = dot4(rotation, goal), angle = acos(lesser(fabs(cosine), 1)),
         kept = angle > 1e-6 ? sin((1 - share) * angle) : 1 - share,
         gained = angle > 1e-6 ? sin(share * angle) : share;
  for (int i = 0; i < 4; i++)
    rotation[i] = kept * rotation[i] + (cosine < 0 ? -gained : gained) * goal[i];
  normalize_rotation(rotation);
}

/* The last key that is not after `seconds`, or else the first. */
static int key_before(const float *times, int count, double seconds) {
  int low = 0, high = count;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    *(times[middle] <= seconds ? &low : &high) = middle;
  }
  return low;
}

static void sample(const Rig *rig, const RigChannel *channel, double seconds, double *value) {
  const float *times = rig->keys.items + channel->first_time;
  /* Keys are floats, and one that is written as 0.1 must have come when the clock says 0.1. */
  int key = key_before(times, channel->key_count, (float)seconds), width = channel->width;
  bool is_cubic = channel->kind == KEYS_CUBIC, is_rotation = channel->path == CHANNEL_ROTATION;
  size_t stride = (size_t)width * (is_cubic ? 3 : 1);
  const float *from =
      rig->keys.items + channel->first_value + (size_t)key * stride + (is_cubic ? width : 0);
  for (int i = 0; i < width; i++) value[i] = from[i];

  if (channel->kind != KEYS_STEP && key + 1 < channel->key_count && seconds > times[key]) {
    const float *to = from + stride;
    double span = (double)times[key + 1] - times[key], t = (seconds - times[key]) / span;
    if (is_cubic) {
      for (int i = 0; i < width; i++)
        value[i] = mix(from[i], to[i], t * t * (3 - 2 * t)) +
                   span * t * (1 - t) * ((1 - t) * from[width + i] - t * to[i - width]);
    } else if (is_rotation) {
      double goal[4] = {to[0], to[1], to[2], to[3]};
      normalize_rotation(value);
      normalize_rotation(goal);
      turn_toward(value, goal, t);
    } else {
      for (int i = 0; i < width; i++) value[i] = mix(from[i], to[i], t);
    }
  }
  if (is_rotation) normalize_rotation(value);
}

static void play(const Rig *rig, const RigClip *clip, ClipLayer layer, Locals locals) {
  if (layer.in_step && clip->seconds > 0) {
    double longest = clip_seconds(rig, layer.clip);
    layer.seconds *= round(longest / clip->seconds) * clip->seconds / longest;
  }
  double seconds =
      layer.loops && clip->seconds > 0 ? wrap(layer.seconds, clip->seconds) : layer.seconds;
  for (int i = 0; i < clip->channel_count; i++) {
    const RigChannel *channel = &rig->channels.items[clip->first_channel + i];
    Local *local = &locals.nodes[channel->node];
    double *const values[] = {[CHANNEL_TRANSLATION] = local->translation,
                              [CHANNEL_ROTATION] = local->rotation,
                              [CHANNEL_SCALE] = local->scale};
    sample(rig, channel, seconds,
           channel->path == CHANNEL_WEIGHTS
               ? locals.weights + rig->nodes.items[channel->node].first_weight
               : values[channel->path]);
  }
}

static Locals sample_layer(const Rig *rig, ClipLayer layer) {
  Locals locals = {NEW(Local, rig->nodes.count), NEW(double, rig->weights.count)};
  for (int i = 0; i < rig->nodes.count; i++) {
    const RigNode *node = &rig->nodes.items[i];
    locals.nodes[i] =
        (Local){.translation = {node->translation.x, node->translation.y, node->translation.z},
                .scale = {node->scale.x, node->scale.y, node->scale.z}};
    memcpy(locals.nodes[i].rotation, node->rotation, sizeof node->rotation);
  }
  for (int i = 0; i < rig->weights.count; i++) locals.weights[i] = rig->weights.items[i];
  for (int i = 0; i < rig->clips.count; i++)
    if (layer.clip == i || layer.clip == EVERY_CLIP) play(rig, &rig->clips.items[i], layer, locals);
  return locals;
}

static void lay_over(const Rig *rig, Locals locals, ClipLayer layer) {
  Locals over = sample_layer(rig, layer);
  for (int i = 0; i < rig->nodes.count; i++) {
    Local *local = &locals.nodes[i];
    for (int axis = 0; axis < 3; axis++) {
      local->translation[axis] =
          mix(local->translation[axis], over.nodes[i].translation[axis], layer.share);
      local->scale[axis] = mix(local->scale[axis], over.nodes[i].scale[axis], layer.share);
    }
    turn_toward(local->rotation, over.nodes[i].rotation, layer.share);
  }
  for (int i = 0; i < rig->weights.count; i++)
    locals.weights[i] = mix(locals.weights[i], over.weights[i], layer.share);
  free(over.nodes);
  free(over.weights);
}

double clip_seconds(const Rig *rig, int clip) {
  double longest = 0;
  for (int i = 0; i < rig->clips.count; i++)
    if (clip == i || clip == EVERY_CLIP) longest = greater(longest, rig->clips.items[i].seconds);
  return longest;
}

Posture posture_make(const Rig *rig, const ClipMix *clips) {
  Locals locals = sample_layer(rig, clips->count ? clips->layers[0] : (ClipLayer){.clip = NO_CLIP});
  for (int i = 1; i < clips->count; i++) lay_over(rig, locals, clips->layers[i]);
  Posture posture = {NEW(Affine, rig->nodes.count), NEW(Affine, rig->joints.count), locals.weights};
  for (int i = 0; i < rig->nodes.count; i++) {
    const RigNode *node = &rig->nodes.items[i];
    const Local *local = &locals.nodes[i];
    Affine own = node->is_animated ? affine_compose(vector_of(local->translation), local->rotation,
                                                    vector_of(local->scale))
                                   : node->local;
    posture.nodes[i] = node->parent < 0 ? own : affine_product(posture.nodes[node->parent], own);
  }
  for (int i = 0; i < rig->joints.count; i++) {
    const RigJoint *joint = &rig->joints.items[i];
    posture.joints[i] =
        joint->node < 0 ? joint->bind : affine_product(posture.nodes[joint->node], joint->bind);
  }
  free(locals.nodes);
  return posture;
}

Affine posture_node(const Rig *rig, const ClipMix *clips, int node) {
  Affine place = AFFINE_IDENTITY;
  int above = node;
  for (; above >= 0 && !rig->nodes.items[above].is_animated; above = rig->nodes.items[above].parent)
    place = affine_product(rig->nodes.items[above].local, place);
  if (above < 0) return place;
  Posture posture = posture_make(rig, clips);
  place = posture.nodes[node];
  posture_free(&posture);
  return place;
}

double posture_work(const Rig *rig, const ClipMix *clips) {
  return 10.0 * (rig->nodes.count + rig->joints.count + rig->weights.count) * (1 + clips->count) +
         rig->channels.count;
}

void posture_free(Posture *posture) {
  free(posture->nodes);
  free(posture->joints);
  free(posture->weights);
  *posture = (Posture){0};
}

/* `index` counts from the part's first vertex. */
static const MorphDelta *delta_of(const Mesh *mesh, const MeshPart *part, int target, int index) {
  return &mesh->rig.deltas.items[part->morph.first_delta + target * part->vertex_count + index];
}

/* shaders/model/posed.vert does the same. */
static MeshVertex pose_vertex(const Posture *posture, const Mesh *mesh, const MeshPart *part,
                              int index) {
  const RiggedVertex *rigged = &mesh->rigged.items[part->first_vertex + index];
  MeshVertex vertex = rigged->vertex;
  Vec3 position = get_vec3(vertex.position), normal = get_vec3(vertex.normal);
  for (int target = 0; target < part->morph.target_count; target++) {
    double weight = posture->weights[part->morph.first_weight + target];
    if (weight == 0) continue;
    const MorphDelta *delta = delta_of(mesh, part, target, index);
    position = vec3_step(position, get_vec3(delta->position), weight);
    normal = vec3_step(normal, get_vec3(delta->normal), weight);
  }
  Affine sum = {0};
  for (int i = 0; i < 4; i++)
    if (rigged->weights[i] != 0)
      sum = affine_step(sum, posture->joints[(int)rigged->joints[i]], rigged->weights[i]);
  normal = affine_normal(sum, normal);
  put_vec3(vertex.position, affine_point(sum, position));
  put_vec3(vertex.normal, vec3_scale(normal, 1 / (vec3_length(normal) + 1e-300)));
  return vertex;
}

MeshVertex *posture_vertices(const Posture *posture, const Mesh *mesh) {
  MeshVertex *vertices = NEW(MeshVertex, mesh->vertices.count);
  ARRAY_EACH (part, &mesh->parts) {
    for (int i = 0; i < part->vertex_count; i++)
      vertices[part->first_vertex + i] = pose_vertex(posture, mesh, part, i);
  }
  return vertices;
}

/* A vertex is a mean of the places that its joints would each give it, so it is in their box. */
Box posture_bounds(const Posture *posture, const Mesh *mesh, Box *parts) {
  Box whole = BOX_EMPTY;
  for (int i = 0; parts && i < mesh->parts.count; i++) parts[i] = BOX_EMPTY;
  ARRAY_EACH (each, &mesh->joint_boxes) {
    const Morph *morph = &mesh->parts.items[each->part].morph;
    double reach = 0;
    for (int target = 0; target < morph->target_count; target++)
      reach += each->longest_delta * fabs(posture->weights[morph->first_weight + target]);
    Box box = box_placed(box_grown(each->box, reach), posture->joints[each->joint]);
    whole = box_union(whole, box);
    if (parts) parts[each->part] = box_union(parts[each->part], box);
  }
  return whole;
}

/* `latest` has, for each joint, one more than the place of its latest box. */
static void add_joint_boxes(Mesh *mesh, int number, int *latest) {
  const MeshPart *part = &mesh->parts.items[number];
  int first = mesh->joint_boxes.count;
  for (int index = 0; index < part->vertex_count; index++) {
    const RiggedVertex *rigged = &mesh->rigged.items[part->first_vertex + index];
    double longest = 0;
    for (int target = 0; target < part->morph.target_count; target++)
      longest =
          greater(longest, vec3_length(get_vec3(delta_of(mesh, part, target, index)->position)));
    for (int i = 0; i < 4; i++) {
      if (rigged->weights[i] == 0) continue;
      if (mesh->most_joints <= i) mesh->most_joints = i + 1;
      int joint = (int)rigged->joints[i];
      if (latest[joint] <= first) {
        ARRAY_PUSH(&mesh->joint_boxes, (JointBox){number, joint, BOX_EMPTY, 0});
        latest[joint] = mesh->joint_boxes.count;
      }
      JointBox *own = &mesh->joint_boxes.items[latest[joint] - 1];
      own->box = box_with(own->box, get_vec3(rigged->vertex.position));
      own->longest_delta = greater(own->longest_delta, longest);
    }
  }
}

void posture_prepare(Mesh *mesh) {
  int *latest = NEW(int, mesh->rig.joints.count);
  for (int part = 0; mesh->rigged.count && part < mesh->parts.count; part++)
    add_joint_boxes(mesh, part, latest);
  free(latest);
}
