// A slab of a flow is a smaller torus: the lattice less the rows of blocks that it has no need of. Where those are
// missing, nonsense sets in, and it spreads by a row a step. It has crossed the halo just when that is replaced.

#include <utility>

#include "engine/core/machine.hpp"
#include "engine/flow/tallies.hpp"
#include "engine/ranks/slabs.hpp"
#include "engine/ranks/solvers.hpp"
#include "kernels/flow_plan.hpp"
#include "kernels/flow_solver.hpp"

namespace spillway {
namespace {

constexpr int deepest_halo = 16;  // rows, and so steps between exchanges: the CPU's longest pass

/// Whole passes of the processor.
int halo_depth(const FlowGrid& grid, const Backend& backend) {
    const int pass = backend.processor == Processor::cuda ? pass_steps_for(grid.contents) : deepest_halo;
    return deepest_halo / pass * pass;
}
static_assert(most_pass_steps <= deepest_halo);

std::unique_ptr<FlowSolver> make_own_solver(const FlowGrid& grid, const Backend& backend) {
    return is_on_gpu(backend) ? make_cuda_flow_solver(grid, backend) : make_cpu_flow_solver(grid, backend);
}

std::size_t row_length(const FlowGrid& grid) {
    return static_cast<std::size_t>(grid.columns) * population_count(grid.contents);
}

/// Which rows of the lattice a slab holds, and where.
class HeldRows {
public:
    HeldRows(const FlowGrid& whole, const CellRect& own)
        : whole_(whole), own_(own), grid_{whole.nx, 0, whole.columns, 0, whole.contents} {
        for (int first = 0; first < whole.rows; first += block_side) {
            const int end = std::min(first + block_side, whole.rows);
            bool is_held = false;
            for (int y = first; y < end; ++y) is_held = is_held || is_within(deepest_halo, y);
            block_starts_.push_back(is_held ? grid_.rows : -1);
            if (!is_held) continue;
            grid_.rows += end - first;
            grid_.ny += std::max(std::min(end, whole.ny) - first, 0);
        }
    }

    const FlowGrid& grid() const { return grid_; }
    /// Of the slab's own rows.
    bool is_within(int rows, int y) const {
        return wrapped(y - own_.y0 + rows, whole_.rows) < own_.height() + 2 * rows;
    }
    bool holds(int y) const { return block_starts_[y / block_side] >= 0; }

    int place_of(int any_y) const {
        const int y = wrapped(any_y, whole_.rows);
        return block_starts_[y / block_side] + y % block_side;
    }
    Cell place_of(Cell cell) const { return {cell.x, place_of(cell.y)}; }
    CellRect place_of(const CellRect& cells) const {
        return {cells.x0, place_of(cells.y0), cells.x1, place_of(cells.y0) + cells.height()};
    }

private:
    FlowGrid whole_;
    CellRect own_;
    FlowGrid grid_;
    std::vector<int> block_starts_;  ///< by row of blocks; negative if it is not held
};

/// CellBlocks without their pointers.
struct FlatBlocks {
    struct Block {
        CellRect cells;
        std::size_t specials;
        decltype(CellBlock::clearances) clearances;
    };
    struct Special {
        Cell at;
        CellRule rule;
        bool has_rare_rule;
    };

    std::vector<Block> blocks;
    std::vector<Special> specials;
    std::vector<RareRule> rare_rules;

    void add(const CellBlock& block) {
        blocks.push_back({block.cells, block.specials.size(), block.clearances});
        for (const SpecialCell& special : block.specials) {
            specials.push_back({special.at, special.rule, special.rare != nullptr});
            if (special.rare) rare_rules.push_back(*special.rare);
        }
    }
};

/// Its methods are FlowSolver's, with the rows of the whole lattice.
class FlowSlab final : public Slab {
public:
    FlowSlab(const SlabPlace& place, const FlowGrid& whole, bool sums_speeds, const Backend& backend)
        : Slab(place),
          rows_(whole, place.own),
          depth_(halo_depth(whole, backend)),
          sums_speeds_(sums_speeds),
          solver_(make_own_solver(rows_.grid(), backend)) {
        CellBlock plain;
        plain.clearances.fill(open_water);
        std::vector<CellBlock> halo;
        for (int y = 0; y < whole.rows; y += block_side) {
            for (int x = 0; x < whole.columns && rows_.holds(y); x += block_side) {
                plain.cells = CellRect{x, y, x + block_side, y + block_side}.within(whole.all());
                if (plain.cells.within(own()) != plain.cells) halo.push_back(adopted(plain));
            }
        }
        if (!halo.empty()) solver_->set_blocks(halo);
    }

    void set_blocks(std::span<const FlatBlocks::Block> flat, std::span<const FlatBlocks::Special> specials,
                    std::span<const RareRule> rare_rules) {
        std::vector<CellBlock> blocks;
        auto special = specials.begin();
        auto rare = rare_rules.begin();
        for (const FlatBlocks::Block& each : flat) {
            CellBlock block{.cells = each.cells, .clearances = each.clearances};
            for (; block.specials.size() < each.specials; ++special) {
                block.specials.push_back({special->at, special->rule,
                                          special->has_rare_rule ? std::make_shared<RareRule>(*rare++) : nullptr});
            }
            blocks.push_back(adopted(std::move(block)));
        }
        solver_->set_blocks(blocks);
    }

    void fill(std::span<const FlowFactor> columns, std::span<const FlowFactor> rows, const Forcing& forcing,
              float temperature) {
        std::vector<FlowFactor> held;
        for (int y = 0; y < std::ssize(rows); ++y) {
            if (rows_.holds(y)) held.push_back(rows[y]);
        }
        solver_->fill(columns, held, forcing, temperature);
        send_halos(depth_);
    }

    std::vector<Stillness> read(std::span<const Cell> cells) { return solver_->read(places_of(cells)); }

    void put_at_rest(std::span<const Cell> cells, Stillness state) {
        solver_->put_at_rest(places_of(cells), state);
        send_halos(depth_);
    }

    /// `values` has a row for each of the lattice's, and a column for each value in one.
    std::vector<float> get_rows(const CellRect& values) {
        std::vector<float> populations(values.count());
        solver_->get_rows(rows_.place_of(values.y0), values.height(), populations);
        return populations;
    }

    void set_rows(const CellRect& values, std::span<const float> populations) {
        solver_->set_rows(rows_.place_of(values.y0), values.height(), populations);
    }

    void exchange() { send_halos(depth_); }

    void rescale(float ratio, float tau_ratio) {
        solver_->rescale(ratio, tau_ratio);
        send_halos(depth_);
    }

    std::vector<std::int64_t> advance(Method method, std::span<const StepInput> inputs, int tallies) {
        const tally::Row sums = solver_->advance(method, inputs, tallies);
        send_halos(depth_);
        return {sums.begin(), sums.end()};
    }

    std::vector<std::int64_t> measure(Method method, const StepInput& input, int tallies) {
        const tally::Row sums = solver_->measure(method, input, tallies);
        return {sums.begin(), sums.end()};
    }

    std::vector<CellStep> preview(Method method, const StepInput& input, std::span<const Cell> cells) {
        return solver_->preview(method, input, places_of(cells));
    }

    void set_arriving(Cell cell, int direction, float population) {
        for (const Cell place : places_of({&cell, 1})) solver_->set_arriving(place, direction, population);
        send_halos(depth_);
    }

    FlowSurvey survey() { return solver_->survey(); }

    std::vector<Texel> draw(const FieldRequest& request, const FieldTarget& shape) {
        return texels_of({rows_.place_of(shape.region), shape.stride},
                         [&](const FieldTarget& target) { solver_->write_field(request, target); });
    }

private:
    Message copy_rows(const CellRect& rows) override {
        Message copy;
        solver_->get_rows(rows_.place_of(rows.y0), rows.height(),
                          append_room<float>(copy, rows.height() * row_length(rows_.grid())));
        return copy;
    }

    void put_rows(const CellRect& rows, MessageReader& copy) override {
        set_rows(rows, copy.take<std::span<const float>>());
    }

    /// Of those cells whose populations lie in the slab's own rows, or arrive from them.
    std::vector<Cell> places_of(std::span<const Cell> cells) const {
        std::vector<Cell> places;
        for (const Cell cell : cells) {
            if (rows_.is_within(1, cell.y)) places.push_back(rows_.place_of(cell));
        }
        return places;
    }

    /// A block in the slab's own terms. Its neighbours' cells step as ever, but count in no sum and no survey.
    CellBlock adopted(CellBlock block) const {
        constexpr int consulted = 2;  // rows of the halo whose clearances matter to a field or a rescaling
        std::vector<SpecialCell> specials;
        auto next = block.specials.begin();
        for (int y = block.cells.y0; y < block.cells.y1; ++y) {
            const bool is_own = rows_.is_within(0, y);
            if (!rows_.is_within(consulted, y))
                std::fill_n(&block.clearances[block.cells.index(block.cells.x0, y)], block.cells.width(), deep_solid);
            for (int x = block.cells.x0; x < block.cells.x1; ++x) {
                const bool is_special = next != block.specials.end() && next->at == Cell{x, y};
                if (!is_special && (is_own || !sums_speeds_)) continue;
                SpecialCell& cell = specials.emplace_back(is_special ? std::move(*next++) : SpecialCell());
                cell.at = rows_.place_of(Cell{x, y});
                if (!is_own) silence(cell);
            }
        }
        return {rows_.place_of(block.cells), std::move(specials), block.clearances};
    }

    void silence(SpecialCell& cell) const {
        cell.rule.force_tally = cell.rule.probe_tally = tally::unread;
        if (sums_speeds_) cell.rule.duties |= duty::sponge;  // of no strength, but no sponge's speed is summed
        if (!cell.rare) return;
        const auto rare = std::make_shared<RareRule>(*cell.rare);
        std::ranges::fill(rare->heat_tally, tally::unread);
        cell.rare = rare;
    }

    HeldRows rows_;
    int depth_;
    bool sums_speeds_;
    std::unique_ptr<FlowSolver> solver_;
};

class SplitFlowSolver final : public FlowSolver {
public:
    SplitFlowSolver(const FlowGrid& grid, bool sums_speeds, const Backend& backend)
        : grid_(grid), depth_(halo_depth(grid, backend)), slabs_(grid.all(), deepest_halo, true) {
        slabs_.create<FlowSlab>(grid, sums_speeds, backend);
        for (int i = 0; i < slabs_.count(); ++i) held_.emplace_back(grid, slabs_.own(i));
    }

    void set_blocks(std::span<const CellBlock> blocks) override {
        Errand<&FlowSlab::set_blocks> errand(slabs_);
        for (int i = 0; i < slabs_.count(); ++i) {
            FlatBlocks flat;
            for (const CellBlock& block : blocks) {
                if (held_[i].holds(block.cells.y0)) flat.add(block);
            }
            if (!flat.blocks.empty()) errand.add(i, flat.blocks, flat.specials, flat.rare_rules);
        }
        errand.run();
    }

    void fill(std::span<const FlowFactor> columns, std::span<const FlowFactor> rows, const Forcing& forcing,
              float temperature) override {
        slabs_.ask_all<&FlowSlab::fill>(columns, rows, forcing, temperature);
    }

    std::vector<Stillness> read(std::span<const Cell> cells) override {
        return whole_slabs().ask_owners<&FlowSlab::read>(cells);
    }

    void put_at_rest(std::span<const Cell> cells, Stillness state) override {
        slabs_.ask_all<&FlowSlab::put_at_rest>(cells, state);
    }

    void get_rows(int first, int count, std::span<float> populations) override {
        slabs_.read<&FlowSlab::get_rows>(values_in(first, count), populations);
    }

    void set_rows(int first, int count, std::span<const float> populations) override {
        slabs_.write<&FlowSlab::set_rows>(values_in(first, count), populations, 0);
        halos_are_stale_ = true;
    }

    void rescale(float ratio, float tau_ratio) override { whole_slabs().ask_all<&FlowSlab::rescale>(ratio, tau_ratio); }

    tally::Row advance(Method method, std::span<const StepInput> inputs, int tallies) override {
        const auto is_tallied = [](const StepInput& input) { return input.first_tally >= 0; };
        const int per_step = tallies / std::max(1, static_cast<int>(std::ranges::count_if(inputs, is_tallied)));
        tallies_.assign(tallies, 0);
        for (std::size_t done = 0; done < inputs.size(); done += depth_) {
            const auto steps = inputs.subspan(done, std::min<std::size_t>(depth_, inputs.size() - done));
            std::vector<StepInput> pass(steps.begin(), steps.end());
            int sums = 0;  // only this pass's travel
            for (StepInput& input : pass) {
                if (is_tallied(input)) input.first_tally = std::exchange(sums, sums + per_step);
            }
            for (const tally::Row part : whole_slabs().ask_all<&FlowSlab::advance>(method, pass, sums)) {
                for (std::size_t i = 0; i < pass.size(); ++i) {
                    if (is_tallied(pass[i])) add(part.subspan(pass[i].first_tally, per_step), steps[i].first_tally);
                }
            }
        }
        return tallies_;
    }

    tally::Row measure(Method method, const StepInput& input, int tallies) override {
        tallies_.assign(tallies, 0);
        for (const tally::Row part : whole_slabs().ask_all<&FlowSlab::measure>(method, input, tallies)) add(part, 0);
        return tallies_;
    }

    std::vector<CellStep> preview(Method method, const StepInput& input, std::span<const Cell> cells) override {
        return whole_slabs().ask_owners<&FlowSlab::preview>(cells, method, input);
    }

    void set_arriving(Cell cell, int direction, float population) override {
        slabs_.ask_all<&FlowSlab::set_arriving>(cell, direction, population);
    }

    FlowSurvey survey() override {
        FlowSurvey most;
        for (const FlowSurvey part : whole_slabs().ask_all<&FlowSlab::survey>()) most = most.joined(part);
        return most;
    }

    void write_field(const FieldRequest& request, const FieldTarget& target) override {
        whole_slabs().draw<&FlowSlab::draw>(target, request);
    }

private:
    CellRect values_in(int first_row, int rows) const {
        return {0, first_row, static_cast<int>(row_length(grid_)), first_row + rows};
    }

    /// For work that reads the halos.
    Slabs& whole_slabs() {
        if (std::exchange(halos_are_stale_, false)) slabs_.ask_all<&FlowSlab::exchange>();
        return slabs_;
    }

    /// Without signs, since the sums that nobody reads may overflow.
    void add(tally::Row sums, std::size_t at) {
        for (const std::uint64_t sum : sums) {
            tallies_[at] = static_cast<std::int64_t>(tallies_[at] + sum);
            ++at;
        }
    }

    FlowGrid grid_;
    int depth_;
    Slabs slabs_;
    std::vector<HeldRows> held_;
    bool halos_are_stale_ = false;
    std::vector<std::int64_t> tallies_;
};

}  // namespace

std::unique_ptr<FlowSolver> make_flow_solver(const FlowGrid& grid, bool sums_speeds, const Backend& backend) {
    if (rank_place().ranks == 1) return make_own_solver(grid, backend);
    return std::make_unique<SplitFlowSolver>(grid, sums_speeds, backend);
}

}  // namespace spillway
