#include "render/authored.h"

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
