/* What the window asks before it closes with unsaved work. */
#pragma once

#include "ui/panel_scene.h"

typedef enum Answer { ANSWER_NONE, ANSWER_SAVE, ANSWER_DISCARD, ANSWER_CANCEL } Answer;

/* The answer that a key gives. Escape is not among them, because it waits its turn in the Gui. */
Answer question_key(const char *key, bool control);
/* Returns the answer that was clicked. `failure` is what the latest try at saving said, or NULL. */
Answer question_draw(const PanelScene *scene, const char *failure);
/* Asks in the terminal too, since a window may be too small to show it. */
void question_print(const PanelScene *scene);
