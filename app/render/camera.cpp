#include "app/render/camera.hpp"

#include <algorithm>

namespace spillway {
namespace {

constexpr Vec2 y_flip{1, -1};  // pixels count down, metres up
constexpr double least_zoom = 0.25, most_zoom = 1000;

}  // namespace

void Camera::frame(Vec2 extent, const PixelRect& viewport, double margin, Vec2 beside) {
    extent_ = extent;
    framed_ = glm::max(extent, beside);
    viewport_ = viewport;
    margin_ = margin;
}

void Camera::fit() {
    zoom_ = 1;
    focus_ = Vec2(0.5);
}

void Camera::look_at(Vec2 focus, double magnification) {
    focus_ = glm::clamp(focus, 0.0, 1.0) * extent_ / framed_;
    zoom_ = std::clamp(magnification, least_zoom, most_zoom);
}

void Camera::pan(Vec2 pixels) {
    // The centre of the view stays on the domain, which therefore cannot be lost.
    focus_ = glm::clamp(focus_ - pixels * y_flip / (pixels_per_metre() * framed_), 0.0, 1.0);
}

void Camera::zoom(double factor, Vec2 pixel) {
    const Vec2 anchor = world_at(pixel);
    zoom_ = std::clamp(zoom_ * factor, least_zoom, most_zoom);
    pan(pixel - pixel_at(anchor));
}

Vec2 Camera::world_at(Vec2 pixel) const {
    return focus_ * framed_ + (pixel - viewport_.centre()) * y_flip / pixels_per_metre();
}

Vec2 Camera::pixel_at(Vec2 world) const {
    return viewport_.centre() + (world - focus_ * framed_) * y_flip * pixels_per_metre();
}

PixelRect Camera::pixels_of(const Box& box) const {
    return {pixel_at({box.low.x, box.high.y}), pixel_at({box.high.x, box.low.y})};
}

double Camera::pixels_per_metre() const {
    const Vec2 room = glm::max(viewport_.size() - 2 * margin_, 1.0) / framed_;
    return zoom_ * std::min(room.x, room.y);
}

Box Camera::visible() const {
    return {world_at({viewport_.low.x, viewport_.high.y}), world_at({viewport_.high.x, viewport_.low.y})};
}

PixelRect Camera::domain_in_view() const {
    const PixelRect domain = pixels_of({Vec2(0), extent_});
    return {glm::round(glm::max(domain.low, viewport_.low)), glm::round(glm::min(domain.high, viewport_.high))};
}

}  // namespace spillway
