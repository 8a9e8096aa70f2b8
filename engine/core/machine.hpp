#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "kernels/backend.hpp"

namespace spillway {

/// What the user asked for with --backend and --threads; unset means "the best there is".
struct BackendRequest {
    std::optional<Processor> processor;
    std::optional<int> threads;
};

/// Throws if CUDA was asked for and cannot be had. Otherwise find_gpu().reason says why the CPU was chosen.
Backend choose_backend(const BackendRequest& request);

/// Throws if it is, and this machine has none: a rank is given the back end that the leader has chosen.
bool is_on_gpu(const Backend& backend);

/// "cpu" or "cuda".
std::string backend_name(const Backend& backend);

/// "NVIDIA H100" or "2 threads, AVX2", after any "4 ranks, each with".
std::string describe_hardware(const Backend& backend);

/// Cores this process may run on.
int usable_cores();

/// Bytes of main memory this process could take now without swapping or passing a limit.
std::size_t free_host_memory();

}  // namespace spillway
