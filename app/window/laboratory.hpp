#pragma once

#include "app/live/keepsakes.hpp"
#include "app/render/gui.hpp"
#include "app/window/canvas.hpp"
#include "app/window/inspector.hpp"
#include "app/window/instruments.hpp"
#include "app/window/layout.hpp"
#include "app/window/panel.hpp"
#include "app/window/stage.hpp"
#include "app/window/toolbar.hpp"
#include "app/window/window_options.hpp"
#include "engine/core/machine.hpp"

namespace spillway {

/// The window with all its parts, and the order of work within a frame.
class Laboratory {
public:
    /// Throws NoDisplay.
    Laboratory(const Document& document, const BackendRequest& request, const WindowOptions& options);
    ~Laboratory();
    Laboratory(const Laboratory&) = delete;
    Laboratory& operator=(const Laboratory&) = delete;

    /// Sleeps until a frame is due: for as long as nothing moves and nobody does anything. False means quit.
    bool await_frame();
    void draw_frame();

    Session& session() { return workspace_.session; }
    const Snapshot& shown() const { return stage_.shown(); }
    Tally tally() const { return Tally::of(frames_, shown()); }
    std::string_view display_path() const;

private:
    const Twin* twin() const { return twin_ ? &*twin_ : nullptr; }
    bool is_running();
    bool may_rest();
    bool shows_present_domain();
    std::string_view activity();
    float scale() const;
    WindowLayout present_layout(Vec2 framebuffer) const;
    void announce(const std::string& text);
    void follow_session();
    void stage_page();
    void keep_work_safe();
    void keep_picture(const WindowLayout& layout, Vec2 framebuffer);
    void draw_drawer(const PixelRect& area);
    void follow_instruments();
    void handle_keys(const FrameInput& input);
    void open_dropped(const std::vector<std::string>& files);
    void frame_camera(const WindowLayout& layout);
    void fetch_field(double seconds);
    void draw_field(const WindowLayout& layout, Vec2 framebuffer);

    // Destroyed from the last up: the simulation, then CUDA's registrations, then GL objects, then the window.
    DesktopWindow window_;
    Gui gui_;
    Input input_{window_};
    Backend backend_;
    std::optional<std::string> interop_obstacle_;
    Stage stage_;
    Workspace workspace_;
    std::optional<Twin> twin_;
    InstrumentDrawer instruments_;
    Inspector inspector_;
    Lifeboat lifeboat_{state_folder()};
    std::optional<std::filesystem::path> file_seen_;

    Toolbar toolbar_;
    Panel panel_;
    Canvas canvas_;
    RateMeter meter_;
    std::optional<float> fixed_scale_;
    int openings_seen_ = 0, arrivals_seen_ = 0, turns_seen_ = 0;
    double picture_time_ = 0;  ///< wall time
    std::int64_t frames_ = 0;
    double frame_period_;                                                           ///< s
    double next_frame_ = 0, last_frame_ = 0, last_event_ = 0, last_caught_up_ = 0;  ///< wall time
};

}  // namespace spillway
