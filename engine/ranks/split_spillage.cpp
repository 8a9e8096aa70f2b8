// A slab of a spillage map steps and tallies its own rows only, and reads as far into its halo as a pass reaches.

#include "engine/core/machine.hpp"
#include "engine/ranks/slabs.hpp"
#include "engine/ranks/solvers.hpp"
#include "kernels/spillage_solver.hpp"
#include "kernels/spillage_tiles.hpp"

namespace spillway {
namespace {

std::unique_ptr<SpillageSolver> make_own_solver(const CellRect& map, const CellRect& part, const Backend& backend) {
    return is_on_gpu(backend) ? make_cuda_spillage_solver(map, part, backend)
                              : make_cpu_spillage_solver(map, part, backend);
}

/// Its methods are SpillageSolver's.
class SpillageSlab final : public Slab {
public:
    SpillageSlab(const SlabPlace& place, const CellRect& map, const Backend& backend)
        : Slab(place), solver_(make_own_solver(map, place.own, backend)) {}

    int steps_per_pass() { return solver_->steps_per_pass(); }
    void set_ground(const CellRect& cells, std::span<const float> ground) { solver_->set_ground(cells, ground); }
    void set_water(const CellRect& cells, std::span<const Micrometres> water) { solver_->set_water(cells, water); }

    std::vector<Micrometres> get_water(const CellRect& cells) {
        std::vector<Micrometres> water(cells.count());
        solver_->get_water(cells, water);
        return water;
    }

    /// Their depths will come in this order.
    void set_gauges(std::vector<Gauge> gauges) {
        for (std::size_t i = 0; i < gauges.size(); ++i) gauges[i].slot = static_cast<int>(i);
        solver_->set_gauges(gauges);
    }

    std::vector<Texel> draw(const FieldTarget& shape) {
        return texels_of(shape, [&](const FieldTarget& target) { solver_->write_depth(target); });
    }

    /// One pass. Whether a step was calm is for the leader to say, which sees the spills of all.
    std::tuple<std::vector<SpillTally>, std::vector<Micrometres>> run_pass(std::span<const StepRain> steps,
                                                                           std::span<const Shower> showers,
                                                                           Rounding rounding, int source) {
        RainPlan plan;
        for (const StepRain& step : steps) {
            const auto first = static_cast<int>(plan.showers.size());
            for (Shower shower :
                 showers.subspan(step.first_shower - steps.front().first_shower, step.end_shower - step.first_shower)) {
                shower.table = plan.table_size();
                if (!shower.cells.within(own().grown(spill_halo)).empty()) plan.showers.push_back(shower);
            }
            plan.steps.push_back({step.everywhere, first, static_cast<int>(plan.showers.size())});
        }
        solver_->set_present(source);
        SpillRecord record = solver_->advance(plan, {rounding});
        send_halos(spill_reach * solver_->steps_per_pass());
        return {std::move(record.tallies), std::move(record.gauge_depths)};
    }

private:
    Message copy_rows(const CellRect& rows) override { return message_of(get_water(rows)); }

    void put_rows(const CellRect& rows, MessageReader& copy) override {
        set_water(rows, copy.take<std::span<const Micrometres>>());
    }

    std::unique_ptr<SpillageSolver> solver_;
};

class SplitSpillageSolver final : public SpillageSolver {
public:
    explicit SplitSpillageSolver(std::unique_ptr<Slabs> slabs)
        : SpillageSolver(slabs->ask_all<&SpillageSlab::steps_per_pass>().front()), slabs_(std::move(slabs)) {
        SplitSpillageSolver::set_gauges({});
    }

    void set_ground(const CellRect& cells, std::span<const float> ground) override {
        slabs_->write<&SpillageSlab::set_ground>(cells, ground, spill_halo);
    }

    void set_water(const CellRect& cells, std::span<const Micrometres> water) override {
        slabs_->write<&SpillageSlab::set_water>(cells, water, spill_halo);
    }

    void get_water(const CellRect& cells, std::span<Micrometres> water) override {
        slabs_->read<&SpillageSlab::get_water>(cells, water);
    }

    void set_gauges(std::span<const Gauge> gauges) override {
        gauges_ = {*slabs_, gauges, [](const Gauge& gauge) { return gauge.y; }};
        gauge_count_ = gauges.size();
        Errand<&SpillageSlab::set_gauges> errand(*slabs_);
        for (int i = 0; i < slabs_->count(); ++i) errand.add(i, gauges_.hand(i));
        errand.run();
    }

    void write_depth(const FieldTarget& target) override { slabs_->draw<&SpillageSlab::draw>(target); }

private:
    void prepare(const RainPlan& plan, const SpillRules& rules) override {
        plan_ = &plan;
        rules_ = rules;
        record_.tallies.assign(plan.steps.size(), {});
        record_.gauge_depths.assign(plan.steps.size() * gauge_count_, 0);
    }

    void run_pass(int first, int steps, int earlier, int source) override {
        const auto is_calm = [&](const SpillTally& tally) { return tally.largest_spill <= rules_.calm; };
        if (std::ranges::any_of(std::span(record_.tallies).subspan(first - earlier, earlier), is_calm)) return;
        const auto rain = std::span(plan_->steps).subspan(first, steps);
        const auto showers = std::span(plan_->showers).first(rain.back().end_shower).subspan(rain.front().first_shower);
        std::fill_n(&record_.tallies[first], steps, SpillTally());
        int slab = 0;
        for (const auto& [tallies, depths] :
             slabs_->ask_all<&SpillageSlab::run_pass>(rain, showers, rules_.rounding, source)) {
            auto depth = depths.begin();
            for (int step = first; step < first + steps; ++step) {
                record_.tallies[step].merge(tallies[step - first]);
                for (const Gauge& gauge : gauges_.hand(slab))
                    record_.gauge_depths[step * gauge_count_ + gauge.slot] = *depth++;
            }
            ++slab;
        }
    }

    SpillRecord collect() override { return record_; }

    std::unique_ptr<Slabs> slabs_;
    Deal<Gauge> gauges_;
    std::size_t gauge_count_ = 0;
    const RainPlan* plan_ = nullptr;
    SpillRules rules_;
    SpillRecord record_;
};

}  // namespace

std::unique_ptr<SpillageSolver> make_spillage_solver(const CellRect& map, const Backend& backend) {
    if (rank_place().ranks == 1) return make_own_solver(map, map, backend);
    auto slabs = std::make_unique<Slabs>(map, spill_halo, false);
    slabs->create<SpillageSlab>(map, backend);
    return std::make_unique<SplitSpillageSolver>(std::move(slabs));
}

}  // namespace spillway
