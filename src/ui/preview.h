/* The small view from the point of a path that is held, or from the selected camera. */
#pragma once

#include "editor/editor.h"
#include "handles/sight.h"
#include "ui/panel_scene.h"

/* All-zero shows nothing. */
typedef struct Preview {
  RenderTarget target;
  Pose pose;           /* That it was drawn from, */
  unsigned selections; /* and the editor's count then. */
  bool is_shown;
} Preview;

/* Before the frame's own drawing, since it spoils the renderer's picture. It draws only when the
 * view has changed. */
void preview_update(Preview *preview, const Editor *editor, const PanelScene *scene, Shot shot);
/* In a bottom corner of the `room` pixels at the right. */
void preview_paint(const Preview *preview, const Sight *sight, double room);
void preview_free(Preview *preview);
