#include "render/postures.h"

#include "base/random.h"
#include "render/internal.h"

typedef struct Texel {
  float numbers[4];
} Texel;

static Texel texel_of(Vec3 first, double last) {
  Texel texel;
  put_vec4(texel.numbers, first, last);
  return texel;
}

static const Mesh *mesh_of(const Object *object) { return ((const Model *)object->assets)->mesh; }

static bool has_room(const Frame *frame, const Object *object, double texels) {
  return texels <= (double)device_capabilities()->most_side * LIST_WIDTH ||
         report_error(frame_report(frame), object_place(object, "file"),
                      "the mesh of \"%s\" is larger than this OpenGL driver can animate; give it "
                      "fewer vertices or morph targets",
                      object->name);
}

/* A position and a normal for each. */
static const Texture *deltas_of(const Frame *frame, const Mesh *mesh) {
  const Rig *rig = &mesh->rig;
  if (!rig->deltas.count) return NULL;
  Upload *upload = uploads_find(&frame->renderer->uploads, hash_string(mesh->hash, "deltas"));
  if (upload->texture.id) return &upload->texture;
  Texel *texels = NEW(Texel, 2 * (size_t)rig->deltas.count), *next = texels;
  ARRAY_EACH (delta, &rig->deltas) {
    *next++ = texel_of(get_vec3(delta->position), 0);
    *next++ = texel_of(get_vec3(delta->normal), 0);
  }
  texture_write_list(&upload->texture, TEXELS_RGBA32F, texels, (int)(next - texels));
  free(texels);
  return &upload->texture;
}

void posed_update(Posed *posed, const Frame *frame, const Object *object, const ClipMix *clips) {
  const Mesh *mesh = mesh_of(object);
  const Rig *rig = &mesh->rig;
  posed->moves =
      clips->count > 0 && mesh->rigged.count > 0 &&
      has_room(frame, object,
               greater(2.0 * rig->deltas.count, 3.0 * rig->joints.count + rig->weights.count));
  if (!posed->moves) return;
  deltas_of(frame, mesh);
  Posture posture = posture_make(rig, clips);
  posed->parts = memory_resize(posed->parts, (size_t)mesh->parts.count, sizeof(Box));
  posed->whole = posture_bounds(&posture, mesh, posed->parts);

  Texel *texels = NEW(Texel, 3 * (size_t)rig->joints.count + (size_t)rig->weights.count),
        *next = texels;
  for (const Affine *joint = posture.joints; joint < posture.joints + rig->joints.count; joint++) {
    *next++ = texel_of((Vec3){joint->x.x, joint->y.x, joint->z.x}, joint->origin.x);
    *next++ = texel_of((Vec3){joint->x.y, joint->y.y, joint->z.y}, joint->origin.y);
    *next++ = texel_of((Vec3){joint->x.z, joint->y.z, joint->z.z}, joint->origin.z);
  }
  for (int i = 0; i < rig->weights.count; i++) *next++ = (Texel){{(float)posture.weights[i]}};
  texture_write_list(&posed->list, TEXELS_RGBA32F, texels, (int)(next - texels));
  free(texels);
  posture_free(&posture);
}

void posed_set(const Posed *posed, const Frame *frame, const Mesh *mesh, int part,
               const Program *program) {
  const MeshPart *own = &mesh->parts.items[part];
  Morph morph = posed->moves ? own->morph : (Morph){0};
  program_texture(program, "u_posture", &posed->list);
  program_texture(program, "u_deltas", morph.target_count ? deltas_of(frame, mesh) : NULL);
  program_number(program, "u_joints", posed->moves ? mesh->most_joints : 0);
  program_vec4(program, "u_morph", morph.target_count,
               3 * mesh->rig.joints.count + morph.first_weight, morph.first_delta,
               own->vertex_count);
  program_number(program, "u_first_vertex", own->first_vertex);
}

void posed_free(Posed *posed) {
  texture_free(&posed->list);
  free(posed->parts);
}

/* A byte for each axis, which a float holds exactly. */
static double pack_normal(const float *normal) {
  return roundf(127 + 127 * normal[0]) + 256 * roundf(127 + 127 * normal[1]) +
         65536 * roundf(127 + 127 * normal[2]);
}

typedef struct Baking {
  const Mesh *mesh;
  int clip, steps;
  Texel *texels;
} Baking;

static void bake_frames(void *context, int begin, int end) {
  const Baking *baking = context;
  const Mesh *mesh = baking->mesh;
  for (int step = begin; step < end; step++) {
    double seconds = clip_seconds(&mesh->rig, baking->clip) * step / baking->steps;
    ClipLayer layer = {baking->clip, seconds, .loops = step < baking->steps};
    Posture posture = posture_make(&mesh->rig, &(ClipMix){{layer}, 1});
    MeshVertex *vertices = posture_vertices(&posture, mesh);
    Texel *texels = baking->texels + (size_t)step * (size_t)mesh->vertices.count;
    for (int i = 0; i < mesh->vertices.count; i++)
      texels[i] = texel_of(get_vec3(vertices[i].position), pack_normal(vertices[i].normal));
    free(vertices);
    posture_free(&posture);
  }
}

const Upload *reel_of(const Frame *frame, const Object *object, int clip) {
  const double steps_a_second = 60, fewest = 8, most = 4096;
  const Mesh *mesh = mesh_of(object);
  if (!has_room(frame, object, 2.0 * mesh->vertices.count)) return NULL;
  Upload *reel = uploads_find(&frame->renderer->uploads,
                              hash_add(hash_string(mesh->hash, "reel"), (uint64_t)clip));
  if (reel->texture.id) return reel;
  double wanted = clamp(ceil(clip_seconds(&mesh->rig, clip) * steps_a_second), fewest, most);
  int room = LONGEST_LIST / mesh->vertices.count - 1;
  reel->steps = (int)clamp(room, 1, wanted);
  int count = (reel->steps + 1) * mesh->vertices.count;
  Baking baking = {mesh, clip, reel->steps, NEW(Texel, count)};
  jobs_run(frame->world->host->jobs, reel->steps + 1, 1, bake_frames, &baking);
  reel->whole.box = BOX_EMPTY;
  for (int i = 0; i < count; i++)
    reel->whole.box = box_with(reel->whole.box, get_vec3(baking.texels[i].numbers));
  texture_write_list(&reel->texture, TEXELS_RGBA32F, baking.texels, count);
  free(baking.texels);
  return reel;
}

void reel_set(const Upload *reel, const Mesh *mesh, const Program *program) {
  program_texture(program, "u_reel", &reel->texture);
  program_vec2(program, "u_reel_size", reel->steps, mesh->vertices.count);
}
