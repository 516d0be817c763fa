/* What a type's drawing half gives the renderer, and what it gets for each frame.
 *
 * A drawing half only reads its object. Its own state is a cache of things on the GPU and holds no
 * history, so any frame can be drawn alone. */
#pragma once

#include "asset/image.h"
#include "asset/lettering.h"
#include "gpu/geometry.h"
#include "gpu/program.h"
#include "render/pattern.h"
#include "render/quality.h"
#include "render/view.h"
#include "world/world.h"

enum { MOST_CASCADES = 3, MOST_LAMPS = 8 };
/* Patterns in shaders repeat over this many metres, and their clocks over this many seconds. */
#define PATTERN_PERIOD 4096.0
#define CLOCK_PERIOD 1024.0
#define GLOW_EXTENT 64.0 /* m; the side of the map that PASS_GLOW draws. */

typedef struct Lamp {
  float position[3], range;
  float color[3], outer; /* The cosines of a cone's outer and inner angles. */
  float direction[3], inner;
} Lamp;

/* The uniform block `frame`. shaders/lib/frame.glsl has the same fields, and says what each means.
 */
typedef struct FrameBlock {
  mat4 view_projection;
  float forward[3], pixel;
  float right[3], near;
  float up[3], clock;
  float pattern_origin[3], fog;
  float size[2], cloud_offset[2];

  float sun[3], night;
  float key[3], cloud_cover;
  float key_color[3], stars;
  float cloud_light[3], key_sign;
  float ambient[3], unused_1;

  float water_key[3], water_level;
  float absorption[3], turbidity;
  float water_gain[3], eye_under;
  float water_color[3], caustic_slices;
  float water_deep[3], caustic_depth;
  float caustic_offset[2], caustic_scale, caustic_edge;

  float water_bounds[4];
  float lens_water[3], water_round;
  float lens_curve[3], window_depth;

  float shadow_axes[3][4];
  float cascades[MOST_CASCADES][4];
  float glow_offset[2], glow_scale, lamp_count;
  Lamp lamps[MOST_LAMPS];
} FrameBlock;

/* Binding points that every program shares. */
enum { UNIT_PATTERN, UNIT_SHARP_PATTERN, UNIT_SKY, UNIT_SHADOW, UNIT_CAUSTICS, UNIT_GLOW };
enum { BLOCK_FRAME, BLOCK_WAVES };

typedef enum Pass {
  PASS_PREPARE, /* Uploads, and drawing into a type's own targets. */
  PASS_SHADOW,  /* Once for each cascade; depth only. */
  PASS_GLOW,    /* Added into a map seen from above: small lights, and in alpha what stands on the
                   ground. */
  PASS_OPAQUE,
  PASS_SKY,
  PASS_SURFACE, /* Opaque, and may read what lies behind through frame_backdrop. */
  PASS_BLEND,   /* Added to the picture, with no depth written. */
  PASS_VOLUME,  /* May read the finished depth, and leave light in `volume_light`. */
  PASS_POST,    /* The renderer's own. */
  PASS_OVERLAY, /* Over the finished picture, in sRGB, with alpha premultiplied. */
  PASS_COUNT
} Pass;

/* What happens to the light after the scene has been drawn. */
typedef struct Lens {
  double fov, exposure, bloom, vignette, contrast, saturation;
  Color tint;
  const char *shader; /* The path of an author's, or NULL. */
  UniformList uniforms;
  double aperture, focus; /* The opening's width, and the distance that is sharp, in metres. */
} Lens;

typedef struct Renderer Renderer;

typedef struct Frame {
  Renderer *renderer;
  World *world;
  Quality quality;
  double time, blend; /* `blend` runs from the tick before (0) to the latest (1). */
  bool patient;       /* Wait for whatever streams in, so that every run draws the same. */
  Lens lens;
  View view; /* Its matrix is that of the present pass. */
  Pass pass;
  int cascade;
  bool mirrored; /* The pass is seen in a water's surface, and needs less detail. */

  /* Filled in by `describe`. */
  FrameBlock block;
  const Object *sky, *medium; /* The sky and the water that light the scene. */
  double sight;               /* Nothing further than this shows through the medium. */
  const Texture *volume_light;
} Frame;

typedef struct Drawing Drawing;

/* Every function may be NULL. */
typedef struct DrawType {
  const ObjectType *type;
  size_t state_size;
  void (*clear)(void *state);
  /* Words to #define in every program while this object is in the scene, or NULL. Of several
   * objects of one type, the longest answer counts. */
  const char *(*features)(const Object *object);
  /* Asks for each program that `draw` would, so that a broken one fails the load. */
  void (*warm)(Frame *frame, const Object *object);
  /* Fills in the frame's light. Types are asked in the registry's order. */
  void (*describe)(Frame *frame, Drawing *drawing);
  void (*draw)(Frame *frame, Drawing *drawing);
  /* Answers a method that needs the GPU. */
  bool (*answer)(Frame *frame, Drawing *drawing, MethodCall *call);

  /* How drawing halves meet. Each sets uniforms of the program in use. */
  Lens (*lens)(const Object *object);
  /* For shaders/lib/ground.glsl. */
  void (*bind_ground)(Frame *frame, Drawing *drawing, const Program *program);
  /* For shaders/lib/sway.glsl, built with `flow_define`. `near` is a point among the plants. */
  void (*bind_flow)(Frame *frame, Drawing *drawing, const Program *program, Vec3 near);
  const char *flow_define;
  /* For shaders/water/waves.glsl. The first draws a map round view_focus(from, toward), and returns
   * the size of its cells; the second binds it for positions that are relative to `origin`. */
  double (*prepare_ripples)(Frame *frame, Drawing *drawing, Vec3 from, Vec3 toward);
  void (*bind_ripples)(const Drawing *drawing, const Program *program, Vec2 origin);
  /* For shaders/lib/cover.glsl: something that grows over a ground, and colors it from afar. */
  bool (*covers)(const Object *object, const Object *ground);
  void (*bind_cover)(Frame *frame, Drawing *drawing, const Program *program, int index);
} DrawType;

struct Drawing {
  const DrawType *type;
  const Object *object;
  void *state;
};

/* NULL for a type that draws nothing, or for no object. */
const DrawType *frame_draw_type(const Frame *frame, const Object *object);
/* The object that a parameter names, if it has the role. Unlike world_follow it builds no state, so
 * `warm` may ask. */
const Object *frame_find(const Frame *frame, Ref ref, unsigned role);
Drawing *frame_drawing(Frame *frame, const Object *object);

/* Puts a program in use, built with the scene's features as well as its own defines. With no vertex
 * shader named, it is for frame_cover_screen. Returns NULL if it is broken, which has been
 * reported. */
const Program *frame_program(Frame *frame, ProgramName name);
/* The same without the scene's features, for a program that neither lights nor is lit. */
const Program *frame_plain_program(Frame *frame, ProgramName name);
/* The program that draws `vertex` in a pass: in PASS_SHADOW it has SHADOW_PASS, and no shading. */
const Program *frame_pass_program(Frame *frame, Pass pass, ProgramName name);
/* target_fit, with a failure reported, which fails the frame. */
void frame_fit(const Frame *frame, RenderTarget *target, TargetShape shape);
/* Draws one triangle over the whole target. */
void frame_cover_screen(const Frame *frame);
/* Call it between large draws: see gpu/backlog.h. */
void frame_share_work(const Frame *frame);
/* The picture so far, with its depth. The pass's own target stays in use. */
const RenderTarget *frame_backdrop(Frame *frame);
/* In PASS_SURFACE: the scene in a view from view_mirrored or view_through_window, at a share of the
 * picture's size, with alpha 0 where there is nothing. */
const Texture *frame_draw_again(Frame *frame, View view, double share, RenderTarget *target);
/* An author's image, kept on the GPU for as long as it is asked for in every PASS_PREPARE. */
const Texture *frame_image(const Frame *frame, const Image *image);
const Pattern *frame_pattern(const Frame *frame);
Fonts *frame_fonts(const Frame *frame);
/* Reports a fault that a drawing half finds in a user's file. */
Report *frame_report(const Frame *frame);

/* Turns on or off the dropping of triangles that face away. Turn it off again after a draw. */
static inline void view_cull_backs(const View *view, bool on) {
  (on ? glEnable : glDisable)(GL_CULL_FACE);
  glCullFace(view->is_flipped ? GL_FRONT : GL_BACK);
}

/* The pass shows only what is above the water that lights the scene, so not what lives in `water`.
 */
static inline bool frame_leaves_out(const Frame *frame, Ref water) {
  return frame->mirrored && !frame->view.is_under_water && frame->medium &&
         frame_find(frame, water, ROLE_WATER) == frame->medium;
}

static inline Vec3 frame_relative(const Frame *frame, Vec3 position) {
  return vec3_sub(position, frame->view.eye);
}
static inline Vec3 get_vec3(const float *from) { return (Vec3){from[0], from[1], from[2]}; }
