#include "app/window/laboratory.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include "app/window/blow_up.hpp"
#include "app/window/cell_marks.hpp"
#include "app/window/commands.hpp"
#include "app/window/messages.hpp"
#include "app/window/shaping.hpp"
#include "app/window/view_controls.hpp"
#include "engine/checkpoint/file.hpp"
#include "engine/core/clock.hpp"

namespace spillway {
namespace {

constexpr double settling_time = 0.8;  // s of frames after an event, for tooltips and fades

Backend backend_beside_drawing(const BackendRequest& request) {
    Backend backend = choose_backend(request);
    if (!request.threads && gl::is_software()) backend.threads = std::max(1, backend.threads - 1);
    return backend;
}

double frame_period(const DesktopWindow& window) {
    constexpr int software_rate = 30, highest_rate = 120;  // frames a second
    constexpr double haste = 1.02;                         // so that where there is vertical sync, it decides
    return 1 / (haste * (gl::is_software() ? software_rate : std::min(window.refresh_rate(), highest_rate)));
}

std::string window_title(const Document& document) {
    const std::string name = document.file() ? document.file()->filename().string() : document.scene().title;
    return fmt::format("{}{} - Spillway", document.has_unsaved_changes() ? "*" : "", name.empty() ? "Untitled" : name);
}

std::string copy_notice(const std::string& obstacle) {
    return fmt::format("CUDA cannot write to this display ({}), so each frame is copied to it.", obstacle);
}

}  // namespace

Laboratory::Laboratory(const Document& document, const BackendRequest& request, const WindowOptions& options)
    : backend_(backend_beside_drawing(request)),
      interop_obstacle_(backend_.processor == Processor::cuda && !options.copy ? interop_obstacle() : std::nullopt),
      stage_(backend_.processor == Processor::cuda && !options.copy && !interop_obstacle_),
      workspace_(document, backend_, glfwPostEmptyEvent),
      fixed_scale_(options.scale),
      frame_period_(frame_period(window_)) {
    session().play({.paused = options.paused, .unpaced = options.unpaced});
    if (!request.processor && backend_.processor == Processor::cpu) {
        announce(fmt::format("Computing on the CPU: {}.", find_gpu().reason));
    }
    if (interop_obstacle_) announce(copy_notice(*interop_obstacle_));
    if (!stranded_work(state_folder()).empty()) announce("Unsaved work was recovered. It is under Scenes, Recent.");
    window_.set_title(window_title(document));
    window_.show({options.size[0], options.size[1]}, scale());
    workspace_.presents = options.present;
    workspace_.look = look_with(options.show);
    last_frame_ = last_event_ = last_caught_up_ = wall_time();
}

Laboratory::~Laboratory() {
    glfwHideWindow(window_.handle());  // at once, even if a slow step has yet to end
}

void Laboratory::announce(const std::string& text) {
    fmt::print(stderr, "{}\n", text);
    const std::optional<Notice>& notice = session().notice();
    if (!notice || notice->kind != Notice::Kind::error) session().notify(Notice::Kind::information, text);
}

float Laboratory::scale() const {
    const float usual = fixed_scale_.value_or(window_.content_scale());
    if (!workspace_.presents) return usual;
    constexpr Vec2 room_needed{1020, 560};  // at scale 1
    const Vec2 fits = window_.framebuffer_size() / room_needed;
    return std::max(usual, static_cast<float>(std::floor(16 * std::min(fits.x, fits.y)) / 16));
}

WindowLayout Laboratory::present_layout(Vec2 framebuffer) const {
    const Tutor& tutor = workspace_.tutor;
    const bool page_plots = tutor.is_teaching() && !tutor.page().plot.empty();
    return {framebuffer,
            scale(),
            {.drawer = workspace_.shows_plots || workspace_.microscope.is_open || page_plots,
             .tools = workspace_.offers("tools"),
             .lesson = tutor.is_teaching(),
             .inspector = workspace_.microscope.is_open}};
}

std::string_view Laboratory::display_path() const {
    return stage_.feed().uses_interop() ? "CUDA interop" : "copy";
}

bool Laboratory::is_running() {
    const bool ended = shown().frame && shown().frame->status.ended;
    return !session().playback().paused && !ended && session().simulation().progress().has_model;
}

/// Until a new scene's first field arrives, the last one's picture and coordinates are on the screen.
bool Laboratory::shows_present_domain() {
    if (!shown().frame) return true;
    const Grid& grid = shown().frame->grid;
    return glm::distance(grid.extent(), session().scene().domain.size) <= glm::length(grid.cell);
}

std::string_view Laboratory::activity() {
    constexpr double noticeable = 0.4;  // s
    const Progress progress = session().simulation().progress();
    if (progress.revision == session().simulation().revision()) last_caught_up_ = wall_time();
    if (progress.revision == 0 || (wall_time() > last_caught_up_ + noticeable && !ImGui::IsAnyMouseDown())) {
        return "Preparing…";
    }
    if (is_running()) return {};
    if (!progress.has_model) return "Stopped";
    return session().playback().paused ? "Paused" : "Finished";
}

bool Laboratory::may_rest() {
    if (const std::optional<Notice>& notice = session().notice()) last_event_ = std::max(last_event_, notice->time);
    return !is_running() && !input_.has_pending() && !workspace_.painter.is_down() &&
           wall_time() > last_event_ + settling_time && (!twin_ || twin_->is_settled(workspace_.look)) &&
           stage_.is_settled(session().simulation(), workspace_.camera, workspace_.look);
}

bool Laboratory::await_frame() {
    std::this_thread::sleep_for(Seconds(next_frame_ - wall_time()));
    glfwPollEvents();
    GLFWwindow* handle = window_.handle();
    const auto wants_closing = [handle] { return glfwWindowShouldClose(handle) == GLFW_TRUE; };
    if (!workspace_.quitting && !wants_closing() && (!window_.can_be_seen() || may_rest())) {
        session().simulation().play({.paused = true});
        const bool changes_unasked = workspace_.dialogs.has_batch() ||
                                     (session().notice() && session().notice()->kind == Notice::Kind::information);
        do {
            changes_unasked ? glfwWaitEventsTimeout(1) : glfwWaitEvents();
        } while (!window_.can_be_seen() && !wants_closing());
        session().play(session().playback());
        last_frame_ = last_caught_up_ = wall_time();
        if (!changes_unasked) last_event_ = last_frame_;
    }
    if (wants_closing()) {
        glfwSetWindowShouldClose(handle, GLFW_FALSE);
        workspace_.painter.release();
        command(CommandId::quit).run(workspace_);
        if (!workspace_.quitting && !window_.can_be_seen()) glfwRestoreWindow(handle);
        last_event_ = wall_time();
    }
    // A late frame is made up for by the next, but no further.
    next_frame_ = std::max(next_frame_ + frame_period_, wall_time());
    return !workspace_.quitting;
}

void Laboratory::draw_frame() {
    const double now = wall_time();
    const double seconds = std::min(now - std::exchange(last_frame_, now), Pacer::longest_lag);
    const Vec2 framebuffer = glm::max(window_.framebuffer_size(), 1.0);
    const WindowLayout layout = present_layout(framebuffer);
    if (input_.has_pending()) last_event_ = now;
    const bool dialog_is_due = workspace_.dialogs.is_open() && !ui::has_popup();
    const FrameInput input = input_.next_frame(dialog_is_due || ui::is_popup_settling());
    gui_.begin_frame(framebuffer, scale(), workspace_.presents);

    // Edits come first, so that this very frame shows them.
    session().attend();
    follow_session();
    frame_camera(layout);
    handle_keys(input);
    open_dropped(input.dropped);
    if (!steer_view(workspace_, input) && shows_present_domain()) canvas_.handle(input, workspace_, seconds);
    const Report report{shown(), meter_.rates(), display_path(), activity(), workspace_.dialogs.follow_batch()};
    toolbar_.draw(workspace_, layout.toolbar);
    if (layout.tools.size().x > 0) draw_tool_strip(workspace_, layout.tools);
    panel_.draw(workspace_, report, layout.panel);
    follow_instruments();
    if (layout.drawer.size().y > 0) draw_drawer(layout.drawer);
    if (!session().notice()) draw_blow_up_card(workspace_, layout.canvas);
    if (!workspace_.camcorder.takes_picture()) draw_notice(session(), layout.canvas);
    workspace_.dialogs.draw(input);
    follow_session();

    fetch_field(seconds);
    frame_camera(layout);
    draw_field(layout, framebuffer);
    draw_status_bar(workspace_, report, layout.status);
    gui_.end_frame();
    workspace_.camcorder.shoot(session(), {layout.canvas.low, layout.drawer.high}, framebuffer,
                               is_running() ? seconds : 0);
    keep_picture(layout, framebuffer);
    keep_work_safe();
    glfwSwapBuffers(window_.handle());
    ++frames_;
    meter_.record(tally(), wall_time(), is_running());
}

void Laboratory::follow_session() {
    const std::optional<std::filesystem::path>& file = session().document().file();
    if (file && file != file_seen_) note_recent_file(state_folder(), *file);
    file_seen_ = file;
    workspace_.tutor.attend();
    window_.set_title(window_title(session().document()));
    if (std::exchange(openings_seen_, session().openings()) != session().openings()) {
        workspace_.painter.take_up_scene();
        workspace_.camera.fit();
        if (!workspace_.tutor.is_teaching()) workspace_.microscope.clear();
    }
    if (std::exchange(arrivals_seen_, session().arrivals()) != session().arrivals()) {
        workspace_.compares = false;
        twin_.reset();
        instruments_.forget_picks();
    }
    if (std::exchange(turns_seen_, workspace_.tutor.turns()) != workspace_.tutor.turns()) stage_page();
    if (!twin_) session().simulation().hold_at(workspace_.tutor.hold());
}

void Laboratory::stage_page() {
    const Page& page = workspace_.tutor.page();
    const Domain& domain = session().scene().domain;
    workspace_.camera.look_at(page.focus ? domain.place().to_grid(*page.focus) / domain.size : Vec2(0.5), page.zoom);
    twin_.reset();
    workspace_.compares = workspace_.tutor.copy().has_value();
    workspace_.shows_plots = false;
    workspace_.look = look_with(page.show);
}

void Laboratory::keep_work_safe() {
    const Document& document = session().document();
    if (ImGui::IsAnyMouseDown()) return;
    const Tutor& tutor = workspace_.tutor;
    const bool is_exercise = tutor.is_teaching() && !tutor.is_being_written();
    document.has_unsaved_changes() && !is_exercise ? lifeboat_.keep(document.scene()) : lifeboat_.clear();
}

/// For a lesson's report, which shows each page as it was left.
void Laboratory::keep_picture(const WindowLayout& layout, Vec2 framebuffer) {
    constexpr double period = settling_time / 2;
    const bool is_clear =
        !session().notice() && !ui::has_popup() && shown().revision == session().simulation().revision();
    if (!workspace_.tutor.is_teaching() || !is_clear || wall_time() < picture_time_ + period) return;
    picture_time_ = wall_time();
    workspace_.tutor.keep_picture(
        capture_pixels({layout.canvas.low, {layout.canvas.high.x, layout.caption.high.y}}, framebuffer));
}

void Laboratory::follow_instruments() {
    Microscope& microscope = workspace_.microscope;
    Tutor& tutor = workspace_.tutor;
    Inquiry inquiry{.profiles = workspace_.shows_plots};
    if (const Box visible = workspace_.camera.visible(); shown().frame && shows_cells(workspace_, shown().frame->grid))
        inquiry.close_up = {visible.low, visible.high};
    if (microscope.is_open && !microscope.selected)
        microscope.selected = workspace_.camera.world_at(workspace_.camera.viewport().centre());
    inquiry.selected = microscope.selected;
    inquiry.findings = tutor.is_teaching();
    instruments_.listen(workspace_, twin(), inquiry);
    const bool was_paused = session().playback().paused;
    microscope.follow(instruments_.inspection(), wall_time());
    tutor.observe(instruments_.inspection(), instruments_.history());
    const bool is_unseen =
        instruments_.inspection().revision != session().simulation().revision() && inquiry != Inquiry();
    if (was_paused != session().playback().paused || microscope.progress(wall_time()) < 1 || is_unseen)
        last_event_ = wall_time();

    if (!workspace_.compares) return twin_.reset();
    if (!twin_) {
        const bool is_staged = tutor.is_teaching() && tutor.copy();
        twin_.emplace(session(), is_staged ? *tutor.copy() : session().scene_to_save(), stage_.feed().uses_interop(),
                      glfwPostEmptyEvent);
    }
    twin_->follower().follow(shown(), instruments_.inspection());
}

void Laboratory::draw_drawer(const PixelRect& area) {
    if (workspace_.microscope.is_open) {
        inspector_.draw(workspace_, instruments_.inspection(), area);
    } else if (workspace_.shows_plots) {
        instruments_.draw(workspace_, twin(), area);
    } else if (workspace_.tutor.is_teaching()) {
        instruments_.draw_for_page(workspace_, twin(), area);
    }
}

void Laboratory::handle_keys(const FrameInput& input) {
    if (workspace_.dialogs.is_open()) return;
    if (ui::has_popup()) {
        if (input.pressed("Esc")) ui::close_popups();
        return;
    }
    if (ImGui::GetIO().WantTextInput) return;
    if (input.pressed("Esc")) {
        workspace_.painter.cancel();
        session().dismiss_notice();
    }
    run_shortcuts(input, workspace_);
}

void Laboratory::open_dropped(const std::vector<std::string>& files) {
    if (files.empty() || workspace_.dialogs.is_open()) return;
    // A terrain often comes with its sidecar files.
    const auto usable = std::find_if(files.begin(), files.end(), [](const std::string& file) {
        return file.ends_with(".toml") || is_dem_name(file) || is_checkpoint_name(file);
    });
    workspace_.painter.release();
    workspace_.dialogs.open(usable != files.end() ? *usable : files.front());
}

void Laboratory::frame_camera(const WindowLayout& layout) {
    const Vec2 extent = shown().frame ? shown().frame->grid.extent() : session().scene().domain.size;
    if (twin_) return twin_->share_canvas(workspace_.camera, extent, layout.canvas, layout.canvas_margin);
    workspace_.camera.frame(extent, layout.canvas, layout.canvas_margin);
}

void Laboratory::fetch_field(double seconds) {
    Simulation& simulation = session().simulation();
    const bool running = is_running();
    const bool edited = shown().revision != simulation.revision();
    stage_.update(simulation, workspace_.camera, workspace_.look, running, frame_period_ * (edited ? 0.75 : 0.4));
    if (twin_) twin_->update(workspace_.look, frame_period_ * 0.2);
    if (running) simulation.allow(seconds);  // the next state is computed while this one is drawn
    if (const std::optional<std::string> failure = stage_.feed().take_interop_failure())
        announce(copy_notice(*failure));
}

void Laboratory::draw_field(const WindowLayout& layout, Vec2 framebuffer) {
    fill_pixels({Vec2(0), framebuffer}, framebuffer, theme::panel);
    const PixelRect stage{layout.canvas.low, {layout.canvas.high.x, layout.caption.high.y}};
    fill_pixels(stage, framebuffer, theme::canvas);
    ImGui::GetBackgroundDrawList()->AddRect(im(stage.low - 1.0), im(stage.high + 1.0), theme::control);
    if (!shown().frame) return;
    if (shows_cells(workspace_, shown().frame->grid)) draw_cell_marks(workspace_, instruments_.inspection());
    stage_.draw(*shown().frame, workspace_.camera, workspace_.look, framebuffer);
    draw_caption(*shown().frame, layout.caption, workspace_.look.in_3d ? 0 : workspace_.camera.pixels_per_metre());
    if (twin_) {
        const Tutor& tutor = workspace_.tutor;
        twin_->draw(*shown().frame, workspace_.camera,
                    tutor.is_teaching() ? tutor.page().labels : std::span<const std::string>(), workspace_.look,
                    framebuffer);
    }
    if (workspace_.look.in_3d) return;
    mark_blow_up(workspace_);
    if (workspace_.shows_plots) instruments_.draw_forces(workspace_, *shown().frame, twin());
    if (workspace_.camcorder.takes_picture()) return;
    instruments_.draw_read_out(workspace_, twin());
    canvas_.draw_brush_outline(workspace_);
}

}  // namespace spillway
