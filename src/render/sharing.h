/* How drawing halves meet without knowing each other. One publishes a feature, a block or a texture
 * under the name that shaders know it by: for everyone, with an `owner` of NULL, or for those that
 * borrow from that object. All of it lasts for one frame. */
#pragma once

#include "render/draw_type.h"

/* In DrawType.features. Everyone's features are defined in every lit program. Both return how many
 * times the word has been given. */
int frame_define(Frame *frame, const Object *owner, const char *word);
int frame_defined(const Frame *frame, const Object *owner, const char *word);

/* The word that shaders/lib/sway.glsl needs for the flow that a parameter names, or "". The flow
 * then has that word defined, and so knows that something sways in it. */
const char *frame_sway_word(Frame *frame, Ref sway);

/* In DrawType.describe or PHASE_PREPARE. */
void frame_publish_texture(const Frame *frame, const Object *owner, const char *name,
                           const Texture *texture);
/* Writes the block too. The bytes must last if frame_published is to find them. */
void frame_publish_block(const Frame *frame, const Object *owner, const char *name, Block *block,
                         const void *bytes, size_t size);
/* Gives the program in use what has been published for the object. */
void frame_borrow(const Frame *frame, const Program *program, const Object *owner);

/* The block `FlowBlock`, which a wind or a water publishes for shaders/lib/sway.glsl. */
typedef struct FlowBlock {
#include "shaders/blocks/flow.glsl"
} FlowBlock;

/* The bytes of the block that was published for the object, or NULL. */
const void *frame_published(const Frame *frame, const Object *owner, const char *name);
