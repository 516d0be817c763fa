#include "ui/tool_bar.h"

#include "ui/gui.h"
#include "ui/gui_canvas.h"

static const double STEPS[] = {1, 5, 10, 0.1, 0.25, 0.5};

double tool_bar_step(const ToolBar *bar) { return STEPS[bar->step]; }

static bool tool(const char *label, bool is_lit, bool starts_row, const char *tooltip) {
  bool is_pressed = gui_tool(label, is_lit, starts_row);
  if (gui_is_hovered()) gui_tooltip(tooltip);
  return is_pressed;
}

static void draw_tools(ToolBar *bar) {
  static const char *const TOOLS[TOOL_COUNT][2] = {
      {"Move", "Drag an arrow, or slide the dot over the ground. With Shift it lands there. 1"},
      {"Turn", "Drag a ring. 2"},
      {"Scale", "Drag the middle square to the right, or one on an axis. 3"}};
  for (Tool i = 0; i < TOOL_COUNT; i++)
    if (tool(TOOLS[i][0], bar->tool == i, i == 0, TOOLS[i][1])) bar->tool = i;
  bar->snaps ^= tool("Snap", bar->snaps, false,
                     "To the step beside it, and to 15 degrees. Holding Ctrl does the opposite.");
  char label[32];
  snprintf(label, sizeof label, "%g m###step", tool_bar_step(bar));
  if (tool(label, false, false, "Click for the next step to snap to."))
    bar->step = (bar->step + 1) % COUNT_OF(STEPS);
}

static void draw_adders(Placing *placing, const Object *selected) {
  bool is_drawing = placing->is_on && !placing->list.object[0];
  if (tool("Draw a path", is_drawing, true, "Click in the picture for each of its points."))
    *placing = is_drawing ? (Placing){0} : placing_start(NULL, NULL);
  for (int i = 0; selected && i < selected->type->params.count; i++) {
    const Param *row = &selected->type->params.rows[i];
    if (!thing_is_list(selected, row)) continue;
    char *label = text_format("+ %s", row->name);
    bool is_lit = placing->is_on && strcmp(placing->list.param, row->name) == 0;
    if (tool(label, is_lit, false, "Each click in the picture adds one."))
      *placing = is_lit ? (Placing){0} : placing_start(selected, row);
    free(label);
  }
}

static const char *hint(const Placing *placing, const Object *selected) {
  if (!placing->is_on)
    return selected ? NULL
                    : "Click to select. Drag to look, right-drag to circle, middle-drag to pan.";
  if (!placing->list.object[0]) return "Click where the path is to go.";
  return selected && selected->type->path.at
             ? "Click for each point, or on the first to close the path."
             : "Click the ground to add one.";
}

ToolRequest tool_bar_draw(ToolBar *bar, const Editor *editor, bool is_inspecting) {
  ToolRequest request = REQUEST_NOTHING;
  gui_label(GUI_PLAIN, "Clicks go to");
  if (tool("Scene", !editor, false, "Its scripts and its camera get the mouse. Ctrl+E"))
    request = REQUEST_SCENE;
  if (tool("Editor", editor, false, "The mouse selects things and drags their handles. Ctrl+E"))
    request = REQUEST_EDITOR;
  if (editor) {
    const Object *selected = editor_selected(editor);
    draw_tools(bar);
    if (tool("Free view", is_inspecting, true, "Your own view, in place of the camera's. F2"))
      request = REQUEST_OTHER_VIEW;
    if (selected && tool("Frame", false, false, "Brings the selection into view. F"))
      request = REQUEST_FRAME;
    if (selected && editor->selection.item != NO_ITEM &&
        tool("Remove", false, false, "Takes the selected one out of its list. Delete"))
      request = REQUEST_DELETE;
    draw_adders(&bar->placing, selected);
    if (bar->placing.is_on && tool("Done", false, false, "Enter")) bar->placing = (Placing){0};
    const char *text = hint(&bar->placing, selected);
    if (text) gui_text(GUI_DIM, text);
  }
  return request;
}
