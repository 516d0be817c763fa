#include "render/sharing.h"

#include "render/internal.h"

static Feature *find_feature(const Frame *frame, const Object *owner, const char *word) {
  ARRAY_EACH (feature, &frame->renderer->features) {
    if (feature->owner == owner && strcmp(feature->word, word) == 0) return feature;
  }
  return NULL;
}

int frame_define(Frame *frame, const Object *owner, const char *word) {
  Feature *feature = find_feature(frame, owner, word);
  if (feature) return ++feature->count;
  ARRAY_PUSH(&frame->renderer->features, (Feature){owner, word, 1});
  if (!owner) text_printf(&frame->renderer->defines, " %s", word);
  return 1;
}

int frame_defined(const Frame *frame, const Object *owner, const char *word) {
  const Feature *feature = find_feature(frame, owner, word);
  return feature ? feature->count : 0;
}

void frame_publish_texture(const Frame *frame, const Object *owner, const char *name,
                           const Texture *texture) {
  ARRAY_PUSH(&frame->renderer->published,
             (Publication){owner, {.name = binding_name(name), .texture = texture}, NULL});
}

void frame_publish_block(const Frame *frame, const Object *owner, const char *name, Block *block,
                         const void *bytes, size_t size) {
  block_write(block, bytes, size);
  ARRAY_PUSH(&frame->renderer->published,
             (Publication){owner, {.name = binding_name(name), .block = block}, bytes});
}

const void *frame_published(const Frame *frame, const Object *owner, const char *name) {
  uint64_t hash = binding_name(name);
  ARRAY_EACH (each, &frame->renderer->published) {
    if (each->owner == owner && each->binding.name == hash) return each->bytes;
  }
  return NULL;
}

void frame_borrow(const Frame *frame, const Program *program, const Object *owner) {
  ARRAY_EACH (each, &frame->renderer->published) {
    if (each->owner == owner) program_offer(program, each->binding);
  }
}

const char *frame_sway_word(Frame *frame, Ref sway) {
  const Object *flow = world_find(frame->world, sway.name);
  if (!flow || !(type_roles(flow->type) & ROLE_FLOW)) return "";
  if (frame_defined(frame, flow, "SWAY_WIND")) return "SWAY_WIND";
  frame_define(frame, flow, "SWAY_WATER");
  return "SWAY_WATER";
}
