#include "app/render/annotations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "app/render/numbers.hpp"
#include "app/render/palette.hpp"
#include "engine/core/round_numbers.hpp"

namespace spillway {
namespace {

constexpr ImU32 shadow = IM_COL32(0, 0, 0, 150);

/// Clear colours are shown over low ground, as they are on the map.
ImU32 legend_colour(Palette palette, float place) {
    const Colour over = palette_colour(palette, place);
    const Colour colour = glm::mix(ground_colour(0.3F), over, over.a);
    return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, 1});
}

void draw_colour_bar(ImDrawList& list, Palette palette, const PixelRect& bar) {
    constexpr int pieces = 100;
    for (int i = 0; i < pieces; ++i) {
        const float from = static_cast<float>(i) / pieces;
        const float to = static_cast<float>(i + 1) / pieces;
        const ImU32 first = legend_colour(palette, from);
        const ImU32 last = legend_colour(palette, to);
        list.AddRectFilledMultiColor(im({bar.low.x + from * bar.size().x, bar.low.y}),
                                     im({bar.low.x + to * bar.size().x, bar.high.y}), first, last, last, first);
    }
    list.AddRect(im(bar.low - 1.0), im(bar.high + 1.0), theme::hovered);
}

void draw_ticks(ImDrawList& list, Range span, const PixelRect& bar) {
    const double width = span.high - span.low;
    const double step = round_number_above(width * scaled(48) / bar.size().x);
    constexpr double slack = 1e-9;  // so that rounding does not drop a tick at either end
    const auto last = static_cast<int>(std::floor(span.high / step + slack));
    for (auto tick = static_cast<int>(std::ceil(span.low / step - slack)); tick <= last; ++tick) {
        const Vec2 foot(std::round(bar.low.x + (tick * step - span.low) / width * (bar.size().x - 1)), bar.high.y);
        list.AddRectFilled(im(foot), im(foot + Vec2(scaled(1), scaled(4))), theme::quiet);
        const std::string label = fmt::format("{}{:g}", tick < 0 ? "−" : "", std::abs(tick) * step);
        draw_text(list, Font::small, theme::quiet, foot + Vec2(0, scaled(5)), {0.5, 0}, label);
    }
}

/// As draw_tag() takes it: a point and an anchor.
std::pair<Vec2, Vec2> label_place(const Landmark& landmark, const Camera& camera) {
    const PixelRect area = camera.domain_in_view();
    Vec2 end = camera.pixel_at(landmark.path.back());
    if (end.y >= area.low.y - 1) end.y = std::max(end.y, area.low.y + scaled(12));
    if (end.y <= area.high.y + 1) end.y = std::min(end.y, area.high.y - scaled(12));
    const Vec2 gap(scaled(10), 0);
    const bool fits_on_right = end.x + text_size(Font::small, landmark.label).x + scaled(14) <= area.high.x;
    return {fits_on_right ? end + gap : end - gap, {fits_on_right ? 0 : 1, 0.5}};
}

/// Light on dark, to show over any colour.
void draw_landmark(ImDrawList& list, const Landmark& landmark, const Camera& camera) {
    constexpr std::array<ImU32, 4> by_kind{IM_COL32_WHITE, IM_COL32(110, 200, 255, 255), IM_COL32(250, 235, 205, 255),
                                           IM_COL32(255, 255, 255, 110)};
    const ImU32 colour = by_kind[static_cast<std::size_t>(landmark.kind)];
    std::vector<ImVec2> path;
    for (const Vec2 point : landmark.path) path.push_back(im(camera.pixel_at(point)));
    if (path.size() == 1) {
        list.AddCircleFilled(path.front(), scaled(4.5), shadow);
        list.AddCircleFilled(path.front(), scaled(3), colour);
    } else {
        const int count = static_cast<int>(path.size());
        if (landmark.kind != Landmark::Kind::cut) list.AddPolyline(path.data(), count, shadow, 0, scaled(3));
        list.AddPolyline(path.data(), count, colour, 0, scaled(1));
    }
    if (landmark.label.empty()) return;
    const auto [at, anchor] = label_place(landmark, camera);
    draw_tag(list, at, anchor, landmark.label);
}

std::string length_text(double metres) {
    if (metres >= 1000) return fmt::format("{:g} km", metres / 1000);
    return metres >= 0.01 ? fmt::format("{:g} m", metres) : fmt::format("{:g} mm", metres * 1000);
}

/// A round length that starts at `start` and is at most `room` pixels long, with its name above.
void draw_scale_bar(ImDrawList& list, Vec2 start, double room, double pixels_per_metre) {
    constexpr double widest_gap = 2.5;  // between round numbers
    const double metres = round_number_above(room / widest_gap / pixels_per_metre);
    const Vec2 end = start + Vec2(std::round(metres * pixels_per_metre), 0);
    const double thickness = scaled(1), tick = scaled(5);
    list.AddRectFilled(im(start), im(end + Vec2(0, thickness)), theme::text);
    list.AddRectFilled(im(start - Vec2(0, tick)), im(start + Vec2(thickness, 0)), theme::text);
    list.AddRectFilled(im(end - Vec2(thickness, tick)), im(end), theme::text);
    draw_text(list, Font::small, theme::text, (start + end) / 2.0 - Vec2(0, scaled(3)), {0.5, 1}, length_text(metres));
}

}  // namespace

Vec2 text_size(Font face, std::string_view text) {
    return vec(font(face)->CalcTextSizeA(font(face)->FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()));
}

void draw_text(ImDrawList& list, Font face, ImU32 colour, Vec2 at, Vec2 anchor, std::string_view text) {
    if (text.empty()) return;
    list.AddText(font(face), font(face)->FontSize, im(glm::round(at - anchor * text_size(face, text))), colour,
                 text.data(), text.data() + text.size());
}

PixelRect tag_area(Vec2 at, Vec2 anchor, std::string_view text) {
    const Vec2 size = text_size(Font::small, text), padding(scaled(4), scaled(1));
    const Vec2 corner = at - anchor * size;
    return {corner - padding, corner + size + padding};
}

void draw_tag(ImDrawList& list, Vec2 at, Vec2 anchor, std::string_view text) {
    const PixelRect area = tag_area(at, anchor, text);
    list.AddRectFilled(im(area.low), im(area.high), shadow, scaled(3));
    draw_text(list, Font::small, IM_COL32_WHITE, at, anchor, text);
}

std::optional<Vec2> shift_to_clear(const PixelRect& tag, std::span<const PixelRect> taken, const PixelRect& within) {
    constexpr int steps_a_height = 8, most_steps = 2 * steps_a_height;
    for (const int direction : {-1, 1}) {
        for (int step = 0; step <= most_steps; ++step) {
            const Vec2 shift(0, direction * step * tag.size().y / steps_a_height);
            const PixelRect moved{tag.low + shift, tag.high + shift};
            if (moved.low.y < within.low.y || moved.high.y > within.high.y) continue;
            if (std::none_of(taken.begin(), taken.end(), [&](const PixelRect& other) { return moved.overlaps(other); }))
                return shift;
        }
    }
    return std::nullopt;
}

void draw_arrow(ImDrawList& list, Vec2 from, Vec2 to, ImU32 colour, double width, double head) {
    const double length = glm::distance(from, to);
    if (!(length >= 1)) return;
    const Vec2 back = (from - to) * std::min(head / length, 1.0), aside(-back.y / 2, back.x / 2);
    // ImGui moves a line by half a pixel, but not a triangle.
    list.AddLine(im(from - 0.5), im(to + back - 0.5), colour,
                 static_cast<float>(std::min(width, glm::length(back) / 2)));
    list.AddTriangleFilled(im(to), im(to + back - aside), im(to + back + aside), colour);
}

void draw_overlays(const FieldFrame& frame, const Camera& camera) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const PixelRect area = camera.domain_in_view();
    list.PushClipRect(im(area.low), im(area.high));
    // Many veils would hide the map, and cost software drawing a pass over it each.
    constexpr std::size_t most_veils = 24;
    const bool veiled = frame.status.clouds.size() <= most_veils;
    for (const Marker& cloud : frame.status.clouds) {
        const ImVec2 centre = im(camera.pixel_at(cloud.at));
        const auto radius = static_cast<float>(cloud.radius * camera.pixels_per_metre());
        constexpr int segments = 64;
        if (veiled) list.AddCircleFilled(centre, radius, IM_COL32(255, 255, 255, 44), segments);
        list.AddCircle(centre, radius, IM_COL32(255, 255, 255, veiled ? 150 : 70), segments, scaled(1));
    }
    if (frame.status.landmarks) {
        for (const Landmark& landmark : *frame.status.landmarks) draw_landmark(list, landmark, camera);
    }
    list.PopClipRect();
}

std::vector<PixelRect> landmark_areas(const FieldFrame& frame, const Camera& camera) {
    std::vector<PixelRect> areas;
    if (!frame.status.landmarks) return areas;
    for (const Landmark& landmark : *frame.status.landmarks) {
        if (landmark.label.empty()) continue;
        const auto [at, anchor] = label_place(landmark, camera);
        const Vec2 end = camera.pixel_at(landmark.path.back()), dot(scaled(5));
        areas.insert(areas.end(), {tag_area(at, anchor, landmark.label), {end - dot, end + dot}});
    }
    return areas;
}

void draw_caption(const FieldFrame& frame, const PixelRect& strip, double pixels_per_metre) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const double line = strip.low.y + scaled(20);
    const double bar_width = std::round(std::clamp<double>(0.4 * strip.size().x, scaled(100), scaled(340)));
    const double bar_end = strip.high.x - scaled(10);  // room for half of the last tick's label
    const PixelRect bar{{bar_end - bar_width, line - scaled(6)}, {bar_end, line + scaled(6)}};
    draw_colour_bar(list, frame.field.palette, bar);
    draw_ticks(list, palette_span(frame.field.palette, frame.floor, frame.range), bar);
    const std::string legend = fmt::format("{}, {}", frame.field.label, unit_text(frame.field.unit));
    draw_text(list, Font::body, theme::text, {bar.low.x - scaled(14), line}, {1, 0.5}, legend);

    const Vec2 scale_start(strip.low.x + scaled(150), bar.high.y);  // past the longest time
    const double room = bar.low.x - scaled(34) - text_size(Font::body, legend).x - scale_start.x;
    if (pixels_per_metre > 0 && room >= scaled(110)) {
        draw_scale_bar(list, scale_start, std::min<double>(room, scaled(160)), pixels_per_metre);
    }

    draw_text(list, Font::body, theme::text, {strip.low.x, line}, {0, 0.5}, "Time " + time_text(frame.status.time));
    const bool in_kilometres = frame.grid.extent().x >= 2000;
    const Vec2 extent = frame.grid.extent() / (in_kilometres ? 1000.0 : 1.0);
    draw_text(
        list, Font::small, theme::quiet, {strip.low.x, bar.high.y + scaled(5)}, {0, 0},
        fmt::format("{0:.4g} {2} × {1:.4g} {2}     {3}", extent.x, extent.y, in_kilometres ? "km" : "m", frame.caveat));
}

}  // namespace spillway
