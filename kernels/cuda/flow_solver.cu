#include <algorithm>

#include <optional>

#include "kernels/cuda/flow_march.cuh"
#include "kernels/cuda/flow_rule_table.cuh"
#include "kernels/cuda/flow_tiles.cuh"
#include "kernels/gpu_choice.hpp"

namespace spillway {
namespace cuda::flow {
namespace {

constexpr int survey_threads = 256;

/// Floats that are not negative order like their bits.
template <Contents Held>
__global__ void __launch_bounds__(survey_threads) survey_domain(Lattice<Held> lattice, FlowSurvey* result) {
    const int per_row = divide_up(lattice.grid.nx, survey_threads);
    FlowSurvey most;
    for (unsigned piece = blockIdx.x; piece < static_cast<unsigned>(per_row * lattice.grid.ny); piece += gridDim.x) {
        const Cell cell{static_cast<int>(piece % per_row * survey_threads + threadIdx.x),
                        static_cast<int>(piece / per_row)};
        if (cell.x < lattice.grid.nx) most = most.joined(survey_cell(lattice, cell));
    }
    for (int apart = warp_size / 2; apart > 0; apart /= 2) {
        most = most.joined(
            {__shfl_xor_sync(whole_warp, most.speed, apart), __shfl_xor_sync(whole_warp, most.density, apart)});
    }
    if (threadIdx.x % warp_size != 0) return;
    atomicMax(reinterpret_cast<int*>(&result->speed), __float_as_int(most.speed));
    atomicMax(reinterpret_cast<int*>(&result->density), __float_as_int(most.density));
}

template <Contents Held>
struct Kernels {
    void (*single_step)(Pass<Held>, bool);
    void (*tiles)(Pass<Held>, const CellRect*, bool);
    /// Null where speeds are summed, since the cells that tiles redo would count twice.
    void (*march)(Pass<Held>, CellRect) = nullptr;
    std::size_t bench_bytes = 0;  ///< for each marching warp

    static Kernels of(Method method) {
        return with_kind<Held>(method, []<class K>(K) {
            Kernels kernels{flow::single_step<K>, step_tiles<K>};
            if constexpr (!K::sums_speeds) {
                kernels.march = flow::march<K>;
                kernels.bench_bytes = sizeof(Bench<K>);
            }
            return kernels;
        });
    }
};

template <Contents Held>
class CudaSolver final : public FlowSolver {
    static constexpr int count = population_count(Held), pass_steps = pass_steps_for(Held);
    using Stored = typename Lattice<Held>::Stored;

public:
    CudaSolver(const FlowGrid& grid, const Backend& backend)
        : grid_(grid),
          pitch_(round_up(grid.columns, warp_size)),
          steps_per_pass_(std::min(
              {backend.steps_per_pass > 0 ? backend.steps_per_pass : pass_steps, pass_steps, grid.columns, grid.rows})),
          rules_(grid, stream_) {
        const std::size_t values = static_cast<std::size_t>(grid.rows) * count * pitch_;
        present_.assign_zeros(values, stream_);
        spare_.assign_zeros(values, stream_);
    }

    void set_blocks(std::span<const CellBlock> blocks) override {
        rules_.set_blocks(blocks, stream_);
        planned_for_.reset();
    }

    void fill(std::span<const FlowFactor> columns, std::span<const FlowFactor> rows, const Forcing& forcing,
              float temperature) override {
        DeviceArray<FlowFactor> across, up;
        across.assign(columns, stream_);
        up.assign(rows, stream_);
        for_each(grid_.columns, grid_.rows, FillJob<Held>{present(), across.data(), up.data(), forcing, temperature},
                 stream_);
        stream_.wait();
    }

    std::vector<Stillness> read(std::span<const Cell> cells) override {
        std::vector<Stillness> found(cells.size());
        cells_.assign(cells, stream_);
        states_.reserve(cells.size());
        for_each(cells.size(), 1, ReadJob<Held>{present(), cells_.data(), states_.data()}, stream_);
        states_.download(found, stream_);
        return found;
    }

    void put_at_rest(std::span<const Cell> cells, Stillness state) override {
        cells_.assign(cells, stream_);
        for_each(cells.size(), 1, RestJob<Held>{present(), cells_.data(), state}, stream_);
        stream_.wait();
    }

    void get_rows(int first, int rows, std::span<float> populations) override {
        rows_.reserve(populations.size());
        for_each(grid_.columns, rows, RowsJob<Held, float>{present(), first, rows_.data()}, stream_);
        rows_.download(populations, stream_);
    }

    void set_rows(int first, int rows, std::span<const float> populations) override {
        rows_.assign(populations, stream_);
        for_each(grid_.columns, rows, RowsJob<Held, const float>{present(), first, rows_.data()}, stream_);
        stream_.wait();
    }

    void rescale(float ratio, float tau_ratio) override {
        for_each(grid_.columns, grid_.rows, RescaleJob<Held>{present(), lattice(spare_), ratio, tau_ratio}, stream_);
        std::swap(present_, spare_);
        stream_.wait();
    }

    std::span<const std::int64_t> advance(Method method, std::span<const StepInput> inputs, int tallies) override {
        const Kernels<Held> kernels = Kernels<Held>::of(method);
        if (planned_for_ != method) plan(method);
        clear_tallies(tallies);
        for (std::size_t done = 0, steps = 0; done < inputs.size(); done += steps) {
            steps = std::min<std::size_t>(inputs.size() - done, steps_per_pass_);
            if (!plan_.marched.empty() && steps < pass_steps) steps = 1;
            const Pass<Held> pass = pass_of(inputs.subspan(done, steps));
            if (steps == 1) {
                launch_single_step(kernels, pass, true);
            } else {
                launch_pass(kernels, pass);
            }
            std::swap(present_, spare_);
        }
        device_tallies_.download(tallies_, stream_);
        return tallies_;
    }

    std::span<const std::int64_t> measure(Method method, const StepInput& input, int tallies) override {
        clear_tallies(tallies);
        launch_single_step(Kernels<Held>::of(method), pass_of({&input, 1}), false);
        device_tallies_.download(tallies_, stream_);
        return tallies_;
    }

    std::vector<CellStep> preview(Method method, const StepInput& input, std::span<const Cell> cells) override {
        std::vector<CellStep> found(cells.size());
        launch_single_step(Kernels<Held>::of(method), pass_of({&input, 1}), true);
        cells_.assign(cells, stream_);
        previews_.reserve(cells.size());
        for_each(cells.size(), 1,
                 PreviewJob<Held>{present(), lattice(spare_), method.collision, input.medium, cells_.data(),
                                  previews_.data()},
                 stream_);
        previews_.download(found, stream_);
        return found;
    }

    void set_arriving(Cell cell, int direction, float population) override {
        for_each(1, 1, PopulationJob<Held>{present(), cell, direction, population}, stream_);
        stream_.wait();
    }

    FlowSurvey survey() override {
        const int blocks = std::min(survey_blocks_, divide_up(grid_.nx, survey_threads) * grid_.ny);
        survey_.assign_zeros(1, stream_);
        survey_domain<Held><<<blocks, survey_threads, 0, stream_>>>(present(), survey_.data());
        FlowSurvey result;
        survey_.download({&result, 1}, stream_);
        return result;
    }

    void write_field(const FieldRequest& request, const FieldTarget& target) override {
        write_texels(target, texels_, stream_, [&](const FieldTarget& on_gpu) {
            for_each(target.width(), target.height(), FieldJob<Held>{present(), request, on_gpu}, stream_);
        });
    }

private:
    Lattice<Held> lattice(const DeviceArray<Stored>& populations) const {
        return {grid_, pitch_, populations.data(), rules_.clearances()};
    }
    Lattice<Held> present() const { return lattice(present_); }

    void clear_tallies(std::size_t sums) {
        tallies_.resize(sums);
        if (sums > 0) device_tallies_.assign_zeros(sums, stream_);
    }

    Pass<Held> pass_of(std::span<const StepInput> inputs) const {
        Pass<Held> pass{present(),
                        lattice(spare_),
                        rules_.rule_of(),
                        rules_.rules(),
                        rules_.rare_rules(),
                        device_tallies_.data(),
                        static_cast<int>(inputs.size())};
        std::copy(inputs.begin(), inputs.end(), pass.inputs);
        return pass;
    }

    void plan(Method method) {
        const Kernels<Held> kernels = Kernels<Held>::of(method);
        constexpr int static_bytes = 128;
        const int most_bytes = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - static_bytes;
        check(cudaFuncSetAttribute(kernels.tiles, cudaFuncAttributeMaxDynamicSharedMemorySize, most_bytes),
              "planning a launch");
        // Two tiles to a multiprocessor, so that one computes while the other loads, unless that leaves them mostly
        // halo.
        constexpr int ample_cells = 2304 * tile_bytes_per_cell<d2q9::count> / tile_bytes_per_cell<count>;
        // Runs that share the device spend about half their time off it.
        const int all = find_gpu().gpu->multiprocessors, ours = divide_up(all, divide_up(runs_sharing_gpu(), 2));
        const int teams = kernels.march == nullptr ? 0
                                                   : resident_blocks(kernels.march, largest_team * warp_size,
                                                                     largest_team * kernels.bench_bytes);
        const GpuCapacity capacity{ours, teams / all * ours * largest_team,
                                   std::min(most_bytes / tile_bytes_per_cell<count>, ample_cells)};
        plan_ = plan_flow_pass(grid_, rules_.extents(), capacity);
        tiles_.assign(plan_.tiles, stream_);
        int most_cells = 0;
        for (const CellRect& tile : plan_.tiles) most_cells = std::max(most_cells, cells_held(tile, pass_steps));
        tile_bytes_ = static_cast<std::size_t>(most_cells) * tile_bytes_per_cell<count>;
        const bool paired = static_cast<int>(plan_.tiles.size()) > capacity.multiprocessors &&
                            resident_blocks(kernels.tiles, most_tile_threads(Held) / 2, tile_bytes_) > all;
        constexpr int for_listed_cells = 6 * warp_size;
        tile_threads_ =
            std::min(round_up(most_cells, warp_size) + for_listed_cells, most_tile_threads(Held) / (paired ? 2 : 1));
        planned_for_ = method;
    }

    void launch_single_step(const Kernels<Held>& kernels, const Pass<Held>& pass, bool store) {
        const std::size_t per_row = divide_up(grid_.columns, single_step_threads);
        launch_(kernels.single_step, per_row * grid_.rows, single_step_threads, 0, pass, store);
    }

    void launch_pass(const Kernels<Held>& kernels, const Pass<Held>& pass) {
        if (!plan_.marched.empty()) {
            launch_(kernels.march, plan_.teams, plan_.team_warps * warp_size, plan_.team_warps * kernels.bench_bytes,
                    pass, plan_.marched);
        }
        const bool one_wave = static_cast<int>(plan_.tiles.size()) <= find_gpu().gpu->multiprocessors;
        launch_(kernels.tiles, plan_.tiles.size(), tile_threads_, tile_bytes_, pass, tiles_.data(),
                one_wave && launch_.overlaps());
    }

    Stream stream_;
    FlowGrid grid_;
    int pitch_;
    int steps_per_pass_;
    RuleTable rules_;
    DeviceArray<Stored> present_, spare_;
    Launcher launch_{stream_, Kernels<Held>::of({}).tiles};
    int survey_blocks_ = resident_blocks(survey_domain<Held>, survey_threads);

    std::optional<Method> planned_for_;
    FlowPlan plan_;
    DeviceArray<CellRect> tiles_;
    std::size_t tile_bytes_ = 0;
    int tile_threads_ = 0;

    std::vector<std::int64_t> tallies_;
    DeviceArray<std::int64_t> device_tallies_;
    DeviceArray<Cell> cells_;
    DeviceArray<Stillness> states_;
    DeviceArray<CellStep> previews_;
    DeviceArray<float> rows_;
    DeviceArray<FlowSurvey> survey_;
    DeviceArray<Texel> texels_;
};

}  // namespace
}  // namespace cuda::flow

std::unique_ptr<FlowSolver> make_cuda_flow_solver(const FlowGrid& grid, const Backend& backend) {
    return make_for_contents<FlowSolver, cuda::flow::CudaSolver>(grid, backend);
}

}  // namespace spillway
