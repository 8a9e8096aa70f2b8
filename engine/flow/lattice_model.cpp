#include "engine/flow/lattice_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/archive.hpp"
#include "engine/flow/cell_states.hpp"
#include "engine/flow/scales.hpp"
#include "engine/ranks/solvers.hpp"

namespace spillway {
namespace {

constexpr std::int64_t most_tallies_at_once = 1 << 22, most_steps_at_once = 2048;

bool sums_speeds(const FlowSettings& flow) {
    return flow.lattice.collision == Collision::compressible;
}

void add_blocks(std::vector<Cell>& blocks, const CellRect& cells) {
    for (int y = cells.y0 / block_side; y * block_side < cells.y1; ++y) {
        for (int x = cells.x0 / block_side; x * block_side < cells.x1; ++x) blocks.push_back({x, y});
    }
}

std::vector<Landmark> landmarks_of(const Scene& scene) {
    using Kind = Landmark::Kind;
    std::vector<Landmark> marks;
    for (const Pump& pump : scene.flow.pumps) {
        Loop outline = corners({.kind = ShapeKind::rectangle, .at = pump.at, .size = pump.size});
        outline.push_back(outline.front());
        marks.push_back({Kind::source, pump.name, std::move(outline)});
    }
    for (const Line& line : scene.flow.lines) marks.push_back({Kind::instrument, line.name, {line.from, line.to}});
    for (const Probe& probe : scene.probes) marks.push_back({Kind::instrument, probe.name, {probe.at}});
    return marks;
}

}  // namespace

LatticeModel::LatticeModel(const Scene& first, const FlowGrid& lattice, const Backend& backend, double time_step)
    : scene(first),
      grid(lattice),
      units{grid_of(first).cell.x, time_step, first.flow.fluid.density,
            lattice.contents == Contents::heat ? first.flow.heat.initial.value() : prevailing_temperature(first.flow)},
      bodies(first),
      solver(make_flow_solver(grid, sums_speeds(first.flow), backend)),
      temperatures_(temperature_span(first.flow)) {}

bool LatticeModel::can_become(const Scene& edited, const FlowGrid& lattice) const {
    const FlowSettings &a = scene.flow, &b = edited.flow;
    return edited.model == scene.model && grid_of(edited) == bodies.grid() && lattice == grid &&
           a.heat.initial == b.heat.initial && a.lattice.walls == b.lattice.walls && sums_speeds(a) == sums_speeds(b) &&
           std::all_of(sides.begin(), sides.end(), [&](Side side) { return a.edges[side].type == b.edges[side].type; });
}

void LatticeModel::lay_out(const Scene& edited, BodyMap::Change change, bool reframe) {
    std::vector<Cell>& blocks = change.blocks;
    const auto is_at_edge = [&](Cell block) {
        return block_cells_of(block) != block_cells_of(block).within(grid.domain().grown(-1));
    };
    reframe = reframe || !gauges_ || edited.flow.edges != scene.flow.edges ||
              std::any_of(blocks.begin(), blocks.end(), is_at_edge);
    if (!blocks.empty()) earlier_loads_.clear();
    for (Load& load : earlier_loads_) {
        load.force *= edited.flow.fluid.density / units.density;
        load.torque *= edited.flow.fluid.density / units.density;
    }
    if (!gauges_ || edited.flow.pumps != scene.flow.pumps) {
        for (const Scene* each : {&std::as_const(scene), &edited}) {
            for (const Pump& pump : each->flow.pumps) add_blocks(blocks, cells_of(pump, bodies.grid()));
        }
    }
    const std::optional<Probes> former = gauges_ ? std::optional(gauges_->probes()) : std::nullopt;

    scene = edited;
    landmarks_ = std::make_shared<const std::vector<Landmark>>(landmarks_of(scene));
    units.density = scene.flow.fluid.density;
    const Range span = temperature_span(scene.flow);
    temperatures_ = {std::min(temperatures_.low, span.low), std::max(temperatures_.high, span.high)};
    const double extreme =
        std::max(temperatures_.high - units.zero_temperature, units.zero_temperature - temperatures_.low);
    units.temperature = extreme > 0 ? std::exp2(std::ceil(std::log2(2.25 * extreme))) : 1;
    const Probes& probes = gauges_.emplace(scene, grid, bodies, units).probes();
    history_ = ForceHistory(scene, units.time);
    present_.clear();

    if (!former || !former->has_same_tallies(probes)) {
        if (former) blocks.insert(blocks.end(), former->blocks().begin(), former->blocks().end());
        blocks.insert(blocks.end(), probes.blocks().begin(), probes.blocks().end());
    }
    set_rules(std::move(blocks), reframe, probes);
    if (change.freed.empty()) return;
    const Stillness state = state_around(change.freed);
    solver->put_at_rest(
        Layout(scene, grid, bodies, openings, probes, units.zero_temperature).with_frame(std::move(change.freed)),
        state);
}

void LatticeModel::set_rules(std::vector<Cell> blocks, bool with_frame, const Probes& probes, const Amendment& amend) {
    constexpr std::size_t blocks_at_once = 1024;
    const Layout rules(scene, grid, bodies, openings, probes, units.zero_temperature);
    if (with_frame) {
        const std::vector<Cell> frame = rules.frame_blocks();
        blocks.insert(blocks.end(), frame.begin(), frame.end());
    }
    std::sort(blocks.begin(), blocks.end());
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
    std::vector<CellBlock> batch;
    for (const Cell& block : blocks) {
        batch.push_back(rules.block(block));
        if (amend) amend(batch.back());
        if (batch.size() < blocks_at_once && &block != &blocks.back()) continue;
        solver->set_blocks(batch);
        batch.clear();
    }
}

void LatticeModel::lay_out_cells(const CellRect& cells, const Amendment& amend) {
    std::vector<Cell> blocks;
    add_blocks(blocks, cells);
    set_rules(std::move(blocks), false, gauges_->probes(), amend);
}

bool LatticeModel::can_take_over() const {
    constexpr std::size_t most_cells = 1 << 24;  // which take some seconds, and 50 bytes each of main memory
    return grid.domain().count() <= most_cells;
}

SampledField LatticeModel::sample(LatticeModel& earlier, FlowField field) const {
    const int stride = std::max(1, static_cast<int>(units.length / earlier.units.length));
    return {earlier, static_cast<std::size_t>(field), earlier.bodies.grid(), earlier.grid.domain(), stride};
}

Vec2 LatticeModel::centre_of(Cell cell) const {
    const Cell place = unwrapped(scene.flow, grid, cell);
    return bodies.grid().centre(place.x, place.y);
}

void LatticeModel::take_over_at_rest(LatticeModel& earlier) {
    epoch_time_ = earlier.time();
    epoch_step_ = steps_ = earlier.steps_;
    temperatures_ = earlier.temperatures_;
    lay_out(Scene(scene), {}, false);  // for the scale of those temperatures

    std::optional<SampledField> pressure, temperature;
    if (grid.contents != Contents::heat) pressure = sample(earlier, FlowField::pressure);
    if (scene.flow.heat.is_on()) temperature = sample(earlier, FlowField::temperature);
    std::vector<Cell> cells;
    std::vector<Stillness> states;
    for (int y = 0; y < grid.rows; ++y) {
        for (int x = 0; x < grid.columns; ++x) {
            if (bodies.is_solid(bodies.inside(unwrapped(scene.flow, grid, {x, y})))) continue;
            const Vec2 at = centre_of({x, y});
            cells.push_back({x, y});
            states.push_back(
                {static_cast<float>(pressure ? 3 * pressure->in_fluid_at(at) / units.pressure() : 0),
                 static_cast<float>(temperature ? temperature->in_fluid_at(at) - units.zero_temperature : 0)});
        }
    }
    put_each_at_rest(*solver, cells, states);
}

void LatticeModel::keep_state(Archive& archive) {
    archive(steps_, epoch_step_, epoch_time_, units.time, units.temperature, temperatures_.low, temperatures_.high,
            history_);
    archive.require(units.time > 0);
    archive.each(earlier_loads_, [&](Load& load) { archive(load.force, load.torque); });
    for (Openings::Opening& opening : openings.sides) {
        archive.expect(opening.velocities.size());
        for (Vec2& velocity : opening.velocities) archive(velocity);
        archive(opening.shares, opening.steady);
    }
    if (archive.is_reading()) lay_out_frame();
    present_.clear();

    constexpr int values_at_once = 1 << 22;
    const int row_length = grid.columns * population_count(grid.contents), band = divide_up(values_at_once, row_length);
    std::vector<float> populations;
    for (int first = 0; first < grid.rows; first += band) {
        const int rows = std::min(band, grid.rows - first);
        populations.resize(static_cast<std::size_t>(rows) * row_length);
        if (!archive.is_reading()) solver->get_rows(first, rows, populations);
        // Row by row, so that the format does not depend on the bands.
        for (std::size_t at = 0; at < populations.size(); at += row_length)
            archive.exactly(std::span(populations).subspan(at, row_length));
        if (archive.is_reading()) solver->set_rows(first, rows, populations);
    }
}

Status LatticeModel::plain_status() const {
    return {.steps = steps_, .time = time(), .time_step = units.time, .landmarks = landmarks_};
}

/// The mean over the fluid that lay beside cells that have just been freed.
Stillness LatticeModel::state_around(std::vector<Cell> freed) {
    std::sort(freed.begin(), freed.end());
    std::vector<Cell> shore;
    for (const Cell cell : freed) {
        for (int i = 1; i <= 4; ++i) {
            const Cell next = bodies.inside({cell.x + d2q9::cx(i), cell.y + d2q9::cy(i)});
            if (!bodies.is_solid(next) && !std::binary_search(freed.begin(), freed.end(), next)) shore.push_back(next);
        }
    }
    Vec2 mean(0);
    for (const Stillness state : solver->read(shore))
        mean += Vec2(state.density, state.temperature) / static_cast<double>(shore.size());
    return {static_cast<float>(mean.x), static_cast<float>(mean.y)};
}

void LatticeModel::set_time_step(double step) {
    epoch_time_ = time();
    epoch_step_ = steps_;
    units.time = step;
    present_.clear();
}

Diffusion LatticeModel::diffusion() const {
    if (!scene.flow.heat.is_on()) return {};
    const double leeway = temperature_range() / 32;  // for what sound does to a temperature
    return {kept_share(units.relaxation_time(*scene.flow.heat.diffusivity)),
            static_cast<float>(temperatures_.low - leeway - units.zero_temperature),
            static_cast<float>(temperatures_.high + leeway - units.zero_temperature),
            static_cast<float>(units.temperature)};
}

double LatticeModel::temperature_range() const {
    return temperatures_.high > temperatures_.low ? temperatures_.high - temperatures_.low : 1;
}

void LatticeModel::advance(Span span, Sampler* sampler) {
    for (std::int64_t left = span.steps; left > 0 && !has_reached(time(), span.until);) {
        const double to_go = std::ceil((span.until * (1 - 1e-12) - time()) / units.time);
        const std::int64_t fitting =
            std::max<std::int64_t>(1, most_tallies_at_once / gauges_->tallies() / 48) * 48;  // whole passes
        std::int64_t count = std::min({left, steps_in_hand(), fitting, most_steps_at_once});
        if (to_go < static_cast<double>(count)) count = std::max<std::int64_t>(1, static_cast<std::int64_t>(to_go));
        take_steps(count, sampler, left == span.steps);
        left -= count;
    }
    if (sampler != nullptr && sampler->wants(time(), units.time)) sampler->offer(time(), gauges_->values(present()));
}

void LatticeModel::plan(std::int64_t count, PlannedSteps& planned) {
    planned.inputs.resize(count, input());
    planned.inlet_speeds.resize(count, inlet_speed());
}

/// Only the last of the coming steps and those around a sample or a note are tallied. Returns the number of sums.
int LatticeModel::assign_tallies(const Sampler* sampler) {
    std::vector<StepInput>& inputs = planned_.inputs;
    const std::int64_t count = std::ssize(inputs);
    int sums = 0;
    const auto tally = [&](std::int64_t from, std::int64_t to) {
        for (std::int64_t i = std::max<std::int64_t>(from, 0); i <= std::min(to, count - 1); ++i) {
            if (inputs[i].first_tally < 0) inputs[i].first_tally = std::exchange(sums, sums + gauges_->tallies());
        }
    };
    tally(count - 1, count - 1);
    for (std::int64_t due = history_.next_due(steps_); due < steps_ + count; due = history_.next_due(due + 1)) {
        tally(due - steps_ - 1, due - steps_);
    }
    if (sampler == nullptr) return sums;
    for (const double sample : sampler->times_until(time_at(steps_ + count + 1))) {
        // The two states that it lies between, whichever way rounding falls, and the one before for the forces.
        const std::int64_t nearest = std::llround((sample - time()) / units.time);
        tally(nearest - 2, nearest + 1);
    }
    return sums;
}

void LatticeModel::take_steps(std::int64_t count, Sampler* sampler, bool present_was_offered) {
    planned_.inputs.clear();
    planned_.inlet_speeds.clear();
    plan(count, planned_);
    const tally::Row tallies = solver->advance(method(), planned_.inputs, assign_tallies(sampler));
    const std::int64_t first = std::exchange(steps_, steps_ + count);
    present_.clear();
    if (sampler != nullptr && sampler->next_time() < time() && is_at_risk()) check_state();

    const auto row = [&](std::int64_t i) {
        return tallies.subspan(planned_.inputs[i].first_tally, gauges_->tallies());
    };
    for (std::int64_t i = 0; i < count; ++i) {
        if (planned_.inputs[i].first_tally < 0) continue;
        const double when = time_at(first + i);
        const bool sampled = sampler != nullptr && (i > 0 || !present_was_offered) && sampler->wants(when, units.time);
        const bool noted = history_.next_due(first + i) == first + i;
        if (!sampled && !noted) continue;
        if (i > 0) earlier_loads_ = gauges_->loads(row(i - 1));
        const Instant then = instant(row(i), planned_.inlet_speeds[i]);
        if (sampled) sampler->offer(when, gauges_->values(then));
        if (noted) history_.note(when, gauges_->coefficients(then));
    }
    earlier_loads_ = gauges_->loads(row(count - 1));
    follow_up();
}

/// Loads are averaged with those of the step before, since bounce-back makes them alternate.
Instant LatticeModel::instant(tally::Row row, double speed) const {
    Instant found{row, gauges_->loads(row), speed};
    for (std::size_t i = 0; i < std::min(found.loads.size(), earlier_loads_.size()); ++i) {
        Load& load = found.loads[i];
        load = {(load.force + earlier_loads_[i].force) / 2.0, (load.torque + earlier_loads_[i].torque) / 2};
    }
    return found;
}

tally::Row LatticeModel::measure(int tallies) {
    StepInput coming = input();
    coming.first_tally = 0;
    return solver->measure(method(), coming, tallies);
}

Instant LatticeModel::present() {
    if (present_.empty()) {
        check_state();
        const tally::Row row = measure(gauges_->tallies());
        present_.assign(row.begin(), row.end());
    }
    return instant(present_, inlet_speed());
}

/// The line's points are probes for a moment, so that both give the same values.
LineProfile LatticeModel::profile_along(const Line& line) {
    const double length = glm::distance(line.from, line.to);
    std::vector<Vec2> points(line.points.value_or(std::max<std::int64_t>(1, std::llround(length / units.length)) + 1));
    const auto share = [&](std::size_t i) { return static_cast<double>(i) / static_cast<double>(points.size() - 1); };
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = line.from + share(i) * (line.to - line.from);

    const Probes probes = gauges_->probes_at(points);
    std::vector<Cell> blocks = probes.blocks();
    blocks.insert(blocks.end(), gauges_->probes().blocks().begin(), gauges_->probes().blocks().end());
    set_rules(blocks, false, probes);
    std::vector<double> values;
    probes.add_values(values, measure(probes.end_tally()), units, bodies, scene.flow.bodies);
    set_rules(blocks, false, gauges_->probes());

    LineProfile profile{line.name, {"distance", "x", "y"}};
    for (const Quantity quantity : probes.quantities()) profile.columns.emplace_back(quantity.name);
    const std::size_t each = probes.quantities().size();
    for (std::size_t i = 0; i < points.size(); ++i) {
        std::vector<double>& row = profile.rows.emplace_back(std::vector{share(i) * length, points[i].x, points[i].y});
        for (const double value : std::span(values).subspan(i * each, each)) row.push_back(value);
    }
    return profile;
}

Findings LatticeModel::findings() {
    check_state();
    Findings found{.results = gauges_->sizes()};
    history_.add_findings(scene, found);
    constexpr double most_imbalance = 0.02;
    if (const double imbalance = std::abs(gauges_->heat_imbalance(present().row).value_or(0));
        imbalance > most_imbalance) {
        found.warnings.push_back(
            fmt::format("The heat that comes in and the heat that goes out differ by {:.0f}%, so the Nusselt numbers "
                        "are not steady ones.",
                        100 * imbalance));
    }
    for (const Line& line : scene.flow.lines) found.profiles.push_back(profile_along(line));
    return found;
}

}  // namespace spillway
