#include "app/live/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/render/numbers.hpp"
#include "engine/checkpoint/checkpoint.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/scene/library.hpp"

namespace spillway {

namespace fs = std::filesystem;

void check_can_open(const Scene& scene, const Backend& backend) {
    if (!wants_fitted_detail(scene)) check_fits(scene, backend);
}

Document open_document(const fs::path& file, const std::vector<std::string>& overrides, const SceneCheck& check) {
    if (is_checkpoint_name(file)) {
        if (!overrides.empty()) throw InputError("A checkpoint opens as it was. Change its settings in the window.");
        Document document(Checkpoint(file).scene());  // with no file, so that saving cannot replace the state
        document.checkpoint = file;
        if (check) check(document.scene());
        return document;
    }
    if (!is_dem_name(file)) return {load_scene(file, overrides, check), file};
    constexpr double most_cells = 4.2e6;  // that any machine can show at once
    Scene scene = load_scene(file, overrides);
    const Grid grid = grid_of(scene);
    const double coarsening = std::ceil(std::sqrt(static_cast<double>(grid.count()) / most_cells));
    if (coarsening > 1 && !scene.domain.cell && !scene.domain.cells) {
        scene.domain.cell = round_to_digits(coarsening * std::sqrt(grid.cell.x * grid.cell.y), 3);
        scene.description = fmt::format("Its {} × {} cells are averaged to {} m. More, Detail changes that.", grid.nx,
                                        grid.ny, *scene.domain.cell);
    }
    if (check) check(scene);
    return Document(scene);  // with no file, so that saving cannot replace the terrain
}

Session::Session(const Document& document, const Backend& backend, std::function<void()> wake, ModelFactory create)
    : backend_(backend),
      document_(document),
      simulation_(document.scene(), backend, std::move(wake), std::move(create)) {
    if (document.checkpoint) simulation_.post(Simulation::Resume{*document.checkpoint});
    take_up_document();
}

void Session::attend() {
    const Progress progress = simulation_.progress();  // read first, so that any trouble with it is seen below
    if (!progress.has_wreck) divergence_.reset();
    if (divergence_ && scene() == document_.settled() && !differ_only_in_view(diverged_, scene())) {
        diverged_ = scene();
        simulation_.post(Simulation::Restart{});
    }
    const std::optional<Trouble> trouble = simulation_.take_trouble();
    const Revision taken_up = trouble && trouble->kept ? trouble->kept_revision : progress.revision;
    while (!replaced_.empty() && replaced_.front().second <= taken_up) replaced_.pop_front();
    if (replaced_.empty() && std::exchange(terrain_on_trial_, std::nullopt)) ++arrivals_;
    if (!trouble) return;
    if (trouble->divergence) {
        divergence_ = trouble->divergence;
        diverged_ = scene();
        return;
    }
    if (!trouble->kept) {
        notify(Notice::Kind::error,
               trouble->message + "\nThe simulation has stopped. The scene can still be saved; Restart tries again.");
        return;
    }
    if (const auto terrain = std::exchange(terrain_on_trial_, std::nullopt))
        question_ = question_about(terrain->first, terrain->second, trouble->key, trouble->message);
    if (!question_) notify(Notice::Kind::error, trouble->message);
    if (!replaced_.empty()) {
        document_ = std::move(replaced_.front().first);
        replaced_.clear();
        take_up_document();
    }
    document_.retreat_to(*trouble->kept);
    send_scene();
}

bool Session::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        notify(Notice::Kind::error, error.what());
        return false;
    }
}

void Session::notify(Notice::Kind kind, std::string text) {
    notice_ = {kind, std::move(text), wall_time()};
}

bool Session::open_file(const fs::path& file, const TerrainAnswers& answers) {
    question_.reset();
    const bool went_well = attempt([&] {
        const fs::path path = tidy_path(file);
        std::vector<std::string> assignments;
        try {
            if (is_dem_name(path)) assignments = terrain_assignments(path, answers);
        } catch (const SettingError& error) {
            question_ = question_about(path, answers, error.key(), error.what());
            if (question_) return;
            throw;
        }
        turn_to(open_document(fs::absolute(file), assignments));
        if (is_dem_name(path)) {
            terrain_on_trial_.emplace(path, answers);  // it has arrived once its heights have been read
        } else {
            ++arrivals_;
        }
    });
    return went_well && !question_;
}

bool Session::open_builtin(const std::string& name) {
    return attempt([&] {
        turn_to(Document(load_builtin_scene(name)));
        ++arrivals_;
    });
}

void Session::turn_to(const Document& document) {
    check_can_open(document.scene(), backend_);
    terrain_on_trial_.reset();
    simulation_.post(Simulation::Open{document.scene()});
    replaced_.emplace_back(std::exchange(document_, document), simulation_.revision());
    if (document.checkpoint) simulation_.post(Simulation::Resume{*document.checkpoint});
    take_up_document();
    dismiss_notice();
}

Scene Session::scene_to_save() const {
    Scene saved = scene();
    if (!wants_fitted_detail(saved)) return saved;
    const Progress progress = simulation_.progress();
    // Until the simulation has taken the scene up, the grid is still that of another.
    if (progress.grid && replaced_.empty()) saved = with_cell(saved, progress.grid->cell.x);
    saved.view.fit_detail = false;
    return saved;
}

bool Session::save_as(const fs::path& file, const std::function<Scene()>& instead) {
    return attempt([&] {
        finish();
        save_scene(instead ? instead() : scene_to_save(), file);
        document_.mark_saved(file);
        notify(Notice::Kind::information, "Saved " + document_.file()->string());
    });
}

void Session::propose(Scene scene) {
    type_of(scene).drop_stale_settings(scene);
    complete(scene);
    if (grid_of(scene) != grid_of(document_.scene())) check_can_open(scene, backend_);
    document_.preview(std::move(scene));
    post_scene();
}

std::optional<std::string> Session::edit(const std::function<void(Scene&)>& change) {
    try {
        Scene changed = document_.settled();
        change(changed);
        propose(std::move(changed));
        renew_sliders();
        return std::nullopt;
    } catch (const std::exception& error) {
        return error.what();
    }
}

void Session::finish() {
    document_.commit();
    renew_sliders();
}

void Session::paint(const Brush& brush, const Stroke& stroke) {
    attempt([&] {
        Scene painted = document_.settled();
        brush.paint(painted, stroke);
        propose(std::move(painted));
    });
}

void Session::set(const std::string& key, double value) {
    attempt([&] {
        Scene changed = document_.settled();
        set_number(changed, key, value);
        if (key == "fluid.reynolds") complete(changed);  // or the viscosity would overrule it
        propose(std::move(changed));
        read_sliders();
    });
}

void Session::assign(std::string_view assignment) {
    attempt([&] {
        finish();
        Scene changed = scene();
        assign_key(changed, assignment);
        complete(changed);
        propose(std::move(changed));
        finish();
    });
}

void Session::restore_safeguards() {
    finish();
    if (const auto problem = edit([](Scene& changed) { type_of(changed).restore_safeguards(changed); }))
        notify(Notice::Kind::error, *problem);
    finish();
}

void Session::set_cell(std::optional<double> cell) {
    attempt([&] {
        finish();
        Scene changed = cell ? with_cell(scene(), *cell) : scene();
        changed.view.fit_detail = !cell;
        check_can_open(changed, backend_);
        propose(std::move(changed));
        finish();
    });
}

void Session::cancel() {
    document_.cancel();
    send_scene();
}

void Session::undo() {
    document_.undo();
    send_scene();
}

void Session::redo() {
    document_.redo();
    send_scene();
}

void Session::look_at(std::size_t field) {
    colour_ranges_[scene().view.field] = scene().view.range;
    document_.look_at(field, colour_ranges_[field]);
    send_scene();
}

void Session::set_colour_range(std::optional<double> range) {
    document_.look_at(scene().view.field, range);
    send_scene();
}

void Session::send_scene() {
    post_scene();
    renew_sliders();
}

/// Another model or size needs another pace, other sliders and another view, as a new scene does.
void Session::post_scene() {
    if (scene().model == opened_model_ && scene().domain.size == opened_size_) {
        simulation_.post(Simulation::Edit{scene()});
    } else {
        simulation_.post(Simulation::Open{scene()});
        take_up_document();
    }
}

void Session::take_up_document() {
    ++openings_;
    colour_ranges_.assign(type().fields().size(), std::nullopt);
    sliders_.clear();
    opened_model_ = scene().model;
    opened_size_ = scene().domain.size;
    renew_sliders();
}

/// Sliders come and go with what they set. Those that stay keep their ends and their places.
void Session::renew_sliders() {
    std::vector<Slider> renewed;
    for (const Control& control : type().controls(scene())) {
        const auto same = std::find_if(sliders_.begin(), sliders_.end(),
                                       [&](const Slider& slider) { return slider.control.key == control.key; });
        renewed.push_back({same != sliders_.end() ? same->control : control});
    }
    sliders_ = std::move(renewed);
    read_sliders();
}

void Session::read_sliders() {
    Scene bound = scene();
    for (Slider& slider : sliders_) slider = slider_for(slider.control, bound);
}

void Session::play(const Playback& playback) {
    playback_ = playback;
    simulation_.play(playback);
}

void Session::step() {
    playback_.paused = true;
    simulation_.play(playback_);
    simulation_.post(Simulation::Step{});
}

}  // namespace spillway
