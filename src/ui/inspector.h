/* The inspection camera. It flies on the wall clock, outside the simulation, so it works while the
 * scene is paused and no fish takes any notice of it. */
#pragma once

#include "editor/editor.h"
#include "ui/panel_scene.h"

/* All-zero is at rest. */
typedef struct Inspector {
  Input input;
  double pace; /* The speed, as a power of 2. */
} Inspector;

/* Starts from the scene's own view, or goes back to it. */
void inspector_toggle(Inspector *inspector, const PanelScene *scene);
/* Tells whether the event is one that steers it. */
bool inspector_take_event(Inspector *inspector, const InputEvent *event, double aspect);
bool inspector_is_flying(const Inspector *inspector);
void inspector_fly(Inspector *inspector, Pose *pose, double seconds);
/* The buttons that copy its view into the scene. */
void inspector_draw(const PanelScene *scene, Editor *editor);
/* Where the picture is seen from. */
Pose inspector_view(const PanelScene *scene);
