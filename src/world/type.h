/* What an object type gives the world: a parameter table, methods, a life cycle, and the interfaces
 * through which other objects may meet it. This is a type's simulating half, which never sees
 * OpenGL. */
#pragma once

#include "param/param.h"
#include "sim/relief.h"

typedef struct Object Object;
typedef struct World World;
struct Exhibit;

/* Angles are in degrees: roll about +x, then pitch raises +x, then heading turns +x toward +z. */
typedef struct Pose {
  Vec3 position;
  double heading, pitch, roll;
} Pose;

/* Where a pose takes each axis: forward, up and right. */
typedef struct Axes {
  Vec3 x, y, z;
} Axes;

#define AXES_UNTURNED ((Axes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline Axes pose_axes(Pose pose) {
  Vec3 forward = vec3_toward(pose.heading, pose.pitch), right = vec3_toward(pose.heading + 90, 0),
       up = vec3_cross(right, forward);
  double cosine = cos(radians(pose.roll)), sine = sin(radians(pose.roll));
  return (Axes){forward, vec3_step(vec3_scale(up, cosine), right, sine),
                vec3_step(vec3_scale(right, cosine), up, -sine)};
}

/* The roll that brings the pose's up nearest to `up`. */
static inline double pose_roll_toward(Pose pose, Vec3 up) {
  pose.roll = 0;
  Axes level = pose_axes(pose);
  return degrees(atan2(vec3_dot(up, level.z), vec3_dot(up, level.y)));
}

static inline Vec3 axes_apply(Axes axes, Vec3 v) {
  return vec3_step(vec3_step(vec3_scale(axes.x, v.x), axes.y, v.y), axes.z, v.z);
}

static inline Axes axes_scaled(Axes axes, Vec3 by) {
  return (Axes){vec3_scale(axes.x, by.x), vec3_scale(axes.y, by.y), vec3_scale(axes.z, by.z)};
}

static inline double axes_scale(Axes axes) {
  return fmax(vec3_length(axes.x), fmax(vec3_length(axes.y), vec3_length(axes.z)));
}

/* Faces `heading`, with its up along `normal`. */
static inline Pose pose_on_slope(Vec3 position, double heading, Vec3 normal) {
  Pose pose = {position, heading,
               degrees(atan2(-vec3_dot(normal, vec3_toward(heading, 0)), normal.y)), 0};
  pose.roll = degrees(asin(clamp(vec3_dot(normal, pose_axes(pose).z), -1, 1)));
  return pose;
}

typedef struct Ray {
  Vec3 origin, direction;
} Ray;

/* How a body sits in a water. With a `wake` of 0 it disturbs nothing. */
typedef struct Hull {
  Ref water;
  double wake, draft;
  const struct Imprint *imprint; /* NULL out of the water. */
  double slam;                   /* How fast the water is climbing it, in m/s. */
  Vec3 slammed;                  /* Where in the world. */
} Hull;

/* A thing with a position. */
typedef struct BodyInterface {
  Vec3 (*position)(const Object *object);
  /* Fills in the angles. May be NULL. */
  void (*orient)(Object *object, World *world, Pose *pose);
  double (*crush_radius)(const Object *object);
  /* The points to keep clear of, where its position alone would mislead. The first comes filled in
   * with that position. Returns how many there are. May be NULL. */
  int (*parts)(const Object *object, Vec3 *points, int most);
  Hull (*hull)(const Object *object); /* May be NULL. */
  /* How far along the ray it is met, or infinity. Adds the triangles that it tried to `work`. May
   * be NULL. */
  double (*hit)(Object *object, Ray ray, double *work);
} BodyInterface;

/* The row of every body's `crush_radius`. */
#define CRUSH_RADIUS                                                                               \
  .initial = "0.85", .min = 0, .max = 50, .slider_max = 5, .unit = "m",                            \
  .doc = "How far round it grass is flattened, if it is a trampler."

/* These are called from several threads at once. */
typedef struct GroundInterface {
  GroundPoint (*at)(const Object *object, double x, double z);
  /* Bounds on the height within `reach` along each axis, as (low, high), for much less work. */
  Vec2 (*range)(const Object *object, double x, double z, double reach);
  /* A hash that changes when any height does. */
  uint64_t (*shape)(const Object *object);
  /* A bound on the slope within `reach` along each axis. */
  double (*steepest)(const Object *object, double x, double z, double reach);
} GroundInterface;

/* Points, and room for the flow at each. Both are by axis. */
typedef struct FlowBatch {
  Vec3 origin; /* What the points are measured from, so that floats will do far from the middle. */
  float *at[3], *flow[3];
  int count; /* A multiple of WIDEST_KERNEL. */
} FlowBatch;

typedef struct WaterInterface {
  double (*height)(const Object *object, double x, double z, double time);
  /* Bounds on the height, anywhere. */
  Vec2 (*range)(const Object *object);
  double (*level)(const Object *object);
  /* The level without its tide, which is any gradual change by a script. Plants are rooted by it.
   */
  double (*settled_level)(const Object *object);
  /* About how far inside its bounds a point is, in metres; negative outside them. */
  double (*inside)(const Object *object, double x, double z);
  /* A hash that changes when the bounds do. */
  uint64_t (*outline)(const Object *object);
  /* Its flow at many points at once. It is called from several threads at once. */
  void (*flows)(const Object *object, double time, const FlowBatch *batch);
} WaterInterface;

/* Something that adds to the height of a water. */
typedef struct RippleInterface {
  Ref (*lies_on)(const Object *object);
  double (*height)(const Object *object, double x, double z);
  double (*peak)(const Object *object);
  /* Its heights, and their spacing, for its water to draw. */
  const struct Ripples *(*table)(const Object *object, double *cell);
} RippleInterface;

/* Air or water that moves. */
typedef struct FlowInterface {
  Vec3 (*velocity)(const Object *object, Vec3 point, double time);
} FlowInterface;

typedef struct PathInterface {
  Vec3 (*at)(const Object *object, double distance, Vec3 *tangent);
  /* The nearest distance that is on the path; on a loop, any is. */
  double (*limit)(const Object *object, double distance);
  double (*length)(const Object *object);
  /* As spline_nearest. */
  double (*nearest)(const Object *object, Vec3 point, double from_start, double from_end);
} PathInterface;

typedef struct Ball {
  Vec3 center;
  double radius;
} Ball;

/* The way out of a solid, and how far something must go to be out. */
typedef struct Contact {
  Vec3 normal;
  double depth;
} Contact;

/* Solid things that stay where they are. A flock takes them as balls that enclose them. */
typedef struct ObstacleInterface {
  /* Gives those that reach into `within`, the largest first, and returns how many it gave. */
  int (*balls)(const Object *object, Ball within, Ball *balls, int most);
  /* A hash that changes when any ball does. */
  uint64_t (*layout)(const Object *object);
  /* Where the ball reaches deepest into those that stand over `step` high; no depth for nowhere. */
  Contact (*touch)(const Object *object, Ball ball, double step);
  /* How far along the ray one is met, or no less than `range`. Adds to `work` as a body's does. */
  double (*hit)(const Object *object, Ray ray, double range, double *work);
} ObstacleInterface;

enum {
  ROLE_BODY = 1,
  ROLE_GROUND = 2,
  ROLE_WATER = 4,
  ROLE_FLOW = 8,
  ROLE_PATH = 16,
  ROLE_OBSTACLE = 32
};

enum { MOST_METHOD_NUMBERS = 6 };

typedef struct MethodArgument {
  const char *name;
  double min, max;
  bool whole;
  bool is_name; /* A string, which goes to MethodCall.name. */
  /* A list of up to `max` of these, which goes to MethodCall.records. Each row has a default. */
  const ParamTable *fields;
} MethodArgument;

#define COORDINATE(name)                                                                           \
  { name, -WORLD_EXTENT, WORLD_EXTENT, .whole = false }

typedef struct MethodCall {
  World *world;
  Object *object;
  double arguments[MOST_METHOD_NUMBERS], results[MOST_METHOD_NUMBERS];
  const char *name;
  RecordList records;
  float *list; /* The result of a method that gives a list; the caller frees it. */
  int list_count;
  double work; /* In Lua instructions, beyond the method's own cost. */
  Place place;
  Report *report;
} MethodCall;

typedef struct Method {
  const char *name, *doc;
  bool (*call)(MethodCall *call);
  MethodArgument arguments[MOST_METHOD_NUMBERS]; /* Checked before `call`. */
  const char *results[MOST_METHOD_NUMBERS];
  double cost; /* In Lua instructions, for a method that takes far longer than most. */
  bool gives_list, gives_integers;
  bool acts; /* It leaves a mark on the object's running state. */
} Method;

static inline bool method_return(MethodCall *call, int first, Vec3 vector) {
  call->results[first] = vector.x, call->results[first + 1] = vector.y,
  call->results[first + 2] = vector.z;
  return true;
}

/* A broken rule that spans parameters. Whichever of the two was written last gets the blame. */
typedef struct Conflict {
  const char *first, *second, *message;
} Conflict;

/* What the editor shows for a type that is unseen, or hard to click. */
typedef enum Icon {
  ICON_NONE,
  ICON_LAMP,
  ICON_CURVE,
  ICON_SPRAY,
  ICON_EYE,
  ICON_SUN,
  ICON_BREEZE
} Icon;

/* Every function here may be NULL. */
typedef struct ObjectType {
  const char *name, *doc;
  ParamTable params;
  const Method *methods;
  int method_count;
  const struct BakeMap *maps; /* See bake.h. */
  int map_count;
  size_t state_size; /* State starts zeroed. A reload moves it to another object, and syncs it. */
  const char *declares; /* The key under which an author declares its parameters, or NULL. */
  bool seeded;          /* Its running state comes from the scene's seed. */
  bool is_view;         /* Every scene has one of this type, under the type's name. */
  bool is_sky;          /* Every scene has one of this type, under any name. */
  Icon icon;

  Conflict (*check)(const void *params);
  /* The shortest World.period in which it can repeat, in seconds; a shorter one is refused. */
  double (*least_period)(const void *params);
  size_t (*footprint)(const void *params); /* Bytes of state. */
  /* Reads the files that the parameters name, and returns what `unload` frees, or NULL on failure.
   */
  void *(*load)(Object *object, World *world, Report *report);
  void (*unload)(void *assets);
  /* Brings the state in line with the parameters and with the objects that they name. It cannot
   * fail, and changes nothing if called again. */
  void (*sync)(Object *object, World *world);
  void (*step)(Object *object, World *world);
  void (*clear)(void *state);
  uint64_t (*hash)(const void *state, uint64_t hash);
  /* Says what it looks like now and where, for other programs. */
  void (*exhibit)(Object *object, struct Exhibit *exhibit);

  BodyInterface body;
  GroundInterface ground;
  WaterInterface water;
  RippleInterface ripple;
  FlowInterface flow;
  PathInterface path;
  ObstacleInterface obstacle;
} ObjectType;

#define METHODS(rows) .methods = (rows), .method_count = COUNT_OF(rows)

typedef struct TypeList {
  const ObjectType *const *items;
  int count;
} TypeList;

unsigned type_roles(const ObjectType *type);
/* Such as `a terrain or a water`, for the caller to free. */
char *type_describe_roles(TypeList types, unsigned roles);
/* Reports an unknown name. */
const ObjectType *type_find(TypeList types, const Value *name, Place place, Report *report);
