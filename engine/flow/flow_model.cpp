#include "engine/flow/flow_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/archive.hpp"
#include "engine/flow/advice.hpp"
#include "engine/flow/cell_states.hpp"
#include "engine/flow/divergence.hpp"
#include "engine/flow/drives.hpp"
#include "engine/flow/lattice_model.hpp"
#include "engine/flow/outlet_balance.hpp"
#include "engine/flow/scales.hpp"
#include "engine/flow/start.hpp"
#include "engine/flow/stirring.hpp"

namespace spillway {
namespace {

// The flow is surveyed at fixed step numbers: soon after a disturbance, then ever more rarely.
constexpr std::int64_t first_survey_gap = 64, last_survey_gap = 2048;

constexpr std::int64_t close_watch_gap = 8;  // steps, in which a blow-up gets no further than a few cells

// A push adds momentum without the stress that goes with it. Over two steps, much of what it lacks cancels.
constexpr std::int64_t pushing_steps = 2;

/// A step's force can be so small beside the momentum that adding it rounds the same way in every cell. So it is paid
/// in whole multiples of a coin that does add exactly, and the remainder when it has built up.
float instalment(float force, double coin, std::int64_t step) {
    const double whole = std::floor(force / coin), rest = force / coin - whole, count = static_cast<double>(step);
    return static_cast<float>(coin * (whole + std::floor((count + 1) * rest) - std::floor(count * rest)));
}

/// Multiplying by odd constants, and folding the high digits down, leaves no pattern from one step to the next.
std::uint32_t random_bits(std::int64_t step) {
    auto bits = static_cast<std::uint64_t>(step);
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15U;
    return static_cast<std::uint32_t>(bits >> 32);
}

class FlowModel final : public LatticeModel {
public:
    FlowModel(const Scene& first, const Backend& backend)
        : LatticeModel(first, flow_grid(first), backend, planned_time_step(first)),
          first_speed_(typical_speed(first)),
          first_length_(feature_length(first)),
          balance_(grid_of(first)) {
        BodyMap::Change change = bodies.update({}, first.flow.bodies);
        regions_ = find_regions(bodies);
        openings = find_openings(first, regions_);
        lay_out(first, std::move(change), true);

        const Start start = starting_flow(first, openings, units);
        drives_.emplace(first, start.stream, start.at_rest);
        surveyed_.speed = static_cast<float>(imposed_speed(first.flow) / units.speed());
        solver->fill(start.columns, start.rows, input().medium.forcing, static_cast<float>(initial_warmth()));
        settle_in();
    }

    bool apply(const Scene& edited) override {
        if (!can_become(edited, flow_grid(edited))) return false;
        if (edited.flow == scene.flow && edited.probes == scene.probes) return true;

        BodyMap::Change change = bodies.update(scene.flow.bodies, edited.flow.bodies);
        if (!change.blocks.empty()) regions_ = find_regions(bodies);
        const Openings before = std::exchange(openings, balance_.balanced(find_openings(edited, regions_)));
        lay_out(edited, std::move(change), openings != before);
        settle_in();
        change_time_step(scene.flow.lattice.fixes_step() ? planned_time_step(scene) : step_for_drives(units.time));
        return true;
    }

    void carry_over(Model& earlier) override {
        auto* flow = dynamic_cast<FlowModel*>(&earlier);
        if (flow == nullptr || flow->steps() == 0 || !can_be_pushed() || !can_take_over()) return;
        const SampledField ux = sample(*flow, FlowField::ux), uy = sample(*flow, FlowField::uy);
        const double fastest = sample(*flow, FlowField::speed).greatest_magnitude();
        if (!(fastest < sound_speed * flow->units.speed())) return;  // it has diverged

        drives_->take_over(flow->drives_.value());
        first_speed_ = flow->first_speed_;
        first_length_ = flow->first_length_;
        constexpr double easy_speed = 0.24;  // cells per step
        if (!scene.flow.lattice.fixes_step() && fastest > easy_speed * units.speed()) {
            change_time_step(easy_speed * units.length / fastest);
        }
        surveyed_.speed = static_cast<float>(fastest / units.speed());
        take_over_at_rest(*flow);
        set_in_motion(ux, uy);
        next_survey_ = steps();
        settle_in();
    }

    void keep_state(Archive& archive) override {
        if (!archive.is_reading()) check_state();  // a diverged flow must not replace a sound one
        LatticeModel::keep_state(archive);
        archive(*drives_, balance_, stirring_, was_forced_, next_survey_, survey_gap_, surveyed_.speed,
                surveyed_.density, overspeed_, shortened_by_, advice_);
        archive.require(next_survey_ > steps());
        state_is_checked_ = false;
    }

    void act(const Action& action) override {
        constexpr double most_on_lattice = 0.15;  // cells per step
        const double most = most_on_lattice * units.speed();
        if (!can_be_pushed()) return;
        stirring_.add(action, type_of(scene).watchable_pace(scene),
                      first_speed_ > 0 ? std::min(most, 3 * first_speed_) : most);
    }

    CloseUp close_up(const CellRect& wanted) override {
        const CellRect shown = wanted.within(grid.domain().grown(1));
        if (shown.empty()) return {};
        std::vector<Cell> cells;
        for (int y = shown.y0; y < shown.y1; ++y) {
            for (int x = shown.x0; x < shown.x1; ++x)
                cells.push_back({wrapped(x, grid.columns), wrapped(y, grid.rows)});
        }
        return {shown, solver->preview(method(), input(), cells), method().collision};
    }

    void set_population(Cell cell, int direction, double value) override {
        if (!grid.domain().contains(cell.x, cell.y) || bodies.is_solid(cell)) return;
        solver->set_arriving(cell, direction, static_cast<float>(value - d2q9::weight(direction)));
        forget_present();
        expect_change();
    }

    void write_field(std::size_t index, const FieldTarget& target) override {
        const std::array factors{units.speed(), units.pressure(), 1 / units.time, 1.0, units.speed(), units.speed()};
        const auto field = static_cast<FlowField>(index);
        const double offset = field == FlowField::temperature ? units.zero_temperature : 0;
        solver->write_field({field, static_cast<float>(factors.at(index)), static_cast<float>(offset),
                             method().collision, input().medium.forcing},
                            target);
    }

    double field_range(std::size_t index) const override {
        const auto field = static_cast<FlowField>(index);
        if (field == FlowField::temperature) return temperature_range();
        const double fastest = std::max(first_speed_, typical_speed_);
        return typical_magnitude(scene, field, fastest > 0 ? fastest : 1, first_length_);
    }

    double field_floor(std::size_t index) const override {
        return static_cast<FlowField>(index) == FlowField::temperature ? temperatures().low : 0;
    }

    Status status() const override {
        Status status = plain_status();
        status.warnings = advice_;
        status.lattice = scales();
        add_running_advice(status.warnings, scene, {openings.sealed, shortened_by_, overspeed_});
        return status;
    }

private:
    Method method() const override { return {scene.flow.lattice.collision, was_forced_ || !stirred_.empty()}; }

    /// The kernels for 16-bit storage have no forces.
    bool can_be_pushed() const { return grid.contents != Contents::flow_in_halves; }

    /// From rest, in steps that the clock does not count. A pump's rule is large, so it is done in bands of rows.
    void set_in_motion(const SampledField& ux, const SampledField& uy) {
        constexpr int cells_in_band = 1 << 19;
        const int band_rows = round_up(divide_up(cells_in_band, grid.columns), block_side);
        const std::vector<StepInput> inputs(pushing_steps, even_input());
        const Push push = [&](Cell cell) {
            const Vec2 at = centre_of(cell);
            return Vec2(ux.at(at), uy.at(at)) / (pushing_steps * units.time);
        };
        // An inlet that moved before the fluid beside it would send a wave through the domain.
        lay_out_cells({0, band_rows, grid.columns, grid.rows}, [](CellBlock& block) { scale_speeds(block, 0); });
        for (int y = 0; y < grid.rows; y += band_rows) {
            const CellRect band = CellRect{0, y, grid.columns, y + band_rows}.within(grid.all());
            lay_out_cells(band, [&](CellBlock& block) {
                scale_speeds(block, 0.5F);
                add_push(block, push);
            });
            solver->advance({scene.flow.lattice.collision, true}, inputs, 0);
            lay_out_cells(band);
        }
    }

    /// Lays out the pushes that do the waiting stirring within the next `count` steps.
    void begin_stirring(std::int64_t count) {
        const CellRect cells = bodies.grid().covering(stirring_.reach());
        if (!cells.empty()) {
            const SampledField ux(*this, static_cast<std::size_t>(FlowField::ux), bodies.grid(), cells);
            const SampledField uy(*this, static_cast<std::size_t>(FlowField::uy), bodies.grid(), cells);
            const Push push = [&](Cell cell) {
                if (!cells.contains(cell.x, cell.y)) return Vec2(0);
                const Vec2 at = centre_of(cell), velocity(ux.at(at), uy.at(at));
                return (stirring_.stirred(at, velocity) - velocity) / (static_cast<double>(count) * units.time);
            };
            lay_out_cells(cells, [&](CellBlock& block) { add_push(block, push); });
            stirred_ = cells;
        }
        stirring_.clear();
    }

    double initial_warmth() const { return scene.flow.heat.initial.value_or(0) - units.zero_temperature; }
    bool has_limiter() const { return scene.flow.lattice.collision == Collision::regularised; }
    bool is_unguarded() const { return !has_limiter() && scene.flow.lattice.time_step; }
    LatticeScales scales() const {
        const double viscosity = drives_->viscosity();
        return {units.length, units.time, viscosity, typical_speed_, units.relaxation_time(viscosity)};
    }
    double inlet_speed() const override { return drives_->inlet_speed(); }
    std::int64_t steps_in_hand() const override {
        std::int64_t most = next_survey_ - steps();
        if (is_unguarded()) most = std::min(most, close_watch_gap - steps() % close_watch_gap);
        return stirring_.empty() ? most : std::min(pushing_steps, most);
    }

    StepInput input() const override { return for_step(even_input(), steps()); }

    /// What differs from step to step only so that rounding is right on average.
    StepInput for_step(StepInput coming, std::int64_t step) const {
        coming.medium.dither = random_bits(step);
        if (!was_forced_) return coming;
        // Half a coin is the last digit of twice the fastest speed.
        const double coin = std::ldexp(1.0, std::ilogb(std::max(surveyed_.speed, 1e-12F)) - 21);
        for (float* force : {&coming.medium.forcing.x, &coming.medium.forcing.y})
            *force = instalment(*force, coin, step);
        return coming;
    }

    StepInput even_input() const {
        StepInput coming = drives_->input(openings, units);
        const double lift = buoyancy(scene.flow) / units.acceleration();
        coming.medium.forcing.buoyancy = static_cast<float>(lift);
        coming.medium.forcing.y -= static_cast<float>(lift * initial_warmth());
        coming.medium.diffusion = diffusion();
        return coming;
    }

    void plan(std::int64_t count, PlannedSteps& planned) override {
        if (!stirring_.empty()) begin_stirring(count);
        std::vector<StepInput>& inputs = planned.inputs;
        for (bool changing = true; changing && std::ssize(inputs) < count; drives_->step(units.time)) {
            inputs.push_back(even_input());
            planned.inlet_speeds.push_back(inlet_speed());
            changing = !drives_->steady();
        }
        inputs.resize(count, StepInput(inputs.back()));
        planned.inlet_speeds.resize(count, inlet_speed());
        state_is_checked_ = false;
        if (!was_forced_ && grid.contents != Contents::flow_in_halves) return;
        for (std::int64_t i = 0; i < count; ++i) inputs[i] = for_step(inputs[i], steps() + i);
    }

    void check_state() override {
        if (!has_limiter() && !state_is_checked_) checked_survey();
    }

    bool is_at_risk() const override {
        constexpr double risky_cell_reynolds = 10;
        return !has_limiter() &&
               surveyed_.speed * units.speed() * units.length > risky_cell_reynolds * drives_->viscosity();
    }

    void follow_up() override {
        if (!stirred_.empty()) {
            lay_out_cells(std::exchange(stirred_, {}));
            next_survey_ = std::min(next_survey_, steps() + first_survey_gap);
        }
        if (is_unguarded() && steps() % close_watch_gap == 0) checked_survey();
        if (steps() == next_survey_) govern();
    }

    FlowSurvey checked_survey() {
        if (!state_is_checked_) latest_ = solver->survey();
        if (has_limiter() ? !std::isfinite(latest_.speed) : !(latest_.speed < sound_speed)) {
            throw divergence_of(scene, *solver, time(), scales(), sound_speed);
        }
        state_is_checked_ = true;
        return latest_;
    }

    /// What the start and every edit end with.
    void settle_in() {
        drives_->aim(scene, openings);
        if (regions_.count > 1) drives_->stop_bodies();
        was_forced_ = was_forced_ || is_forced(scene.flow);
        advice_ = flow_advice(scene);
        typical_speed_ = typical_speed(scene);
        expect_change();
    }

    void expect_change() {
        state_is_checked_ = false;
        survey_gap_ = first_survey_gap;
        next_survey_ = next_survey_ > steps() ? std::min(next_survey_, steps() + survey_gap_) : steps() + survey_gap_;
    }

    /// `step`, or less if the speeds and the viscosity will need that before the next survey. Following them in small
    /// changes keeps the flow smooth, and a margin keeps the changes few.
    double step_for_drives(double step) const {
        constexpr double margin = 0.9;
        Drives later = *drives_;
        for (int i = 0; i < first_survey_gap; ++i) later.step(step);
        const double longest =
            longest_time_step(scene, std::max({drives_->fastest_wall(), later.fastest_wall(), forced_speed(scene)}),
                              std::max(drives_->viscosity(), later.viscosity()));
        if (step <= longest) return step;
        const bool growing = step > units.time;  // which must not end in a needless cut
        return growing ? std::clamp(units.time, margin * longest, longest) : margin * longest;
    }

    std::int64_t longest_survey_gap() const {
        double gap = last_survey_gap;
        // Outlets are balanced about as often as sound crosses the domain.
        if (openings.needs_balance()) gap = std::min(gap, std::max(grid.nx, grid.ny) / 2.0);
        // Forces must not add much speed unseen.
        constexpr double most_gain = 0.05;
        const double push = greatest_force(scene) / units.acceleration();
        if (push > 0 && !scene.flow.lattice.fixes_step()) gap = std::min(gap, most_gain / push);
        // A flow that may diverge is caught before that has spread far.
        if (is_at_risk()) gap = std::min(gap, std::min(grid.nx, grid.ny) / 4.0);
        return round_up(std::max(1, static_cast<int>(gap)), first_survey_gap);
    }

    void balance_outlets() {
        const StepInput coming = even_input();
        const double speed = coming.drives[openings.branches.front().side].scale;
        const Vec2 force(coming.medium.forcing.x, coming.medium.forcing.y);
        const std::vector<Cell> cells = balance_.cells(openings);
        std::vector<float> densities;
        for (const Stillness state : solver->read(cells)) {
            const double still = 3 * glm::dot(force, hydrostatic_offset(scene.flow, grid, cells[densities.size()]));
            densities.push_back(static_cast<float>(state.density - still));
        }
        if (!balance_.learn(openings, densities, speed)) return;
        openings = balance_.balanced(find_openings(scene, regions_));
        lay_out_frame();
    }

    double next_time_step() {
        // However far the flow is slowed, a longer step than this would make the picture jump.
        const double speed = std::max({imposed_speed(scene.flow), forced_speed(scene), first_speed_ / 4});
        const double ceiling = longest_time_step(scene, speed, scene.flow.fluid.viscosity);
        double step = governed_time_step(units.time, std::max(ceiling, units.time), surveyed_, scene);
        // Without a limiter, a shorter step comes nearer to instability, and would only hide it. But forces need one.
        if (!has_limiter() && !method().forced) step = std::max(step, units.time);
        if (step != units.time) shortened_by_ = ceiling / step;
        return step;
    }

    void govern() {
        surveyed_ = checked_survey();
        if (surveyed_.speed >= speed_limit) {
            if (shortened_by_ > 0.99 * most_shortening)
                throw divergence_of(scene, *solver, time(), scales(), speed_limit);
            overspeed_ = time();
        }
        if (openings.needs_balance()) balance_outlets();
        const bool fixed = scene.flow.lattice.fixes_step();
        const double step = fixed ? units.time : next_time_step();
        const bool unsettled = drives_->gliding() || step < units.time;
        if (step < units.time) advice_ = flow_advice(scene, surveyed_.speed * units.speed());
        survey_gap_ = unsettled ? first_survey_gap : std::min(2 * survey_gap_, longest_survey_gap());
        next_survey_ = steps() + survey_gap_;
        if (!fixed) change_time_step(step_for_drives(step));
    }

    void change_time_step(double step) {
        if (step == units.time) return;
        const LatticeUnits before = units;
        set_time_step(step);
        const double viscosity = drives_->viscosity();
        solver->rescale(static_cast<float>(step / before.time),
                        static_cast<float>(units.relaxation_time(viscosity) / before.relaxation_time(viscosity)));
    }

    double first_speed_, first_length_, typical_speed_ = 0;
    Regions regions_;
    OutletBalance balance_;
    std::optional<Drives> drives_;
    Stirring stirring_;
    CellRect stirred_;         ///< where the steps under way push
    bool was_forced_ = false;  ///< so that the kernel does not change with the step at which a force fades out

    std::int64_t next_survey_ = 0, survey_gap_ = 0;
    FlowSurvey surveyed_;  ///< at the last fixed step number; only this may steer the run
    FlowSurvey latest_;
    bool state_is_checked_ = false;    ///< latest_ is of the present state
    std::optional<double> overspeed_;  ///< the last time that the limiter was found acting
    double shortened_by_ = 1;          ///< how many times shorter the flow itself has made the step
    std::vector<std::string> advice_;
};

}  // namespace

std::unique_ptr<Model> make_flow_model(const Scene& scene, const Backend& backend) {
    return std::make_unique<FlowModel>(scene, backend);
}

}  // namespace spillway
