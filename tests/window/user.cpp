#include "tests/window/user.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/window/toolbar.hpp"
#include "engine/scene/library.hpp"
#include "tests/support/waiting.hpp"

namespace spillway {
namespace {

/// Only what is on the screen can be seen, and a borrowed one may be no larger than 1920 x 1080.
Vec2 window_size(double scale) {
    return glm::min(Vec2(1280, 720) * scale, Vec2(1800, 1000));
}

Rgb rgb_of(ImU32 colour) {
    return Rgb(colour >> IM_COL32_R_SHIFT, colour >> IM_COL32_G_SHIFT, colour >> IM_COL32_B_SHIFT) & 255;
}

std::vector<std::string> command_line(std::vector<std::string> arguments, float scale) {
    const glm::ivec2 size = window_size(scale);
    arguments.insert(arguments.begin(), {spillway_program(), "--size", fmt::format("{}x{}", size.x, size.y), "--scale",
                                         fmt::format("{}", scale)});
    return arguments;
}

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

/// The top of each run of rows in which the colour occurs.
std::vector<Vec2> find_patches(const Image& image, const PixelRect& area, Rgb colour) {
    std::vector<Vec2> patches;
    bool in_patch = false;
    for (auto y = static_cast<int>(area.low.y); y < area.high.y; ++y) {
        auto x = static_cast<int>(area.low.x);
        while (x < area.high.x && image.at({x, y}) != colour) ++x;
        if (x < area.high.x && !in_patch) patches.emplace_back(x, y);
        in_patch = x < area.high.x;
    }
    return patches;
}

}  // namespace

User::User(const TestDisplay& display, const ScratchFolder& folder, std::vector<std::string> arguments, Vec2 extent,
           float scale)
    : display_(display),
      scale_(scale),
      layout_(window_size(scale), scale),
      program_(command_line(std::move(arguments), scale), folder.path(),
               {display.variable(), "XDG_STATE_HOME=" + (folder / ".state").string()}) {
    camera_.frame(extent, layout_.canvas, layout_.canvas_margin);
    const auto shows_field = [&] {
        window_ = first_line(display_.xdotool({"search", "--onlyvisible", "--pid", std::to_string(program_.id())}));
        if (window_.empty()) return false;
        const Image image = look();
        return image.at(layout_.panel.low + 4.0) == rgb_of(theme::panel) &&
               image.at(layout_.canvas.centre()) != rgb_of(theme::canvas);
    };
    if (!eventually([&] { return program_.has_ended() || shows_field(); }) || program_.has_ended()) {
        throw std::runtime_error("No field appeared. " + program_.output().err);
    }
    xdotool("windowfocus");
}

void User::xdotool(const std::string& command, const std::vector<std::string>& arguments) const {
    std::vector<std::string> words{command, window_};
    words.insert(words.end(), arguments.begin(), arguments.end());
    display_.xdotool(words);
}

void User::press(const std::vector<std::string>& keys) const {
    for (const std::string& key : keys) display_.xdotool({"key", key});
}

void User::choose_file(const std::string& shortcut, const std::string& name) const {
    press({shortcut});
    display_.xdotool({"type", name});
    press({"Return"});
}

void User::append_move(std::vector<std::string>& command, Vec2 pixel) const {
    const glm::ivec2 whole = glm::round(pixel);
    command.insert(command.end(), {"mousemove", "--window", window_, std::to_string(whole.x), std::to_string(whole.y)});
}

void User::hover(Vec2 pixel) const {
    std::vector<std::string> command;
    append_move(command, pixel);
    display_.xdotool(command);
}

void User::click(Vec2 pixel) const {
    drag_pixels({pixel});
}

void User::drag_pixels(const std::vector<Vec2>& pixels, int button, const std::string& held) const {
    std::vector<std::string> command;
    append_move(command, pixels.front());
    if (!held.empty()) command.insert(command.end(), {"keydown", held});
    command.insert(command.end(), {"mousedown", std::to_string(button)});
    for (const Vec2 pixel : pixels) append_move(command, pixel);
    command.insert(command.end(), {"mouseup", std::to_string(button)});
    append_move(command, layout_.status.centre());  // where the brush's outline hides nothing
    display_.xdotool(command);
    if (!held.empty()) display_.xdotool({"keyup", held});
}

void User::drag(const std::vector<Vec2>& points, int button, const std::string& held) const {
    std::vector<Vec2> pixels(points.size());
    std::transform(points.begin(), points.end(), pixels.begin(), [this](Vec2 at) { return camera_.pixel_at(at); });
    drag_pixels(pixels, button, held);
}

void User::turn_wheel_up(Vec2 point, int notches) {
    constexpr int wheel_up = 4;
    const Vec2 pixel = glm::round(camera_.pixel_at(point));
    for (int i = 0; i < notches; ++i) drag_pixels({pixel}, wheel_up);
    camera_.zoom(std::pow(1.2, notches), pixel);
}

Vec2 User::knob_of_slider(std::size_t index) const {
    std::vector<Vec2> knobs;
    if (!eventually(
            [&] { return (knobs = find_patches(look(), layout_.panel, rgb_of(theme::accent))).size() > index; })) {
        throw std::runtime_error("The panel has too few sliders.");
    }
    return knobs[index] + Vec2(2, 6) * static_cast<double>(scale_);
}

void User::type_slider_value(std::size_t index, const std::string& text) const {
    click({layout_.panel.high.x - 24 * scale_, knob_of_slider(index).y - 18 * scale_});
    display_.xdotool({"type", text});
    press({"Return"});
}

void User::drag_slider(std::size_t index, bool to_the_right) const {
    const Vec2 knob = knob_of_slider(index);
    const Vec2 end(to_the_right ? layout_.panel.high.x - 2 : layout_.panel.low.x, knob.y);
    drag_pixels({knob, (knob + end) / 2.0, end});
}

void User::open_from_menu(const std::string& scene) {
    const std::vector<SceneEntry> entries = menu_scenes();
    const auto wanted =
        std::find_if(entries.begin(), entries.end(), [&](const SceneEntry& entry) { return entry.name == scene; });
    const auto place =
        std::count_if(entries.begin(), wanted, [&](const SceneEntry& entry) { return entry.page == wanted->page; });
    const Vec2 corner(10 * scale_, layout_.toolbar.high.y),
        card = Vec2(Gallery::card_width, Gallery::card_height) * double{scale_};
    const auto row = place / Gallery::columns;
    click({50 * scale_, layout_.toolbar.centre().y});
    click(corner + Vec2(100 + 220 * wanted->page, Gallery::pages_height / 2) * double{scale_});
    click(corner + Vec2(0, Gallery::pages_height * scale_) + card * (Vec2(place % Gallery::columns, row) + 0.5));
    camera_.frame(load_builtin_scene(scene).domain.size, layout_.canvas, layout_.canvas_margin);
}

std::string User::title() const {
    return first_line(display_.xdotool({"getwindowname", window_}));
}

bool User::sees_error() const {
    const PixelRect above_field{layout_.canvas.low, {layout_.canvas.high.x, layout_.canvas.low.y + 40 * scale_}};
    return !find_patches(look(), above_field, rgb_of(theme::error)).empty();
}

}  // namespace spillway
