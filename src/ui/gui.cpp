// The windows and widgets of gui.h.
#include "ui/gui.h"

#include <algorithm>
#include <cstdint>
#include <imgui.h>
#include <imgui_internal.h>
#include <string>

namespace {

constexpr float PANEL_WIDTH = 400, DIALOG_WIDTH = 260, LABEL_WIDTH = 150, MARGIN = 8,
                QUESTION_RISE = 80, FRAME_HEIGHT = 19;

float points(float count) { return count * ImGui::GetFrameHeight() / FRAME_HEIGHT; }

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

} // namespace

bool gui_begin_panel(const char *title, bool unfold) {
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({points(MARGIN), points(MARGIN)}, ImGuiCond_Once);
  ImGui::SetNextWindowSize(
      {std::clamp(screen.x - points(2 * MARGIN), points(300), points(PANEL_WIDTH)),
       std::clamp(screen.y - points(2 * MARGIN), points(300), points(960))},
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

void gui_begin_question() {
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  float width = std::min(points(PANEL_WIDTH), screen.x),
        top = std::max(screen.y / 2 - points(QUESTION_RISE), 0.0F);
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, screen, IM_COL32(0, 0, 0, 110));
  ImGui::SetNextWindowPos({screen.x / 2, top}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - top});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::Begin("question", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

void gui_begin_page() {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(3 * MARGIN), points(2 * MARGIN)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {points(2 * MARGIN), points(MARGIN)});
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysVerticalScrollbar);
}

void gui_end_page() {
  ImGui::End();
  ImGui::PopStyleVar(2);
}

void gui_end_window() { ImGui::End(); }

void gui_begin_region(const char *id, int rows_below) {
  ImGui::BeginChild(id, {0, -static_cast<float>(rows_below) * ImGui::GetFrameHeightWithSpacing()});
}

void gui_begin_list(const char *id, double width, double rows) {
  const ImGuiStyle &style = ImGui::GetStyle();
  float row = ImGui::GetTextLineHeightWithSpacing();
  // A menu must fit in the window, with a field over its list.
  rows = std::min(rows, std::max(ImFloor(ImGui::GetIO().DisplaySize.y / row) - 3.5, 2.5));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, style.ItemSpacing);
  ImGui::BeginChild(
      id,
      {points(static_cast<float>(width)), static_cast<float>(rows) * row + style.ItemSpacing.y + 1},
      true);
  ImGui::PopStyleVar();
}

double gui_rows_left() {
  return ImGui::GetContentRegionAvail().y / ImGui::GetTextLineHeightWithSpacing();
}

void gui_scroll_here(int rows_after) {
  float bottom = ImGui::GetItemRectMax().y +
                 static_cast<float>(rows_after) * ImGui::GetFrameHeightWithSpacing();
  if (ImGui::GetItemRectMin().y < ImGui::GetWindowPos().y ||
      bottom > ImGui::GetWindowPos().y + ImGui::GetWindowHeight())
    ImGui::SetScrollHereY(0.1F);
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

bool gui_begin_popup(const char *id, bool open_now, bool *is_new) {
  if (open_now) ImGui::OpenPopup(id);
  if (!ImGui::BeginPopup(id)) return false;
  *is_new = ImGui::IsWindowAppearing();
  return true;
}

void gui_end_popup() { ImGui::EndPopup(); }
void gui_close_popup() { ImGui::CloseCurrentPopup(); }

bool gui_header(const char *label, GuiOpening opening) {
  if (opening != GUI_ALWAYS_OPEN)
    ImGui::SetNextItemOpen(opening != GUI_STARTS_CLOSED,
                           opening == GUI_OPEN_NOW ? ImGuiCond_Always : ImGuiCond_Once);
  return ImGui::CollapsingHeader(label, opening == GUI_ALWAYS_OPEN ? ImGuiTreeNodeFlags_Leaf : 0);
}

bool gui_fold(const char *label, bool open_now) {
  if (open_now) ImGui::SetNextItemOpen(true);
  return ImGui::TreeNodeEx(label,
                           ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_FramePadding);
}

void gui_begin_code() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back()); }
void gui_end_code() { ImGui::PopFont(); }
void gui_push_id(const char *id) { ImGui::PushID(id); }
void gui_push_number(int id) { ImGui::PushID(id); }
void gui_pop_id() { ImGui::PopID(); }
void gui_same_line() { ImGui::SameLine(); }

bool gui_is_hovered() { return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled); }
unsigned gui_busy_field() { return ImGui::GetActiveID(); }

int gui_rows_of(const char *text) {
  float height = ImGui::CalcTextSize(text, nullptr, false, ImGui::GetContentRegionAvail().x).y;
  return static_cast<int>(ImCeil(height / ImGui::GetFrameHeightWithSpacing()));
}

void gui_value_column(int buttons) {
  ImGui::SameLine(points(LABEL_WIDTH));
  ImGui::SetNextItemWidth(-1 - points(20) * static_cast<float>(buttons));
}

void gui_fill_width() { ImGui::SetNextItemWidth(-1); }

void gui_leave_room(const char *const *labels) {
  const ImGuiStyle &style = ImGui::GetStyle();
  float room = 1;
  for (; *labels; labels++)
    room += ImGui::CalcTextSize(*labels, nullptr, true).x + 2 * style.FramePadding.x +
            style.ItemSpacing.x;
  ImGui::SetNextItemWidth(-room);
}

bool gui_is_active() { return ImGui::IsItemActive(); }

void gui_underline(GuiTone tone, double from, double to) {
  ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  auto x_at = [&](double share) {
    return ImLerp(low.x, high.x, ImSaturate(static_cast<float>(share)));
  };
  ImGui::GetWindowDrawList()->AddRectFilled({x_at(from), high.y - points(2)}, {x_at(to), high.y},
                                            ImGui::GetColorU32(color_of(tone)));
}

void gui_mark(GuiTone tone) {
  ImVec2 low = ImGui::GetItemRectMin();
  ImDrawList *list = ImGui::GetWindowDrawList();
  float left = ImGui::GetWindowPos().x - points(5);
  list->PushClipRect({left, list->GetClipRectMin().y}, list->GetClipRectMax());
  list->AddRectFilled({left, low.y}, {left + points(2), ImGui::GetItemRectMax().y},
                      ImGui::GetColorU32(color_of(tone)));
  list->PopClipRect();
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

bool gui_small_button(const char *label) {
  ImGui::SameLine();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  bool pressed = ImGui::Button(label, {points(15), 0});
  ImGui::PopStyleVar();
  return pressed;
}

bool gui_button_in_row(const char *label, bool enabled, bool is_first) {
  if (!is_first) {
    ImGui::SameLine();
    if (ImGui::CalcTextSize(label).x + points(MARGIN) > ImGui::GetContentRegionAvail().x)
      ImGui::NewLine();
  }
  return gui_button(label, enabled);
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

bool gui_search(char *text, size_t size, const char *hint, bool take_focus) {
  if (take_focus) {
    ImGui::SetWindowFocus(); // Version 1.90.1 finds no field in a window that lacks the focus.
    ImGui::SetKeyboardFocusHere();
  }
  return ImGui::InputTextWithHint("##search", hint, text, size,
                                  ImGuiInputTextFlags_AutoSelectAll |
                                      ImGuiInputTextFlags_EnterReturnsTrue);
}

bool gui_name_field(char *text, size_t size) {
  ImGui::InputText("##name", text, size, ImGuiInputTextFlags_AutoSelectAll);
  return ImGui::IsItemDeactivatedAfterEdit();
}

bool gui_text_field(char *text, size_t size, bool waits_for_enter) {
  return ImGui::InputText("##text", text, size,
                          waits_for_enter ? ImGuiInputTextFlags_EnterReturnsTrue : 0);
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

bool gui_entry(const GuiEntry *entry) {
  float gap = ImGui::GetStyle().ItemSpacing.x, columns = static_cast<float>(entry->columns),
        width =
            entry->columns
                ? (ImGui::GetCurrentWindow()->WorkRect.GetWidth() - gap * (columns - 1)) / columns
                : points(LABEL_WIDTH) - gap;
  if (entry->column) ImGui::SameLine();
  if (!entry->columns) ImGui::AlignTextToFramePadding();
  ImVec2 at = ImGui::GetCursorScreenPos();
  at.y += ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
  bool pressed = ImGui::Selectable("##entry", entry->is_current,
                                   ImGuiSelectableFlags_DontClosePopups, {ImFloor(width), 0});
  if (!ImGui::IsItemVisible()) return pressed;
  ImVec4 bounds{at.x, at.y, at.x + width, at.y + ImGui::GetFontSize()};
  ImDrawList *list = ImGui::GetWindowDrawList();
  at.x += entry->is_indented ? points(2 * MARGIN) : 0;
  list->AddText(nullptr, 0, at, ImGui::GetColorU32(color_of(entry->tone)), entry->title, nullptr, 0,
                &bounds);
  at.x += ImGui::CalcTextSize(entry->title).x + points(MARGIN);
  if (entry->remark)
    list->AddText(nullptr, 0, at,
                  ImGui::GetColorU32(color_of(ImGui::IsItemHovered() ? GUI_PLAIN : GUI_DIM)),
                  entry->remark, nullptr, 0, &bounds);
  return pressed;
}

bool gui_card(const GuiCard *card) {
  const float shape = 9.0F / 16, rounding = points(4), gap = points(4), line = ImGui::GetFontSize(),
              columns = static_cast<float>(card->columns),
              spare = ImGui::GetStyle().ItemSpacing.x * (columns - 1),
              room = ImGui::GetCurrentWindow()->WorkRect.GetWidth(),
              width = ImFloor(std::max((room - spare) / columns, line));
  ImVec2 low = ImGui::GetCursorScreenPos(), high{low.x + width, low.y + ImFloor(width * shape)};
  float words = ImGui::CalcTextSize(card->description, nullptr, false, width).y;
  bool pressed = ImGui::InvisibleButton(literal(card->title).c_str(),
                                        {width, high.y - low.y + line + words + 4 * gap});
  if (card->is_current && card->is_sought) ImGui::SetScrollHereY();
  ImDrawList *list = ImGui::GetWindowDrawList();
  list->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): versions differ in the type of a texture's id.
  auto picture = (ImTextureID) static_cast<intptr_t>(card->picture);
  if (card->picture)
    list->AddImageRounded(picture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding);
  if (card->is_current || ImGui::IsItemHovered())
    list->AddRect(low, high,
                  ImGui::GetColorU32(color_of(card->is_current ? GUI_ACCENT : GUI_PLAIN)), rounding,
                  0, points(2));
  list->AddText({low.x, high.y + gap}, ImGui::GetColorU32(color_of(GUI_PLAIN)), card->title);
  list->AddText(nullptr, 0, {low.x, high.y + line + 2 * gap}, ImGui::GetColorU32(color_of(GUI_DIM)),
                card->description, nullptr, width);
  return pressed;
}

void gui_graph(const float *values, int count, int first, const char *caption) {
  float highest = *std::max_element(values, values + count);
  ImGui::PlotLines("##graph", values, count, first, caption, 0, highest * 1.4F,
                   {ImGui::GetContentRegionAvail().x, points(70)});
}
