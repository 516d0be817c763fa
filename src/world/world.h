/* A world: named objects, their parameters, and the clock. It shares nothing with other worlds but
 * its Host, so one can be built beside the running one and thrown away.
 *
 * Changes come in batches. A load, a script's callback or an edit in the panel writes parameters,
 * each checked on its own; world_commit then checks what spans them, and builds what is needed. */
#pragma once

#include "io/sources.h"
#include "platform/jobs.h"
#include "world/input.h"
#include "world/type.h"

enum { TICKS_PER_SECOND = 60, MOST_PARAMS = 96 };
#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
/* The "file" of a Place on the command line. */
#define SET_OPTION "--set"
#define PERIOD_OPTION "--period"

/* One --set. */
typedef struct Override {
  char *object, *param;
  Value value;
} Override;

/* What outlives every world. */
typedef struct Host {
  TypeList types;
  Sources sources;
  Jobs *jobs;
  struct Assets *assets;
  ARRAY(struct DeclaredType *) declared_types;
  size_t declared_bytes;
  const Override *overrides;
  int override_count;
  double aspect; /* The picture's width over its height. */
  double period; /* Replaces the scene's, unless it is 0. */
  /* Has the drawing half of the object's type answer a method. NULL without OpenGL. */
  bool (*ask_gpu)(void *context, MethodCall *call);
  void *gpu_context;
} Host;

/* With no jobs, no overrides and a square picture. The host must stay where it is. */
void host_init(Host *host, TypeList types, const char *data_folder);
/* Once its worlds are gone. Takes its jobs with it. */
void host_free(Host *host);

/* In rising rank. The last two pin what they write. */
typedef enum Writer { BY_DEFAULT, BY_FILE, BY_SCRIPT, BY_SET, BY_PANEL } Writer;

/* One parameter of one object. */
typedef struct Slot {
  Value value; /* What the field was decoded from. */
  Writer writer;
  Place place;
  uint64_t order;        /* Of this write among all in the world. */
  int64_t assigned_tick; /* The latest tick in which it was written. */
  bool warned;           /* That a script's write was ignored. */
  bool names_checked;    /* Every object that it names has been seen to exist. */
  bool uncommitted;
  Place script_place; /* The latest script line that wrote it, or tried to. */

  Value committed; /* While it is uncommitted: what to go back to. */
  Writer committed_writer;
  Place committed_place;
  Value spare; /* Room for the next write. */

  Value loaded; /* As the load left it. */
  Writer loaded_writer;
  Place loaded_place;
  uint64_t declared; /* A hash of the last value that the load's files and scripts gave it. */
  uint64_t history;  /* A hash of all that they gave it. */

  Value tuned; /* The panel's value, until it is saved or reset. */
  bool is_tuned;
  uint64_t typed; /* A hash of the last value that the console gave it, or 0. */
} Slot;

/* A value of the panel's that waits for its object; see absent.h. */
typedef struct Absent {
  char *object;
  const char *type, *param;
  int rank;  /* Of whatever declared the object. */
  Slot slot; /* Only the panel's value, and the hashes of what the load gave. */
} Absent;

struct Object {
  World *world;
  char *name;
  const ObjectType *type;
  uint64_t serial; /* Tells it from an earlier object of the same name. */
  uint64_t seed;   /* From the scene's seed and the name. */
  Writer maker;
  Place place;
  bool added_later; /* By a callback, not by the load. */
  bool is_consoles; /* A line in the console made it. */

  void *params, *state, *assets;
  Slot *slots;
  bool uncommitted;   /* Some of its slots are. */
  bool is_new;        /* Not yet committed. */
  bool needs_load;    /* Its assets are not those that its parameters name. */
  bool is_stale;      /* Its state needs a sync. */
  bool is_built;      /* It has had one. */
  size_t value_bytes; /* That its slots' values own. */
  size_t bytes;       /* That it needs in all, once it is built. */
  size_t built_bytes; /* That it needed when it was last built. */
  uint64_t actions;   /* A hash of the calls by which top-level code acted on it. */

  Pose before, now; /* At the ends of the last two ticks. */
  unsigned jumps;
  double step_seconds; /* Wall time, for the panel. */
};

/* What a load said of one object. A reload applies only what differs from this. */
typedef struct Declaration {
  char *name;
  const ObjectType *type;
  uint64_t actions, values[MOST_PARAMS], histories[MOST_PARAMS];
  bool is_removed_in_console;
} Declaration;

/* The "objects" of one scene file. */
typedef struct Document {
  const char *path;
  Value objects;
} Document;

struct World {
  Host *host;
  ARRAY(Object *) objects;         /* Sorted by name. */
  ARRAY(Declaration) declarations; /* Likewise. */
  ARRAY(Object *)
  ripples; /* Those with that interface, likewise: each height of a water asks them. */
  ARRAY(Absent) absent;
  ARRAY(Document) documents; /* The scene file's, as amended, and then each that it extends. */
  Value amendments;          /* That the scene file does not hold yet; see scene/amendments.h. */
  int proven_amendments;     /* How many of the first have been part of an earlier world. */
  FileStamp stamp;           /* Of the scene file, when it was read. */
  uint64_t seed, counter;
  uint64_t removals; /* While this stands still, a pointer to an object stays good. */
  size_t bytes;      /* Of all its objects. */
  double start_time, time;
  double
      period; /* See base/period.h. It is fixed for the life of a world, and a reload syncs all. */
  Place period_place;
  int64_t tick;
  Input input;
  bool loading, uncommitted, in_console;
  bool has_synced; /* Until then every object is stale. */
};

World *world_create(Host *host);
void world_destroy(World *world);

Object *world_find(const World *world, const char *name);
/* NULL if there is no such object, or it has no such parameter. */
Slot *world_slot(const World *world, const char *name, const char *param);
/* The camera, which every committed world has. */
Object *world_view(const World *world);
/* The object that a parameter names, ready for use. NULL if there is none with one of the roles. */
Object *world_follow(World *world, Ref ref, unsigned roles);
/* Offers the names of the objects with one of the roles, or with 0 of all. */
void world_suggest(const World *world, unsigned roles, Suggestion *suggestion);

static inline const LimitSet *world_limits(const World *world) {
  return &world->host->sources.limits;
}

/* Makes an object with default parameters, outside the world. */
Object *object_create(World *world, const char *name, const ObjectType *type, Writer maker,
                      Place place, Report *report);
void object_destroy(Object *object);
/* Puts a created object in the place of any other of its name. */
void world_insert(World *world, Object *object);
void world_remove(World *world, Object *object);
/* Where a parameter was last written, which is also where a file that it names is looked for. */
Place object_place(const Object *object, const char *param);
/* The value as it is now, valid until the next write. Ready the object first if the value moves. */
const Value *object_read(Object *object, int index);
/* The bytes that it needs with its present parameters, whose values own `value_bytes`. */
size_t object_footprint(const Object *object, size_t value_bytes);
/* Loads the object's assets, if it needs to. */
bool object_load(Object *object, Report *report);
/* Syncs the object's state, if it is stale. */
void object_ready(World *world, Object *object);
/* Drops the object's running state, so that the next sync builds it anew. */
void object_restart(Object *object);
/* Marks the object's state for a sync, and that of each object that rests on it. */
void object_touch(World *world, Object *object);

/* Starts a tick: advances the clock and steps every object. */
void world_step(World *world);
/* Ends a tick, once the scripts have run: notes where everything has got to. */
void world_end_tick(World *world);
/* Between ticks, makes what has just been placed show at once. */
void world_show_changes(World *world);
Pose object_pose(World *world, Object *object);
/* `blend` runs from the end of the tick before (0) to the end of the latest (1). */
Pose object_pose_between(const Object *object, double blend);
Pose pose_between(Pose from, Pose to, double blend);
uint64_t world_hash(World *world);

/* The next object after `*index` that adds ripples to `water`, or NULL. Start from an index of -1.
 */
const Object *world_next_ripples(const Object *water, int *index);

static inline Vec3 ground_normal(GroundPoint point) {
  return vec3_unit((Vec3){-point.slope_x, 1, -point.slope_z}, VEC3_UP);
}

/* With no ground, `otherwise`. */
static inline double ground_height(const Object *ground, double x, double z, double otherwise) {
  return ground ? ground->type->ground.at(ground, x, z).height : otherwise;
}
