/* What the renderer keeps for each object, and giving each its turn. */
#pragma once

#include "render/internal.h"

/* NULL for a type that draws nothing. */
const DrawType *drawings_type_of(const Renderer *renderer, const Object *object);
/* NULL for an object that has not been drawn. */
KeptDrawing *drawings_find(const Renderer *renderer, const Object *object);
/* Gives each object of the world a drawing, with its programs, and frees the rest. */
void drawings_match(Frame *frame);
/* The same for one object alone, which leaves the rest as they are. */
Drawing *drawings_match_one(Frame *frame, const Object *object);
void drawings_describe(Frame *frame);
bool drawings_take_part(const Renderer *renderer, Phase phase);
/* Calls each drawing's function for the phase, and then draws what they have deferred. */
void drawings_run(Frame *frame, Phase phase);
void drawings_free(Renderer *renderer);
