#include "export/glb_nodes.h"

#include <cglm/cglm.h>

static const char *const PATHS[] = {[TRACK_PLACE] = "translation",
                                    [TRACK_TURN] = "rotation",
                                    [TRACK_SCALE] = "scale",
                                    [TRACK_WEIGHTS] = "weights"};

int glb_node_add(GlbNodes *nodes, Glb *glb, int parent, char *name) {
  int index = nodes->all.count;
  ARRAY_PUSH(&nodes->all, (GlbNode){NULL, -1, -1, -1, -1, -1, .next_sibling = -1});
  nodes->all.items[index].name = name;
  if (parent < 0) {
    ARRAY_PUSH(&glb->roots, index);
  } else {
    nodes->all.items[index].next_sibling = nodes->all.items[parent].first_child;
    nodes->all.items[parent].first_child = index;
  }
  return index;
}

static float *key_of(const Track *track, int key) {
  return track->values + (track->varies ? (size_t)key * (size_t)track->width : 0);
}

/* What is there from the start most likely stays to the end, and then gets just the room for that.
 */
static void make_room(const GlbNodes *nodes, Track *track) {
  if (track->count < track->capacity) return;
  int most = nodes->frames - track->first;
  track->capacity = track->first == 0 ? most : clamp_int(2 * track->count + 2, 0, most);
  track->values =
      memory_resize(track->values, (size_t)track->capacity * (size_t)track->width, sizeof(float));
}

static void add_key(GlbNodes *nodes, Track *track, const float *values, int width) {
  size_t size = (size_t)width * sizeof(float);
  if (!track->values) *track = (Track){memory_copy(values, size), width, .first = nodes->frame};
  bool differs = false;
  for (int i = 0; i < width && !track->varies; i++) differs |= values[i] != track->values[i];
  if (differs || track->varies) make_room(nodes, track);
  track->varies |= differs;
  for (int key = 1; differs && key < track->count; key++)
    memcpy(key_of(track, key), track->values, size);
  if (track->varies) nodes->bytes += size * (size_t)(differs ? track->count + 1 : 1);
  memcpy(key_of(track, track->count++), values, size);
}

void glb_node_key(GlbNodes *nodes, int node, TrackKind kind, const double *values, int width) {
  float *floats = NEW(float, width);
  for (int i = 0; i < width; i++) floats[i] = (float)values[i];
  if (width) add_key(nodes, &nodes->all.items[node].tracks[kind], floats, width);
  free(floats);
}

/* A shear is lost. Lengths that differ only by rounding come out alike, and so hold still. */
static Vec3 take_apart(Affine place, versor turn) {
  Vec3 scale = {vec3_length(place.x) * (affine_volume(place) < 0 ? -1 : 1), vec3_length(place.y),
                vec3_length(place.z)},
       x = vec3_unit(vec3_scale(place.x, scale.x < 0 ? -1 : 1),
                     vec3_unit(vec3_cross(place.y, place.z), (Vec3){1, 0, 0})),
       any = vec3_unit(vec3_cross(x, VEC3_UP), (Vec3){0, 0, 1}),
       z = vec3_unit(vec3_cross(x, place.y),
                     vec3_unit(vec3_step(place.z, x, -vec3_dot(x, place.z)), any));
  mat3 axes;
  put_vec3(axes[0], x), put_vec3(axes[1], vec3_cross(z, x)), put_vec3(axes[2], z);
  glm_mat3_quat(axes, turn);
  glm_quat_normalize(turn);
  return scale;
}

static void add_absence(GlbNodes *nodes, Track *scales, int frame) {
  bool is_new = !scales->values;
  add_key(nodes, scales, (const float[3]){0}, 3);
  if (is_new) scales->first = frame;
}

void glb_node_place(GlbNodes *nodes, int node, Affine place) {
  Track *tracks = nodes->all.items[node].tracks, *turns = &tracks[TRACK_TURN];
  versor turn;
  float origin[3], scale[3];
  put_vec3(origin, place.origin);
  put_vec3(scale, take_apart(place, turn));
  /* Of the two quaternions of a turn, the one nearer to the last takes the short way round. */
  float along = 0;
  for (int i = 0; turns->count && i < 4; i++) along += turn[i] * key_of(turns, turns->count - 1)[i];
  if (along < 0) glm_vec4_negate(turn);
  if (!turns->count && nodes->frame > 0) add_absence(nodes, &tracks[TRACK_SCALE], nodes->frame - 1);
  add_key(nodes, &tracks[TRACK_PLACE], origin, 3);
  add_key(nodes, turns, turn, 4);
  add_key(nodes, &tracks[TRACK_SCALE], scale, 3);
}

static float time_of(const GlbNodes *nodes, int frame) { return (float)(frame / nodes->fps); }

static int add_times(const GlbNodes *nodes, Glb *glb) {
  float *times = NEW(float, nodes->frame);
  for (int frame = 0; frame < nodes->frame; frame++) times[frame] = time_of(nodes, frame);
  int view = glb_add_view(glb, times, (size_t)nodes->frame * sizeof(float), GLB_OTHER);
  free(times);
  return view;
}

static void add_channel(const GlbNodes *nodes, Glb *glb, int times, int index, TrackKind kind) {
  const GlbNode *node = &nodes->all.items[index];
  const Track *track = &node->tracks[kind];
  int input = glb_add_once(glb, GLB_ACCESSORS,
                           "{\"bufferView\":%d,\"byteOffset\":%d,\"componentType\":%d,\"count\":%d,"
                           "\"type\":\"SCALAR\",\"min\":[%.9g],\"max\":[%.9g]}",
                           times, 4 * track->first, GLB_FLOATS, track->count,
                           time_of(nodes, track->first),
                           time_of(nodes, track->first + track->count - 1)),
      output = kind == TRACK_WEIGHTS
                   ? glb_lend_floats(glb, track->values, track->count * track->width, 1)
                   : glb_lend_floats(glb, track->values, track->count, track->width);
  bool comes_or_goes = kind == TRACK_SCALE && track->count > node->tracks[TRACK_PLACE].count;
  int curve = glb_add(glb, GLB_CURVES, "{\"input\":%d,\"output\":%d%s}", input, output,
                      comes_or_goes ? ",\"interpolation\":\"STEP\"" : "");
  if (kind == TRACK_FOV)
    glb_add(glb, GLB_CHANNELS,
            "{\"sampler\":%d,\"target\":{\"path\":\"pointer\",\"extensions\":{\"%s\":{\"pointer\":"
            "\"/cameras/%d/perspective/yfov\"}}}}",
            curve, glb_extension(glb, "KHR_animation_pointer"), node->camera);
  else
    glb_add(glb, GLB_CHANNELS, "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}", curve,
            index, PATHS[kind]);
}

static void add_node(const GlbNodes *nodes, Glb *glb, const GlbNode *node) {
  Text json = {0};
  glb_put_name(&json, node->name);
  if (node->mesh >= 0) text_printf(&json, ",\"mesh\":%d", node->mesh);
  if (node->skin >= 0) text_printf(&json, ",\"skin\":%d", node->skin);
  if (node->camera >= 0) text_printf(&json, ",\"camera\":%d", node->camera);
  if (node->light >= 0)
    text_printf(&json, ",\"extensions\":{\"%s\":{\"light\":%d}}",
                glb_extension(glb, "KHR_lights_punctual"), node->light);
  for (int kind = 0; kind < COUNT_OF(PATHS); kind++)
    if (node->tracks[kind].values)
      glb_put_floats(&json, PATHS[kind], node->tracks[kind].values, node->tracks[kind].width);
  for (int child = node->first_child; child >= 0; child = nodes->all.items[child].next_sibling)
    text_printf(&json, "%s%d%s", child == node->first_child ? ",\"children\":[" : ",", child,
                nodes->all.items[child].next_sibling < 0 ? "]" : "");
  glb_add(glb, GLB_NODES, "{%s}", json.data + 1);
  text_free(&json);
}

void glb_nodes_finish(GlbNodes *nodes, Glb *glb) {
  for (int index = 0, times = -1; index < nodes->all.count; index++) {
    GlbNode *node = &nodes->all.items[index];
    Track *scales = &node->tracks[TRACK_SCALE];
    if (scales->count && scales->first + scales->count < nodes->frame)
      add_absence(nodes, scales, scales->first + scales->count);
    add_node(nodes, glb, node);
    for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) {
      if (!node->tracks[kind].varies) continue;
      if (times < 0) times = add_times(nodes, glb);
      add_channel(nodes, glb, times, index, kind);
    }
  }
}

void glb_nodes_free(GlbNodes *nodes) {
  ARRAY_EACH (node, &nodes->all) {
    free(node->name);
    for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) free(node->tracks[kind].values);
  }
  ARRAY_FREE(&nodes->all);
}
