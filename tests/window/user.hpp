#pragma once

#include "app/window/layout.hpp"
#include "tests/window/test_display.hpp"

namespace spillway {

/// Someone at the real window, with only a mouse, a keyboard and eyes. Whatever it waits for in vain, it throws.
class User {
public:
    /// Starts the program in `folder`, and waits for the first field of a domain `extent` large.
    User(const TestDisplay& display, const ScratchFolder& folder, std::vector<std::string> arguments, Vec2 extent,
         float scale = 1);

    /// Keys as xdotool spells them: "ctrl+z", "Return".
    void press(const std::vector<std::string>& keys) const;
    /// Types a name into the file chooser that `shortcut` opens.
    void choose_file(const std::string& shortcut, const std::string& name) const;
    void hover(Vec2 pixel) const;
    void click(Vec2 pixel) const;
    /// In one quick movement, holding the key `held` if there is one.
    void drag_pixels(const std::vector<Vec2>& pixels, int button = 1, const std::string& held = {}) const;
    void drag(const std::vector<Vec2>& points, int button = 1, const std::string& held = {}) const;
    void turn_wheel_up(Vec2 point, int notches);
    /// Drags the panel's `index`th slider from the top to one end.
    void drag_slider(std::size_t index, bool to_the_right) const;
    void type_slider_value(std::size_t index, const std::string& text) const;
    void open_from_menu(const std::string& scene);
    void xdotool(const std::string& command, const std::vector<std::string>& arguments = {}) const;

    Image look() const { return display_.capture(std::stoul(window_)); }
    Rgb colour_at(Vec2 point) const { return look().at(camera_.pixel_at(point)); }
    std::string title() const;
    bool sees_error() const;
    const Camera& camera() const { return camera_; }
    Process& program() { return program_; }

private:
    Vec2 knob_of_slider(std::size_t index) const;
    void append_move(std::vector<std::string>& command, Vec2 pixel) const;

    const TestDisplay& display_;
    float scale_;
    WindowLayout layout_;
    Camera camera_;
    Process program_;
    std::string window_;
};

}  // namespace spillway
