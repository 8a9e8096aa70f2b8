#pragma once

#include <memory>
#include <span>

#include "kernels/backend.hpp"
#include "kernels/shallow_pass.hpp"

namespace spillway::shallow {

/// All of a solver's state but its planes and its forcing.
struct Books {
    Clock clock;
    Step last_step{};
    int tile_width = 0, tile_height = 0;
    std::vector<CellRect> wet;  ///< of each tile: in the present water, and then in that of a step ago
    std::vector<Account> accounts;
};

/// Holds the ground and the water of a map, 56 bytes a cell, and steps them. It starts with zeros, so the ground must
/// be written, all of Tiles::stored. Spans hold their `cells` row by row.
class Solver {
public:
    virtual ~Solver() = default;

    const Tiles& tiles() const { return pass_.tiles; }
    const Forcing& forcing() const { return pass_.forcing; }
    const Clock& clock() const { return clock_; }
    /// s
    double next_step() const { return pass_.step_after(clock_).after.allowed; }

    virtual void write(Plane plane, const CellRect& cells, std::span<const float> values) = 0;
    virtual void read(Plane plane, const CellRect& cells, std::span<float> values) = 0;
    virtual void draw(Map map, const FieldTarget& target) = 0;

    /// Must follow the writing of water. No wave in `cells` is faster than `fastest` cells a second, and the next step
    /// should take no longer than `step` seconds.
    void note_water(const CellRect& cells, float fastest, float step);

    virtual Books books();
    /// Comes before the planes are written. With other tiles, later totals may differ in their last digits.
    virtual void set_books(Books books);
    /// Exchanges the present water with that of a step ago, which discharges depend on too.
    virtual void turn() { pass_.turn(); }

    /// A new forcing must follow.
    void set_time(double time) { clock_.time = time; }
    /// For a solver of some rows, whose step is set by the fastest wave of all.
    void set_clock(const Clock& clock) { clock_ = clock; }

    virtual void set_forcing(const Forcing& forcing, std::span<const Disc> discs);

    /// Takes up to `steps`, but none that would reach `horizon` or pass the end of the forcing.
    void advance(std::int64_t steps, double horizon);

    /// Chooses what survey() reads.
    virtual void watch(std::span<const Cell> cells, std::span<const Face> faces) = 0;

    /// A cell counts as flooded if it is deeper than `flood_depth`, which must not change between calls.
    Survey survey(float flood_depth);
    /// Fills in the cells and faces, and returns every tile's account with a fresh stock.
    virtual std::span<const Account> measure(float flood_depth, Survey& survey) = 0;

protected:
    /// Leaves the pass's pointers to the back end.
    Solver(const CellRect& map, float cell_width, float cell_height, int tile_width, int tile_height);

    Pass& pass() { return pass_; }
    const Step& last_step() const { return last_step_; }
    /// The other step that a discharge is measured between. Before the first, it is next to nothing.
    Step coming_step() const;

private:
    /// To or from the memory that the pass points to.
    virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
    virtual void mark_wet(const CellRect& cells) = 0;
    virtual void set_discs(std::span<const Disc> discs, std::span<const int> first_disc) = 0;
    /// Takes some of the steps, one at least if it may, and returns the last, with its fastest wave.
    virtual Step take_steps(std::int64_t steps, double horizon) = 0;

    Pass pass_{};
    Step last_step_{};
    Clock clock_{.allowed = 1e30F};
};

std::unique_ptr<Solver> make_cpu_solver(const CellRect& map, float cell_width, float cell_height,
                                        const Backend& backend);
std::unique_ptr<Solver> make_cuda_solver(const CellRect& map, float cell_width, float cell_height, int tile_height);
/// The best for a whole map.
int cuda_tile_height(const CellRect& map);

}  // namespace spillway::shallow
