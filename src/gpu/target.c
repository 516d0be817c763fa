#include "gpu/target.h"

#include "gpu/gl.h"

/* The colors, and then the depth. */
static TextureFormat format_of(TargetShape shape, int index) {
  return index == 0             ? shape.color.format
         : index == MOST_COLORS ? shape.depth
                                : shape.more[index - 1];
}

static GLenum point_of(int index) {
  return index == MOST_COLORS ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + (GLenum)index;
}

static void attach(RenderTarget *target, int index) {
  TextureShape shape = target->shape.color;
  shape.format = format_of(target->shape, index);
  if (index > 0) shape.nearest = !shape.compares;
  int samples = target->shape.samples;
  GLenum point =
      shape.format == TEXELS_DEPTH32F_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT : point_of(index);
  if (samples > 1) {
    glGenRenderbuffers(1, &target->sample_buffers[index]);
    glBindRenderbuffer(GL_RENDERBUFFER, target->sample_buffers[index]);
    glRenderbufferStorageMultisample(
        GL_RENDERBUFFER, samples < device.can.most_samples ? samples : device.can.most_samples,
        texture_storage(shape.format), shape.width, shape.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER,
                              target->sample_buffers[index]);
    return;
  }
  Texture *texture = index == MOST_COLORS ? &target->depth : &target->colors[index];
  texture_fit(texture, shape);
  if (shape.layers)
    glFramebufferTextureLayer(GL_FRAMEBUFFER, point, texture->id, 0, 0);
  else
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture->id, 0);
}

static void draw_to(const RenderTarget *target, unsigned attachments) {
  GLenum points[MOST_COLORS];
  for (int i = 0; i < MOST_COLORS; i++)
    points[i] = attachments >> i & 1 && format_of(target->shape, i) ? point_of(i) : GL_NONE;
  int count = MOST_COLORS;
  while (count > 1 && points[count - 1] == GL_NONE) count--;
  glDrawBuffers(count, points);
}

static bool shapes_equal(TargetShape a, TargetShape b) {
  for (int i = 1; i <= MOST_COLORS; i++)
    if (format_of(a, i) != format_of(b, i)) return false;
  return texture_shapes_equal(a.color, b.color) && a.samples == b.samples;
}

bool target_fit(RenderTarget *target, TargetShape shape) {
  if (target->framebuffer && shapes_equal(target->shape, shape)) return true;
  target_free(target);
  if (shape.color.width > device.can.most_side || shape.color.height > device.can.most_side)
    return false;
  target->shape = shape;
  glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  for (int i = 0; i <= MOST_COLORS; i++)
    if (format_of(shape, i)) attach(target, i);
  draw_to(target, ATTACHMENT_COLOR);
  if (!shape.color.format) glReadBuffer(GL_NONE);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
  target_free(target);
  return false;
}

void target_use_part(const RenderTarget *target, int layer, unsigned attachments) {
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, target->shape.color.width, target->shape.color.height);
  for (int i = 0; target->shape.color.layers > 1 && i <= MOST_COLORS; i++)
    if (format_of(target->shape, i))
      glFramebufferTextureLayer(GL_FRAMEBUFFER, point_of(i),
                                i == MOST_COLORS ? target->depth.id : target->colors[i].id, 0,
                                layer);
  if (target->shape.more[0] || target->shape.more[1]) draw_to(target, attachments);
}

void target_clear(const RenderTarget *target, unsigned attachments, const float *rgba) {
  const float zeros[4] = {0};
  device_set_state((DrawState){.depth = DEPTH_WRITTEN});
  for (int i = 0; i < MOST_COLORS; i++)
    if (attachments >> i & 1 && format_of(target->shape, i))
      glClearBufferfv(GL_COLOR, i, rgba ? rgba : zeros);
  if (!(attachments & ATTACHMENT_DEPTH) || !target->shape.depth) return;
  if (target->shape.depth == TEXELS_DEPTH32F_STENCIL)
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
  else
    glClearBufferfv(GL_DEPTH, 0, zeros);
}

void target_clear_stencil(void) { glClearBufferiv(GL_STENCIL, 0, (const GLint[]){0}); }

static void blit(const RenderTarget *from, GLbitfield what) {
  int width = from->shape.color.width, height = from->shape.color.height;
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, what, GL_NEAREST);
}

void target_copy(const RenderTarget *from, const RenderTarget *to, unsigned attachments) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
  for (int i = 0; i < MOST_COLORS; i++) {
    if (!(attachments >> i & 1) || !format_of(from->shape, i)) continue;
    glReadBuffer(point_of(i));
    draw_to(to, 1U << i);
    blit(from, GL_COLOR_BUFFER_BIT);
  }
  if (attachments & ATTACHMENT_DEPTH) blit(from, GL_DEPTH_BUFFER_BIT);
}

void target_copy_stencil(const RenderTarget *from, const RenderTarget *to) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
  blit(from, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void target_present(const RenderTarget *target, int width, int height) {
  device_set_state((DrawState){0});
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  if (target->framebuffer)
    glBlitFramebuffer(0, 0, target->shape.color.width, target->shape.color.height, 0, 0, width,
                      height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
  else
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
}

void target_read(const RenderTarget *target, void *texels) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  glReadBuffer(GL_COLOR_ATTACHMENT0);
  glReadPixels(0, 0, target->shape.color.width, target->shape.color.height, GL_RGBA,
               target->shape.color.format == TEXELS_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, texels);
}

void target_drop_depth(RenderTarget *target) {
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
  texture_free(&target->depth);
  target->shape.depth = TEXELS_NONE;
}

void target_free(RenderTarget *target) {
  if (target->framebuffer) glDeleteFramebuffers(1, &target->framebuffer);
  if (target->shape.samples > 1) glDeleteRenderbuffers(MOST_COLORS + 1, target->sample_buffers);
  for (int i = 0; i < MOST_COLORS; i++) texture_free(&target->colors[i]);
  texture_free(&target->depth);
  *target = (RenderTarget){0};
}
