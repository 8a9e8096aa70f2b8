// A slab of shallow water has its neighbours' rows where a whole map has its walls. Slabs are whole rows of the tiles
// that one solver would use, so the totals are summed in the same order. Every step needs the fastest wave of all, so a
// pass is one step.

#include <cstring>
#include <limits>

#include "engine/core/machine.hpp"
#include "engine/ranks/slabs.hpp"
#include "engine/ranks/solvers.hpp"
#include "kernels/cpu/shallow_sweep.hpp"
#include "kernels/shallow_solver.hpp"

namespace spillway {
namespace shallow {
namespace {

constexpr std::array water_planes{Plane::depth, Plane::velocity_x, Plane::velocity_y};
constexpr float never = std::numeric_limits<float>::infinity();

std::unique_ptr<Solver> make_own_solver(const CellRect& map, float cell_width, float cell_height, int tile_height,
                                        const Backend& backend) {
    return is_on_gpu(backend) ? make_cuda_solver(map, cell_width, cell_height, tile_height)
                              : make_cpu_solver(map, cell_width, cell_height, backend);
}

/// Its methods are Solver's. The leader keeps the clock.
class ShallowSlab final : public Slab {
public:
    ShallowSlab(const SlabPlace& place, float cell_width, float cell_height, int tile_height, const Backend& backend)
        : Slab(place), solver_(make_own_solver(place.own, cell_width, cell_height, tile_height, backend)) {}

    Tiles tiles() { return solver_->tiles(); }
    void write(Plane plane, const CellRect& cells, std::span<const float> values) {
        solver_->write(plane, cells, values);
    }

    std::vector<float> read(Plane plane, const CellRect& cells) {
        std::vector<float> values(cells.count());
        solver_->read(plane, cells, values);
        return values;
    }

    std::vector<Texel> draw(Map map, const FieldTarget& shape) {
        return texels_of(shape, [&](const FieldTarget& target) { solver_->draw(map, target); });
    }

    void mark_wet(const CellRect& cells) { solver_->note_water(cells, 0, never); }

    std::tuple<std::vector<CellRect>, std::vector<Account>> books() {
        Books books = solver_->books();
        return {std::move(books.wet), std::move(books.accounts)};
    }

    void set_books(const Clock& clock, const Step& last_step, std::vector<CellRect> wet,
                   std::vector<Account> accounts) {
        solver_->set_books({clock, last_step, tiles().width, tiles().height, std::move(wet), std::move(accounts)});
    }

    void turn() { solver_->turn(); }
    void set_forcing(const Forcing& forcing, std::span<const Disc> discs) { solver_->set_forcing(forcing, discs); }
    void watch(std::span<const Cell> cells, std::span<const Face> faces) { solver_->watch(cells, faces); }

    /// Returns its fastest wave.
    float take_step(const Clock& clock) {
        for (const int side : {0, 1}) {
            if (has_neighbour(side)) mark_wet(edge(side, 1));  // no tile knows of the water beyond
        }
        solver_->set_clock(clock);
        solver_->advance(1, never);
        send_halos(Tiles::reach);
        return solver_->clock().fastest;
    }

    std::tuple<std::vector<Account>, std::vector<CellReading>, std::vector<float>> measure(const Clock& clock,
                                                                                           float flood_depth) {
        solver_->set_clock(clock);
        Survey survey;
        const std::span<const Account> accounts = solver_->measure(flood_depth, survey);
        return {std::vector(accounts.begin(), accounts.end()), std::move(survey.cells), std::move(survey.faces)};
    }

private:
    Message copy_rows(const CellRect& rows) override {
        Message copy;
        for (const Plane plane : water_planes) append(copy, read(plane, rows));
        return copy;
    }

    void put_rows(const CellRect& rows, MessageReader& copy) override {
        for (const Plane plane : water_planes) write(plane, rows, copy.take<std::span<const float>>());
    }

    std::unique_ptr<Solver> solver_;
};

/// It has the tiles of the whole map, but no planes.
class SplitSolver final : public Solver {
public:
    SplitSolver(const CellRect& map, const Tiles& like, std::unique_ptr<Slabs> slabs)
        : Solver(map, like.cell_width, like.cell_height, like.width, like.height),
          slabs_(std::move(slabs)),
          wet_(2 * tiles().count()),
          accounts_(tiles().count()) {
        pass().wet = wet_.data();
        pass().accounts = accounts_.data();
        SplitSolver::watch({}, {});
    }

    void write(Plane plane, const CellRect& cells, std::span<const float> values) override {
        slabs_->write<&ShallowSlab::write>(cells, values, Tiles::reach, plane);
    }

    void read(Plane plane, const CellRect& cells, std::span<float> values) override {
        slabs_->read<&ShallowSlab::read>(cells, values, plane);
    }

    void draw(Map map, const FieldTarget& target) override { slabs_->draw<&ShallowSlab::draw>(target, map); }

    Books books() override {
        int first = 0;
        for (const auto& [wet, accounts] : slabs_->ask_all<&ShallowSlab::books>()) {
            const auto count = static_cast<int>(accounts.size());
            std::copy_n(wet.begin(), count, &pass().wet_now(first));
            std::copy_n(wet.begin() + count, count, &pass().wet_next(first));
            std::ranges::copy(accounts, &accounts_[first]);
            first += count;
        }
        return Solver::books();
    }

    void set_books(Books books) override {
        Solver::set_books(std::move(books));
        Errand<&ShallowSlab::set_books> errand(*slabs_);
        for (int i = 0; i < slabs_->count(); ++i) {
            const int first = tiles().tile_at({0, slabs_->own(i).y0});
            const int count = divide_up(slabs_->own(i).height(), tiles().height) * tiles().across;
            std::vector<CellRect> wet;
            for (const CellRect* copy : {&pass().wet_now(first), &pass().wet_next(first)})
                wet.insert(wet.end(), copy, copy + count);
            errand.add(i, clock(), last_step(), wet, {accounts_.begin() + first, accounts_.begin() + first + count});
        }
        errand.run();
    }

    void turn() override {
        Solver::turn();
        slabs_->ask_all<&ShallowSlab::turn>();
    }

    void set_forcing(const Forcing& forcing, std::span<const Disc> discs) override {
        pass().forcing = forcing;
        slabs_->ask_all<&ShallowSlab::set_forcing>(forcing, discs);
    }

    void watch(std::span<const Cell> cells, std::span<const Face> faces) override {
        cells_ = {*slabs_, cells, [](Cell cell) { return cell.y; }};
        faces_ = {*slabs_, faces, [](const Face& face) { return face.cell.y; }};
        Errand<&ShallowSlab::watch> errand(*slabs_);
        for (int i = 0; i < slabs_->count(); ++i) errand.add(i, cells_.hand(i), faces_.hand(i));
        errand.run();
    }

    std::span<const Account> measure(float flood_depth, Survey& survey) override {
        std::vector<std::vector<CellReading>> readings;
        std::vector<std::vector<float>> discharges;
        Account* next = accounts_.data();
        for (auto& [accounts, cells, faces] : slabs_->ask_all<&ShallowSlab::measure>(clock(), flood_depth)) {
            next = std::ranges::copy(accounts, next).out;
            readings.push_back(std::move(cells));
            discharges.push_back(std::move(faces));
        }
        survey.cells = cells_.collate(readings);
        survey.faces = faces_.collate(discharges);
        return accounts_;
    }

private:
    void copy(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
    void mark_wet(const CellRect& cells) override { slabs_->ask_all<&ShallowSlab::mark_wet>(cells); }
    /// Each slab sorts them into its own tiles.
    void set_discs(std::span<const Disc> /*discs*/, std::span<const int> /*first_disc*/) override {}

    Step take_steps(std::int64_t /*steps*/, double /*horizon*/) override {
        Step step = pass().step_after(clock());
        for (const float fastest : slabs_->ask_all<&ShallowSlab::take_step>(clock())) {
            if (fastest > step.after.fastest || std::isnan(fastest)) step.after.fastest = fastest;
        }
        return step;
    }

    std::unique_ptr<Slabs> slabs_;
    std::vector<CellRect> wet_;  ///< as the slabs last reported them, like the accounts
    std::vector<Account> accounts_;
    Deal<Cell> cells_;
    Deal<Face> faces_;
};

}  // namespace
}  // namespace shallow

std::unique_ptr<shallow::Solver> make_shallow_solver(const CellRect& map, float cell_width, float cell_height,
                                                     const Backend& backend) {
    const int tile_height = is_on_gpu(backend) ? shallow::cuda_tile_height(map) : shallow::cpu::tile_height;
    if (rank_place().ranks == 1) return shallow::make_own_solver(map, cell_width, cell_height, tile_height, backend);
    auto slabs = std::make_unique<Slabs>(map, tile_height, false);
    slabs->create<shallow::ShallowSlab>(cell_width, cell_height, tile_height, backend);
    const shallow::Tiles first = slabs->ask_all<&shallow::ShallowSlab::tiles>().front();
    return std::make_unique<shallow::SplitSolver>(map, first, std::move(slabs));
}

}  // namespace spillway
