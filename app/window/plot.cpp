#include "app/window/plot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/render/annotations.hpp"
#include "app/render/numbers.hpp"
#include "app/window/widgets.hpp"

namespace spillway {
namespace {

/// A curve of the copy is fainter.
ImU32 colour_of(const Chart& chart, const Curve& curve) {
    constexpr std::array<theme::Tone, 8> colours{{theme::accent,
                                                  {IM_COL32(255, 170, 70, 255), IM_COL32(201, 98, 10, 255)},
                                                  {IM_COL32(90, 210, 150, 255), IM_COL32(23, 133, 79, 255)},
                                                  {IM_COL32(240, 120, 170, 255), IM_COL32(194, 58, 120, 255)},
                                                  {IM_COL32(235, 225, 100, 255), IM_COL32(138, 122, 0, 255)},
                                                  {IM_COL32(175, 145, 255, 255), IM_COL32(111, 75, 201, 255)},
                                                  {IM_COL32(110, 225, 230, 255), IM_COL32(11, 133, 140, 255)},
                                                  theme::text}};
    constexpr theme::Tone reference{theme::warning.dark, IM_COL32(245, 160, 40, 255)};
    const ImU32 colour = curve.is_reference ? reference : colours[chart.colour_of(curve) % colours.size()];
    return curve.is_of_copy ? (colour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 140) : colour;
}

struct Axes {
    Box values;
    PixelRect pixels;

    Vec2 pixel_at(Vec2 value) const {
        const Vec2 share = glm::clamp((value - values.low) / (values.high - values.low), -1.0, 2.0);
        return pixels.low + pixels.size() * Vec2(share.x, 1 - share.y);
    }
};

void draw_grid(ImDrawList& list, const Axes& axes) {
    for (const int axis : {0, 1}) {
        const double most = axes.pixels.size()[axis] / scaled(axis == 0 ? 70 : 22);
        for (const double tick : ticks_between(axes.values.low[axis], axes.values.high[axis], most)) {
            Vec2 from = axes.values.low, to = axes.values.high;
            from[axis] = to[axis] = tick;
            const Vec2 foot = glm::round(axes.pixel_at(from));
            list.AddLine(im(foot), im(glm::round(axes.pixel_at(to))), tick == 0 ? theme::disabled : theme::control);
            draw_text(list, Font::small, theme::quiet, foot + (axis == 0 ? Vec2(0, scaled(4)) : Vec2(-scaled(6), 0)),
                      axis == 0 ? Vec2(0.5, 0) : Vec2(1, 0.5), fmt::format("{:.6g}", from[axis]));
        }
    }
}

/// Each column of pixels keeps its extremes, so that a long record loses no peak and costs no more to draw.
void draw_curve(ImDrawList& list, const Axes& axes, const Curve& curve, ImU32 colour) {
    std::vector<ImVec2> path;
    const auto flush = [&] {
        list.AddPolyline(path.data(), static_cast<int>(path.size()), colour, 0,
                         (curve.is_reference ? 3 : 1.5F) * scaled(100) / 100);
        path.clear();
    };
    for (auto first = curve.points.begin(); first != curve.points.end();) {
        if (!std::isfinite(first->y)) {
            flush();
            ++first;
            continue;
        }
        const double column_end = first->x + (axes.values.high.x - axes.values.low.x) / axes.pixels.size().x;
        const auto end = std::find_if(first + 1, curve.points.end(),
                                      [&](Vec2 point) { return point.x > column_end || !std::isfinite(point.y); });
        const auto [least, most] = std::minmax_element(first, end, [](Vec2 a, Vec2 b) { return a.y < b.y; });
        path.push_back(im(axes.pixel_at(*std::min(least, most))));
        if (least != most) path.push_back(im(axes.pixel_at(*std::max(least, most))));
        first = end;
    }
    flush();
}

void draw_marks(ImDrawList& list, const Axes& axes, const Curve& curve, ImU32 colour) {
    if (!curve.is_reference || !curve.has_dots) draw_curve(list, axes, curve, colour);
    for (const Vec2 point : curve.points) {
        if (curve.has_dots && std::isfinite(point.y))
            list.AddCircleFilled(im(axes.pixel_at(point)), scaled(3.5), colour);
    }
}

/// The first at or after `x`, or else the last.
Vec2 point_at(const Curve& curve, double x) {
    if (curve.points.empty()) return Vec2(std::nan(""));
    return *std::lower_bound(curve.points.begin(), curve.points.end() - 1, x,
                             [](Vec2 point, double at) { return point.x < at; });
}

/// A row for each name, with the copy's value beside the scene's own.
class Legend {
public:
    explicit Legend(const Chart& chart) : chart_(chart) {
        for (const Curve& curve : chart.curves) {
            auto row = std::find_if(rows_.begin(), rows_.end(), [&](const Row& r) { return r.name == curve.name; });
            if (row == rows_.end() || !curve.is_of_copy)
                row = rows_.insert(rows_.end(), Row{curve.name, colour_of(chart, curve)});
            (curve.is_of_copy ? row->copy : row->own) = &curve;
            compares_ = compares_ || curve.is_of_copy;
        }
        for (const std::string& heading : {chart.own_name, chart.copy_name})
            column_ = std::max(column_, text_size(Font::small, heading).x + scaled(10));
    }

    double width() const { return compares_ ? scaled(120) + 2 * column_ : scaled(250); }

    /// The values at `x`. Rows that do not fit are scrolled to. Returns whether the `menu` was clicked.
    bool draw(PixelRect area, double x, std::string_view menu) const {
        bool clicked = false;
        if (!menu.empty()) {
            const double mark = scaled(8), text_width = text_size(Font::small, menu).x + scaled(6);
            ImGui::SetCursorScreenPos(im(area.low));
            clicked = ui::hit_area(-2, {text_width + mark, line_height()});
            const ImU32 colour = ImGui::IsItemHovered() ? theme::accent : theme::text;
            ImDrawList& list = *ImGui::GetWindowDrawList();
            draw_text(list, Font::small, colour, area.low, {0, 0}, menu);
            const Vec2 corner = area.low + Vec2(text_width, scaled(5));  // the small font has no icons
            list.AddTriangleFilled(im(corner), im(corner + Vec2(mark, 0)), im(corner + mark * Vec2(0.5, 0.6)), colour);
            ui::tooltip("Choose the curves. Those of what is selected are always shown.");
        }
        if (compares_) write_values(area, theme::quiet, chart_.copy_name, chart_.own_name);
        if (compares_ || !menu.empty()) area.low.y += line_height();
        if (area.size().y < 1) return clicked;

        ImGui::SetCursorScreenPos(im(area.low));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ImGui::BeginChild("legend", im(area.size()), false, ImGuiWindowFlags_NoBackground);
        for (const Row& row : rows_) {
            ImGui::Dummy(im({ImGui::GetContentRegionAvail().x, line_height()}));
            if (ImGui::IsItemVisible()) draw_row(row, {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())}, x);
        }
        ImGui::EndChild();
        ImGui::PopStyleVar();
        return clicked;
    }

private:
    struct Row {
        std::string_view name;
        ImU32 colour = 0;
        const Curve *own = nullptr, *copy = nullptr;
    };

    static double line_height() { return std::floor(scaled(15)); }

    void write_values(const PixelRect& line, ImU32 colour, std::string_view copy, std::string_view own) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        draw_text(list, Font::small, colour, {line.high.x - column_, line.low.y}, {1, 0}, copy);
        draw_text(list, Font::small, colour, {line.high.x, line.low.y}, {1, 0}, own);
    }

    void draw_row(const Row& row, const PixelRect& line, double x) const {
        const auto value = [&](const Curve* curve) {
            return curve != nullptr ? quantity_text(point_at(*curve, x).y, chart_.y_unit) : "";
        };
        const std::string copy = value(row.copy), own = value(row.own);
        write_values(line, theme::text, copy, own);
        const double values_width =
            row.copy != nullptr ? column_ + text_size(Font::small, copy).x : text_size(Font::small, own).x;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect(im(line.low), im(line.high + Vec2(-values_width - scaled(6), scaled(2))), true);
        draw_text(list, Font::small, row.colour, line.low, {0, 0}, row.name);
        list.PopClipRect();
    }

    const Chart& chart_;
    std::vector<Row> rows_;
    bool compares_ = false;
    double column_ = scaled(102);
};

}  // namespace

bool draw_plot(const Chart& chart, const PixelRect& area, double legend_top, std::string_view menu) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Legend legend(chart);
    const double legend_width = std::min(legend.width(), 0.5 * area.size().x);
    const Axes axes{chart.bounds(),
                    {area.low + Vec2(scaled(62), scaled(18)), area.high - Vec2(legend_width + scaled(24), scaled(22))}};
    if (axes.pixels.size().x < scaled(40) || axes.pixels.size().y < scaled(20)) return false;
    draw_grid(list, axes);
    draw_text(list, Font::small, theme::text, axes.pixels.low - Vec2(scaled(6), scaled(5)), {1, 1},
              unit_text(chart.y_unit));
    draw_text(list, Font::small, theme::text, {axes.pixels.centre().x, axes.pixels.low.y - scaled(3)}, {0.5, 1},
              chart.note);
    list.PushClipRect(im(axes.pixels.low), im(axes.pixels.high + 1.0), true);
    for (const bool references : {true, false}) {
        for (const Curve& curve : chart.curves) {
            if (curve.is_reference == references) draw_marks(list, axes, curve, colour_of(chart, curve));
        }
    }
    list.PopClipRect();

    const Vec2 mouse = vec(ImGui::GetIO().MousePos);
    const bool has_cursor = ImGui::IsWindowHovered() && axes.pixels.contains(mouse);
    const bool has_points = !chart.curves.empty() && !chart.curves.front().points.empty();
    double x = has_points ? chart.curves.front().points.back().x : axes.values.high.x;
    if (has_cursor)
        x = std::lerp(axes.values.low.x, axes.values.high.x, (mouse.x - axes.pixels.low.x) / axes.pixels.size().x);
    if (has_cursor) list.AddLine(im({mouse.x, axes.pixels.low.y}), im({mouse.x, axes.pixels.high.y}), theme::quiet);
    const Vec2 foot(area.high.x - legend_width, axes.pixels.high.y + scaled(4));
    draw_text(list, Font::small, theme::quiet, foot, {0, 0},
              fmt::format("{}{}{}", chart.x_name, chart.x_unit.empty() ? "" : ", ", unit_text(chart.x_unit)));
    draw_text(list, Font::small, theme::text, {area.high.x, foot.y}, {1, 0}, number_text(x));
    return legend.draw({{foot.x, legend_top}, {area.high.x, foot.y}}, x, menu);
}

}  // namespace spillway
