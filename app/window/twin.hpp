#pragma once

#include "app/live/follower.hpp"
#include "app/window/stage.hpp"

namespace spillway {

/// The pane that shows a copy of the scene, beside the one that is being edited.
class Twin {
public:
    /// As for a Follower. It needs the OpenGL context.
    Twin(Session& session, Scene copy, bool interop, std::function<void()> wake);

    Follower& follower() { return follower_; }
    const Follower& follower() const { return follower_; }
    const Snapshot& shown() const { return stage_.shown(); }
    const Camera& camera() const { return camera_; }

    /// Gives the `leader`, whose domain has this extent, one half of the canvas, and takes its view to the other.
    void share_canvas(Camera& leader, Vec2 extent, const PixelRect& canvas, double margin);
    void update(const Look& look, double patience);
    bool is_settled(const Look& look) const;

    /// With the colour scale of `leader`. Both panes get their labels: the first and last of any that are given.
    void draw(const FieldFrame& leader, const Camera& leader_camera, std::span<const std::string> labels,
              const Look& look, Vec2 framebuffer);

private:
    Stage stage_;
    Follower follower_;
    Camera camera_;
};

/// Two panes in which a domain of this extent shows largest: for the copy, and for the scene that is edited.
std::array<PixelRect, 2> split_canvas(const PixelRect& canvas, Vec2 extent);

}  // namespace spillway
