#include "app/window/twin.hpp"

#include <fmt/core.h>

#include "app/render/annotations.hpp"

namespace spillway {
namespace {

void label_pane(const Camera& camera, std::string_view text) {
    const Vec2 corner = camera.domain_in_view().low - Vec2(0, scaled(1));
    draw_text(*ImGui::GetBackgroundDrawList(), Font::small, theme::text,
              {corner.x, std::max<double>(corner.y, camera.viewport().low.y + scaled(15))}, {0, 1}, text);
}

}  // namespace

Twin::Twin(Session& session, Scene copy, bool interop, std::function<void()> wake)
    : stage_(interop), follower_(session, std::move(copy), std::move(wake)) {}

void Twin::share_canvas(Camera& leader, Vec2 extent, const PixelRect& canvas, double margin) {
    const Vec2 own_extent = grid_of(follower_.scene()).extent();
    const auto [before, now] = split_canvas(canvas, glm::max(extent, own_extent));
    leader.frame(extent, now, margin, own_extent);
    camera_ = leader;
    camera_.frame(own_extent, before, margin, extent);
}

void Twin::update(const Look& look, double patience) {
    stage_.update(follower_.simulation(), camera_, look, follower_.is_behind(), patience);
}

bool Twin::is_settled(const Look& look) const {
    return !follower_.is_behind() && stage_.is_settled(follower_.simulation(), camera_, look);
}

void Twin::draw(const FieldFrame& leader, const Camera& leader_camera, std::span<const std::string> labels,
                const Look& look, Vec2 framebuffer) {
    std::string label = labels.empty() ? "Before" : labels.front();
    if (shown().frame) {
        FieldFrame frame = *shown().frame;
        frame.relief = leader.relief;
        if (frame.field.name == leader.field.name) {
            frame.range = leader.range;
            frame.floor = leader.floor;
        } else if (!find_field(type_of(follower_.scene()), leader.field.name)) {
            label += fmt::format(": {}, as its model lacks this view", frame.field.label);
        }
        stage_.draw(frame, camera_, look, framebuffer);
    }
    label_pane(camera_, label);
    label_pane(leader_camera, labels.empty() ? "With your changes" : labels.back());
}

std::array<PixelRect, 2> split_canvas(const PixelRect& canvas, Vec2 extent) {
    const Vec2 scales = canvas.size() / extent, middle = glm::round(canvas.centre());
    if (std::min(scales.x / 2, scales.y) >= std::min(scales.x, scales.y / 2)) {
        return {{{canvas.low, {middle.x, canvas.high.y}}, {{middle.x, canvas.low.y}, canvas.high}}};
    }
    return {{{canvas.low, {canvas.high.x, middle.y}}, {{canvas.low.x, middle.y}, canvas.high}}};
}

}  // namespace spillway
