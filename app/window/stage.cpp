#include "app/window/stage.hpp"

#include "app/render/annotations.hpp"

namespace spillway {
namespace {

Extras extras_for(const Snapshot& shown, const Camera& camera, const Look& look) {
    constexpr double distant_pixels = 1024;  // along the domain, each of which still gets a texel or two
    const Vec2 pixels = shown.frame ? shown.frame->grid.extent() * camera.pixels_per_metre() : Vec2(0);
    return {.motion = look.needs_motion(),
            .water = look.needs_motion() || look.in_3d,
            .is_distant = look.in_3d && std::max(pixels.x, pixels.y) <= distant_pixels};
}

/// An empty box asks for the whole domain.
Box wanted_part(const Camera& camera, const Look& look) {
    return look.in_3d ? Box() : camera.visible();
}

}  // namespace

void Stage::update(Simulation& simulation, const Camera& camera, const Look& look, bool running, double patience) {
    running_ = running;
    feed_.update(simulation, wanted_part(camera, look), running, patience, extras_for(feed_.shown(), camera, look));
}

bool Stage::is_settled(const Simulation& simulation, const Camera& camera, const Look& look) const {
    return feed_.is_settled(simulation, wanted_part(camera, look), extras_for(feed_.shown(), camera, look));
}

void Stage::draw(const FieldFrame& frame, const Camera& camera, const Look& look, Vec2 framebuffer) {
    layers_.follow(frame, feed_.extra_textures(), look);
    if (look.in_3d && frame.water) {
        LandscapeView& landscape = landscape_ ? *landscape_ : landscape_.emplace();
        landscape.draw({frame, renderer_, layers_, feed_.extra_textures()}, camera, look, framebuffer, running_);
        return;
    }
    landscape_.reset();
    renderer_.draw(frame, camera, framebuffer);
    layers_.draw(renderer_, frame, MapView::of(camera, framebuffer, scaled(100) / 100), look);
    draw_overlays(frame, camera);
}

}  // namespace spillway
