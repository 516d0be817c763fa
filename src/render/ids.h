/* Which object each pixel shows.
 *
 * Each object's ordinary draws leave a mark in the stencil, so no shader knows of ids, and a pixel
 * of several samples has the id of the one that gives its depth. Shaders cannot read a stencil in
 * OpenGL ES 3.0, so it is turned into a color one bit at a time. A stencil holds 255 marks; when
 * they run out, those so far are read, and the next batch starts. */
#pragma once

#include "render/internal.h"

static inline bool ids_are_wanted(Shot shot) { return shot.ids != IDS_NONE || shot.outlined; }

void ids_begin(Renderer *renderer);
/* Before a drawing's turn: sets what it leaves in the stencil. False if it is to have no turn. */
bool ids_mark(Frame *frame, KeptDrawing *kept, Phase phase);
/* Lays the latest batch over the ids so far. Once all has been marked, that finishes SCENE_IDS. */
void ids_read_marks(Frame *frame);

typedef enum IdProgram { ID_FILL, ID_OUTLINE, ID_PROBE } IdProgram;
const Program *ids_use(Frame *frame, IdProgram slot, const char *shader);
void ids_free(Renderer *renderer);
