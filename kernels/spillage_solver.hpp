#pragma once

#include <array>
#include <memory>
#include <span>

#include "kernels/backend.hpp"
#include "kernels/spillage_cells.hpp"

namespace spillway {

/// Holds the ground and the water of a map, 12 bytes a cell, and steps them. It starts flat and dry. Spans hold their
/// `cells` row by row.
class SpillageSolver {
public:
    virtual ~SpillageSolver() = default;

    /// Metres. `cells` reach into the ring round the map, whose ground must be that of the nearest cell on it.
    virtual void set_ground(const CellRect& cells, std::span<const float> ground) = 0;
    virtual void set_water(const CellRect& cells, std::span<const Micrometres> water) = 0;
    virtual void get_water(const CellRect& cells, std::span<Micrometres> water) = 0;
    virtual void set_gauges(std::span<const Gauge> gauges) = 0;
    /// Depth over ground, both in metres.
    virtual void write_depth(const FieldTarget& target) = 0;

    /// Takes the planned steps, or those up to the first calm one.
    SpillRecord advance(const RainPlan& plan, const SpillRules& rules);

    int steps_per_pass() const { return steps_per_pass_; }
    /// After a single pass, the other copy of the water is the one that it started from.
    void set_present(int copy) { present_ = copy; }

protected:
    explicit SpillageSolver(int steps_per_pass) : steps_per_pass_(steps_per_pass) {}

    /// Which of the two copies of the water is the present one.
    int present() const { return present_; }

private:
    /// `plan` outlives the passes.
    virtual void prepare(const RainPlan& plan, const SpillRules& rules) = 0;
    /// Takes steps from one copy of the water to the other, perhaps in the background. It must do nothing if any of
    /// the `earlier` steps just before `first` was calm or not taken.
    virtual void run_pass(int first, int steps, int earlier, int source) = 0;
    /// Waits for the passes. Steps not taken have empty tallies.
    virtual SpillRecord collect() = 0;

    int steps_per_pass_;
    int present_ = 0;
};

/// A cell, as its neighbours see it.
struct SpillColumn {
    float ground = 0;  ///< m
    Micrometres water = 0;
};

/// What a cell hands to its neighbours in a step: to the left, right, bottom and top.
std::array<Micrometres, 4> spill_shares(SpillColumn cell, const std::array<SpillColumn, 4>& neighbours);

/// Only `part` is stepped and tallied: the whole map, or some of its rows. The water beside those must be set before
/// each pass.
std::unique_ptr<SpillageSolver> make_cpu_spillage_solver(const CellRect& map, const CellRect& part,
                                                         const Backend& backend);
std::unique_ptr<SpillageSolver> make_cuda_spillage_solver(const CellRect& map, const CellRect& part,
                                                          const Backend& backend);

}  // namespace spillway
