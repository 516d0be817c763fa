#include "render/authored.h"

#include "base/random.h"
#include "render/internal.h"
#include "render/sharing.h"
#include "world/appearance.h"

static const char *shader_of(const Object *object) {
  return ((const Model *)object->assets)->shader;
}

const char *authored_moving(const Frame *frame, const Object *object) {
  return programs_read_authored(frame->renderer->programs, shader_of(object)).has_vertex
             ? shader_of(object)
             : NULL;
}

View authored_view(const Frame *frame, const Object *object, float margin) {
  View view = frame->view;
  if (authored_moving(frame, object))
    for (int side = 0; side < VIEW_SIDES; side++) view.sides[side][3] += margin;
  return view;
}

ProgramName authored_generated(const Frame *frame, const Object *object, ProgramName name) {
  name.authored_vertex = authored_moving(frame, object);
  name.reminder = AUTHORED_REMINDER;
  return name;
}

/* The wind or the water that the object names, or else the scene's first. */
static const Object *flow_for(const Frame *frame, const Object *object, unsigned roles) {
  const unsigned telling = ROLE_FLOW | ROLE_WATER;
  for (int i = 0; i < object->type->params.count; i++) {
    const Object *named = object->type->params.rows[i].roles & telling
                              ? world_find(frame->world, object->slots[i].value.string)
                              : NULL;
    if (named && (type_roles(named->type) & telling) == roles) return named;
  }
  ARRAY_EACH (each, &frame->world->objects) {
    if ((*each)->type->flow.velocity && (type_roles((*each)->type) & telling) == roles)
      return *each;
  }
  return NULL;
}

static void set_moving(const Frame *frame, const Program *program, const Object *object,
                       double size) {
  const Object *wind = flow_for(frame, object, ROLE_FLOW),
               *water = flow_for(frame, object, ROLE_FLOW | ROLE_WATER);
  const FlowBlock *flows[2] = {wind ? frame_published(frame, wind, "FlowBlock") : NULL,
                               water ? frame_published(frame, water, "FlowBlock") : NULL};
  const char *const names[2] = {"u_moved_wind", "u_moved_water"};
  for (int i = 0; i < 2; i++)
    program_floats(program, names[i], sizeof(FlowBlock) / sizeof(float),
                   (const float *)(flows[i] ? flows[i] : &(FlowBlock){0}));
  program_floats(program, "u_moved_echo", 4, (flows[0] ? flows[0] : &(FlowBlock){0})->gust_echo);
  program_vec2(program, "u_moved_mesh", size, random_unit(&(Random){object->seed}));
  program_vec4(program, "u_eye_and_time", frame->view.eye.x, frame->view.eye.y, frame->view.eye.z,
               frame->time);
}

void authored_check(Frame *frame, const Program *program, const Object *object,
                    const UniformList *uniforms) {
  if (!frame->is_loading || !program || uniforms->count == 0) return;
  Place place = object_place(object, "uniforms");
  for (int i = 0; i < uniforms->count; i++) {
    const Uniform *uniform = &uniforms->items[i];
    int size = program_uniform_size(program, uniform->name);
    /* The compiler drops a uniform that is declared but not used, so this cannot be an error. */
    if (size == 0)
      report_warning(place, "the shader of \"%s\" uses no uniform \"%s\"", object->name,
                     uniform->name);
    else if (size != uniform->size)
      report_error(frame_report(frame), place,
                   "the uniform \"%s\" holds %d numbers in the shader, but is given %d",
                   uniform->name, size, uniform->size);
  }
}

void authored_set(const Program *program, const UniformList *uniforms) {
  for (int i = 0; i < uniforms->count; i++)
    program_numbers(program, uniforms->items[i].name, uniforms->items[i].size,
                    uniforms->items[i].numbers);
}

void authored_reset(const Program *program, const UniformList *uniforms) {
  for (int i = 0; i < uniforms->count; i++) program_reset(program, uniforms->items[i].name);
}

static const UniformList *uniforms_of(const Object *object) {
  const ParamTable *table = &object->type->params;
  return param_field(&table->rows[param_find(table, "uniforms")], object->params);
}

void authored_check_generated(Frame *frame, const Program *program, const Object *object) {
  if (!frame->is_loading || !shader_of(object)) return;
  Authored has = programs_read_authored(frame->renderer->programs, shader_of(object));
  if (has.has_surface || !has.has_vertex)
    report_warning(object_place(object, "shader"),
                   "with no \"file\" or \"mesh\", \"%s\" uses only a shader's vertex function",
                   object->name);
  else
    authored_check(frame, program, object, uniforms_of(object));
}

void authored_begin(const Frame *frame, const Program *program, const Object *object, double size) {
  if (!shader_of(object)) return;
  if (authored_moving(frame, object)) set_moving(frame, program, object, size);
  authored_set(program, uniforms_of(object));
}

void authored_end(const Program *program, const Object *object) {
  if (shader_of(object)) authored_reset(program, uniforms_of(object));
}
