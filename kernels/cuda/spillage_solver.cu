#include <bit>

#include "kernels/cuda/spillage_march.cuh"
#include "kernels/spillage_solver.hpp"

namespace spillway::cuda::spillage {
namespace {

constexpr int block_threads = 256;  // of the simple kernels
constexpr int resident_warps = 16;  // leaves each lane the 128 registers that a pass needs

/// Whether any of the `count` steps before `tallies` was calm.
SPILLWAY_RULE bool follows_calm(const SpillTally* tallies, int count, float calm) {
    if (calm < 0) return false;
    for (int back = 1; back <= count; ++back) {
        const SpillTally* copies = tallies - back * tally_copies;
        if (__all_sync(whole_warp, copies[threadIdx.x % tally_copies].largest_spill <= calm)) return true;
    }
    return false;
}

/// Lists the showers of a step that matter to `cells`, and widens each lane's claim by those it found.
SPILLWAY_RULE void find_showers(const SpillPass& pass, const StepRain& rain, const CellRect& cells,
                                NearbyShowers& nearby, CellRect& claim) {
    int count = 0;
    for (int first = rain.first_shower; first < rain.end_shower; first += warp_size) {
        const int index = first + static_cast<int>(threadIdx.x);
        const bool matters = index < rain.end_shower && pass.matters(pass.showers[index], cells);
        const unsigned votes = __ballot_sync(whole_warp, matters);
        const int place = count + __popc(votes & ((1U << threadIdx.x) - 1));
        if (matters && place < NearbyShowers::capacity) nearby.listed[place] = index;
        count += __popc(votes);
        if (matters) claim = claim.joined(pass.reached(pass.showers[index].cells, cells));
    }
    if (threadIdx.x == 0) {
        nearby.count = count > NearbyShowers::capacity ? rain.end_shower - rain.first_shower : count;
        nearby.first = rain.first_shower;
    }
    __syncwarp();
}

/// A block is one warp, so that a dry tile gives up its place at once.
template <int steps, Rounding rounding>
__global__ void __launch_bounds__(warp_size, resident_warps)
    take_pass(const __grid_constant__ SpillPass pass, SpillTally* tallies, int earlier, float calm) {
    __shared__ NearbyShowers nearby[steps];
    if (follows_calm(tallies, earlier, calm)) return;
    const int tile = static_cast<int>(blockIdx.x);
    const CellRect cells = pass.tiles.cells_of(tile);
    CellRect claim = pass.claim(tile, min(static_cast<int>(threadIdx.x), SpillPass::claims - 1));
    bool cloudless = true;
#pragma unroll
    for (int step = 0; step < steps; ++step) {
        find_showers(pass, pass.rain[step], cells, nearby[step], claim);
        cloudless = cloudless && nearby[step].count == 0;
    }
    if (__all_sync(whole_warp, claim.empty())) return;

    const CellRect busy{cells.x0, least_in_warp(claim.empty() ? cells.y1 : claim.y0), cells.x1,
                        most_in_warp(claim.empty() ? cells.y0 : claim.y1)};
    const CellRect with_halo = busy.grown(lane_cells);
    const TileFeatures features{.edge = with_halo.within(pass.tiles.map) != with_halo,
                                .gauges = pass.first_gauge[tile] != pass.first_gauge[tile + 1],
                                .showers = nearby};
    if (cloudless && !features.edge && !features.gauges) {
        March<steps, rounding, true>(pass, busy, features).run(tallies);
    } else {
        March<steps, rounding, false>(pass, busy, features).run(tallies);
    }
}

auto pass_kernel(int steps, Rounding rounding) {
    static_assert(most_steps == 2);
    if (rounding == Rounding::published) {
        return steps == 1 ? take_pass<1, Rounding::published> : take_pass<2, Rounding::published>;
    }
    return steps == 1 ? take_pass<1, Rounding::conserving> : take_pass<2, Rounding::conserving>;
}

__global__ void tabulate(const Shower* showers, float* squared_offsets) {
    const Shower shower = showers[blockIdx.x];
    for (int i = static_cast<int>(threadIdx.x); i < shower.table_size(); i += block_threads) {
        squared_offsets[shower.table + i] = table_entry(shower, i);
    }
}

__global__ void draw(FieldTarget target, CellRect stored, const Micrometres* water, const float* ground) {
    const int column = static_cast<int>(blockIdx.y * block_threads + threadIdx.x);
    const int row = static_cast<int>(blockIdx.x);
    if (column >= target.width()) return;
    const std::size_t cell =
        stored.index(target.region.x0 + column * target.stride, target.region.y0 + row * target.stride);
    target.texels[static_cast<std::size_t>(row) * target.width() + column] = {depth_of<float>(water[cell]),
                                                                              ground[cell]};
}

SpillTiles choose_tiles(const CellRect& map, const CellRect& part) {
    const CellRect cells = stepped_cells(map, part);
    const int wave = resident_blocks(pass_kernel(most_steps, Rounding::conserving), warp_size);
    return {map, part, tile_width,
            rows_for_whole_waves(divide_up(cells.width(), tile_width), cells.height(), 4, 40, wave)};
}

class Solver final : public SpillageSolver {
public:
    Solver(const CellRect& map, const CellRect& part, const Backend& backend)
        : SpillageSolver(backend.steps_per_pass > 0 ? std::min(backend.steps_per_pass, most_steps) : most_steps),
          tiles_(choose_tiles(map, part)) {
        arrays_.ground.assign_zeros(tiles_.stored.count(), stream_);
        for (DeviceArray<Micrometres>& water : arrays_.water) water.assign_zeros(tiles_.stored.count(), stream_);
        for (DeviceArray<CellRect>& wet : arrays_.wet) wet.assign_zeros(tiles_.count(), stream_);
        Solver::set_gauges({});
    }

    void set_ground(const CellRect& cells, std::span<const float> ground) override {
        copy_cells(cells, ground.data(), cells, arrays_.ground.data(), tiles_.stored, stream_);
    }

    void set_water(const CellRect& cells, std::span<const Micrometres> water) override {
        copy_cells(cells, water.data(), cells, arrays_.water[present()].data(), tiles_.stored, stream_);
        std::vector<CellRect> wet(tiles_.count());
        arrays_.wet[present()].download(wet, stream_);
        tiles_.note_water(cells, water, wet);
        arrays_.wet[present()].assign(wet, stream_);
    }

    void get_water(const CellRect& cells, std::span<Micrometres> water) override {
        copy_cells(cells, arrays_.water[present()].data(), tiles_.stored, water.data(), cells, stream_);
    }

    void set_gauges(std::span<const Gauge> gauges) override {
        const GaugeTable table(tiles_, gauges);
        arrays_.gauges.assign(table.gauges, stream_);
        arrays_.first_gauge.assign(table.first, stream_);
        arrays_.gauge_count = gauges.size();
    }

    void write_depth(const FieldTarget& target) override {
        if (target.region.empty()) return;
        write_texels(target, staging_, stream_, [&](const FieldTarget& on_gpu) {
            const dim3 blocks(on_gpu.height(), divide_up(on_gpu.width(), block_threads));
            draw<<<blocks, block_threads, 0, stream_>>>(on_gpu, tiles_.stored, arrays_.water[present()].data(),
                                                        arrays_.ground.data());
        });
    }

private:
    void prepare(const RainPlan& plan, const SpillRules& rules) override {
        rules_ = rules;
        arrays_.plan = &plan;
        arrays_.rain.assign(plan.steps, stream_);
        arrays_.showers.assign(plan.showers, stream_);
        tallies_.assign_zeros(plan.steps.size() * tally_copies, stream_);
        if (arrays_.gauge_count > 0)
            arrays_.gauge_depths.assign_zeros(plan.steps.size() * arrays_.gauge_count, stream_);
        if (plan.showers.empty()) return;
        arrays_.squared_offsets.reserve(std::bit_ceil(plan.table_size()));  // seldom, since allocating stalls the GPU
        tabulate<<<plan.showers.size(), block_threads, 0, stream_>>>(arrays_.showers.data(),
                                                                     arrays_.squared_offsets.data());
    }

    void run_pass(int first, int steps, int earlier, int source) override {
        const SpillPass pass = arrays_.pass(tiles_, first, steps, source);
        pass_kernel(steps, rules_.rounding)<<<tiles_.count(), warp_size, 0, stream_>>>(
            pass, tallies_.data() + first * tally_copies, earlier, rules_.calm);
    }

    SpillRecord collect() override {
        const std::size_t steps = arrays_.plan->steps.size();
        SpillRecord record{std::vector<SpillTally>(steps), std::vector<Micrometres>(steps * arrays_.gauge_count)};
        std::vector<SpillTally> copies(steps * tally_copies);
        tallies_.download(copies, stream_);
        arrays_.gauge_depths.download(record.gauge_depths, stream_);
        for (std::size_t i = 0; i < copies.size(); ++i) record.tallies[i / tally_copies].merge(copies[i]);
        return record;
    }

    Stream stream_;
    SpillTiles tiles_;
    SpillArrays<DeviceArray> arrays_;
    SpillRules rules_;
    DeviceArray<SpillTally> tallies_;
    DeviceArray<Texel> staging_;
};

}  // namespace
}  // namespace spillway::cuda::spillage

std::unique_ptr<spillway::SpillageSolver> spillway::make_cuda_spillage_solver(const CellRect& map, const CellRect& part,
                                                                              const Backend& backend) {
    return std::make_unique<cuda::spillage::Solver>(map, part, backend);
}
