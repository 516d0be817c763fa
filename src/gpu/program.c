#include "gpu/program.h"

#include "base/random.h"
#include "gpu/gl.h"
#include "gpu/initializers.h"
#include "gpu/shader_log.h"

typedef enum Scalar { SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT } Scalar;

typedef struct UniformType {
  GLenum type;
  Scalar scalar;
  int size;
} UniformType;

/* A boolean may be set as any scalar. */
static const UniformType TYPES[] = {{GL_FLOAT, SCALAR_FLOAT, 1},
                                    {GL_FLOAT_VEC2, SCALAR_FLOAT, 2},
                                    {GL_FLOAT_VEC3, SCALAR_FLOAT, 3},
                                    {GL_FLOAT_VEC4, SCALAR_FLOAT, 4},
                                    {GL_BOOL, SCALAR_FLOAT, 1},
                                    {GL_BOOL_VEC2, SCALAR_FLOAT, 2},
                                    {GL_BOOL_VEC3, SCALAR_FLOAT, 3},
                                    {GL_BOOL_VEC4, SCALAR_FLOAT, 4},
                                    {GL_INT, SCALAR_INT, 1},
                                    {GL_INT_VEC2, SCALAR_INT, 2},
                                    {GL_INT_VEC3, SCALAR_INT, 3},
                                    {GL_INT_VEC4, SCALAR_INT, 4},
                                    {GL_UNSIGNED_INT, SCALAR_UINT, 1},
                                    {GL_UNSIGNED_INT_VEC2, SCALAR_UINT, 2},
                                    {GL_UNSIGNED_INT_VEC3, SCALAR_UINT, 3},
                                    {GL_UNSIGNED_INT_VEC4, SCALAR_UINT, 4},
                                    {GL_FLOAT_MAT2, SCALAR_FLOAT, 4},
                                    {GL_FLOAT_MAT3, SCALAR_FLOAT, 9},
                                    {GL_FLOAT_MAT4, SCALAR_FLOAT, 16}};

enum { MOST_NUMBERS = 16 };

typedef union Numbers {
  GLfloat floats[MOST_NUMBERS];
  GLint ints[MOST_NUMBERS];
  GLuint uints[MOST_NUMBERS];
} Numbers;

typedef struct ProgramUniform {
  uint64_t name;
  GLint location, count;
  UniformType type;
  Numbers initial; /* Of its first item. */
  GLint is_set;    /* The location of its flag, if it stands for one with an initializer; or -1. */
} ProgramUniform;

/* A sampler or a block. Its index among those is its unit or its binding point. */
typedef struct Input {
  uint64_t name;
  GLenum kind; /* Of a sampler's texture. */
  size_t size; /* Of a block. */
} Input;

typedef ARRAY(Input) Inputs;

struct Program {
  GLuint id;
  ARRAY(ProgramUniform) uniforms;
  Inputs samplers, blocks;
  Text source; /* Kept only on a strict device. */
};

uint64_t binding_name(const char *name) { return hash_string(0, name); }

static bool compile(GLuint program, GLenum stage, const ShaderSource *source, Report *report) {
  GLuint shader = glCreateShader(stage);
  GLint compiled = 0;
  glShaderSource(shader, 1, (const char *[]){source->text.data}, NULL);
  glCompileShader(shader);
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[8192] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    shader_log_explain(source, log, source->files.items[0], report);
  }
  glAttachShader(program, shader);
  return compiled;
}

static bool link_stages(GLuint program, const ShaderSource stages[2], const char *blamed,
                        Report *report) {
  GLint linked = 0;
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return true;
  char log[8192] = "";
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  shader_log_explain_link(stages, log, blamed, report);
  return false;
}

/* A driver keeps a stage's source and its syntax tree for as long as it is attached. */
static void release_stages(GLuint program) {
  GLuint stages[2];
  GLsizei count = 0;
  glGetAttachedShaders(program, COUNT_OF(stages), &count, stages);
  for (int i = 0; i < count; i++) glDetachShader(program, stages[i]), glDeleteShader(stages[i]);
}

/* 0 for what is no sampler. */
static GLenum texture_kind(GLenum type) {
  switch (type) {
  case GL_SAMPLER_2D:
  case GL_UNSIGNED_INT_SAMPLER_2D: return GL_TEXTURE_2D;
  case GL_SAMPLER_2D_ARRAY:
  case GL_SAMPLER_2D_ARRAY_SHADOW: return GL_TEXTURE_2D_ARRAY;
  case GL_SAMPLER_CUBE: return GL_TEXTURE_CUBE_MAP;
  default: return 0;
  }
}

static bool is_oblong_matrix(GLenum type) {
  return type >= GL_FLOAT_MAT2x3 && type <= GL_FLOAT_MAT4x3;
}

static bool add_uniform(Program *program, GLuint index, Place blamed, Report *report) {
  char name[1024];
  ProgramUniform uniform = {.is_set = -1};
  GLenum type = 0;
  glGetActiveUniform(program->id, index, sizeof name, NULL, &uniform.count, &type, name);
  uniform.location = glGetUniformLocation(program->id, name);
  if (uniform.location < 0) return true;
  name[strcspn(name, "[")] = '\0';
  uniform.name = binding_name(name);
  if (strncmp(name, INITIALIZER_VALUE, strlen(INITIALIZER_VALUE)) == 0) {
    const char *own = name + strlen(INITIALIZER_VALUE);
    char *flag = text_format(INITIALIZER_IS_SET "%s", own);
    uniform.name = binding_name(own);
    uniform.is_set = glGetUniformLocation(program->id, flag);
    free(flag);
  }
  if (texture_kind(type)) {
    glUniform1i(uniform.location, program->samplers.count);
    ARRAY_PUSH(&program->samplers, (Input){.name = uniform.name, .kind = texture_kind(type)});
  }
  for (int i = 0; i < COUNT_OF(TYPES); i++)
    if (TYPES[i].type == type) uniform.type = TYPES[i];
  /* Any other sampler would stay on unit 0, and a driver drops a draw with two kinds on one unit.
   */
  if (uniform.type.size == 0)
    return (texture_kind(type) && uniform.count == 1) || is_oblong_matrix(type) ||
           report_error(report, blamed,
                        "the player has no texture for \"%s\", which is an array of samplers or "
                        "one of a kind that it does not use",
                        name);
  switch (uniform.type.scalar) {
  case SCALAR_FLOAT: glGetUniformfv(program->id, uniform.location, uniform.initial.floats); break;
  case SCALAR_INT: glGetUniformiv(program->id, uniform.location, uniform.initial.ints); break;
  case SCALAR_UINT: glGetUniformuiv(program->id, uniform.location, uniform.initial.uints); break;
  }
  ARRAY_PUSH(&program->uniforms, uniform);
  return true;
}

static void add_block(Program *program, GLuint index) {
  char name[1024];
  GLint size = 0;
  glGetActiveUniformBlockName(program->id, index, sizeof name, NULL, name);
  glGetActiveUniformBlockiv(program->id, index, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
  glUniformBlockBinding(program->id, index, index);
  ARRAY_PUSH(&program->blocks, (Input){.name = binding_name(name), .size = (size_t)size});
}

Program *program_create(const ShaderSource stages[2], const char *blamed, Report *report) {
  Program *program = NEW(Program, 1);
  program->id = glCreateProgram();
  bool built = compile(program->id, GL_VERTEX_SHADER, &stages[0], report) &&
               compile(program->id, GL_FRAGMENT_SHADER, &stages[1], report) &&
               link_stages(program->id, stages, blamed, report);
  release_stages(program->id);
  GLint uniforms = 0, blocks = 0;
  if (built) {
    glUseProgram(device.program = program->id);
    glGetProgramiv(program->id, GL_ACTIVE_UNIFORMS, &uniforms);
    glGetProgramiv(program->id, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
  }
  for (GLint i = 0; i < uniforms; i++)
    built &= add_uniform(program, (GLuint)i, (Place){.file = blamed}, report);
  for (GLint i = 0; i < blocks; i++) add_block(program, (GLuint)i);
  if (device.is_strict)
    text_printf(&program->source, "%s%s", stages[0].text.data, stages[1].text.data);
  if (program->samplers.count > MOST_SAMPLERS || blocks > MOST_BLOCKS)
    built = report_error(report, (Place){.file = blamed},
                         "with the player's own, the shader has over %d samplers or %d blocks",
                         MOST_SAMPLERS, MOST_BLOCKS);
  if (built) return program;
  program_destroy(program);
  return NULL;
}

bool program_can_be_embedded(void) {
  GLuint shader = glCreateShader(GL_VERTEX_SHADER);
  GLint compiled = 0;
  glShaderSource(shader, 1, (const char *[]){"#version 300 es\nvoid main() {}\n"}, NULL);
  glCompileShader(shader);
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glDeleteShader(shader);
  return compiled;
}

void program_destroy(Program *program) {
  if (device.program == program->id) glUseProgram(device.program = 0);
  glDeleteProgram(program->id);
  ARRAY_FREE(&program->uniforms);
  ARRAY_FREE(&program->samplers);
  ARRAY_FREE(&program->blocks);
  text_free(&program->source);
  free(program);
}

void program_use(const Program *program) {
  if (device.program != program->id) glUseProgram(device.program = program->id);
  device.unit_count = program->samplers.count, device.block_count = program->blocks.count;
  for (int i = 0; i < device.unit_count; i++)
    device.wanted_units[i] = (TextureUnit){.kind = program->samplers.items[i].kind};
  for (int i = 0; i < device.block_count; i++) device.wanted_blocks[i] = device.zeros;
}

static void check_declared(const Program *program, const char *name) {
  if (!device.is_strict) return;
  for (const char *at = program->source.data; (at = strstr(at + 1, name));)
    if (at[-1] == ' ' && strchr(" ;[\n", at[strlen(name)])) return;
  device_complain("no source of the program declares \"%s\"", name);
}

static int index_of(const Inputs *inputs, uint64_t name) {
  for (int i = 0; i < inputs->count; i++)
    if (inputs->items[i].name == name) return i;
  return -1;
}

void program_offer(const Program *program, Binding binding) {
  int index = index_of(binding.block ? &program->blocks : &program->samplers, binding.name);
  if (index < 0) return;
  if (!binding.block) {
    if (binding.texture && binding.texture->id)
      device.wanted_units[index] = (TextureUnit){binding.texture->kind, binding.texture->id, 0};
    return;
  }
  size_t size = program->blocks.items[index].size;
  if (binding.block->size != size)
    device_complain("a block has %zu bytes in C and %zu in GLSL", binding.block->size, size);
  if (binding.block->size >= size) device.wanted_blocks[index] = binding.block->id;
}

void program_texture(const Program *program, const char *name, const Texture *texture) {
  check_declared(program, name);
  program_offer(program, (Binding){.name = binding_name(name), .texture = texture});
}

void program_texels(const Program *program, const char *name, const Texture *texture) {
  program_texture(program, name, texture);
  int unit = index_of(&program->samplers, binding_name(name));
  if (unit >= 0) device.wanted_units[unit].sampler = device.unfiltered;
}

void program_block(const Program *program, const char *name, const Block *block) {
  check_declared(program, name);
  program_offer(program, (Binding){.name = binding_name(name), .block = block});
}

static const ProgramUniform *find_uniform(const Program *program, const char *name) {
  uint64_t hash = binding_name(name);
  ARRAY_EACH (uniform, &program->uniforms) {
    if (uniform->name == hash) return uniform;
  }
  return NULL;
}

/* `numbers` are of the uniform's own scalar. */
static void send(const ProgramUniform *uniform, int count, const void *numbers) {
  int size = uniform->type.size, items = clamp_int(count / size, 0, uniform->count);
  GLint at = uniform->location;
  if (uniform->type.type == GL_FLOAT_MAT2)
    glUniformMatrix2fv(at, items, GL_FALSE, numbers);
  else if (size > 4)
    (size == 9 ? glUniformMatrix3fv : glUniformMatrix4fv)(at, items, GL_FALSE, numbers);
  else if (uniform->type.scalar == SCALAR_INT)
    (PFNGLUNIFORM1IVPROC[]){glUniform1iv, glUniform2iv, glUniform3iv,
                            glUniform4iv}[size - 1](at, items, numbers);
  else if (uniform->type.scalar == SCALAR_UINT)
    (PFNGLUNIFORM1UIVPROC[]){glUniform1uiv, glUniform2uiv, glUniform3uiv,
                             glUniform4uiv}[size - 1](at, items, numbers);
  else
    (PFNGLUNIFORM1FVPROC[]){glUniform1fv, glUniform2fv, glUniform3fv,
                            glUniform4fv}[size - 1](at, items, numbers);
}

void program_floats(const Program *program, const char *name, int count, const float *numbers) {
  const ProgramUniform *uniform = find_uniform(program, name);
  if (!uniform)
    check_declared(program, name);
  else if (uniform->type.scalar != SCALAR_FLOAT || count < uniform->type.size)
    device_complain("\"%s\" does not hold %d floats", name, count);
  else
    send(uniform, count, numbers);
}

int program_uniform_size(const Program *program, const char *name) {
  const ProgramUniform *uniform = find_uniform(program, name);
  return uniform ? uniform->type.size : 0;
}

void program_numbers(const Program *program, const char *name, int count, const double *numbers) {
  const ProgramUniform *uniform = find_uniform(program, name);
  if (!uniform || count != uniform->type.size) return;
  Numbers given;
  for (int i = 0; i < count; i++) {
    switch (uniform->type.scalar) {
    case SCALAR_FLOAT: given.floats[i] = (float)numbers[i]; break;
    case SCALAR_INT: given.ints[i] = (GLint)clamp(numbers[i], INT32_MIN, INT32_MAX); break;
    case SCALAR_UINT: given.uints[i] = (GLuint)clamp(numbers[i], 0, UINT32_MAX); break;
    }
  }
  send(uniform, count, &given);
  if (uniform->is_set >= 0) glUniform1i(uniform->is_set, true);
}

void program_reset(const Program *program, const char *name) {
  const ProgramUniform *uniform = find_uniform(program, name);
  if (uniform) send(uniform, uniform->type.size, &uniform->initial);
  if (uniform && uniform->is_set >= 0) glUniform1i(uniform->is_set, false);
}
