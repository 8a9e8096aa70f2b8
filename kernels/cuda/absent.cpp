// Stands in for the .cu files in a build without CUDA. Nothing asks for a GPU once find_gpu() has found none.

#include <stdexcept>

#include "kernels/backend.hpp"
#include "kernels/flow_solver.hpp"
#include "kernels/gpu_choice.hpp"
#include "kernels/shallow_solver.hpp"
#include "kernels/spillage_solver.hpp"

namespace spillway {
namespace {

[[noreturn]] void no_cuda() {
    throw std::logic_error(find_gpu().reason);
}

}  // namespace

const GpuSearch& find_gpu() {
    static const GpuSearch result{.reason = "Spillway was built without CUDA"};
    return result;
}

void prefer_gpu(int /*number*/) {}

void share_gpu(int /*runs*/) {}

bool pin_memory(void* /*memory*/, std::size_t /*bytes*/) {
    return false;
}

void unpin_memory(void* /*memory*/) {}

std::string cuda_version() {
    return {};
}

std::size_t free_gpu_memory() {
    no_cuda();
}

double measure_gpu_copy_rate() {
    no_cuda();
}

std::unique_ptr<FlowSolver> make_cuda_flow_solver(const FlowGrid& /*grid*/, const Backend& /*backend*/) {
    no_cuda();
}

std::unique_ptr<SpillageSolver> make_cuda_spillage_solver(const CellRect& /*map*/, const CellRect& /*part*/,
                                                          const Backend& /*backend*/) {
    no_cuda();
}

std::unique_ptr<shallow::Solver> shallow::make_cuda_solver(const CellRect& /*map*/, float /*cell_width*/,
                                                           float /*cell_height*/, int /*tile_height*/) {
    no_cuda();
}

int shallow::cuda_tile_height(const CellRect& /*map*/) {
    no_cuda();
}

}  // namespace spillway
