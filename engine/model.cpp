#include "engine/model.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "engine/core/errors.hpp"
#include "engine/core/machine.hpp"
#include "engine/events/scripted_model.hpp"
#include "engine/flow/flow_type.hpp"
#include "engine/heat/heat_type.hpp"
#include "engine/ranks/team.hpp"
#include "engine/shallow/shallow_type.hpp"
#include "engine/spillage/spillage_type.hpp"

namespace spillway {
namespace {

void require(const Scene& scene, double needed, std::size_t free, std::string_view memory) {
    const auto available = static_cast<double>(free);
    if (needed <= available) return;
    const Grid grid = grid_of(scene);
    constexpr double margin = 1.1;
    throw SettingError(
        scene.domain.cells ? "domain.cells" : "domain.cell",
        fmt::format("{} x {} cells need {:.1f} GB of {}, and {:.1f} GB is free. Cells of {:.2g} m would fit.", grid.nx,
                    grid.ny, needed / 1e9, memory, available / 1e9,
                    margin * grid.cell.x * std::sqrt(needed / available)));
}

}  // namespace

std::span<const ModelType* const> model_types() {
    static const std::array types{
        &flow_type(),
        &heat_type(),
        &spillage_type(),
        &shallow_type(),
    };
    return types;
}

std::vector<double> values_of(const std::vector<Reading>& readings) {
    std::vector<double> values;
    values.reserve(readings.size());
    for (const Reading& reading : readings) values.push_back(reading.value);
    return values;
}

void check_fits(const Scene& scene, const Backend& backend) {
    const MemoryNeed need = type_of(scene).memory_need(scene);
    const bool on_gpu = backend.processor == Processor::cuda;
    const double each_rank = need.solver / rank_place().ranks;
    if (on_gpu) require(scene, each_rank, free_gpu_memory(), "GPU memory");
    require(scene, need.host + (on_gpu ? 0 : each_rank * rank_place().ranks_on_node), free_host_memory(), "memory");
}

std::unique_ptr<Model> create_model(const Scene& scene, const Backend& backend) {
    check_fits(scene, backend);
    return scene.events.empty() ? type_of(scene).create(scene, backend) : make_scripted_model(scene, backend);
}

}  // namespace spillway
