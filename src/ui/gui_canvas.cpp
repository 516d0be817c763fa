#include "ui/gui_canvas.h"

#include <algorithm>
#include <imgui.h>
#include <imgui_internal.h>
#include <vector>

namespace {

constexpr char TOOLS[] = "tools";

ImVec2 point(Vec2 at) { return {static_cast<float>(at.x), static_cast<float>(at.y)}; }
ImU32 color(Ink ink) { return IM_COL32(ink >> 24, ink >> 16 & 255, ink >> 8 & 255, ink & 255); }

// WebGL cannot draw a list that has more vertices than 16 bits count.
ImDrawList *canvas() {
  constexpr int MOST_VERTICES = 60000;
  ImDrawList *list = ImGui::GetBackgroundDrawList();
  return list->VtxBuffer.Size < MOST_VERTICES ? list : nullptr;
}

} // namespace

void gui_canvas_line(Vec2 from, Vec2 to, double width, Ink ink) {
  if (ImDrawList *list = canvas())
    list->AddLine(point(from), point(to), color(ink), static_cast<float>(width));
}

void gui_canvas_disc(Vec2 middle, double radius, Ink ink) {
  if (ImDrawList *list = canvas())
    list->AddCircleFilled(point(middle), static_cast<float>(radius), color(ink));
}

void gui_canvas_polygon(const Vec2 *corners, int count, Ink ink) {
  std::vector<ImVec2> points(count);
  std::transform(corners, corners + count, points.begin(), point);
  if (ImDrawList *list = canvas()) list->AddConvexPolyFilled(points.data(), count, color(ink));
}

void gui_canvas_label(Vec2 top_left, const char *text) {
  ImDrawList *list = ImGui::GetForegroundDrawList();
  ImVec2 size = ImGui::CalcTextSize(text), screen = ImGui::GetIO().DisplaySize;
  float pad = ImFloor(ImGui::GetFontSize() / 4);
  ImVec2 at = ImFloor({std::min(point(top_left).x, screen.x - size.x - pad),
                       std::min(point(top_left).y, screen.y - size.y - pad)});
  list->AddRectFilled({at.x - pad, at.y - pad}, {at.x + size.x + pad, at.y + size.y + pad},
                      ImGui::GetColorU32(ImGuiCol_WindowBg), pad);
  list->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), text);
}

void gui_canvas_picture(unsigned texture, Vec2 top_left, Vec2 size) {
  ImVec2 low = point(top_left), high = point({top_left.x + size.x, top_left.y + size.y});
  ImDrawList *list = ImGui::GetBackgroundDrawList();
  list->AddRectFilled({low.x - 1, low.y - 1}, {high.x + 1, high.y + 1}, IM_COL32_WHITE);
  // The type of a texture's id is a pointer in some versions, and an integer in others.
  list->AddImage((ImTextureID)(intptr_t)texture, low, high, {0, 1}, {1, 0}); // NOLINT
}

bool gui_canvas_is_covered() { return ImGui::GetCurrentContext()->HoveredWindow != nullptr; }

Vec2 gui_window_corner() {
  ImVec2 corner = ImGui::GetCurrentWindow()->Rect().Max;
  return {corner.x, corner.y};
}

void gui_begin_tools(Vec2 corner, bool is_unfolded) {
  constexpr float WIDTH_IN_ROWS = 14;
  float margin = ImGui::GetStyle().WindowPadding.x, right = ImGui::GetIO().DisplaySize.x - margin,
        left = point(corner).x + margin, width = WIDTH_IN_ROWS * ImGui::GetFrameHeight();
  if (is_unfolded) width = std::min(width, right - left);
  ImGui::SetNextWindowPos({right, margin + (right - width < left - 1 ? point(corner).y : 0)},
                          ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::Begin(TOOLS, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

bool gui_tools_are_at(Vec2 pointer) {
  const ImGuiWindow *tools = ImGui::FindWindowByName(TOOLS);
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  return tools && tools->Active &&
         tools->Rect().Contains(point({pointer.x * screen.x, pointer.y * screen.y}));
}

bool gui_tool(const char *label, bool is_lit, bool starts_row) {
  const ImGuiStyle &style = ImGui::GetStyle();
  float width = ImGui::CalcTextSize(label, nullptr, true).x + 2 * style.FramePadding.x;
  if (!starts_row && ImGui::GetItemRectMax().x + style.ItemSpacing.x + width <
                         gui_window_corner().x - style.WindowPadding.x)
    ImGui::SameLine();
  if (is_lit) {
    for (ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
      ImGui::PushStyleColor(part, {1, 0.72F, 0.28F, 1});
    ImGui::PushStyleColor(ImGuiCol_Text, {0.05F, 0.05F, 0.05F, 1});
  }
  bool is_pressed = ImGui::Button(label);
  ImGui::PopStyleColor(is_lit ? 4 : 0);
  return is_pressed;
}
