/* Shader programs. A ProgramSet holds those that one load of a scene uses. The next load makes a
 * new set, which reads the files again but shares every program whose source has not changed, so
 * a reload compiles only what was edited and a failed one leaves the old set whole. */
#pragma once

#include "base/vector.h"
#include "gpu/texture.h"
#include "io/sources.h"

typedef struct Program Program;
typedef struct ProgramSet ProgramSet;

typedef struct ProgramName {
  const char *vertex, *fragment; /* In the data folder's shaders/. */
  const char *defines;           /* Words: NAME or NAME=VALUE. */
  const char *authored;          /* The path of a file to append to the fragment shader, or NULL. */
  const char *reminder;          /* Of what that file must define, for when it fails. */
  bool is_dense; /* It draws about as many vertices as pixels, so more inputs would slow it. */
} ProgramName;

/* Samplers and uniform blocks that all programs share, by binding point. Each list ends with NULL.
 */
typedef struct SharedNames {
  const char *const *samplers, *const *blocks;
} SharedNames;

ProgramSet *programs_create(Sources *sources, SharedNames shared);
void programs_destroy(ProgramSet *set);
/* Builds the program on first use, or takes it from `earlier`, which may be NULL. One that fails is
 * reported once, and is NULL from then on. */
Program *programs_get(ProgramSet *set, const ProgramSet *earlier, ProgramName name, Report *report);
/* How many this set has had to compile. */
int programs_compiled(const ProgramSet *set);

void program_use(const Program *program);
/* These act on the program in use, and ignore a name that it does not have. */
void program_floats(const Program *program, const char *name, int count, const float *numbers);
void program_texture(const Program *program, const char *name, const Texture *texture);
/* The same, read with no filter whatever its own is. */
void program_texels(const Program *program, const char *name, const Texture *texture);
/* Puts a uniform back to the value that its shader gives it. */
void program_reset(const Program *program, const char *name);
/* How many numbers a uniform holds; 0 if there is no such uniform. */
int program_uniform_size(const Program *program, const char *name);

static inline void program_vec4(const Program *program, const char *name, double x, double y,
                                double z, double w) {
  program_floats(program, name, 4, (float[]){(float)x, (float)y, (float)z, (float)w});
}
static inline void program_vec3(const Program *program, const char *name, Vec3 v) {
  program_vec4(program, name, v.x, v.y, v.z, 0);
}
static inline void program_vec2(const Program *program, const char *name, double x, double y) {
  program_vec4(program, name, x, y, 0, 0);
}
static inline void program_number(const Program *program, const char *name, double x) {
  program_vec4(program, name, x, 0, 0, 0);
}
static inline void program_color(const Program *program, const char *name, Color c) {
  program_vec4(program, name, c.r, c.g, c.b, 1);
}
