#include "app/window/view_controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/render/numbers.hpp"
#include "app/render/perspective.hpp"
#include "app/window/canvas.hpp"
#include "app/window/widgets.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/spelling.hpp"
#include "engine/gis/words.hpp"

namespace spillway {
namespace {

/// A part of the Look that is on or off.
struct Switch {
    std::string_view label, key, help;
    bool Look::*setting;
    std::string_view needed_field;  ///< that the model must have, if any
};

// clang-format off
constexpr std::array switches{
    Switch{"Tracers", "1", "Specks that the flow carries. The faster, the longer their trails.", &Look::tracers, "ux"},
    Switch{"Arrows", "2", "The direction and speed of the flow.", &Look::arrows, "ux"},
    Switch{"Streamlines", "3", "Lines along the flow of this instant.", &Look::streamlines, "ux"},
    Switch{"Contours", "4", "Lines of equal value in the field shown.", &Look::contours, {}},
    Switch{"Smoke", "5", "Streaks from the inlet, or from a grid of nozzles if there is none.", &Look::smoke, "ux"},
    Switch{"Smoke brush", "6", "Drag to paint smoke, and right drag to wipe it away.", &Look::smoke_brush, "ux"},
    Switch{"3D", "7", "Drag to turn the view, right drag to pan, and turn the wheel to zoom.", &Look::in_3d, "depth"},
};
// clang-format on
constexpr std::size_t switches_in_first_row = 4;

bool is_offered(const Switch& candidate, const Workspace& workspace) {
    return candidate.needed_field.empty() || find_field(workspace.session.type(), candidate.needed_field);
}

void flip(const Switch& which, Workspace& workspace) {
    if (!is_offered(which, workspace)) return;
    Look& look = workspace.look;
    look.*which.setting = !(look.*which.setting);
    // Both want the mouse.
    if (which.setting == &Look::in_3d) look.smoke_brush = false;
    if (which.setting == &Look::smoke_brush) look.in_3d = false;
    look.held_button.reset();
}

template <std::size_t... index>
constexpr auto commands_of_switches(std::index_sequence<index...> /*indices*/) {
    return std::array{
        Command{switches[index].label, switches[index].key, [](Workspace& w) { flip(switches[index], w); }}...};
}

/// Fills the line but for `reserved` pixels.
void switch_row(const std::vector<const Switch*>& row, Workspace& workspace, float reserved) {
    const float gap = scaled(3);
    const auto count = static_cast<double>(row.size());
    double spare = ImGui::GetContentRegionAvail().x - reserved - gap * (count - 1);
    for (const Switch* each : row) spare -= text_size(Font::body, each->label).x;
    for (const Switch* each : row) {
        if (each != row.front()) ImGui::SameLine(0, gap);
        const auto width = static_cast<float>(std::floor(text_size(Font::body, each->label).x + spare / count));
        const ui::Look look = workspace.look.*each->setting ? ui::Look::selected : ui::Look::raised;
        if (ui::button(static_cast<int>(each - switches.data()), each->label, look, width)) flip(*each, workspace);
        ui::tooltip(each->help, each->key);
    }
}

/// Goes on from the last control, to the end of its line.
void exaggeration_control(Look& look) {
    constexpr int most_notches = 8;
    const auto step_button = [&](int step, std::string_view label, std::string_view help) {
        const ui::Look style = step * look.height_notches < most_notches ? ui::Look::raised : ui::Look::disabled;
        if (ui::button(100 + step, label, style, scaled(28))) look.height_notches += step;
        ui::tooltip(help);
    };
    ImGui::SameLine(0, scaled(8));
    step_button(-1, "−", "Exaggerate heights less.");
    ImGui::SameLine(0, 0);
    const Vec2 room(ImGui::GetContentRegionAvail().x - scaled(28), ImGui::GetFrameHeight());
    draw_text(*ImGui::GetWindowDrawList(), Font::body, theme::text, vec(ImGui::GetCursorScreenPos()) + room / 2.0,
              Vec2(0.5), "Height");
    ImGui::Dummy(im(room));
    ImGui::SameLine(0, 0);
    step_button(1, "+", "Exaggerate heights more.");
}

void switch_rows(Workspace& workspace) {
    const bool in_3d = workspace.look.in_3d;
    std::vector<const Switch*> row;
    ImGui::PushID("look");
    for (const Switch& each : switches) {
        if (!is_offered(each, workspace) || (in_3d && each.setting == &Look::smoke_brush)) continue;
        row.push_back(&each);
        if (&each != &switches[switches_in_first_row - 1] || row.size() < switches_in_first_row) continue;
        switch_row(row, workspace, 0);
        row.clear();
    }
    switch_row(row, workspace, in_3d ? scaled(128) : 0);
    if (in_3d) exaggeration_control(workspace.look);
    ImGui::PopID();
}

void take_button(Workspace& workspace, std::initializer_list<int> buttons) {
    if (workspace.look.held_button || !pointer_is_over(workspace.camera)) return;
    for (const int button : buttons) {
        if (ImGui::IsMouseClicked(button)) workspace.look.held_button = button;
    }
}

void steer_orbit(Workspace& workspace) {
    constexpr double lowest_tilt = 0.1, highest_tilt = std::numbers::pi / 2;  // rad
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = workspace.camera;
    Orbit& orbit = workspace.look.orbit;
    if (workspace.look.held_button == ImGuiMouseButton_Left && !io.KeyCtrl) {
        const Vec2 angles = vec(io.MouseDelta) / static_cast<double>(scaled(180));
        orbit = {orbit.turn - angles.x, std::clamp(orbit.tilt + angles.y, lowest_tilt, highest_tilt)};
    } else if (workspace.look.held_button) {
        camera.pan(pan_in_orbit(camera, orbit, vec(io.MouseDelta)));
    }
    if (pointer_is_over(camera)) zoom_by_wheel(camera, camera.viewport().centre());
    take_button(workspace, {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle});
}

void paint_smoke(Workspace& workspace, const FrameInput& input) {
    const ImGuiIO& io = ImGui::GetIO();
    Look& look = workspace.look;
    const bool was_held = look.held_button.has_value();
    if (!io.KeyCtrl) take_button(workspace, {ImGuiMouseButton_Left, ImGuiMouseButton_Right});
    if (!look.held_button) return;
    Vec2 last = workspace.camera.world_at(vec(io.MousePos) - (was_held ? vec(io.MouseDelta) : Vec2(0)));
    const auto puff_to = [&](Vec2 pixel) {
        const Vec2 next = workspace.camera.world_at(pixel);
        look.puffs.push_back(
            {last, next, workspace.painter.width().value / 2, look.held_button == ImGuiMouseButton_Right});
        last = next;
    };
    if (was_held) {
        for (const PointerMove& move : input.moves) puff_to(move.pixel);
    }
    if (look.puffs.empty()) puff_to(vec(io.MousePos));  // a brush held still goes on smoking
}

}  // namespace

void view_controls(Workspace& workspace) {
    Session& session = workspace.session;
    std::vector<ui::Option> options;
    for (const Field& field : session.type().fields_for(session.scene())) {
        options.push_back({field.label, fmt::format("{}, in {}", field.label, unit_text(field.unit)),
                           command(CommandId::next_field).key});
    }
    ui::heading("View");
    if (options.size() > 1) {
        if (const auto clicked = ui::options("view", options, session.scene().view.field)) session.look_at(*clicked);
        ui::space(3);
    }
    switch_rows(workspace);
}

Look look_with(std::span<const std::string> words) {
    Look look;
    for (const Switch& each : switches) look.*each.setting = std::ranges::count(words, lower_case(each.label)) > 0;
    return look;
}

void check_layers(std::span<const std::string> words) {
    std::vector<std::string> known;
    for (const Switch& each : switches) {
        if (each.setting != &Look::smoke_brush) known.push_back(lower_case(each.label));
    }
    for (const std::string& word : words) {
        if (std::ranges::count(known, word) == 0)
            throw InputError(fmt::format("--show: \"{}\" is not known. {}", word, suggest(word, known)));
    }
}

bool steer_view(Workspace& workspace, const FrameInput& input) {
    Look& look = workspace.look;
    for (const Switch& each : switches) {
        if (!is_offered(each, workspace)) look.*each.setting = false;  // another model has been opened
    }
    look.puffs.clear();
    if (look.in_3d) steer_orbit(workspace);
    if (look.smoke_brush) paint_smoke(workspace, input);
    const bool taken = look.in_3d || look.held_button;
    if (look.held_button && !ImGui::IsMouseDown(*look.held_button)) look.held_button.reset();
    return taken;
}

std::span<const Command> view_commands() {
    static constexpr auto all = commands_of_switches(std::make_index_sequence<switches.size()>());
    return all;
}

}  // namespace spillway
