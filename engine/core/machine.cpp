#include "engine/core/machine.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <stdexcept>

#include "engine/ranks/team.hpp"

namespace spillway {

Backend choose_backend(const BackendRequest& request) {
    Backend backend{.threads = request.threads.value_or(std::max(1, usable_cores() / rank_place().ranks_on_cores))};
    if (request.processor == Processor::cpu) return backend;
    if (request.processor ? is_on_gpu({*request.processor}) : find_gpu().gpu.has_value())
        backend.processor = Processor::cuda;
    return backend;
}

bool is_on_gpu(const Backend& backend) {
    if (backend.processor != Processor::cuda) return false;
    if (!find_gpu().gpu) throw std::runtime_error(fmt::format("CUDA is not available: {}.", find_gpu().reason));
    return true;
}

std::string backend_name(const Backend& backend) {
    return backend.processor == Processor::cuda ? "cuda" : "cpu";
}

std::string describe_hardware(const Backend& backend) {
    const std::string each = rank_place().ranks > 1 ? fmt::format("{} ranks, each with ", rank_place().ranks) : "";
    if (backend.processor == Processor::cuda) return each + find_gpu().gpu->name;
    return fmt::format("{}{} thread{}, {}", each, backend.threads, backend.threads == 1 ? "" : "s",
                       cpu_instruction_set());
}

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::size_t free_host_memory() {
    std::size_t bytes = std::numeric_limits<std::size_t>::max();
    std::ifstream statistics("/proc/meminfo");
    for (std::string word; statistics >> word;) {
        if (std::size_t kibibytes = 0; word == "MemAvailable:" && statistics >> kibibytes) bytes = kibibytes * 1024;
    }
    if (std::size_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) bytes = std::min(bytes, limit);
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
    return bytes;
}

}  // namespace spillway
