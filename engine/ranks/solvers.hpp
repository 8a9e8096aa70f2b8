#pragma once

// Each model's solver: the back end's own, or where there are several ranks one that is split among them.

#include <memory>

#include "kernels/backend.hpp"
#include "kernels/grid.hpp"

namespace spillway {

struct FlowGrid;
class FlowSolver;
class SpillageSolver;
namespace shallow {
class Solver;
}

/// `sums_speeds` says that its collision will be the compressible one.
std::unique_ptr<FlowSolver> make_flow_solver(const FlowGrid& grid, bool sums_speeds, const Backend& backend);
std::unique_ptr<SpillageSolver> make_spillage_solver(const CellRect& map, const Backend& backend);
std::unique_ptr<shallow::Solver> make_shallow_solver(const CellRect& map, float cell_width, float cell_height,
                                                     const Backend& backend);

}  // namespace spillway
