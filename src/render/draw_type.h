/* What a type's drawing half gives the renderer, and what it gets for each frame.
 *
 * A drawing half only reads its object. Its own state is a cache of things on the GPU and holds no
 * history, so any frame can be drawn alone. */
#pragma once

#include "gpu/geometry.h"
#include "gpu/program_set.h"
#include "gpu/target.h"
#include "render/quality.h"
#include "render/view.h"
#include "world/world.h"

/* Patterns in shaders repeat over this many metres. */
#define PATTERN_PERIOD 4096.0
#define GLOW_EXTENT 64.0 /* m; the side of the map that PHASE_GLOW draws. */

/* The parts that a type can take in a frame. A row of render/passes.c runs each. */
typedef enum Phase {
  PHASE_NONE,
  PHASE_PREPARE,        /* Uploads, and drawing into a type's own targets. */
  PHASE_SURVEY,         /* The same, for what needs that of other types. */
  PHASE_SHADOW,         /* Once for each cascade; depth only. */
  PHASE_PARTIAL_SHADOW, /* The same for what lets light through, whose type defines PARTIAL_SHADOWS.
                         */
  PHASE_GLOW, /* Added into a map seen from above: small lights, and in alpha what stands on the
                 ground. */
  PHASE_OPAQUE,
  PHASE_SKY,
  PHASE_SURFACE,     /* Opaque, and may show what lies behind, through frame_read_backdrop. */
  PHASE_AIR,         /* Adds the light that the air scatters. Only with Frame.has_lit_air. */
  PHASE_TRANSPARENT, /* Laid over the scene, with alpha premultiplied. Use frame_defer. */
  PHASE_VOLUME,      /* May read the finished depth, and leave light in `volume_light`. */
  PHASE_OVERLAY,     /* Over the finished picture, in sRGB, with alpha premultiplied. */
  PHASE_COUNT
} Phase;

/* What happens to the light after the scene has been drawn. */
typedef struct Lens {
  double fov, exposure, bloom, vignette, contrast, saturation;
  Color tint;
  const char *shader; /* The path of an author's, or NULL. */
  UniformList uniforms;
  double aperture, focus; /* The opening's width, and the distance that is sharp, in metres. */
} Lens;

/* All-zero is a frame's only sample. */
typedef struct Sample {
  int index, count;
} Sample;

static inline bool sample_is_last(Sample sample) { return sample.index + 1 >= sample.count; }

/* Which objects a frame tells apart: those that write depth, or also text and what lets light
 * through, at the cost of drawing that again. */
typedef enum IdScope { IDS_NONE, IDS_SOLID, IDS_ALL } IdScope;

/* What a pixel shows. With no object, it is infinitely far. */
typedef struct Seen {
  const Object *object;
  double ahead; /* In metres, along the view's axis. */
} Seen;

/* What is asked of one drawing of the world. */
typedef struct Shot {
  int width, height;
  double blend;
  bool patient; /* Wait for whatever streams in, so that every run draws the same. */
  bool wireframe, axes, profiled;
  bool linear;      /* Light for grading elsewhere, with no text or lines over it. */
  bool is_deep;     /* The finished picture has half floats, and so needs no dither. */
  bool no_sky;      /* The sky lights the scene, but is not seen: its pixels have no alpha. */
  bool has_layers;  /* Depth, normals and ids are wanted beside the light. */
  Sample sample;    /* The picture is finished by a frame's last. */
  const Pose *pose; /* Replaces the camera's, unless NULL. */
  IdScope ids;
  const Object *left_out; /* With `ids`: it is not drawn, so that what it hides is found. */
  const Object *outlined; /* Then no other object has an id. */
} Shot;

/* The light that casts shadows. */
typedef struct KeyLight {
  Vec3 toward;
  Vec3 at_eye;    /* The way to it from where the eye is, which may be under water. */
  Color daylight; /* All that falls on level ground in the open. */
} KeyLight;

typedef struct Renderer Renderer;
typedef struct Drawing Drawing;
struct Bake;

/* Something that is put off until the farther things have been drawn. */
typedef struct Deferred {
  Drawing *drawing;
  double distance;
  int item;  /* Whatever the type needs to know it by. */
  int order; /* Breaks ties. */
} Deferred;

typedef ARRAY(Deferred) DeferredList;
enum { MOST_INPUTS = 8 };

typedef struct Frame {
  Renderer *renderer;
  World *world;
  Shot shot;
  double time, blend; /* `blend` runs from the tick before (0) to the latest (1). */
  Quality quality;
  bool is_loading;      /* Nothing will be drawn, and objects have no state. */
  bool has_transparent; /* Something lets light through, and hides a part of what is behind it. */
  bool has_lit_air;     /* Shadows show in the air. `describe` sets it. */
  Lens lens;

  /* Filled in by `describe`. */
  KeyLight key;
  double sight; /* Nothing further than this shows through the water that the eye is in. */
  const Texture *volume_light;

  /* Of the present pass. */
  View view;
  DrawState state;
  const RenderTarget *scene; /* Where the scene is being drawn. */
  const struct Pass *pass;
  Binding inputs[MOST_INPUTS];
  int input_count;
  DeferredList *deferred;
  const Texture *light; /* The scene once it has been through the lens. */
} Frame;

/* Programs by a number of the type's own choosing. */
typedef ARRAY(const Program *) Programs;

typedef void (*DrawFunction)(Frame *frame, Drawing *drawing);

/* Every function may be NULL. `lens`, `key`, `features` and `programs` must not read an object's
 * state. */
typedef struct DrawType {
  const ObjectType *type;
  size_t state_size, shared_size; /* For each object, and for all of the type together. */
  void (*clear)(void *state);
  void (*clear_shared)(void *shared);

  Lens (*lens)(const Object *object); /* Of a camera. */
  Vec3 (*key)(const Object *object);  /* Of a sky: the way to the key light. */
  /* Calls frame_define. */
  void (*features)(Frame *frame, const Object *object);
  /* Asks for every program that the object can be drawn with, and these are all that it gets. A
   * load asks too, so a broken one fails the load, and none is compiled when it first shows. */
  void (*programs)(Frame *frame, const Object *object, Programs *programs);
  /* Calls frame_add_hull, before anything is described. */
  DrawFunction hulls;
  /* Says what all the type's objects do to the light. Types are asked in the registry's order. */
  void (*describe)(Frame *frame, Drawing *const *drawings, int count);
  DrawFunction phases[PHASE_COUNT];
  /* Draws some of what it has deferred, farthest first. */
  void (*draw_deferred)(Frame *frame, Drawing *drawing, const Deferred *run, int count);
  /* Whether what `ground` has just shown at a point, from so far away, was this object's color. */
  bool (*covers)(const Drawing *drawing, const Object *ground, Vec3 point, double distance);
  /* Answers a method that needs the GPU. Nothing has been described or published. */
  bool (*answer)(Frame *frame, MethodCall *call);
  /* Fills in a map that needs the GPU. The view is at the camera, with the size of the map and the
   * pixel of a panorama. Nothing has been described. */
  bool (*bake)(Frame *frame, Drawing *drawing, struct Bake *bake);
} DrawType;

struct Drawing {
  const DrawType *type;
  const Object *object;
  void *state, *shared; /* Both start zeroed. */
  Programs programs;
};
