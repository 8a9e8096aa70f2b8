#include "app/window/panel.hpp"

#include <fmt/core.h>

#include "app/live/spotlight.hpp"
#include "app/render/numbers.hpp"
#include "app/window/commands.hpp"
#include "app/window/layout.hpp"
#include "app/window/shaping.hpp"
#include "app/window/units_card.hpp"
#include "app/window/view_controls.hpp"
#include "engine/core/machine.hpp"

namespace spillway {
namespace {

constexpr std::size_t most_sliders_at_first = 4;  // seven controls, with the view, the brush and its width

std::string grid_text(const Grid& grid) {
    return fmt::format("{} × {}", grid.nx, grid.ny);
}

void detail_choice(Session& session) {
    const Scene& scene = session.scene();
    const bool automatic = scene.view.fit_detail;
    const auto describe = [](const Grid& grid) {
        return fmt::format("{}, cells of {:.4g} m", grid_text(grid), grid.cell.x);
    };
    ui::space(2);
    ui::paragraph("Detail");
    const std::string label = automatic ? "To suit this machine" : describe(grid_of(scene));
    const float width = ImGui::GetContentRegionAvail().x;
    if (ui::button(1, fmt::format("{}  {}", label, theme::icon::unfolded), ui::Look::raised, width)) {
        ImGui::OpenPopup("detail");
    }
    ui::tooltip("The size of the cells. The running state is carried over to the new grid.");
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width + scaled(20), scaled(360)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(6), scaled(6)});
    if (ImGui::BeginPopup("detail")) {
        std::vector<std::optional<double>> cells{std::nullopt};
        for (const double cell : cell_choices(scene)) cells.emplace_back(cell);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const Scene bare{.domain = {.size = scene.domain.size, .cell = cells[i], .site = scene.domain.site}};
            const bool chosen = automatic ? i == 0 : i > 0 && cells[i] == scene.domain.cell;
            const std::string text = i == 0 ? "To suit this machine" : describe(grid_of(bare));
            if (!ui::list_item(static_cast<int>(i), text, chosen)) continue;
            session.set_cell(cells[i]);
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

void word_choice(Session& session, const Slider& choice) {
    std::vector<ui::Option> options;
    for (const std::string& word : choice.words) options.push_back({word, std::string(choice.help)});
    ui::space(2);
    ui::paragraph(choice.control.label);
    const std::string key = choice.control.key;
    if (const auto clicked = ui::options(key.c_str(), options, static_cast<std::size_t>(choice.value))) {
        session.set(key, static_cast<double>(*clicked));
        session.finish();
    }
    ui::space(4);
}

void readings(const Snapshot& shown, const Piece* selected) {
    if (!shown.frame) return;
    ui::heading("Readings");
    const std::vector<Reading> lines = selected != nullptr && shown.results
                                           ? headlines_about(selected->name, shown.headlines, *shown.results)
                                           : shown.headlines;
    for (const Reading& reading : lines) ui::row(reading.name, quantity_text(reading.value, reading.unit));
    for (const std::string& warning : shown.frame->status.warnings) {
        ui::space(3);
        ui::paragraph(theme::icon::warning, theme::warning);
        ImGui::SameLine();
        ui::paragraph(warning, theme::warning, Font::small);
    }
}

void engine(const Backend& backend, const Report& report) {
    ui::heading({});
    ui::row(backend.processor == Processor::cuda ? "CUDA" : "CPU", describe_hardware(backend));
    ui::row("Display path", report.display_path);
    if (!report.shown.frame) return;
    ui::row(grid_text(report.shown.frame->grid) + " cells", count_text(report.rates.updates) + " updates/s");
}

}  // namespace

void Panel::draw(Workspace& workspace, const Report& report, const PixelRect& whole) {
    const bool is_page = workspace.tutor.is_teaching() && !workspace.shows_all_settings;
    PixelRect area = whole;
    if (is_page) area.high.y -= lesson_.draw_footer(workspace, whole);
    // A scroll bar then takes its room from the margin, and moves no control.
    ImGui::SetNextWindowContentSize(im({area.size().x - 2 * scaled(WindowLayout::margin), 0}));
    ui::begin_area(workspace.shows_all_settings ? "all settings" : "panel", area,
                   {scaled(WindowLayout::margin), scaled(10)});
    ImGui::PushTextWrapPos(0);
    if (workspace.shows_all_settings) {
        ui::paragraph("All settings", theme::text, Font::title);
        ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(28));
        if (ui::button(0, theme::icon::close, ui::Look::flat, scaled(28))) workspace.shows_all_settings = false;
        ui::tooltip("Back to the usual controls", all_settings_key);
        settings_.draw_all(workspace);
    } else if (is_page) {
        lesson_controls(workspace, report);
    } else {
        usual_controls(workspace, report);
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void Panel::lesson_controls(Workspace& workspace, const Report& report) {
    lesson_.draw_page(workspace);
    if (workspace.offers("units")) units_card(report.shown);
    if (workspace.offers("readings")) readings(report.shown, workspace.shaper.selected());
    if (workspace.offers("views")) view_controls(workspace);
    if (!workspace.offers("tools")) return;
    settings_.draw_selection(workspace);
    if (workspace.shaper.uses_brush()) brush_controls(workspace);
}

void Panel::usual_controls(Workspace& workspace, const Report& report) {
    Session& session = workspace.session;
    ui::paragraph(session.scene().title, theme::text, Font::title);
    ui::paragraph(session.scene().description, theme::quiet, Font::small);
    // What a selection does to the readings stays in sight below it.
    const bool has_selection = workspace.shaper.selected() != nullptr;
    settings_.draw_selection(workspace);
    if (has_selection) readings(report.shown, workspace.shaper.selected());
    if (workspace.microscope.is_open) units_card(report.shown);
    view_controls(workspace);
    if (workspace.shaper.uses_brush() && !workspace.microscope.is_open) brush_controls(workspace);

    ui::heading("Settings");
    model_sliders(session, false);
    const char* arrow = unfolded_ ? theme::icon::unfolded : theme::icon::folded;
    if (ui::list_item(0, fmt::format("{}  More", arrow), false, {}, scaled(24))) unfolded_ = !unfolded_;
    ui::space(2);
    if (unfolded_) {
        ui::space(4);
        model_sliders(session, true);
        colour_range(session, report.shown);
        if (session.type().converges()) detail_choice(session);
        const std::string label = fmt::format("{}  All settings", theme::icon::sliders);
        if (ui::button(3, label, ui::Look::raised, ImGui::GetContentRegionAvail().x))
            workspace.shows_all_settings = true;
        ui::tooltip("Everything that a scene file can say.", all_settings_key);
    }
    if (!has_selection) readings(report.shown, workspace.shaper.selected());
    engine(session.backend(), report);
}

void Panel::brush_controls(Workspace& workspace) {
    Painter& painter = workspace.painter;
    std::vector<ui::Option> options;
    for (const Brush& brush : workspace.session.type().brushes_for(workspace.session.scene())) {
        options.push_back({brush.label, std::string(brush.help), command(CommandId::next_brush).key});
    }
    if (options.empty()) return;
    ui::heading("Brush");
    if (options.size() > 1) {
        if (const auto clicked = ui::options("brush", options, painter.brush_index())) painter.choose(*clicked);
    }
    if (!paints(workspace.shaper.tool())) return;
    if (const auto width = ui::slider(painter.width(), typed_).value) painter.set_width(*width);
}

void Panel::model_sliders(Session& session, bool folded) {
    std::size_t shown_at_first = 0;
    const std::vector<Slider> sliders = session.sliders();  // a change renews the session's
    for (const Slider& slider : sliders) {
        const bool is_folded = slider.control.folded || ++shown_at_first > most_sliders_at_first;
        if (is_folded != folded) continue;
        if (!slider.words.empty()) {
            word_choice(session, slider);
            continue;
        }
        const ui::SliderUse use = ui::slider(slider, typed_);
        if (use.value) session.set(std::string(slider.control.key), *use.value);
        if (use.finished) session.finish();
    }
}

void Panel::colour_range(Session& session, const Snapshot& shown) {
    if (!shown.frame) return;
    const std::optional<double> fixed = session.scene().view.range;
    const double range = fixed.value_or(shown.frame->range);
    constexpr double reach = 20;
    if (!ImGui::IsAnyMouseDown() && (!fixed || range < colour_ranges_.low || range > colour_ranges_.high)) {
        colour_ranges_ = {range / reach, range * reach};
    }
    const Slider slider{.control = {"view.range", "Colour range", colour_ranges_, true},
                        .unit = shown.frame->field.unit,
                        .help = "How far the colour scale reaches.",
                        .limits = {1e-15, 1e15},
                        .value = range};
    if (const auto value = ui::slider(slider, typed_).value) session.set_colour_range(value);
    if (fixed && ui::button(2, "Automatic range")) session.set_colour_range(std::nullopt);
}

}  // namespace spillway
