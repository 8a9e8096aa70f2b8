// The GPU's division of labour, checked without a GPU and for cards of every size.

#include "kernels/flow_plan.hpp"

#include <gtest/gtest.h>

namespace spillway {
namespace {

/// How many tiles write each cell.
std::vector<int> coverage(const FlowGrid& grid, const FlowPlan& plan) {
    std::vector<int> tiles(grid.all().count());
    for (const CellRect& tile : plan.tiles) {
        for (int y = tile.y0; y < tile.y1; ++y) {
            for (int x = tile.x0; x < tile.x1; ++x) ++tiles[grid.all().index(x % grid.columns, y % grid.rows)];
        }
    }
    return tiles;
}

TEST(FlowPlan, OneTileDoesEachCellThatMarchingCannot) {
    int marched = 0, tiled = 0;
    for (const GpuCapacity& card : {GpuCapacity{132, 1056, 2304}, {14, 112, 1600}, {1, 8, 1200}}) {
        for (const FlowGrid& grid : {FlowGrid{4, 4, 4, 4},
                                     {97, 61, 115, 63},
                                     {256, 256, 274, 258},
                                     {17, 3000, 19, 3018},
                                     {1921, 1081, 1939, 1083}}) {
            const CellRect special = CellRect{40, 30, 75, 33}.within(grid.domain());
            const FlowPlan plan = plan_flow_pass(grid, std::vector{special}, card);
            ++(plan.marched.empty() ? tiled : marched);
            ASSERT_EQ(plan.teams > 0, !plan.marched.empty());
            ASSERT_LE(plan.teams * plan.team_warps, card.marching_warps);
            for (const CellRect& tile : plan.tiles) ASSERT_LE(cells_held(tile, most_pass_steps), card.tile_cells);

            const CellRect out_of_frame = grid.domain().grown(-most_pass_steps);
            const CellRect reach = special.empty() ? special : special.grown(most_pass_steps - 1);
            const std::vector<int> tiles = coverage(grid, plan);
            for (int y = 0; y < grid.rows; ++y) {
                for (int x = 0; x < grid.columns; ++x) {
                    const bool marching_is_right =
                        plan.marched.contains(x, y) && out_of_frame.contains(x, y) && !reach.contains(x, y);
                    ASSERT_LE(tiles[grid.all().index(x, y)], 1);
                    ASSERT_TRUE(marching_is_right || tiles[grid.all().index(x, y)] == 1) << x << ", " << y;
                }
            }
        }
    }
    EXPECT_GE(marched, 3);
    EXPECT_GE(tiled, 3);
}

}  // namespace
}  // namespace spillway
