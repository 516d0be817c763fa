// The frames and events of gui.h. All that differs between versions of Dear ImGui is here, and so
// is every call of its renderer.
#include "ui/gui.h"

#include <algorithm>
#include <backends/imgui_impl_opengl3.h>
#include <cstring>
#include <deque>
#include <imgui.h>
#include <imgui_internal.h>

static_assert(IMGUI_VERSION_NUM >= 18600, "The panel needs Dear ImGui 1.86; or use make PANEL=0");

namespace {

#ifdef IMGUI_IMPL_OPENGL_ES3
constexpr char GLSL_VERSION[] = "#version 300 es";
#else
constexpr char GLSL_VERSION[] = "#version 330 core";
#endif

#if IMGUI_VERSION_NUM >= 18900
constexpr int CONTROL = ImGuiMod_Ctrl, SHIFT = ImGuiMod_Shift;
#elif IMGUI_VERSION_NUM >= 18700
constexpr int CONTROL = ImGuiKey_ModCtrl, SHIFT = ImGuiKey_ModShift;
#else
constexpr int CONTROL = ImGuiKey_COUNT, SHIFT = CONTROL + 1;
#endif

constexpr struct {
  const char *name;
  int code;
} KEYS[] = {{"tab", ImGuiKey_Tab},
            {"left", ImGuiKey_LeftArrow},
            {"right", ImGuiKey_RightArrow},
            {"up", ImGuiKey_UpArrow},
            {"down", ImGuiKey_DownArrow},
            {"page_up", ImGuiKey_PageUp},
            {"page_down", ImGuiKey_PageDown},
            {"home", ImGuiKey_Home},
            {"end", ImGuiKey_End},
            {"insert", ImGuiKey_Insert},
            {"delete", ImGuiKey_Delete},
            {"backspace", ImGuiKey_Backspace},
            {"enter", ImGuiKey_Enter},
            {"escape", ImGuiKey_Escape},
            {"a", ImGuiKey_A},
            {"c", ImGuiKey_C},
            {"v", ImGuiKey_V},
            {"x", ImGuiKey_X},
            {"y", ImGuiKey_Y},
            {"z", ImGuiKey_Z},
            {"control", CONTROL},
            {"shift", SHIFT}};

struct Event {
  enum Kind { POINTER, BUTTON, WHEEL, KEY, CHARACTER } kind;
  int code; // For a key, its index in KEYS.
  bool down;
  ImVec2 amount;
};

#if IMGUI_VERSION_NUM >= 18700
// feed_events already spaces the events out, and has to know what each has done.
void prepare_input(ImGuiIO &io) { io.ConfigInputTrickleEventQueue = false; }
void set_key(ImGuiIO &io, int key, bool down) { io.AddKeyEvent(static_cast<ImGuiKey>(key), down); }
void set_button(ImGuiIO &io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
void set_pointer(ImGuiIO &io, float x, float y) { io.AddMousePosEvent(x, y); }
void turn_wheel(ImGuiIO &io, float notches) { io.AddMouseWheelEvent(0, notches); }
#else
void prepare_input(ImGuiIO &io) {
  for (int key = 0; key < ImGuiKey_COUNT; key++) io.KeyMap[key] = key;
}
void set_key(ImGuiIO &io, int key, bool down) {
  (key == CONTROL ? io.KeyCtrl : key == SHIFT ? io.KeyShift : io.KeysDown[key]) = down;
}
void set_button(ImGuiIO &io, int button, bool down) { io.MouseDown[button] = down; }
void set_pointer(ImGuiIO &io, float x, float y) { io.MousePos = {x, y}; }
void turn_wheel(ImGuiIO &io, float notches) { io.MouseWheel += notches; }
#endif

#if IMGUI_VERSION_NUM >= 19110
void use_clipboard(GuiClipboard *clipboard) {
  ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
  platform.Platform_ClipboardUserData = clipboard;
  platform.Platform_GetClipboardTextFn = [](ImGuiContext *context) {
    const auto *own = static_cast<GuiClipboard *>(context->PlatformIO.Platform_ClipboardUserData);
    return own->get(own->context);
  };
  platform.Platform_SetClipboardTextFn = [](ImGuiContext *context, const char *text) {
    const auto *own = static_cast<GuiClipboard *>(context->PlatformIO.Platform_ClipboardUserData);
    own->set(own->context, text);
  };
}
#else
void use_clipboard(GuiClipboard *clipboard) {
  ImGuiIO &io = ImGui::GetIO();
  io.GetClipboardTextFn = clipboard->get;
  io.SetClipboardTextFn = clipboard->set;
  io.ClipboardUserData = clipboard->context;
}
#endif

void set_style(float scale) {
  ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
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
  style.Colors[ImGuiCol_PopupBg] = {0.05F, 0.09F, 0.11F, 1};
  style.ScaleAllSizes(scale);
}

} // namespace

struct Gui {
  GuiClipboard clipboard{};
  GuiFont font{};
  float font_pixels = 0; // That the font and the style are made for.
  bool is_font_new = false;
  std::deque<Event> events;
  ImVec2 pointer{-1, -1};
  bool keys[IM_ARRAYSIZE(KEYS)]{}; // As they have been fed.
  bool control = false;
  int frames_unsure = 0; // Until it is known whether a click or a shortcut has focused a field.
  GuiEscape escape{};
};

Gui *gui_create(GuiClipboard clipboard, GuiFont font) {
  Gui *gui = new Gui;
  gui->clipboard = clipboard;
  gui->font = font;
  ImGui::CreateContext();
  ImGuiIO &io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigMacOSXBehaviors = false; // The window already gives Command as Control.
  if (clipboard.get) use_clipboard(&gui->clipboard);
  prepare_input(io);
  ImGui_ImplOpenGL3_Init(GLSL_VERSION);
  return gui;
}

void gui_destroy(Gui *gui) {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
  delete gui;
}

void gui_set_font(Gui *gui, GuiFont font) {
  gui->font = font;
  gui->is_font_new = true;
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
  for (int key = 0; key < IM_ARRAYSIZE(KEYS); key++) {
    if (std::strcmp(KEYS[key].name, name) != 0) continue;
    if (KEYS[key].code == CONTROL) gui->control = down;
    // Letters matter only in shortcuts, and each press would hold up typing by a frame.
    bool is_letter = name[1] == '\0';
    if (!down || !is_letter || gui->control) gui->events.push_back({Event::KEY, key, down, {}});
  }
}

void gui_expect_focus(Gui *gui) { gui->frames_unsure = 4; }

// Dear ImGui's own word comes a frame after the field is left.
bool gui_is_typing() {
  const ImGuiContext &context = *ImGui::GetCurrentContext();
  return context.ActiveId && context.ActiveId == context.InputTextState.ID;
}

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

static bool presses(const Event &event, int code) {
  return event.kind == Event::KEY && event.down && KEYS[event.code].code == code;
}

// A field gives up its text when it sees the key. The rest is left to us.
static GuiEscape escape() {
  const ImGuiContext &context = *ImGui::GetCurrentContext();
  if (context.ActiveId) return {false, context.ActiveId};
  if (context.OpenPopupStack.empty()) return {true, 0};
  ImGui::ClosePopupToLevel(context.OpenPopupStack.Size - 1, true);
  return {};
}

// Feeds events until one would hide the effect of another in the same frame.
static void feed_events(Gui *gui, ImGuiIO &io) {
  for (bool fed = false; !gui->events.empty(); gui->events.pop_front()) {
    const Event &event = gui->events.front();
    bool is_change = event.kind == Event::BUTTON ||
                     (event.kind == Event::KEY && gui->keys[event.code] != event.down &&
                      (event.down || KEYS[event.code].code != SHIFT));
    bool awaits_focus = (event.kind == Event::CHARACTER || presses(event, ImGuiKey_Escape)) &&
                        gui->frames_unsure > 1 && !io.WantTextInput;
    if (awaits_focus) gui->frames_unsure--;
    if ((is_change && fed) || awaits_focus) return;
    switch (event.kind) {
    case Event::POINTER: gui->pointer = event.amount; break;
    case Event::BUTTON: set_button(io, event.code, event.down); break;
    case Event::WHEEL: turn_wheel(io, event.amount.y); break;
    case Event::KEY:
      gui->keys[event.code] = event.down;
      set_key(io, KEYS[event.code].code, event.down);
      break;
    case Event::CHARACTER: io.AddInputCharacter(static_cast<unsigned>(event.code)); break;
    }
    fed = true;
    if (is_change) {
      if (presses(event, ImGuiKey_Enter) && io.WantTextInput) gui_expect_focus(gui);
      if (presses(event, ImGuiKey_Escape)) gui->escape = escape();
      gui->events.pop_front();
      return;
    }
  }
  gui->frames_unsure -= gui->frames_unsure > 0;
}

// A window's scale changes when it goes to another monitor, and on Wayland just after it opens.
static void follow_scale(Gui *gui, ImGuiIO &io, double scale) {
  ImFontConfig font;
  font.SizePixels = ImFloor(static_cast<float>(gui->font.points * std::max(scale, 1.0)));
  if (font.SizePixels == gui->font_pixels && !gui->is_font_new) return;
  gui->is_font_new = false;
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  io.Fonts->Clear();
  set_style(font.SizePixels / GUI_FONT_POINTS);
  if (gui->font.size) {
    ImFontConfig own;
    own.FontDataOwnedByAtlas = false;
    /* Larger letters take their room from the padding, by whole pixels above and below. */
    float rise =
        ImFloor(font.SizePixels / static_cast<float>(gui->font.points) *
                static_cast<float>(std::max(gui->font.letter_points - gui->font.points, 0)) / 2);
    ImGui::GetStyle().FramePadding.y -= rise;
    io.Fonts->AddFontFromMemoryTTF(gui->font.bytes, static_cast<int>(gui->font.size),
                                   font.SizePixels + 2 * rise, &own);
  }
  io.Fonts->AddFontDefault(&font);
  for (ImGuiWindow *window : ImGui::GetCurrentContext()->Windows) {
    float growth = font.SizePixels / gui->font_pixels;
    for (ImVec2 *length : {&window->Pos, &window->Size, &window->SizeFull})
      *length = ImFloor({length->x * growth, length->y * growth});
  }
  gui->font_pixels = font.SizePixels;
}

GuiEscape gui_begin_frame(Gui *gui, int width, int height, double scale, double seconds) {
  ImGuiIO &io = ImGui::GetIO();
  follow_scale(gui, io, scale);
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  gui->escape = {};
  feed_events(gui, io);
  set_pointer(io, gui->pointer.x * io.DisplaySize.x, gui->pointer.y * io.DisplaySize.y);
  // Capped, or at a low frame rate a tap would count as a key held long enough to repeat.
  io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, 0.05));
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  return gui->escape;
}

void gui_end_frame(Gui *gui) {
  if (gui->escape.field) ImGui::ClearActiveID();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
