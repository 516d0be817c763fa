#include "gpu/gl.h"

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): like OpenGL's own context. */
Device device;

void device_complain(const char *format, ...) {
  if (!device.is_strict) return;
  Text text = {0};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&text, format, arguments);
  va_end(arguments);
  fprintf(stderr, "eelgrass: misuse of OpenGL: %s\n", text_string(&text));
  abort();
}

static void turn(GLenum what, bool on) { (on ? glEnable : glDisable)(what); }

void device_set_state(DrawState state) {
  static const GLenum factors[][2] = {[BLEND_NONE] = {GL_ONE, GL_ZERO},
                                      [BLEND_ADD] = {GL_ONE, GL_ONE},
                                      [BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                      [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
                                      [BLEND_COVERAGE] = {GL_ONE, GL_ZERO}};
  DrawState old = device.state;
  device.state = state;
  if (state.blend != old.blend) {
    turn(GL_BLEND, state.blend != BLEND_NONE);
    turn(GL_SAMPLE_ALPHA_TO_COVERAGE, state.blend == BLEND_COVERAGE);
    const GLenum *pair = factors[state.blend];
    glBlendFuncSeparate(pair[0], pair[1], state.blend == BLEND_COVERAGE ? GL_ZERO : pair[0],
                        pair[1]);
  }
  if (state.depth != old.depth) {
    turn(GL_DEPTH_TEST, state.depth != DEPTH_IGNORED);
    glDepthMask(state.depth == DEPTH_WRITTEN);
  }
  if (state.stencil != old.stencil || state.mark != old.mark) {
    bool writes = state.stencil == STENCIL_WRITTEN;
    turn(GL_STENCIL_TEST, state.stencil != STENCIL_IGNORED);
    /* A driver may compile a shader again for each mask, so a write always has the same. */
    glStencilFunc(writes ? GL_ALWAYS : GL_NOTEQUAL, writes ? state.mark : 0,
                  writes ? UINT8_MAX : (GLuint)state.mark);
    glStencilOp(GL_KEEP, GL_KEEP, writes ? GL_REPLACE : GL_KEEP);
  }
  if (state.cull != old.cull) {
    turn(GL_CULL_FACE, state.cull != CULL_NONE);
    glCullFace(state.cull == CULL_FRONT ? GL_FRONT : GL_BACK);
  }
  if (state.is_flipped != old.is_flipped) glFrontFace(state.is_flipped ? GL_CW : GL_CCW);
  if (state.is_shadow != old.is_shadow) {
    turn(GL_POLYGON_OFFSET_FILL, state.is_shadow);
    if (device.can.has_depth_clamp) turn(GL_DEPTH_CLAMP, state.is_shadow);
  }
  if (state.is_wireframe != old.is_wireframe && device.can.has_wireframe)
    glPolygonMode(GL_FRONT_AND_BACK, state.is_wireframe ? GL_LINE : GL_FILL);
}

void device_prepare_draw(DrawState state) {
  device_set_state(state);
  for (int i = 0; i < device.unit_count; i++) {
    TextureUnit wanted = device.wanted_units[i], *bound = &device.units[i];
    if (wanted.texture != bound->texture || wanted.kind != bound->kind) {
      glActiveTexture(GL_TEXTURE0 + (GLenum)i);
      glBindTexture(wanted.kind, wanted.texture);
    }
    if (wanted.sampler != bound->sampler) glBindSampler((GLuint)i, wanted.sampler);
    *bound = wanted;
  }
  for (int i = 0; i < device.block_count; i++)
    if (device.wanted_blocks[i] != device.blocks[i])
      glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)i, device.blocks[i] = device.wanted_blocks[i]);
}
