#include "engine/flood/terrain.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace spillway {
namespace {

TEST(PresetGround, HasThePublishedHeights) {
    const PresetGround mountains(Preset::mountains, 100, 100);
    EXPECT_EQ(mountains.at(0, 0), 421.988373F);
    EXPECT_EQ(mountains.at(99, 99), 542.544312F);
    EXPECT_EQ(PresetGround(Preset::valley, 100, 100).at(21, 50), 72.9152145F);
    EXPECT_EQ(PresetGround(Preset::high_dam, 100, 100).at(21, 50), 92);
    EXPECT_EQ(PresetGround(Preset::low_dam, 100, 100).at(7, 50), 80);
}

TEST(PresetGround, KnowsWhenItsDamFallsBetweenColumns) {
    EXPECT_TRUE(PresetGround(Preset::high_dam, 41, 10).misses_dam());
    EXPECT_FALSE(PresetGround(Preset::valley, 41, 10).misses_dam());
    for (int columns = 63; columns < 300; ++columns) {
        EXPECT_FALSE(PresetGround(Preset::high_dam, columns, 1).misses_dam()) << columns;
        EXPECT_FALSE(PresetGround(Preset::low_dam, columns, 1).misses_dam()) << columns;
    }
}

TEST(PresetGround, IsFiniteWhereACellLiesOnTheFormulasPole) {
    for (int times = 1; times <= 40; ++times) {
        for (int other = 1; other <= 40; ++other) {
            ASSERT_TRUE(
                std::isfinite(PresetGround(Preset::mountains, 28 * times, 93 * other).at(11 * times, 5 * other)));
        }
    }
}

Land level_land(const Grid& grid) {
    return {grid, {.heights = std::vector<float>(grid.count(), 100)}};
}

std::size_t count_cells(const std::vector<CellRect>& rects) {
    std::size_t count = 0;
    for (const CellRect& rect : rects) count += rect.count();
    return count;
}

TEST(Terrain, AnEditCostsTheCellsThatItTouches) {
    const Grid grid{8000, 8000, Vec2(1)};
    Terrain terrain(level_land(grid), {}, 1);
    std::vector<Earthwork> earthworks{{"diagonal", {Vec2(0), Vec2(7900)}, 4, 10}};
    EXPECT_LT(count_cells(terrain.set_works({earthworks}, 0)), grid.count() / 100);

    constexpr std::size_t a_few_blocks = 2500;
    earthworks[0].path.emplace_back(7910, 7905);
    EXPECT_LT(count_cells(terrain.set_works({earthworks}, 0)), a_few_blocks);
    earthworks.insert(earthworks.begin(), {"dot", {{50, 3000}}, 4, 10});
    EXPECT_LT(count_cells(terrain.set_works({earthworks}, 0)), a_few_blocks);
    EXPECT_TRUE(terrain.set_works({earthworks}, 0).empty());
}

TEST(Terrain, AGrowingLeveeCostsItsNewPartUnlessItsCrestChanges) {
    const Grid grid{2000, 2000, Vec2(1)};
    Terrain terrain(level_land(grid), {}, 1);
    WorkSettings works;
    Strip& levee = works.levees.emplace_back();
    levee.path = {Vec2(0), Vec2(1900)};
    levee.width = 4;
    levee.level = 105;
    const std::size_t whole = count_cells(terrain.set_works(works, 0));
    levee.path.emplace_back(1910, 1905);
    const std::size_t tip = count_cells(terrain.set_works(works, 0));
    EXPECT_GT(tip, 0U);
    EXPECT_LT(tip, whole / 20);
    levee.level = 106;
    EXPECT_GE(count_cells(terrain.set_works(works, 0)), whole);
}

TEST(Terrain, AnEarthworkHasItsHeightOnItsPathAndNoneBeyondItsRadius) {
    const Grid grid{100, 100, Vec2(10)};
    const CellRect column{50, 0, 51, 100};
    const std::vector<float> bare = Terrain(level_land(grid), {}, 1).heights(column);
    // It doubles back, which must not double its height.
    const Earthwork bank{"bank", {{100, 500}, {900, 500}, {100, 500}}, 100, 8};
    const std::vector<float> raised = Terrain(level_land(grid), {{bank}}, 2).heights(column);
    for (int y = 0; y < 100; ++y) {
        const double distance = std::abs(grid.centre(50, y).y - 500);
        const float strength = distance < 50 ? 1 : 0;
        if (distance < 50 || distance > 100) {
            EXPECT_EQ(raised[y], bare[y] + 8 * strength) << y;
        } else {
            EXPECT_TRUE(raised[y] > bare[y] && raised[y] < bare[y] + 8) << y;
        }
    }
}

}  // namespace
}  // namespace spillway
