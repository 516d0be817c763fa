#include "export/glb_run.h"

#include "base/random.h"
#include "export/glb_mesh.h"
#include "export/glb_nodes.h"
#include "export/ground_mesh.h"
#include "render/view.h"

/* Blender takes minutes to import this many nodes, and a float could not tell more frames' times
 * apart. */
enum { MOST_MEMBERS = 50000, MOST_FRAMES = 1 << 22 };

/* An object, for as long as it has one mesh. */
typedef struct Actor {
  char *name;
  uint64_t identity;
  int next_frame; /* The one after the last that it was in. */
  int node, mesh;
  int skinned, first_joint; /* The node that has its mesh, and that of its skin's first joint. */
  ARRAY(int) members;
} Actor;

struct GlbRun {
  Keeper *keeper;
  const char *path;
  Glb glb;
  GlbNodes nodes;
  ARRAY(Actor) actors; /* Sorted by name. */
  Box visited;
};

static Exhibit exhibit_of(World *world, Object *object, double blend) {
  object_ready(world, object);
  Exhibit exhibit = {object, world->time - (1 - blend) * TICK_SECONDS, .blend = blend};
  if (object->type->body.position) exhibit.pose = object_pose_between(object, blend);
  exhibit.position = exhibit.pose.position, exhibit.axes = pose_axes(exhibit.pose);
  if (object->type->exhibit) object->type->exhibit(object, &exhibit);
  return exhibit;
}

static bool has_skin(const Exhibit *exhibit) {
  return exhibit->model && !exhibit->build && exhibit->model->mesh->rigged.count;
}

/* ---- What will fit */

typedef struct Tally {
  double members, member_bytes, other_bytes; /* The bytes are of each frame. */
  const Object *largest;
  int most; /* Its members. */
} Tally;

static Tally tally_of(World *world) {
  const double moving = 7, scaled = 10; /* Floats. */
  Tally tally = {.other_bytes = sizeof(float)};
  ARRAY_EACH (object, &world->objects) {
    if (!(*object)->type->exhibit || !(*object)->type->body.position) continue;
    Exhibit exhibit = exhibit_of(world, *object, 1);
    const Rig *rig = has_skin(&exhibit) ? &exhibit.model->mesh->rig : &(Rig){0};
    tally.members += exhibit.members;
    tally.member_bytes += exhibit.members * (moving + exhibit.poses) * sizeof(float);
    tally.other_bytes += (scaled * (1 + rig->joints.count) + rig->weights.count) * sizeof(float);
    if (exhibit.members > tally.most) tally.largest = *object, tally.most = exhibit.members;
  }
  return tally;
}

static bool refuse_members(Tally tally, double room, const char *path, const char *more,
                           Report *report) {
  double others = tally.members - tally.most;
  char *advice = tally.largest && room > others ? text_format("--set %s.count=%.0f would fit",
                                                              tally.largest->name, room - others)
                                                : memory_string("lower their `count`s with --set");
  report_error(report, (Place){.file = path},
               "the flocks have %.0f members, and a glTF of this length has room for %.0f; %s%s",
               tally.members, room, advice, more);
  free(advice);
  return false;
}

static bool check_room(World *world, double frames, double fps, const char *path, Report *report) {
  const double member_json = 1000; /* Bytes. */
  Tally tally = tally_of(world);
  double frame_bytes = tally.member_bytes + tally.other_bytes,
         most_frames =
             floor(fmin((GLB_MOST_BYTES - tally.members * member_json) / frame_bytes, MOST_FRAMES)),
         room =
             floor(clamp((GLB_MOST_BYTES - frames * tally.other_bytes) /
                             (member_json + frames * tally.member_bytes / fmax(tally.members, 1)),
                         0, MOST_MEMBERS));
  if (tally.members > MOST_MEMBERS) return refuse_members(tally, room, path, "", report);
  if (frames <= most_frames)
    return memory_has_room(memory_size((uint64_t)(frames * frame_bytes))) ||
           report_error(report, (Place){.file = path}, OUT_OF_MEMORY " for %.0f MB of motion",
                        frames * frame_bytes / 1e6);
  char shorter[96];
  snprintf(shorter, sizeof shorter, ", and so would --seconds %.0f at this --fps",
           floor(most_frames / fps));
  if (tally.members > room && room > 0 && frames <= MOST_FRAMES)
    return refuse_members(tally, room, path, shorter, report);
  return report_error(
      report, (Place){.file = path},
      "a glTF of this scene has room for %.0f frames, not %.0f; --seconds %.0f would fit",
      most_frames, frames, floor(most_frames / fps));
}

GlbRun *glb_run_open(Keeper *keeper, World *world, int64_t frames, Report *report) {
  const Options *options = keeper->options;
  if (!check_room(world, (double)frames, options->fps, options->output, report) ||
      !keeper_claim_last(keeper, options->output, report) || !draft_try(options->output, report))
    return NULL;
  GlbRun *run = NEW(GlbRun, 1);
  *run = (GlbRun){keeper, options->output, .nodes = {.frames = (int)frames, .fps = options->fps},
                  .visited = BOX_EMPTY};
  return run;
}

/* ---- An object's first frame */

static int add_node(GlbRun *run, int parent, char *name, int mesh) {
  int node = glb_node_add(&run->nodes, &run->glb, parent, name);
  run->nodes.all.items[node].mesh = mesh;
  return node;
}

static int add_mesh(GlbRun *run, const Exhibit *exhibit) {
  Mesh built = {0};
  if (exhibit->build) exhibit->build(exhibit, &built);
  const Mesh *mesh = exhibit->build || !exhibit->model ? &built : exhibit->model->mesh;
  int index = glb_add_mesh(&run->glb, mesh, exhibit->model, exhibit->appearance);
  mesh_free(&built);
  return index;
}

/* glTF ignores where a skinned mesh's own node is, so that one stays at the root. */
static void add_skeleton(GlbRun *run, Actor *actor, const Rig *rig) {
  actor->skinned = add_node(run, -1, text_format("%s mesh", actor->name), actor->mesh);
  actor->first_joint = run->nodes.all.count;
  ARRAY_EACH (joint, &rig->joints) {
    const char *name = joint->node >= 0 ? rig->nodes.items[joint->node].name : "";
    add_node(run, actor->node, memory_string(*name && text_is_utf8(name) ? name : "joint"), -1);
  }
  run->nodes.all.items[actor->skinned].skin = glb_add_skin(&run->glb, rig, actor->first_joint);
}

/* Blender needs a far plane. */
static int add_camera(GlbRun *run, const Exhibit *exhibit) {
  const double far_plane = 1e4; /* m */
  const Options *options = run->keeper->options;
  Text name = {0};
  glb_put_name(&name, exhibit->object->name);
  int camera =
      glb_add(&run->glb, GLB_CAMERAS,
              "{\"type\":\"perspective\",\"perspective\":{\"aspectRatio\":%.9g,\"yfov\":%.9g,"
              "\"znear\":%g,\"zfar\":%g}%s}",
              (double)options->width / options->height, radians(exhibit->fov), NEAR_PLANE,
              far_plane, name.data);
  text_free(&name);
  return camera;
}

/* A white surface whose radiance is 1 has π watts on each square metre. */
static int add_lamp(GlbRun *run, const Exhibit *exhibit) {
  const double lumens_a_watt = 683, least_fade = 1e-4;
  Color color = exhibit->lamp.color;
  double brightest = fmax(fmax(color.r, color.g), fmax(color.b, 1)),
         outer = fmin(radians(exhibit->lamp.cone.y), PI / 2 - least_fade);
  char spot[96] = "\"point\"";
  if (outer > 0)
    snprintf(spot, sizeof spot,
             "\"spot\",\"spot\":{\"innerConeAngle\":%.9g,\"outerConeAngle\":%.9g}",
             fmin(radians(exhibit->lamp.cone.x), outer * (1 - least_fade)), outer);
  return glb_add(&run->glb, GLB_LIGHTS,
                 "{\"type\":%s,\"color\":[%.9g,%.9g,%.9g],\"intensity\":%.9g,\"range\":%.9g}", spot,
                 color.r / brightest, color.g / brightest, color.b / brightest,
                 exhibit->lamp.intensity * brightest * PI * lumens_a_watt, exhibit->lamp.range);
}

static void cast(GlbRun *run, Actor *actor, const Exhibit *exhibit) {
  actor->mesh = add_mesh(run, exhibit);
  bool is_skinned = actor->mesh >= 0 && has_skin(exhibit);
  actor->node = add_node(run, -1, memory_string(actor->name),
                         exhibit->member || is_skinned ? -1 : actor->mesh);
  actor->skinned = -1, actor->members.count = 0;
  if (is_skinned) add_skeleton(run, actor, &exhibit->model->mesh->rig);
  GlbNode *node = &run->nodes.all.items[actor->node];
  if (exhibit->fov > 0) node->camera = add_camera(run, exhibit);
  if (exhibit->lamp.range > 0) node->light = add_lamp(run, exhibit);
}

static Actor *actor_for(GlbRun *run, const Exhibit *exhibit) {
  int at = 0;
  if (!ARRAY_FIND(&run->actors, exhibit->object->name, &at)) {
    Actor actor = {.name = memory_string(exhibit->object->name)};
    ARRAY_INSERT(&run->actors, at, actor);
  }
  Actor *actor = &run->actors.items[at];
  /* A reload gives every object another serial, and the view must stay one camera. */
  const Object *object = exhibit->object;
  uint64_t serial = object->added_later && !object->type->is_view ? object->serial : 0,
           identity = hash_add(hash_add(hash_string(serial, object->type->name), exhibit->shape),
                               exhibit->model ? exhibit->model->mesh->hash : 0) |
                      1;
  if (identity != actor->identity || actor->next_frame != run->nodes.frame)
    cast(run, actor, exhibit);
  actor->identity = identity, actor->next_frame = run->nodes.frame + 1;
  return actor;
}

/* ---- Each frame */

static void place(GlbRun *run, int node, Affine where) {
  glb_node_place(&run->nodes, node, where);
  run->visited = box_with(run->visited, where.origin);
}

static void show_posture(GlbRun *run, const Actor *actor, const Exhibit *exhibit) {
  const Rig *rig = &exhibit->model->mesh->rig;
  Posture posture = posture_make(rig, &exhibit->clips);
  for (int i = 0; i < rig->joints.count; i++) {
    int node = rig->joints.items[i].node;
    glb_node_place(&run->nodes, actor->first_joint + i,
                   node >= 0 ? posture.nodes[node] : AFFINE_IDENTITY);
  }
  glb_node_key(&run->nodes, actor->skinned, TRACK_WEIGHTS, posture.weights, rig->weights.count);
  posture_free(&posture);
}

static void show_members(GlbRun *run, Actor *actor, const Exhibit *exhibit) {
  for (int i = actor->members.count; i < exhibit->members; i++)
    ARRAY_PUSH(&actor->members,
               add_node(run, actor->node, text_format("%s %d", actor->name, i + 1), actor->mesh));
  actor->members.count = exhibit->members;
  for (int i = 0; i < exhibit->members; i++) {
    Copy copy = exhibit->member(exhibit, i);
    place(run, actor->members.items[i], copy.place);
    if (actor->mesh >= 0)
      glb_node_key(&run->nodes, actor->members.items[i], TRACK_WEIGHTS, copy.weights,
                   exhibit->poses);
  }
}

static void show(GlbRun *run, const Exhibit *exhibit) {
  Actor *actor = actor_for(run, exhibit);
  if (exhibit->member) {
    show_members(run, actor, exhibit);
    return;
  }
  /* Cameras and lamps look along their -z. */
  Axes axes = exhibit->axes;
  if (exhibit->fov > 0 || exhibit->lamp.range > 0)
    axes = (Axes){axes.z, axes.y, vec3_scale(axes.x, -1)};
  place(run, actor->node, (Affine){axes.x, axes.y, axes.z, exhibit->position});
  if (has_skin(exhibit) && actor->skinned >= 0) show_posture(run, actor, exhibit);
  if (exhibit->fov > 0)
    glb_node_key(&run->nodes, actor->node, TRACK_FOV, &(double){radians(exhibit->fov)}, 1);
}

/* Scripts may add what the check at the start could not know of. */
bool glb_run_add(GlbRun *run, World *world, double blend, Report *report) {
  Tally tally = tally_of(world);
  if (tally.members > MOST_MEMBERS)
    return refuse_members(tally, MOST_MEMBERS, run->path, "", report);
  show(run, (Exhibit[]){exhibit_of(world, world_view(world), blend)});
  ARRAY_EACH (object, &world->objects) {
    if ((*object)->type->exhibit && (*object)->type->body.position && *object != world_view(world))
      show(run, (Exhibit[]){exhibit_of(world, *object, blend)});
  }
  double bytes = (double)(run->nodes.bytes + run->glb.bytes.length) +
                 (double)run->nodes.all.count * sizeof(GlbNode),
         seconds = run->nodes.frame++ / run->nodes.fps;
  return (bytes <= GLB_MOST_BYTES && memory_has_room(1)) ||
         report_error(report, (Place){.file = run->path},
                      "what the scripts have added leaves no room for more than %.4g s", seconds);
}

static void add_grounds(GlbRun *run, World *world) {
  Vec3 middle = box_middle(run->visited);
  ARRAY_EACH (object, &world->objects) {
    if (!(*object)->type->exhibit || !(*object)->type->ground.at) continue;
    Mesh mesh = {0};
    ground_mesh_make(&mesh, (Exhibit[]){exhibit_of(world, *object, 1)}, run->visited);
    int node = add_node(run, -1, memory_string((*object)->name),
                        glb_add_mesh(&run->glb, &mesh, NULL, NULL));
    glb_node_key(&run->nodes, node, TRACK_PLACE, (double[]){middle.x, 0, middle.z}, 3);
    mesh_free(&mesh);
  }
}

bool glb_run_close(GlbRun *run, World *world, Report *report) {
  if (!run) return true;
  bool is_written = true;
  if (world && run->nodes.frame > 0) {
    add_grounds(run, world);
    glb_nodes_finish(&run->nodes, &run->glb);
    is_written = keeper_claim_last(run->keeper, run->path, report) &&
                 glb_write(&run->glb, run->path, report);
  }
  ARRAY_EACH (actor, &run->actors) {
    free(actor->name);
    ARRAY_FREE(&actor->members);
  }
  ARRAY_FREE(&run->actors);
  glb_nodes_free(&run->nodes);
  glb_free(&run->glb);
  free(run);
  return is_written;
}
