#include "kernels/cuda/launcher.cuh"
#include "kernels/cuda/shallow_march.cuh"
#include "kernels/shallow_solver.hpp"

namespace spillway::shallow::gpu {
namespace {

constexpr int block_threads = 128;  // of the simple kernels
constexpr int resident_warps = 12;  // leaves each lane 168 registers
constexpr int longest_batch = 256;  // steps between looks at the clock

SPILLWAY_RULE int thread_number() {
    return static_cast<int>(blockIdx.x * block_threads + threadIdx.x);
}

struct Job {
    int tile;
    CellRect busy;
};

/// A step and its jobs. It starts as zeros, and stays so if the step may not be taken.
struct Agenda {
    Step step;
    /// Tiles on the left and right edges can be slow in every row, so they go first. They are listed from the front of
    /// the jobs, and the others from the back.
    int first_jobs, other_jobs;
    int claimed;  ///< beyond the one that each warp starts with
};

/// Fills in agendas[1] from agendas[0], a thread a tile.
__global__ void plan_step(const __grid_constant__ Pass pass, Agenda* agendas, Job* jobs, double horizon) {
    const int tile = thread_number(), count = pass.tiles.count();
    wait_for_previous_kernel();
    if (tile >= count) return;
    const Clock clock = agendas[0].step.after;
    const CellRect busy = pass.busy(tile);
    if (clock.allowed == 0 || (busy.empty() && tile != 0)) return;
    const Step step = pass.step_after(clock);
    if (!pass.may_take(clock, step, horizon)) return;
    Agenda& agenda = agendas[1];
    if (tile == 0) agenda.step = step;
    if (busy.empty()) return;
    const bool goes_first = busy.x0 == 0 || busy.x1 == pass.tiles.map.x1;
    jobs[goes_first ? atomicAdd(&agenda.first_jobs, 1) : count - 1 - atomicAdd(&agenda.other_jobs, 1)] = {tile, busy};
}

/// A block is one warp, and all fit on the device at once. Each takes jobs until none is left.
__global__ void __launch_bounds__(warp_size, resident_warps)
    take_step(const __grid_constant__ Pass pass, Agenda* agenda, const Job* jobs) {
    __shared__ Delivery ring[deliveries];
    const int lane = static_cast<int>(threadIdx.x), warps = static_cast<int>(gridDim.x);
    wait_for_previous_kernel();
    const Step step = agenda->step;
    const int first_jobs = agenda->first_jobs, all_jobs = first_jobs + agenda->other_jobs;
    for (int i = static_cast<int>(blockIdx.x); i < all_jobs;) {
        const Job job = jobs[i < first_jobs ? i : pass.tiles.count() - 1 - (i - first_jobs)];
        const float fastest = Marcher{pass, step, job.tile, job.busy, lane, ring}.march() / step.seconds;
        if (lane == 0) atomicMax(reinterpret_cast<int*>(&agenda->step.after.fastest), __float_as_int(fastest));
        if (all_jobs <= warps) return;
        i = warps + most_in_warp(lane == 0 ? atomicAdd(&agenda->claimed, 1) : 0);
    }
}

__global__ void refresh_stocks(const __grid_constant__ Pass pass, float flood_depth) {
    Account& account = pass.accounts[blockIdx.x];
    if (!account.stock_is_stale) return;
    const Stock stock = take_stock(pass, static_cast<int>(blockIdx.x), flood_depth, static_cast<int>(threadIdx.x));
    if (threadIdx.x != 0) return;
    account.stock = stock;
    account.stock_is_stale = false;
}

__global__ void read_cells(const __grid_constant__ Pass pass, const Cell* cells, int count, CellReading* readings) {
    if (const int i = thread_number(); i < count) readings[i] = pass.reading_at(cells[i]);
}

__global__ void read_faces(const __grid_constant__ Pass pass, Step last, Step next, const Face* faces, int count,
                           float* discharges) {
    const int i = thread_number();
    if (i < count) discharges[i] = discharge_between<float>(pass, last, next, faces[i]);
}

__global__ void mark_tiles(const __grid_constant__ Pass pass, CellRect cells) {
    if (const int tile = thread_number(); tile < pass.tiles.count()) pass.mark_wet(tile, cells);
}

__global__ void draw_map(const __grid_constant__ Pass pass, Map map, FieldTarget target) {
    const int column = static_cast<int>(blockIdx.y * block_threads + threadIdx.x);
    if (column < target.width()) pass.draw(map, target, column, static_cast<int>(blockIdx.x));
}

class CudaSolver final : public Solver {
public:
    CudaSolver(const CellRect& map, float cell_width, float cell_height, int tile_height)
        : Solver(map, cell_width, cell_height, tile_width, tile_height), accounts_here_(tiles().count()) {
        planes_.assign_zeros(Tiles::planes * tiles().plane_size(), stream_);
        wet_.assign_zeros(2 * tiles().count(), stream_);
        accounts_.assign_zeros(tiles().count(), stream_);
        jobs_.reserve(tiles().count());
        pass().place_planes(planes_.data());
        pass().wet = wet_.data();
        pass().accounts = accounts_.data();
    }

    void write(Plane plane, const CellRect& cells, std::span<const float> values) override {
        copy_cells(cells, values.data(), cells, pass().now(plane), tiles().stored, stream_);
    }

    void read(Plane plane, const CellRect& cells, std::span<float> values) override {
        copy_cells(cells, pass().now(plane), tiles().stored, values.data(), cells, stream_);
    }

    void draw(Map map, const FieldTarget& target) override {
        if (target.region.empty()) return;
        write_texels(target, staging_, stream_, [&](const FieldTarget& on_gpu) {
            const dim3 blocks(on_gpu.height(), divide_up(on_gpu.width(), block_threads));
            draw_map<<<blocks, block_threads, 0, stream_>>>(pass(), map, on_gpu);
        });
    }

    void watch(std::span<const Cell> cells, std::span<const Face> faces) override {
        cell_count_ = static_cast<int>(cells.size());
        face_count_ = static_cast<int>(faces.size());
        cells_.assign(cells, stream_);
        faces_.assign(faces, stream_);
        readings_.reserve(cells.size());
        discharges_.reserve(faces.size());
    }

private:
    void copy(void* to, const void* from, std::size_t bytes) override {
        cuda::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "copying its books");
        stream_.wait();
    }

    void mark_wet(const CellRect& cells) override {
        mark_tiles<<<divide_up(tiles().count(), block_threads), block_threads, 0, stream_>>>(pass(), cells);
    }

    void set_discs(std::span<const Disc> discs, std::span<const int> first_disc) override {
        discs_.assign(discs, stream_);
        first_disc_.assign(first_disc, stream_);
        pass().discs = discs_.data();
        pass().first_disc = first_disc_.data();
    }

    /// The step stays on the device, so the host can only guess how many will fit; those left over do nothing.
    Step take_steps(std::int64_t steps, double horizon) override {
        const double likely = (std::min(horizon, forcing().until) - clock().time) / next_step() + 2;
        std::vector<Agenda> agendas(
            1 + static_cast<int>(std::min({likely, static_cast<double>(steps), 1.0 * longest_batch})));
        agendas.front().step.after = clock();
        agendas_.assign(agendas, stream_);
        Pass each = pass();
        for (std::size_t i = 0; i + 1 < agendas.size(); ++i, each.turn()) {
            launch_(plan_step, divide_up(tiles().count(), block_threads), block_threads, 0, each, agendas_.data() + i,
                    jobs_.data(), horizon);
            launch_(take_step, std::min(tiles().count(), warps_), warp_size, 0, each, agendas_.data() + i + 1,
                    jobs_.data());
        }
        agendas_.download(agendas, stream_);
        if (agendas[1].step.after.allowed == 0)
            throw std::logic_error("The GPU and the host disagree on the time step.");
        while (agendas.back().step.after.allowed == 0) agendas.pop_back();
        return agendas.back().step;
    }

    std::span<const Account> measure(float flood_depth, Survey& survey) override {
        refresh_stocks<<<tiles().count(), warp_size, 0, stream_>>>(pass(), flood_depth);
        read_cells<<<cell_count_ / block_threads + 1, block_threads, 0, stream_>>>(pass(), cells_.data(), cell_count_,
                                                                                   readings_.data());
        read_faces<<<face_count_ / block_threads + 1, block_threads, 0, stream_>>>(
            pass(), last_step(), coming_step(), faces_.data(), face_count_, discharges_.data());
        survey.cells.resize(cell_count_);
        survey.faces.resize(face_count_);
        readings_.download(survey.cells, stream_);
        discharges_.download(survey.faces, stream_);
        accounts_.download(accounts_here_, stream_);
        return accounts_here_;
    }

    Stream stream_;
    Launcher launch_{stream_, take_step};
    int warps_ = resident_blocks(take_step, warp_size);
    DeviceArray<float> planes_;
    DeviceArray<CellRect> wet_;
    DeviceArray<Account> accounts_;
    std::vector<Account> accounts_here_;
    DeviceArray<Disc> discs_;
    DeviceArray<int> first_disc_;
    DeviceArray<Agenda> agendas_;
    DeviceArray<Job> jobs_;
    int cell_count_ = 0, face_count_ = 0;
    DeviceArray<Cell> cells_;
    DeviceArray<CellReading> readings_;
    DeviceArray<Face> faces_;
    DeviceArray<float> discharges_;
    DeviceArray<Texel> staging_;
};

}  // namespace
}  // namespace spillway::shallow::gpu

std::unique_ptr<spillway::shallow::Solver> spillway::shallow::make_cuda_solver(const CellRect& map, float cell_width,
                                                                               float cell_height, int tile_height) {
    return std::make_unique<gpu::CudaSolver>(map, cell_width, cell_height, tile_height);
}

int spillway::shallow::cuda_tile_height(const CellRect& map) {
    return cuda::rows_for_whole_waves(divide_up(map.width(), gpu::tile_width), map.height(), 4, 28,
                                      cuda::resident_blocks(gpu::take_step, cuda::warp_size));
}
