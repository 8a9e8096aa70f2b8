#include "kernels/flow_plan.hpp"

#include <cmath>

#include <limits>

namespace spillway {
namespace {

// Costs are times, in units of one multiprocessor taking one tile cell through a pass.
constexpr double tile_start_cost = 300;
constexpr double marching_row_cost = 33;  // of one warp's row

struct Planner {
    FlowGrid grid;
    GpuCapacity capacity;
    int steps = pass_steps_for(grid.contents);
    int halo = 2 * (steps - 1);

    /// Rows drop out as a pass goes on, and columns do not.
    double tile_cost(int width, int height) const { return tile_start_cost + (width + halo) * (height + 0.5 * halo); }

    double tiles_cost(const std::vector<CellRect>& tiles) const {
        double sum = 0, longest = 0;
        for (const CellRect& tile : tiles) {
            sum += tile_cost(tile.width(), tile.height());
            longest = std::max(longest, tile_cost(tile.width(), tile.height()));
        }
        const int count = static_cast<int>(tiles.size());
        return std::max(longest, sum / count * divide_up(count, capacity.multiprocessors));
    }

    /// Cuts an area into the equal tiles that `multiprocessors` finish soonest.
    void add_tiles(std::vector<CellRect>& tiles, const CellRect& area, int multiprocessors) const {
        constexpr int least_side = 4;
        int across = 1, up = 1;
        double least = std::numeric_limits<double>::infinity();
        for (int width = least_side; (width + halo) * (least_side + halo) <= capacity.tile_cells; ++width) {
            for (int height = least_side; (width + halo) * (height + halo) <= capacity.tile_cells; ++height) {
                const int a = divide_up(area.width(), width), b = divide_up(area.height(), height);
                const double cost = std::ceil(1.0 * a * b / multiprocessors) * tile_cost(width, height);
                if (cost >= least) continue;
                least = cost;
                across = a;
                up = b;
            }
        }
        for (int b = 0; b < up; ++b) {
            for (int a = 0; a < across; ++a) {
                tiles.push_back({area.x0 + part_start(area.width(), a, across),
                                 area.y0 + part_start(area.height(), b, up),
                                 area.x0 + part_start(area.width(), a + 1, across),
                                 area.y0 + part_start(area.height(), b + 1, up)});
            }
        }
    }

    /// Tiles alone. In a single wave the slowest sets the pace, so those that a sponge runs through are made smaller.
    std::vector<CellRect> tiles_everywhere() const {
        constexpr double sponge_slowdown = 1.3;
        std::vector<CellRect> best;
        add_tiles(best, grid.all(), capacity.multiprocessors);
        const CellRect rest{steps, 0, grid.nx - steps, grid.rows};
        const CellRect sponge{rest.x1, 0, grid.columns + rest.x0, grid.rows};
        if (grid.columns - grid.nx <= 2 || rest.empty() || std::ssize(best) > capacity.multiprocessors) return best;

        double least = sponge_slowdown * tiles_cost(best);
        for (const double boost : {1.3, 1.5, 1.7}) {
            const int taken = static_cast<int>(boost * capacity.multiprocessors * sponge.width() / grid.columns);
            if (taken < 1 || taken >= capacity.multiprocessors) continue;
            std::vector<CellRect> tiles, others;
            add_tiles(tiles, sponge, taken);
            const int left = capacity.multiprocessors - static_cast<int>(tiles.size());
            if (left < 1) continue;
            add_tiles(others, rest, left);
            const double cost = std::max(sponge_slowdown * tiles_cost(tiles), tiles_cost(others));
            if (cost >= least || std::ssize(others) > left) continue;
            least = cost;
            best = tiles;
            best.insert(best.end(), others.begin(), others.end());
        }
        return best;
    }

    /// On a grid of squares, the part of each that special cells can reach.
    std::vector<CellRect> tiles_near(std::span<const CellRect> specials, const CellRect& area, int side) const {
        const CellRect squares{0, 0, divide_up(area.x1, side), divide_up(area.y1, side)};
        std::vector<CellRect> tiles(squares.count());
        for (const CellRect& special : specials) {
            const CellRect reach = special.grown(steps - 1).within(area);
            if (reach.empty()) continue;
            for (int y = reach.y0 / side; y * side < reach.y1; ++y) {
                for (int x = reach.x0 / side; x * side < reach.x1; ++x) {
                    CellRect& tile = tiles[squares.index(x, y)];
                    tile = tile.joined(reach.within({x * side, y * side, (x + 1) * side, (y + 1) * side}));
                }
            }
        }
        std::erase_if(tiles, [](const CellRect& tile) { return tile.empty(); });
        return tiles;
    }

    /// The teams that finish soonest, and their cost. Larger ones have less halo, but take longer to get started.
    std::pair<FlowPlan, double> choose_teams(const CellRect& area) const {
        const double warps_each = 1.0 * capacity.marching_warps / capacity.multiprocessors;
        std::pair best{FlowPlan(), std::numeric_limits<double>::infinity()};
        for (int warps = 1; warps <= std::min(largest_team, capacity.marching_warps); warps *= 2) {
            const int strips = divide_up(area.width(), strip_width(steps, warps)),
                      most = capacity.marching_warps / warps;
            const double starting_rows = 1.5 * steps + 2.5 * (warps - 1);
            // A team that goes on from one strip into the next starts twice.
            for (const int teams : {std::min(most / strips, area.height()) * strips, most}) {
                if (teams == 0) continue;
                const int starts = teams % strips == 0 ? 1 : divide_up(strips, teams) + 1;
                const double cost =
                    marching_row_cost * warps_each * (1.0 * strips * area.height() / teams + starts * starting_rows);
                if (cost < best.second) best = {{area, teams, warps}, cost};
            }
        }
        return best;
    }

    /// The frame and the domain's rim, joined across the wrap into an upright and a level band, fill up the last wave.
    void add_frame_tiles(std::vector<CellRect>& tiles, const CellRect& inside) const {
        const CellRect upright{inside.x1, inside.y0, grid.columns + inside.x0, inside.y1};
        const CellRect level{0, inside.y1, grid.columns, grid.rows + inside.y0};
        const int spare =
            std::max(capacity.multiprocessors - static_cast<int>(tiles.size()), capacity.multiprocessors / 2);
        const double upright_work = 1.0 * (upright.width() + halo) * upright.height();
        const double level_work = 1.0 * (level.height() + halo) * level.width();
        const int for_upright = static_cast<int>(spare * upright_work / (upright_work + level_work));
        add_tiles(tiles, upright, std::max(1, for_upright));
        add_tiles(tiles, level, std::max(1, spare - for_upright));
    }

    FlowPlan plan(std::span<const CellRect> specials) const {
        FlowPlan best{.tiles = tiles_everywhere()};
        const CellRect inside = grid.domain().grown(-steps);
        if (inside.empty() || capacity.marching_warps == 0) return best;

        double least = tiles_cost(best.tiles);
        const auto [marching, marching_cost] = choose_teams(inside);
        const int largest = static_cast<int>(std::sqrt(capacity.tile_cells)) - halo;
        for (const int side : {std::min(largest, block_side), largest * 3 / 4, largest / 2}) {
            std::vector<CellRect> tiles = tiles_near(specials, inside, side);
            const bool fills_device = static_cast<int>(tiles.size()) >= capacity.multiprocessors;
            add_frame_tiles(tiles, inside);
            if (const double cost = marching_cost + tiles_cost(tiles); cost < least) {
                least = cost;
                best = marching;
                best.tiles = std::move(tiles);
            }
            if (fills_device) break;  // smaller tiles would only add halo
        }
        std::stable_sort(best.tiles.begin(), best.tiles.end(), [this](const CellRect& a, const CellRect& b) {
            return cells_held(a, steps) > cells_held(b, steps);
        });
        return best;
    }
};

}  // namespace

FlowPlan plan_flow_pass(const FlowGrid& grid, std::span<const CellRect> specials, const GpuCapacity& capacity) {
    return Planner{grid, capacity}.plan(specials);
}

}  // namespace spillway
