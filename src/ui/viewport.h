/* The picture as a part of the editor: which events are its own, and what they do. */
#pragma once

#include "ui/inspector.h"
#include "ui/preview.h"
#include "ui/tool_bar.h"

/* Until the user chooses, clicks go to the editor only if no script would miss them. */
typedef enum Clicks { CLICKS_UNCHOSEN, CLICKS_TO_SCENE, CLICKS_TO_EDITOR } Clicks;

/* A button that is down. */
typedef struct Press {
  bool is_down, has_moved;
  bool is_shared; /* The scene has it too, and only a click is the editor's. */
  bool has_grip;
  Button button;
  Vec2 at;
  Vec3 pivot;
  Pose view;
  Drag drag;
  Thing written;
} Press;

/* It starts all-zero, but for the first two. */
typedef struct Viewport {
  Editor *editor;
  Inspector *inspector;
  ToolBar bar;
  Clicks clicks;
  bool shift, control;

  /* As of the latest frame. */
  bool is_shown;
  double room; /* The width that the panel leaves, in pixels. */
  Shot shot;
  double scale;

  Vec2 pointer; /* In pixels. */
  Press press;
  Text account;              /* Of what the drag has done. */
  Vec2 picked_at;            /* Where a click last selected something. */
  Vec3 anchor;               /* Where the handles of a thing with no place are. */
  unsigned picked, anchored; /* The editor's count of selections when those two were set. */
  Grips grips;
  Preview preview;
} Viewport;

/* How the panel lies in this frame. */
typedef struct PanelPlace {
  bool is_shown, is_unfolded;
  Vec2 corner; /* Its bottom right. */
} PanelPlace;

/* Whether the event is an Escape that takes back a drag, which must not wait for its turn. */
bool viewport_take_escape(Viewport *viewport, const InputEvent *event);
/* `is_taken` says that the panel has it. Tells whether the event is the viewport's alone. */
bool viewport_take_event(Viewport *viewport, const WindowEvent *event, const PanelScene *scene,
                         bool is_taken);
/* For an Escape that has found nothing else: ends the placing, or else the selection. */
bool viewport_back_out(Viewport *viewport, const PanelScene *scene);
/* Before the frame is drawn. Adds the outline to `shot`. */
void viewport_prepare(Viewport *viewport, const PanelScene *scene, Shot *shot);
void viewport_draw(Viewport *viewport, const PanelScene *scene, WindowSize size, PanelPlace panel);
void viewport_free(Viewport *viewport);
