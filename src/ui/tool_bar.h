/* The bar at the picture's top right: where clicks go, and what they do in the editor. */
#pragma once

#include "handles/placing.h"

/* All-zero moves things, with no snapping. */
typedef struct ToolBar {
  Tool tool;
  bool snaps;
  int step; /* Which of the steps that it offers. */
  Placing placing;
} ToolBar;

typedef enum ToolRequest {
  REQUEST_NOTHING,
  REQUEST_SCENE,
  REQUEST_EDITOR,
  REQUEST_FRAME,
  REQUEST_OTHER_VIEW,
  REQUEST_DELETE
} ToolRequest;

/* In metres. */
double tool_bar_step(const ToolBar *bar);
/* Into the present window. `editor` is NULL while clicks go to the scene. */
ToolRequest tool_bar_draw(ToolBar *bar, const Editor *editor, bool is_inspecting);
