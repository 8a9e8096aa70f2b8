#pragma once

#include "engine/geometry/plane.hpp"

namespace spillway {

/// Part of the screen or of a picture, in framebuffer pixels from the top left corner.
struct PixelRect {
    Vec2 low{0}, high{0};

    Vec2 size() const { return high - low; }
    Vec2 centre() const { return (low + high) / 2.0; }
    bool overlaps(const PixelRect& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }
    bool contains(Vec2 pixel) const {
        return pixel.x >= low.x && pixel.x < high.x && pixel.y >= low.y && pixel.y < high.y;
    }
};

/// Places the domain in a viewport. The view is kept relative to the one that fits, so it follows a resized window.
class Camera {
public:
    /// `margin` is the room in pixels around a domain that just fits.
    /// It leaves room for another domain of the extent `beside` too, so that two cameras can share scale and focus.
    void frame(Vec2 extent, const PixelRect& viewport, double margin = 0, Vec2 beside = Vec2(0));

    void fit();
    /// `focus` is in fractions of the extent.
    void look_at(Vec2 focus, double magnification);
    void pan(Vec2 pixels);
    /// What lies under `pixel` stays there.
    void zoom(double factor, Vec2 pixel);

    Vec2 world_at(Vec2 pixel) const;
    Vec2 pixel_at(Vec2 world) const;
    PixelRect pixels_of(const Box& box) const;
    double pixels_per_metre() const;
    /// 1 when the domain just fits.
    double magnification() const { return zoom_; }
    Vec2 extent() const { return extent_; }
    Box visible() const;
    const PixelRect& viewport() const { return viewport_; }
    /// Where the domain shows, in whole pixels.
    PixelRect domain_in_view() const;

private:
    Vec2 extent_{1};
    Vec2 framed_{1};  ///< the extent that just fits
    PixelRect viewport_;
    double margin_ = 0;
    double zoom_ = 1;
    Vec2 focus_{0.5};  ///< the point in the viewport's centre, as fractions of framed_
};

}  // namespace spillway
