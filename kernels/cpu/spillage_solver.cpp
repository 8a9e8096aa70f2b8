#include "kernels/spillage_solver.hpp"

#include <utility>

#include "kernels/cpu/spillage_sweep.hpp"
#include "kernels/cpu/workers.hpp"

namespace spillway::cpu {
namespace {

constexpr int usual_steps_per_pass = 4;

/// Tiles of even size, as large as the cache allows while every thread gets a few.
SpillTiles choose_tiles(const CellRect& map, const CellRect& part, int threads) {
    constexpr int tiles_per_thread = 2;
    constexpr int fewest_rows = 32;
    const CellRect stepped = stepped_cells(map, part);
    const int across = divide_up(stepped.width(), widest_spill_tile);
    const int up = std::max(divide_up(stepped.height(), tallest_spill_tile),
                            threads > 1 ? divide_up(tiles_per_thread * threads, across) : 1);
    return {map, part, round_up(divide_up(stepped.width(), across), column_group),
            std::max(divide_up(stepped.height(), up), fewest_rows)};
}

/// Copies the rows of `cells` between two arrays that hold `from_cells` and `to_cells`.
template <class T>
void copy_cells(const CellRect& cells, const T* from, const CellRect& from_cells, T* to, const CellRect& to_cells) {
    for (int y = cells.y0; y < cells.y1; ++y) {
        std::copy_n(from + from_cells.index(cells.x0, y), cells.width(), to + to_cells.index(cells.x0, y));
    }
}

class Solver final : public SpillageSolver {
public:
    Solver(const CellRect& map, const CellRect& part, const Backend& backend)
        : SpillageSolver(backend.steps_per_pass > 0 ? std::min(backend.steps_per_pass, most_spill_steps)
                                                    : usual_steps_per_pass),
          kernels_(spill_kernels(backend.scalar)),
          tiles_(choose_tiles(map, part, backend.threads)),
          workers_(std::min(backend.threads, tiles_.count())),
          workspaces_(workers_.count()) {
        arrays_.ground.resize(tiles_.stored.count());
        for (std::vector<Micrometres>& water : arrays_.water) water.resize(tiles_.stored.count());
        for (std::vector<CellRect>& wet : arrays_.wet) wet.resize(tiles_.count());
        Solver::set_gauges({});
    }

    void set_ground(const CellRect& cells, std::span<const float> ground) override {
        copy_cells(cells, ground.data(), cells, arrays_.ground.data(), tiles_.stored);
    }

    void set_water(const CellRect& cells, std::span<const Micrometres> water) override {
        copy_cells(cells, water.data(), cells, arrays_.water[present()].data(), tiles_.stored);
        tiles_.note_water(cells, water, arrays_.wet[present()]);
    }

    void get_water(const CellRect& cells, std::span<Micrometres> water) override {
        copy_cells(cells, arrays_.water[present()].data(), tiles_.stored, water.data(), cells);
    }

    void set_gauges(std::span<const Gauge> gauges) override {
        GaugeTable table(tiles_, gauges);
        arrays_.gauges = std::move(table.gauges);
        arrays_.first_gauge = std::move(table.first);
        arrays_.gauge_count = gauges.size();
    }

    void write_depth(const FieldTarget& target) override {
        const std::vector<Micrometres>& water = arrays_.water[present()];
        workers_.run(target.height(), [&](int row, int) {
            Texel* texel = target.texels + static_cast<std::size_t>(row) * target.width();
            for (int x = target.region.x0; x < target.region.x1; x += target.stride) {
                const std::size_t cell = tiles_.stored.index(x, target.region.y0 + row * target.stride);
                *texel++ = {kernels_.depth(water[cell]), arrays_.ground[cell]};
            }
        });
    }

private:
    void prepare(const RainPlan& plan, const SpillRules& rules) override {
        arrays_.plan = &plan;
        rules_ = rules;
        tallies_.assign(plan.steps.size(), {});
        arrays_.rain = plan.steps;
        arrays_.showers = plan.showers;
        arrays_.gauge_depths.assign(plan.steps.size() * arrays_.gauge_count, 0);
        arrays_.squared_offsets.resize(plan.table_size());
        workers_.run(static_cast<int>(plan.showers.size()),
                     [&](int i, int) { kernels_.tabulate(plan.showers[i], arrays_.squared_offsets.data()); });
    }

    void run_pass(int first, int steps, int earlier, int source) override {
        for (int step = first - earlier; step < first; ++step) {
            if (tallies_[step].largest_spill <= rules_.calm) return;
        }
        const SpillPass pass = arrays_.pass(tiles_, first, steps, source);
        workers_.run(tiles_.count(), [&](int tile, int worker) {
            kernels_.sweep_tile(pass, rules_.rounding, tile, workspaces_[worker]);
        });
        for (SpillWorkspace& workspace : workspaces_) {
            for (int step = 0; step < steps; ++step) {
                tallies_[first + step].merge(std::exchange(workspace.tallies[step], {}));
            }
        }
    }

    SpillRecord collect() override { return {tallies_, arrays_.gauge_depths}; }

    SpillKernels kernels_;
    SpillTiles tiles_;
    Workers workers_;
    std::vector<SpillWorkspace> workspaces_;
    SpillArrays<std::vector> arrays_;
    SpillRules rules_;
    std::vector<SpillTally> tallies_;
};

}  // namespace
}  // namespace spillway::cpu

std::unique_ptr<spillway::SpillageSolver> spillway::make_cpu_spillage_solver(const CellRect& map, const CellRect& part,
                                                                             const Backend& backend) {
    return std::make_unique<cpu::Solver>(map, part, backend);
}
