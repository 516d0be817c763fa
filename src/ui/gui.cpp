#include "ui/gui.h"

#include <algorithm>
#include <backends/imgui_impl_opengl3.h>
#include <cstring>
#include <deque>
#include <imgui.h>
#include <imgui_internal.h>
#include <string>

namespace {

constexpr float FONT_POINTS = 13, PANEL_WIDTH = 400, DIALOG_WIDTH = 260, LABEL_WIDTH = 150,
                MARGIN = 8;

// In the order of ImGuiKey_, then the modifiers. An index here is also the index in KeysDown.
constexpr const char *KEYS[] = {"tab",       "left",  "right",  "up",     "down",    "page_up",
                                "page_down", "home",  "end",    "insert", "delete",  "backspace",
                                "space",     "enter", "escape", "",       "a",       "c",
                                "v",         "x",     "y",      "z",      "control", "shift"};
constexpr int CONTROL = ImGuiKey_COUNT, SHIFT = CONTROL + 1;
static_assert(IM_ARRAYSIZE(KEYS) == SHIFT + 1, "KEYS must follow ImGuiKey_");

struct Event {
  enum Kind { POINTER, BUTTON, WHEEL, KEY, CHARACTER } kind;
  int code;
  bool down;
  ImVec2 amount;
};

float points(float count) { return count * ImGui::GetFontSize() / FONT_POINTS; }

ImVec4 color_of(GuiTone tone) {
  const ImVec4 colors[] = {
      {0.92F, 0.95F, 0.95F, 1}, {0.58F, 0.66F, 0.68F, 1}, {1, 0.8F, 0.32F, 1}, {1, 0.5F, 0.44F, 1}};
  return colors[tone];
}

// ImGui hides what follows "##" in a label, and draws nothing for a carriage return.
std::string literal(const char *text) {
  std::string shown;
  for (; *text; text++) shown.append(1, *text).append(*text == '#' ? "\r" : "");
  return shown;
}

void set_style(float scale) {
  ImGuiStyle &style = ImGui::GetStyle();
  style.WindowRounding = style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
  style.WindowBorderSize = 0;
  style.ItemSpacing = {5, 4};
  // The stock blues become sea green.
  for (ImVec4 &color : style.Colors) {
    float hue = 0, saturation = 0, value = 0;
    ImGui::ColorConvertRGBtoHSV(color.x, color.y, color.z, hue, saturation, value);
    if (hue > 0.5F && hue < 0.7F)
      ImGui::ColorConvertHSVtoRGB(0.49F, saturation * 0.85F, value * 0.72F, color.x, color.y,
                                  color.z);
  }
  style.Colors[ImGuiCol_WindowBg] = {0.03F, 0.06F, 0.08F, 0.9F};
  style.ScaleAllSizes(scale);
}

} // namespace

struct Gui {
  std::deque<Event> events;
  ImVec2 pointer{-1, -1};
  bool control = false;
  int frames_unsure = 0; // Until it is known whether a click or a shortcut has focused a field.
};

Gui *gui_create(GuiClipboard clipboard, double scale) {
  ImGui::CreateContext();
  ImGuiIO &io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.GetClipboardTextFn = clipboard.get;
  io.SetClipboardTextFn = clipboard.set;
  io.ClipboardUserData = clipboard.context;
  for (int key = 0; key < ImGuiKey_COUNT; key++) io.KeyMap[key] = key;
  ImFontConfig font;
  font.SizePixels = ImFloor(FONT_POINTS * static_cast<float>(std::max(scale, 1.0)));
  io.Fonts->AddFontDefault(&font);
  set_style(font.SizePixels / FONT_POINTS);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  return new Gui;
}

void gui_destroy(Gui *gui) {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
  delete gui;
}

void gui_add_pointer(Gui *gui, double x, double y) {
  gui->events.push_back({Event::POINTER, 0, false, {static_cast<float>(x), static_cast<float>(y)}});
}

void gui_add_button(Gui *gui, int button, bool down) {
  gui->events.push_back({Event::BUTTON, button, down, {}});
}

void gui_add_wheel(Gui *gui, double notches) {
  gui->events.push_back({Event::WHEEL, 0, false, {0, static_cast<float>(notches)}});
}
void gui_add_character(Gui *gui, unsigned code_point) {
  gui->events.push_back({Event::CHARACTER, static_cast<int>(code_point), false, {}});
}

void gui_add_key(Gui *gui, const char *name, bool down) {
  for (int key = 0; key <= SHIFT; key++) {
    if (std::strcmp(KEYS[key], name) != 0) continue;
    if (key == CONTROL) gui->control = down;
    // Letters matter only in shortcuts, and each press would hold up typing by a frame.
    bool is_text = key == ImGuiKey_Space || (key >= ImGuiKey_A && key <= ImGuiKey_Z);
    if (!down || !is_text || gui->control) gui->events.push_back({Event::KEY, key, down, {}});
  }
}

void gui_expect_focus(Gui *gui) { gui->frames_unsure = 4; }
bool gui_is_typing() { return ImGui::GetIO().WantTextInput; }

bool gui_wants_pointer(const Gui *, double x, double y) {
  const ImGuiContext &context = *ImGui::GetCurrentContext();
  ImVec2 at{static_cast<float>(x) * context.IO.DisplaySize.x,
            static_cast<float>(y) * context.IO.DisplaySize.y};
  return !context.OpenPopupStack.empty() ||
         std::any_of(context.Windows.begin(), context.Windows.end(),
                     [&](const ImGuiWindow *window) {
                       return window->Active && !(window->Flags & ImGuiWindowFlags_NoMouseInputs) &&
                              window->OuterRectClipped.Contains(at);
                     });
}

bool gui_wants_keys(const Gui *gui) {
  return gui->frames_unsure > 0 || ImGui::GetIO().WantTextInput;
}

// Feeds events until one would hide the effect of another in the same frame.
static void feed_events(Gui *gui, ImGuiIO &io) {
  for (bool fed = false; !gui->events.empty(); gui->events.pop_front()) {
    const Event &event = gui->events.front();
    bool is_change = event.kind == Event::BUTTON ||
                     (event.kind == Event::KEY && io.KeysDown[event.code] != event.down &&
                      (event.down || event.code != SHIFT));
    bool awaits_focus =
        event.kind == Event::CHARACTER && gui->frames_unsure > 1 && !io.WantTextInput;
    if (awaits_focus) gui->frames_unsure--;
    if ((is_change && fed) || awaits_focus) return;
    switch (event.kind) {
    case Event::POINTER: gui->pointer = event.amount; break;
    case Event::BUTTON: io.MouseDown[event.code] = event.down; break;
    case Event::WHEEL: io.MouseWheel += event.amount.y; break;
    case Event::KEY: io.KeysDown[event.code] = event.down; break;
    case Event::CHARACTER: io.AddInputCharacter(static_cast<unsigned>(event.code)); break;
    }
    fed = true;
    if (is_change) {
      if (event.kind == Event::KEY && event.code == ImGuiKey_Enter && io.WantTextInput)
        gui_expect_focus(gui);
      gui->events.pop_front();
      return;
    }
  }
  gui->frames_unsure -= gui->frames_unsure > 0;
}

void gui_begin_frame(Gui *gui, int width, int height, double seconds) {
  ImGuiIO &io = ImGui::GetIO();
  feed_events(gui, io);
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  io.MousePos = {gui->pointer.x * io.DisplaySize.x, gui->pointer.y * io.DisplaySize.y};
  io.KeyCtrl = io.KeysDown[CONTROL];
  io.KeyShift = io.KeysDown[SHIFT];
  // Capped, or at a low frame rate a tap would count as a key held long enough to repeat.
  io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, 0.05));
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void gui_end_frame(Gui *) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool gui_begin_panel(const char *title, bool unfold) {
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({points(MARGIN), points(MARGIN)}, ImGuiCond_Once);
  ImGui::SetNextWindowSize(
      {points(PANEL_WIDTH), std::clamp(screen.y - points(2 * MARGIN), points(300), points(560))},
      ImGuiCond_Once);
  ImGui::SetNextWindowCollapsed(screen.x < points(2 * PANEL_WIDTH), ImGuiCond_Once);
  if (unfold) ImGui::SetNextWindowCollapsed(false);
  return ImGui::Begin(title);
}

void gui_begin_notice() {
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, screen.y}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({screen.x, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, {0.16F, 0.02F, 0.02F, 0.93F});
  ImGui::Begin("notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::PopStyleColor();
}

void gui_begin_dialog() {
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(points(DIALOG_WIDTH), screen.x), 0});
  ImGui::Begin("dialog", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoFocusOnAppearing);
}

void gui_end_window() { ImGui::End(); }

void gui_begin_region(const char *id, int rows_below) {
  ImGui::BeginChild(id, {0, -static_cast<float>(rows_below) * ImGui::GetFrameHeightWithSpacing()});
}

void gui_end_region(bool follow_the_end) {
  if (follow_the_end && ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

bool gui_begin_tabs() { return ImGui::BeginTabBar("tabs"); }
void gui_end_tabs() { ImGui::EndTabBar(); }
bool gui_begin_tab(const char *label, bool select) {
  return ImGui::BeginTabItem(label, nullptr, select ? ImGuiTabItemFlags_SetSelected : 0);
}
void gui_end_tab() { ImGui::EndTabItem(); }
bool gui_begin_menu(const char *id, const char *shown) {
  return ImGui::BeginCombo((std::string("##") + id).c_str(), literal(shown).c_str());
}
void gui_end_menu() { ImGui::EndCombo(); }
bool gui_header(const char *label, bool force_open) {
  return ImGui::CollapsingHeader(label, force_open ? ImGuiTreeNodeFlags_Leaf : 0);
}
bool gui_fold(const char *label) {
  return ImGui::TreeNodeEx(label,
                           ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_FramePadding);
}
void gui_push_id(const char *id) { ImGui::PushID(id); }
void gui_push_number(int id) { ImGui::PushID(id); }
void gui_pop_id() { ImGui::PopID(); }
void gui_same_line() { ImGui::SameLine(); }

bool gui_is_hovered() { return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled); }
bool gui_is_busy() { return ImGui::IsAnyItemActive(); }

void gui_value_column(int buttons) {
  ImGui::SameLine(points(LABEL_WIDTH));
  ImGui::SetNextItemWidth(-1 - points(20) * static_cast<float>(buttons));
}

void gui_fill_width() { ImGui::SetNextItemWidth(-1); }
bool gui_is_active() { return ImGui::IsItemActive(); }

void gui_underline(GuiTone tone, double from, double to) {
  ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  auto x_at = [&](double share) {
    return ImLerp(low.x, high.x, ImSaturate(static_cast<float>(share)));
  };
  ImGui::GetWindowDrawList()->AddRectFilled({x_at(from), high.y - points(2)}, {x_at(to), high.y},
                                            ImGui::GetColorU32(color_of(tone)));
}

void gui_progress(double share, const char *caption) {
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ImGui::GetStyleColorVec4(ImGuiCol_SliderGrab));
  ImGui::ProgressBar(static_cast<float>(share), {-1, 0}, caption);
  ImGui::PopStyleColor();
}

void gui_text(GuiTone tone, const char *text) {
  ImGui::PushStyleColor(ImGuiCol_Text, color_of(tone));
  ImGui::TextWrapped("%s", text);
  ImGui::PopStyleColor();
}

void gui_label(GuiTone tone, const char *text) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(color_of(tone), "%s", text);
}

void gui_tooltip(const char *text) {
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(points(PANEL_WIDTH));
  ImGui::TextUnformatted(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool gui_button(const char *label, bool enabled) {
  ImGui::BeginDisabled(!enabled);
  bool pressed = ImGui::Button(label);
  ImGui::EndDisabled();
  return pressed;
}

bool gui_checkbox(const char *label, bool *on) { return ImGui::Checkbox(label, on); }
bool gui_choice(const char *label, bool chosen) {
  return ImGui::Selectable((literal(label) + "##choice").c_str(), chosen);
}

bool gui_numbers(double *numbers, int count, double low, double high, const char *format,
                 bool logarithmic) {
  const float units_per_pixel = 0.02F;
  if (low == high)
    return ImGui::DragScalarN("##numbers", ImGuiDataType_Double, numbers, count, units_per_pixel,
                              nullptr, nullptr, format);
  return ImGui::SliderScalarN("##numbers", ImGuiDataType_Double, numbers, count, &low, &high,
                              format, logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
}

bool gui_color(float srgb[3]) {
  return ImGui::ColorEdit3("##color", srgb, ImGuiColorEditFlags_DisplayHex);
}

bool gui_search(char *text, size_t size, bool take_focus) {
  if (take_focus) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  return ImGui::InputTextWithHint("##search", "Search (Ctrl+F)", text, size,
                                  ImGuiInputTextFlags_AutoSelectAll);
}

bool gui_text_field(char *text, size_t size) {
  return ImGui::InputText("##text", text, size, ImGuiInputTextFlags_EnterReturnsTrue);
}

bool gui_command_line(char *text, size_t size, const char *(*recall)(void *context, int step),
                      void *context) {
  struct History {
    decltype(recall) line_at;
    void *context;
  } history{recall, context};
  auto browse = [](ImGuiInputTextCallbackData *data) {
    const auto *lines = static_cast<History *>(data->UserData);
    data->DeleteChars(0, data->BufTextLen);
    data->InsertChars(0,
                      lines->line_at(lines->context, data->EventKey == ImGuiKey_UpArrow ? -1 : 1));
    return 0;
  };
  ImGui::SetNextItemWidth(-1);
  bool entered = ImGui::InputTextWithHint(
      "##command", "Lua, such as scene.sky.sun_elevation = 5", text, size,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory, browse, &history);
  if (entered) ImGui::SetKeyboardFocusHere(-1);
  return entered;
}

void gui_graph(const float *values, int count, int first, const char *caption) {
  float highest = *std::max_element(values, values + count);
  ImGui::PlotLines("##graph", values, count, first, caption, 0, highest * 1.4F,
                   {ImGui::GetContentRegionAvail().x, points(70)});
}
