#include "gpu/program.h"

#include "base/random.h"
#include "gpu/relay.h"
#include "gpu/shader_source.h"

typedef struct ProgramUniform {
  char name[72];
  GLint location, count;
  GLenum type;
  int unit; /* Of a sampler. */
  float initial[16];
} ProgramUniform;

struct Program {
  GLuint id, unfiltered; /* The second is a sampler, for program_texels. */
  uint64_t source_hash;
  int users;
  ARRAY(ProgramUniform) uniforms;
};

typedef struct SetEntry {
  uint64_t name_hash;
  Program *program;
} SetEntry;

struct ProgramSet {
  Sources *sources;
  SharedNames shared;
  ARRAY(SetEntry) entries;
  int compiled;
};

ProgramSet *programs_create(Sources *sources, SharedNames shared) {
  ProgramSet *set = NEW(ProgramSet, 1);
  set->sources = sources;
  set->shared = shared;
  return set;
}

void programs_destroy(ProgramSet *set) {
  if (!set) return;
  ARRAY_EACH (entry, &set->entries) {
    if (!entry->program || --entry->program->users > 0) continue;
    glDeleteProgram(entry->program->id);
    glDeleteSamplers(1, &entry->program->unfiltered);
    ARRAY_FREE(&entry->program->uniforms);
    free(entry->program);
  }
  ARRAY_FREE(&set->entries);
  free(set);
}

int programs_compiled(const ProgramSet *set) { return set->compiled; }

/* Returns the shader, which lasts as long as the program. */
static GLuint attach(GLuint program, GLenum stage, const Text *source) {
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, (const char *[]){source->data}, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return shader;
}

static bool compile(GLuint program, GLenum stage, const ShaderSource *source, Report *report) {
  GLuint shader = attach(program, stage, &source->text);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[4096] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    shader_source_explain(source, log, source->files.items[0], report);
  }
  return compiled;
}

static bool link_program(GLuint program) {
  GLint linked = 0;
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  return linked;
}

/* These two return 0 for a program that fails. */
static GLuint build_plain(const ShaderSource stages[2], const char *blamed, Report *report) {
  GLuint id = glCreateProgram();
  if (compile(id, GL_VERTEX_SHADER, &stages[0], report) &&
      compile(id, GL_FRAGMENT_SHADER, &stages[1], report)) {
    if (link_program(id)) return id;
    char log[1024] = "";
    glGetProgramInfoLog(id, sizeof log, NULL, log);
    report_error(report, (Place){.file = blamed}, "the shader does not link: %.*s",
                 (int)strcspn(log, "\n"), log);
  }
  glDeleteProgram(id);
  return 0;
}

static GLuint build_relayed(const ShaderSource stages[2], size_t own_length) {
  Relay relay = relay_create(stages[0].text.data, stages[1].text.data, own_length);
  GLuint id = glCreateProgram();
  attach(id, GL_VERTEX_SHADER, &relay.vertex);
  attach(id, GL_VERTEX_SHADER, &relay.sender);
  attach(id, GL_FRAGMENT_SHADER, &relay.fragment);
  relay_free(&relay);
  if (link_program(id)) return id;
  glDeleteProgram(id);
  return 0;
}

static int index_in(const char *const *names, const char *name) {
  int index = 0;
  while (names[index] && strcmp(names[index], name) != 0) index++;
  return index;
}

static void list_uniforms(Program *program, SharedNames shared) {
  GLint count = 0;
  int next_unit = index_in(shared.samplers, "");
  glUseProgram(program->id);
  glGetProgramiv(program->id, GL_ACTIVE_UNIFORMS, &count);
  for (GLint i = 0; i < count; i++) {
    ProgramUniform uniform = {0};
    glGetActiveUniform(program->id, (GLuint)i, sizeof uniform.name, NULL, &uniform.count,
                       &uniform.type, uniform.name);
    uniform.location = glGetUniformLocation(program->id, uniform.name);
    if (uniform.location < 0) continue;
    uniform.name[strcspn(uniform.name, "[")] = '\0';
    glGetUniformfv(program->id, uniform.location, uniform.initial);
    if (uniform.type == GL_SAMPLER_2D || uniform.type == GL_SAMPLER_CUBE ||
        uniform.type == GL_SAMPLER_2D_ARRAY || uniform.type == GL_SAMPLER_2D_ARRAY_SHADOW ||
        uniform.type == GL_UNSIGNED_INT_SAMPLER_BUFFER) {
      uniform.unit = index_in(shared.samplers, uniform.name);
      if (!shared.samplers[uniform.unit]) uniform.unit = next_unit++;
      glUniform1i(uniform.location, uniform.unit);
    }
    ARRAY_PUSH(&program->uniforms, uniform);
  }
  for (GLuint binding = 0; shared.blocks[binding]; binding++) {
    GLuint block = glGetUniformBlockIndex(program->id, shared.blocks[binding]);
    if (block != GL_INVALID_INDEX) glUniformBlockBinding(program->id, block, binding);
  }
}

/* A relay fails for want of inputs as well as for a fault, which the plain program then reports. */
static Program *build(ProgramSet *set, const ShaderSource stages[2], size_t own_length,
                      ProgramName name, Report *report) {
  set->compiled++;
  GLuint id =
      gl_reads_uniforms_slowly() ? build_relayed(stages, name.is_dense ? 0 : own_length) : 0;
  if (!id)
    id = build_plain(stages, name.authored ? name.authored : stages[1].files.items[0], report);
  if (!id) return NULL;
  Program *program = NEW(Program, 1);
  program->id = id;
  program->unfiltered = sampler_create_unfiltered();
  list_uniforms(program, set->shared);
  return program;
}

static Program *find_source(const ProgramSet *set, uint64_t source_hash) {
  for (int i = 0; set && i < set->entries.count; i++) {
    Program *program = set->entries.items[i].program;
    if (program && program->source_hash == source_hash) return program;
  }
  return NULL;
}

static Program *load(ProgramSet *set, const ProgramSet *earlier, ProgramName name, Report *report) {
  ShaderSource stages[2] = {0};
  bool read = true;
  for (int i = 0; i < 2; i++) {
    char *path =
        text_format("%s/shaders/%s", set->sources->data_folder, i ? name.fragment : name.vertex);
    shader_source_begin(&stages[i], name.defines);
    read = read && shader_source_add(&stages[i], set->sources, path, report);
    free(path);
  }
  size_t own_length = stages[1].text.length;
  read = read &&
         (!name.authored || shader_source_add(&stages[1], set->sources, name.authored, report));

  uint64_t source_hash = hash_string(hash_string(0, stages[0].text.data), stages[1].text.data);
  Program *program = read ? find_source(earlier, source_hash) : NULL;
  if (read && !program) program = build(set, stages, own_length, name, report);
  if (read && !program && name.authored) report_trace(report, name.reminder);
  if (program) program->source_hash = source_hash, program->users++;
  shader_source_free(&stages[0]);
  shader_source_free(&stages[1]);
  return program;
}

Program *programs_get(ProgramSet *set, const ProgramSet *earlier, ProgramName name,
                      Report *report) {
  uint64_t name_hash =
      hash_string(hash_string(hash_string(0, name.vertex), name.fragment), name.defines);
  if (name.authored) name_hash = hash_string(name_hash, name.authored);
  ARRAY_EACH (entry, &set->entries) {
    if (entry->name_hash == name_hash) return entry->program;
  }
  Program *program = load(set, earlier, name, report);
  ARRAY_PUSH(&set->entries, (SetEntry){name_hash, program});
  return program;
}

void program_use(const Program *program) { glUseProgram(program->id); }

static const ProgramUniform *find_uniform(const Program *program, const char *name) {
  ARRAY_EACH (uniform, &program->uniforms) {
    if (strcmp(uniform->name, name) == 0) return uniform;
  }
  return NULL;
}

static int size_of(GLenum type) {
  switch (type) {
  case GL_FLOAT:
  case GL_INT:
  case GL_BOOL: return 1;
  case GL_FLOAT_VEC2: return 2;
  case GL_FLOAT_VEC3: return 3;
  case GL_FLOAT_VEC4: return 4;
  case GL_FLOAT_MAT3: return 9;
  case GL_FLOAT_MAT4: return 16;
  default: return 0;
  }
}

int program_uniform_size(const Program *program, const char *name) {
  const ProgramUniform *uniform = find_uniform(program, name);
  return uniform ? size_of(uniform->type) : 0;
}

void program_floats(const Program *program, const char *name, int count, const float *numbers) {
  const ProgramUniform *uniform = find_uniform(program, name);
  int size = uniform ? size_of(uniform->type) : 0;
  if (size == 0 || count < size) return;
  int items = count / size < uniform->count ? count / size : uniform->count;
  switch (uniform->type) {
  case GL_INT: glUniform1i(uniform->location, (GLint)clamp(numbers[0], -2e9, 2e9)); break;
  case GL_FLOAT_VEC2: glUniform2fv(uniform->location, items, numbers); break;
  case GL_FLOAT_VEC3: glUniform3fv(uniform->location, items, numbers); break;
  case GL_FLOAT_VEC4: glUniform4fv(uniform->location, items, numbers); break;
  case GL_FLOAT_MAT3: glUniformMatrix3fv(uniform->location, items, GL_FALSE, numbers); break;
  case GL_FLOAT_MAT4: glUniformMatrix4fv(uniform->location, items, GL_FALSE, numbers); break;
  default: glUniform1fv(uniform->location, items, numbers);
  }
}

void program_reset(const Program *program, const char *name) {
  const ProgramUniform *uniform = find_uniform(program, name);
  if (uniform) program_floats(program, name, size_of(uniform->type), uniform->initial);
}

void program_texture(const Program *program, const char *name, const Texture *texture) {
  const ProgramUniform *uniform = find_uniform(program, name);
  if (uniform) texture_bind(texture, uniform->unit);
}

void program_texels(const Program *program, const char *name, const Texture *texture) {
  const ProgramUniform *uniform = find_uniform(program, name);
  if (!uniform) return;
  texture_bind(texture, uniform->unit);
  glBindSampler((GLuint)uniform->unit, program->unfiltered);
}
