#include "app/window/instruments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/live/keepsakes.hpp"
#include "app/render/numbers.hpp"
#include "app/window/plot.hpp"
#include "app/window/widgets.hpp"
#include "engine/core/files.hpp"
#include "engine/flow/scales.hpp"

namespace spillway {
namespace {

constexpr ImU32 shadow = IM_COL32(0, 0, 0, 170);

Vec2 drawer_padding() {
    return {scaled(12), scaled(8)};
}

void export_chart(Session& session, std::string_view title, const Chart& chart) {
    try {
        const auto file =
            unused_file(std::filesystem::current_path(), fmt::format("{} {}", session.scene().title, title), ".csv");
        replace_file(file, chart_csv(chart));
        session.notify(Notice::Kind::information, "Saved " + file.string());
    } catch (const std::runtime_error& error) {
        session.notify(Notice::Kind::error, error.what());
    }
}

/// Goes on from the last control. Returns whether it was clicked.
bool export_button(const PixelRect& area) {
    ImGui::SetCursorPosX(static_cast<float>(area.size().x - drawer_padding().x) - scaled(72));
    const bool clicked = ui::button(-1, fmt::format("{}  CSV", theme::icon::download), ui::Look::raised, scaled(72));
    ui::tooltip("Saves this plot's numbers in the current folder, with any curves that are not shown.");
    return clicked;
}

/// As many as fit. The field in view has the first claim.
void draw_values_at(Vec2 point, const Scene& scene, const Inspection& inspection, const Camera& camera) {
    const Georeference place = scene.domain.place();
    const Vec2 at = place.to_map(point);
    const int decimals =
        std::max(0, static_cast<int>(std::ceil(-std::log10(glm::length(place.x_axis) / camera.pixels_per_metre()))));
    std::string text = fmt::format("{:.{}f}, {:.{}f}", at.x, decimals, at.y, decimals);
    const auto part_for = [](const Reading& reading) {
        return fmt::format("     {} {}", reading.name, quantity_text(reading.value, reading.unit));
    };
    const std::string_view in_view = type_of(scene).fields()[scene.view.field].label;
    double room = camera.viewport().size().x - scaled(12) - text_size(Font::small, text).x;
    for (const Reading& reading : inspection.at_point) {
        if (reading.name == in_view) room -= text_size(Font::small, part_for(reading)).x;
    }
    for (const Reading& reading : inspection.at_point) {
        const std::string part = part_for(reading);
        const double width = reading.name == in_view ? 0 : text_size(Font::small, part).x;
        if (width > std::max(room, 0.0)) continue;
        room -= width;
        text += part;
    }
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Vec2 size = text_size(Font::small, text), padding(scaled(5), 0);
    const Vec2 corner(camera.viewport().centre().x - size.x / 2, camera.viewport().high.y - size.y);
    list.AddRectFilled(im(corner - padding), im(corner + size + padding), theme::canvas, scaled(3));
    draw_text(list, Font::small, theme::text, corner, {0, 0}, text);
}

struct BodyForces {
    std::vector<std::pair<Vec2, Vec2>> latest;  ///< where, and the force along x and y
    double largest = 0;                         ///< of late
};

BodyForces forces_in(const Scene& scene, const History& history, double until) {
    constexpr std::size_t remembered = 240;  // samples, over which the arrows' scale holds
    const std::optional<Side> inlet = inlet_side(scene.flow);
    const Vec2 stream = inlet ? inward(*inlet) : Vec2(1, 0);
    const std::size_t count = history.rows_until(until);
    BodyForces forces;
    for (const Body& body : scene.flow.bodies) {
        const History::Trace *drag = history.find(body.name + ".drag"), *lift = history.find(body.name + ".lift");
        if (drag == nullptr || lift == nullptr || count == 0) continue;
        for (std::size_t i = count - std::min(remembered, (count + 1) / 2); i < count; ++i)
            forces.largest = std::max(forces.largest, std::hypot(drag->values[i], lift->values[i]));
        const Box box = bounds(body.shape);
        forces.latest.emplace_back((box.low + box.high) / 2.0,
                                   turned(Vec2(drag->values[count - 1], lift->values[count - 1]), stream));
    }
    return forces;
}

/// The longest arrow stands for `largest`. A label gives way to the landmarks' and to those of earlier bodies.
void draw_arrows(const BodyForces& forces, double largest, const FieldFrame& frame, const Camera& camera) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    std::vector<PixelRect> taken = landmark_areas(frame, camera);
    list.PushClipRect(im(camera.viewport().low), im(camera.viewport().high));
    for (const auto& [at, force] : forces.latest) {
        const Vec2 from = camera.pixel_at(at), reach = force * Vec2(1, -1) * (scaled(90) / largest);
        if (!(glm::length(reach) > scaled(12))) continue;
        draw_arrow(list, from, from + reach, shadow, scaled(5), scaled(13));
        draw_arrow(list, from, from + reach, theme::warning.dark, scaled(3), scaled(11));
        const std::string label = quantity_text(glm::length(force), "N/m");
        Vec2 beside = from + reach + Vec2(scaled(reach.x < 0 ? -10 : 10), 0);
        const Vec2 anchor(reach.x < 0 ? 1 : 0, 0.5);
        if (const PixelRect tag = tag_area(beside, anchor, label), pane = camera.viewport(); pane.contains(from))
            beside.x += std::max(0.0, pane.low.x - tag.low.x) - std::max(0.0, tag.high.x - pane.high.x);
        const std::optional<Vec2> shift = shift_to_clear(tag_area(beside, anchor, label), taken, camera.viewport());
        if (!shift) continue;
        draw_tag(list, beside + *shift, anchor, label);
        taken.push_back(tag_area(beside + *shift, anchor, label));
    }
    list.PopClipRect();
}

}  // namespace

void begin_drawer(const PixelRect& area) {
    ui::begin_area("drawer", area, drawer_padding(), ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

void InstrumentDrawer::listen(Workspace& workspace, const Twin* twin, const Inquiry& inquiry) {
    const ImGuiIO& io = ImGui::GetIO();
    inquiry_ = inquiry;
    const auto hover = [&](const Camera& camera) {
        if (!workspace.look.in_3d && !io.WantCaptureMouse && camera.domain_in_view().contains(vec(io.MousePos)))
            inquiry_.point = camera.world_at(vec(io.MousePos));
    };
    hover(workspace.camera);
    if (twin != nullptr) hover(twin->camera());
    Simulation& simulation = workspace.session.simulation();
    simulation.inquire(inquiry_);
    inspection_ = simulation.inspection();
    for (const Samples& samples : simulation.take_samples()) history_.add(samples);
}

double InstrumentDrawer::common_time(const Twin* twin) const {
    return twin != nullptr ? twin->follower().common_time(history_) : Span().until;
}

const Inspection& InstrumentDrawer::inspection_beside(const Twin* twin) const {
    return twin != nullptr ? twin->follower().leader_inspection() : inspection_;
}

void InstrumentDrawer::draw(Workspace& workspace, const Twin* twin, const PixelRect& area) {
    Session& session = workspace.session;
    const Field& field = session.type().fields()[session.scene().view.field];
    const double until = common_time(twin);
    std::vector<Evidence> runs{{history_, inspection_beside(twin), field, until}};
    if (twin != nullptr) runs.push_back({twin->follower().history(), twin->follower().inspection(), field, until});
    const std::vector<std::string_view> titles = chart_titles(runs);
    begin_drawer(area);
    if (titles.empty()) {
        ui::paragraph("There is nothing to plot. Add a body, a probe or a line.", theme::quiet);
        return ImGui::End();
    }
    std::string_view title = std::count(titles.begin(), titles.end(), title_) > 0 ? title_ : titles.front();
    for (std::size_t i = 0; i < titles.size(); ++i) {
        if (ui::button(static_cast<int>(i), titles[i], titles[i] == title ? ui::Look::selected : ui::Look::flat))
            title = title_ = titles[i];
        ImGui::SameLine(0, scaled(2));
    }
    const Piece* selected = workspace.shaper.selected();
    spotlight_.selected = selected != nullptr ? selected->name : "";
    const std::vector<Candidate> candidates = candidates_for(title, runs, spotlight_.selected);
    const std::span<const Piece> of_copy = twin != nullptr ? twin->follower().pieces() : std::span<const Piece>();
    const bool has_choice = candidates.size() > 1;
    const std::vector<Candidate> shown =
        has_choice ? spotlight_.choose(candidates, {workspace.shaper.pieces(), of_copy}) : candidates;
    if (export_button(area)) export_chart(session, title, chart_of(title, runs, candidates));

    std::string menu;
    if (has_choice) {
        const std::string some = shown.size() < candidates.size() ? fmt::format("{} of ", shown.size()) : "";
        menu = fmt::format("{}{} curves", some, candidates.size());
    }
    const Vec2 below = vec(ImGui::GetCursorScreenPos());
    if (draw_plot(chart_of(title, runs, shown), {below, area.high - drawer_padding()}, below.y, menu))
        ImGui::OpenPopup("curves");
    ImGui::SetNextWindowPos(im({area.high.x - drawer_padding().x, below.y}), ImGuiCond_Always, {1, 1});
    curve_menu(candidates, shown);
    ImGui::End();
}

void InstrumentDrawer::curve_menu(const std::vector<Candidate>& candidates, const std::vector<Candidate>& shown) {
    ImGui::SetNextWindowSizeConstraints({scaled(250), 0}, {scaled(250), scaled(360)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(6), scaled(6)});
    if (ImGui::BeginPopup("curves")) {
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const Candidate& candidate = candidates[i];
            const bool is_shown =
                std::any_of(shown.begin(), shown.end(), [&](const Candidate& c) { return c.name == candidate.name; });
            const bool clicked = ui::list_item(static_cast<int>(i), candidate.name, is_shown, {}, scaled(24));
            ui::space(2);
            if (candidate.owner == spotlight_.selected) {
                ui::tooltip("Shown while its item is selected.");
            } else if (clicked) {
                spotlight_.picks[candidate.name] = !is_shown;
            }
        }
        if (ui::button(-1, "Choose for me", ui::Look::raised, ImGui::GetContentRegionAvail().x)) {
            for (const Candidate& candidate : candidates) spotlight_.picks.erase(candidate.name);
        }
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

void InstrumentDrawer::draw_for_page(Workspace& workspace, const Twin* twin, const PixelRect& area) const {
    const Tutor& tutor = workspace.tutor;
    const Page& page = tutor.page();
    Chart chart = tutor.sheet().chart;
    if (twin != nullptr && page.against.empty()) {
        if (!page.labels.empty()) chart.own_name = page.labels.back();
        double until = common_time(twin);
        // The page's own curves are renewed less often than the copy's.
        if (!chart.curves.empty() && !chart.curves.front().points.empty())
            until = std::min(until, chart.curves.front().points.back().x);
        add_copy(chart, page_chart(page, twin->follower().history(), {}, {}, {}));
        chart.end_at(until);
    }
    begin_drawer(area);
    if (!page.against.empty() && tutor.sheet().gathered.empty())
        chart.note = "A point appears when a run has finished.";
    if (export_button(area)) export_chart(workspace.session, page.title, chart);
    draw_plot(chart, {area.low + drawer_padding(), area.high - drawer_padding()}, ImGui::GetCursorScreenPos().y);
    ImGui::End();
}

void InstrumentDrawer::draw_read_out(const Workspace& workspace, const Twin* twin) const {
    if (!inquiry_.point) return;
    draw_values_at(*inquiry_.point, workspace.session.scene(), inspection_beside(twin), workspace.camera);
    if (twin != nullptr)
        draw_values_at(*inquiry_.point, twin->follower().scene(), twin->follower().inspection(), twin->camera());
}

void InstrumentDrawer::draw_forces(const Workspace& workspace, const FieldFrame& frame, const Twin* twin) const {
    const double until = common_time(twin);
    const BodyForces own = forces_in(workspace.session.scene(), history_, until);
    double largest = own.largest;
    if (twin != nullptr && twin->shown().frame) {
        const BodyForces of_copy = forces_in(twin->follower().scene(), twin->follower().history(), until);
        largest = std::max(largest, of_copy.largest);
        draw_arrows(of_copy, largest, *twin->shown().frame, twin->camera());
    }
    draw_arrows(own, largest, frame, workspace.camera);
}

}  // namespace spillway
