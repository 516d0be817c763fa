#include "objects/flock/member_poses.h"

#include "objects/flock/member_mesh.h"

/* As in shaders/flock. */
enum { BODY, WING, TAIL };
static const double PIVOT = 0.35, WRIST = 0.42;

typedef struct Stroke {
  double phase, strength; /* In radians, and from 0 to 1. */
  double curl;
} Stroke;

static Stroke stroke_of(int pose, double strength) {
  return pose < STROKE_POSES
             ? (Stroke){TAU * pose / STROKE_POSES, .strength = strength}
             : (Stroke){.curl = strength * (pose == STROKE_POSES ? FULL_CURL : -FULL_CURL)};
}

static MeshVertex vertex_at(Vec3 position, Vec3 normal) {
  MeshVertex vertex = {0};
  put_vec3(vertex.position, position);
  put_vec3(vertex.normal, vec3_unit(normal, VEC3_UP));
  return vertex;
}

static MeshVertex swum(const FlockParams *params, Vec3 position, Vec3 normal, Stroke stroke) {
  const double wavelength = 0.95;
  double along = PIVOT - position.x, swing = 0.012 + 0.1 * along * along,
         wave = TAU * along / wavelength - stroke.phase,
         effort = stroke.strength * FULL_EFFORT * mix(1, 0.55, fmin(0.5 * params->length, 1));
  position.z += effort * swing * sin(wave) + stroke.curl * position.x * position.x;
  normal.x += normal.z * effort * (0.2 * along * sin(wave) + swing * cos(wave) * TAU / wavelength);
  normal.x -= normal.z * 2 * stroke.curl * position.x;
  return vertex_at(position, normal);
}

static MeshVertex flown(const FlockParams *params, const MemberVertex *own, Stroke stroke) {
  double beat = stroke.strength, phase = stroke.phase + 0.3 * sin(stroke.phase),
         outward = own->normal[0], side = own->normal[2], half_span = params->shape.wingspan / 2;
  Vec3 at = {PIVOT - own->along, own->y + 0.035 * beat * cos(phase), own->z};
  if (own->part != WING) return vertex_at(at, own->part == TAIL ? VEC3_UP : get_vec3(own->normal));
  double arm = mix(0.2, 0.2 - 0.62 * cos(phase), beat),
         hand = mix(-0.14, -0.05 - 0.85 * cos(phase - 0.9), beat),
         fold = beat * pow(fmax(sin(phase), 0), 2), on_hand = half_span * fmax(outward - WRIST, 0),
         along_arm = half_span * fmin(outward, WRIST) * (1 - 0.15 * fold),
         along_hand = on_hand * (1 - 0.35 * fold),
         slope = mix(arm, hand, smoothstep(WRIST - 0.1, WRIST + 0.1, outward));
  at.x -= 0.45 * fold * on_hand;
  double twist = 0.12 + 0.35 * beat * outward * sin(phase);
  at.y += along_arm * sin(arm) + along_hand * sin(hand) -
          0.3 * twist * own->flank * (1 - outward * outward);
  at.z = side * (along_arm * cos(arm) + along_hand * cos(hand));
  return vertex_at(at, (Vec3){0, cos(slope), -side * sin(slope)});
}

static MeshVertex fluttered(const MemberVertex *own, Stroke stroke) {
  Vec3 at = {PIVOT - own->along, -0.25 * stroke.strength * cos(stroke.phase), 0};
  if (own->part == BODY)
    return vertex_at(vec3_add(at, (Vec3){0, own->y, own->z}), get_vec3(own->normal));
  double lag = 0.5 * own->normal[0] + 0.3 * (own->part == TAIL), side = own->normal[2],
         slope = mix(0.3, 0.5 + 0.9 * cos(stroke.phase - lag), stroke.strength) -
                 0.05 * (own->part == TAIL);
  return vertex_at(vec3_step(at, (Vec3){0, sin(slope), side * cos(slope)}, fabsf(own->z)),
                   (Vec3){0, cos(slope), -side * sin(slope)});
}

static MeshVertex posed(const FlockParams *params, const MemberVertex *own, Stroke stroke) {
  if (params->look == LOOK_BIRD) return flown(params, own, stroke);
  if (params->look == LOOK_BUTTERFLY) return fluttered(own, stroke);
  return swum(params, (Vec3){PIVOT - own->along, own->y, own->z}, get_vec3(own->normal), stroke);
}

static Color blend(Color from, Color to, double share) {
  return (Color){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share)};
}

/* Its broad colors. The marks are finer than the mesh. */
static Color color_of(const FlockParams *params, const MemberVertex *own) {
  if (params->look == LOOK_BUTTERFLY)
    return own->part == BODY ? params->stripe_color : params->color;
  if (own->part == BODY)
    return blend(params->belly_color, params->color, smoothstep(-0.05, 0.5, own->flank));
  return blend(params->color, params->fin_color,
               look_swims(params->look) ? clamp(0.6 + own->flank, 0, 1) : 0);
}

/* The shaders light both sides by the normals, but other programs go by the order of the corners.
 */
static void wind_outward(Mesh *mesh) {
  for (uint32_t *corners = mesh->indices.items; corners < mesh->indices.items + mesh->indices.count;
       corners += 3) {
    Vec3 at[3], normal = {0};
    for (int i = 0; i < 3; i++) {
      at[i] = get_vec3(mesh->vertices.items[corners[i]].position);
      normal = vec3_add(normal, get_vec3(mesh->vertices.items[corners[i]].normal));
    }
    uint32_t second = corners[1];
    if (vec3_dot(vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])), normal) < 0)
      corners[1] = corners[2], corners[2] = second;
  }
}

/* `all` has each pose's vertices in turn. */
static void add_targets(Mesh *mesh, const MeshVertex *all, int poses) {
  for (int pose = 0; pose < poses; pose++) ARRAY_PUSH(&mesh->rig.weights, 0);
  ARRAY_EACH (part, &mesh->parts) {
    part->morph = (Morph){poses, 0, mesh->rig.deltas.count};
    for (int i = 0; i < poses * part->vertex_count; i++) {
      int vertex = part->first_vertex + i % part->vertex_count;
      const MeshVertex *rest = &mesh->vertices.items[vertex],
                       *moved = &all[i / part->vertex_count * mesh->vertices.count + vertex];
      MorphDelta delta;
      put_vec3(delta.position, vec3_sub(get_vec3(moved->position), get_vec3(rest->position)));
      put_vec3(delta.normal, vec3_sub(get_vec3(moved->normal), get_vec3(rest->normal)));
      ARRAY_PUSH(&mesh->rig.deltas, delta);
    }
  }
}

static void build_animal(Mesh *mesh, const FlockParams *params, int poses) {
  MemberMesh own = {.shape = &params->shape};
  member_mesh_build(&own, params->look, 0);
  int count = own.vertices.count;
  ARRAY_EACH (vertex, &own.vertices) {
    Color color = color_of(params, vertex);
    ARRAY_PUSH(&mesh->vertices, posed(params, vertex, (Stroke){0}));
    ARRAY_PUSH(&mesh->colors, (VertexColor){{(float)color.r, (float)color.g, (float)color.b, 1}});
  }
  mesh->indices = own.indices;
  wind_outward(mesh);
  ARRAY_PUSH(&mesh->parts, (MeshPart){.index_count = mesh->indices.count,
                                      .vertex_count = count,
                                      .has_colors = true,
                                      .material = material_plain()});
  MeshVertex *all = NEW(MeshVertex, count * poses);
  for (int pose = 0; pose < poses; pose++)
    for (int i = 0; i < count; i++)
      all[pose * count + i] = posed(params, &own.vertices.items[i], stroke_of(pose, 1));
  add_targets(mesh, all, poses);
  free(all);
  ARRAY_FREE(&own.vertices);
}

/* A vertex of an author's mesh, in a member's axes and lengths. */
static MeshVertex fitted(const FlockParams *params, const Mesh *modeled, MeshVertex vertex,
                         Stroke stroke) {
  Axes axes = facing_axes(params->faces, AXES_UNTURNED);
  double length = fmax(fabs(axes_apply(axes, vec3_sub(modeled->high, modeled->low)).x), 1e-9);
  Vec3 at = axes_apply(
      axes, vec3_sub(get_vec3(vertex.position), vec3_mix(modeled->low, modeled->high, 0.5)));
  MeshVertex moved = swum(params, vec3_step((Vec3){PIVOT - 0.5, 0, 0}, at, 1 / length),
                          axes_apply(axes, get_vec3(vertex.normal)), stroke);
  moved.u = vertex.u, moved.v = vertex.v;
  return moved;
}

static void build_modeled(Mesh *mesh, const FlockParams *params, const Mesh *modeled, int clip,
                          int poses) {
  ARRAY_EACH (vertex, &modeled->vertices)
    ARRAY_PUSH(&mesh->vertices, fitted(params, modeled, *vertex, (Stroke){0}));
  ARRAY_EACH (color, &modeled->colors) ARRAY_PUSH(&mesh->colors, *color);
  ARRAY_EACH (uv, &modeled->second_uvs) ARRAY_PUSH(&mesh->second_uvs, *uv);
  ARRAY_EACH (index, &modeled->indices) ARRAY_PUSH(&mesh->indices, *index);
  ARRAY_EACH (part, &modeled->parts) ARRAY_PUSH(&mesh->parts, *part);
  int count = modeled->vertices.count;
  MeshVertex *all = memory_new((size_t)count * (size_t)poses + 1, sizeof(MeshVertex));
  for (int pose = 0; pose < poses; pose++) {
    MeshVertex *played = NULL;
    if (clip != NO_CLIP) {
      ClipLayer layer = {clip, clip_seconds(&modeled->rig, clip) * pose / poses, .loops = true};
      Posture posture = posture_make(&modeled->rig, &(ClipMix){{layer}, 1});
      played = posture_vertices(&posture, modeled);
      posture_free(&posture);
    }
    for (int i = 0; i < count; i++)
      all[pose * count + i] =
          fitted(params, modeled, played ? played[i] : modeled->vertices.items[i],
                 stroke_of(pose, played ? 0 : params->flex));
    free(played);
  }
  add_targets(mesh, all, poses);
  free(all);
}

static void build_firefly(Mesh *mesh, const FlockParams *params) {
  const float width = 0.03F; /* m */
  mesh_make_sphere(mesh);
  ARRAY_EACH (vertex, &mesh->vertices)
    for (int axis = 0; axis < 3; axis++) vertex->position[axis] *= width;
  mesh->parts.items->material.emission = blend((Color){0}, params->glow_color, params->glow);
}

void member_poses_build(Mesh *mesh, const FlockParams *params, const Mesh *modeled, int clip,
                        int poses) {
  if (params->look == LOOK_FIREFLY)
    build_firefly(mesh, params);
  else if (modeled)
    build_modeled(mesh, params, modeled, clip, poses);
  else
    build_animal(mesh, params, poses);
}
