#include "app/commands/info.hpp"

#include <fmt/core.h>

#include "app/window/display.hpp"
#include "engine/core/machine.hpp"
#include "engine/ranks/post.hpp"
#include "engine/scene/scene.hpp"

namespace spillway {

void print_info(const Backend& backend) {
    const auto line = [](std::string_view label, const std::string& text) { fmt::print("{:<10} {}\n", label, text); };
    const GpuSearch& search = find_gpu();
    line("Version", fmt::format("Spillway {}, scene format {}", SPILLWAY_VERSION, scene_format));
    line("Back end", backend_name(backend));
    line("CPU", fmt::format("{}, {:.1f} GB free", describe_hardware({Processor::cpu, backend.threads}),
                            static_cast<double>(free_host_memory()) / 1e9));
    line("CUDA", cuda_version().empty() ? "not built" : cuda_version());
    if (const auto& gpu = search.gpu) {
        line("GPU",
             fmt::format("{}, compute capability {}.{}, {} multiprocessors, {:.1f} GB", gpu->name, gpu->capability / 10,
                         gpu->capability % 10, gpu->multiprocessors, static_cast<double>(gpu->memory) / 1e9));
    } else {
        line("GPU", "none: " + search.reason);
    }
    line("GDAL", gdal_version().empty() ? "not built" : gdal_version());
    line("MPI", mpi_version().empty() ? "not built" : mpi_version());
    line("Display", describe_display(backend));
}

}  // namespace spillway
