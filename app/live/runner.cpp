#include "app/live/runner.hpp"

#include "engine/checkpoint/checkpoint.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/errors.hpp"

namespace spillway {
namespace {

Scene on_fitted_grid(const Scene& scene, std::optional<double> fitted_cell) {
    return wants_fitted_detail(scene) && fitted_cell ? with_cell(scene, *fitted_cell) : scene;
}

bool differ_only_in_grid(Scene a, const Scene& b) {
    const bool grids_differ = grid_of(a) != grid_of(b);
    a.domain.cell = b.domain.cell;
    a.domain.cells = b.domain.cells;
    return grids_differ && differ_only_in_view(std::move(a), b);
}

template <class Work>
void refuse_on_failure(Work work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        throw Refusal("There is not enough memory for that grid.");
    } catch (const SettingError& error) {
        throw Refusal(error.what(), error.key());
    } catch (const std::exception& error) {
        throw Refusal(error.what());
    }
}

}  // namespace

bool differ_only_in_view(Scene a, const Scene& b) {
    a.view = b.view;
    return a == b;
}

Runner::Runner(const Scene& scene, const Backend& backend, ModelFactory create)
    : backend_(backend),
      create_(std::move(create)),
      scene_(scene),
      running_(scene),
      pace_(type_of(scene).watchable_pace(scene)) {}

void Runner::replace_model(const Scene& scene, std::optional<double> fitted_cell) {
    if (wants_fitted_detail(scene) && !fitted_cell) fitted_cell = fit_cell(scene, backend_, create_);
    Scene running = on_fitted_grid(scene, fitted_cell);
    std::unique_ptr<Model> model = create_(running, backend_);
    if (model_ && differ_only_in_grid(running, running_)) model->carry_over(*model_);
    relief_ = measure_relief(*model, running);
    model_ = std::move(model);
    wreck_.reset();
    scene_ = scene;
    running_ = std::move(running);
    fitted_cell_ = fitted_cell;
    pacer_ = {};
    own_updates_ = stepping_seconds_ = 0;
    if (model_->status().time == 0) {
        journal_.start(running_);
        ++starts_;
    }
    start_logger();
}

void Runner::start_logger() {
    constexpr double samples_a_second = 60, fewest_steps = 4;  // of watching; between samples
    const ModelType& type = type_of(running_);
    logger_.start(*model_,
                  std::max(type.watchable_pace(running_) / samples_a_second, fewest_steps * type.time_step(running_)));
}

void Runner::open(const Scene& scene) {
    refuse_on_failure([&] { replace_model(scene, std::nullopt); });
    pace_ = type_of(scene).watchable_pace(scene);
}

void Runner::edit(const Scene& scene) {
    Scene running = on_fitted_grid(scene, fitted_cell_);
    const bool needs_fitting = wants_fitted_detail(scene) && !fitted_cell_;
    try {
        const bool may_go_on = !needs_fitting && running.events == running_.events;
        if (!model_ || (may_go_on && (differ_only_in_view(running, running_) || model_->apply(running)))) {
            if (model_) journal_.note_edit(model_->status().time, running_, running);
            scene_ = scene;
            running_ = std::move(running);
            if (model_) logger_.follow(*model_);
            if (wreck_ && differ_only_in_view(running_, wrecked_)) wrecked_ = running_;
            return;
        }
    } catch (const InputError& error) {
        throw Refusal(error.what());
    }
    refuse_on_failure([&] { replace_model(scene, fitted_cell_); });
}

void Runner::abandon_model() {
    model_.reset();
    wreck_.reset();
}

void Runner::wreck_model() {
    wreck_ = std::move(model_);
    wrecked_ = running_;
}

void Runner::restart() {
    abandon_model();  // first, since two of this size might not fit
    replace_model(scene_, fitted_cell_);
}

void Runner::resume(const std::filesystem::path& checkpoint) {
    if (!model_) return;
    Checkpoint(checkpoint).restore(*model_);
    journal_.give_up();
    start_logger();
}

void Runner::act(const Action& action) {
    if (!model_) return;
    model_->act(action);
    journal_.note_action(model_->status().time, action, running_);
}

void Runner::set_population(Vec2 at, int direction, double value) {
    if (!model_) return;
    model_->set_population(grid_of(running_).cell_at(at), direction, value);
    journal_.give_up();
}

void Runner::allow(double seconds, double speed) {
    if (model_) pacer_.allow(seconds, speed * pace_ / model_->status().time_step);
}

bool Runner::can_advance(bool unpaced) const {
    if (!model_ || (!unpaced && pacer_.steps_due() == 0)) return false;
    const Status status = model_->status();
    return !status.ended && !has_reached(status.time, hold_);
}

void Runner::advance_slice(bool unpaced, bool user_is_editing) {
    const std::int64_t slice = pacer_.slice(user_is_editing);
    advance({unpaced ? slice : std::min(slice, pacer_.steps_due()), hold_});
}

void Runner::advance(Span span) {
    if (!model_) return;
    const std::int64_t before = model_->status().steps;
    const double start = wall_time();
    model_->advance(span, logger_.sampler());
    const std::int64_t taken = model_->status().steps - before;
    const double seconds = wall_time() - start,
                 updates = static_cast<double>(taken) * static_cast<double>(grid_of(running_).count());
    pacer_.took(taken, seconds);
    updates_ += updates;
    own_updates_ += updates;
    stepping_seconds_ += seconds;
}

std::optional<FieldFrame> Runner::capture(const Loan& loan) {
    if (wreck_) return fill(loan, *wreck_, wrecked_, relief_);
    return model_ ? fill(loan, *model_, running_, relief_) : std::nullopt;
}

Inspection Runner::inspect(const Inquiry& inquiry) {
    if (wreck_) return spillway::inspect(*wreck_, wrecked_, inquiry, true);
    return model_ ? spillway::inspect(*model_, running_, inquiry) : Inspection();
}

}  // namespace spillway
