#include <gtest/gtest.h>

#include "app/render/field_frame.hpp"
#include "app/window/input.hpp"
#include "app/window/layout.hpp"

#include "app/render/annotations.hpp"

namespace spillway {
namespace {

constexpr Vec2 extent{2, 1};
constexpr double rounding = 1e-12;  // m

Camera camera_in(Vec2 framebuffer, float scale = 1) {
    const WindowLayout layout(framebuffer, scale);
    Camera camera;
    camera.frame(extent, layout.canvas, layout.canvas_margin);
    return camera;
}

class CursorAtScale : public testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(, CursorAtScale, testing::Values(1.0, 1.5, 2.0));

TEST_P(CursorAtScale, FindsTheSamePointWhetherTheDesktopCountsPixelsOrLargerUnits) {
    const double scale = GetParam();
    const Vec2 framebuffer = Vec2(1280, 720) * scale;
    const Camera camera = camera_in(framebuffer, static_cast<float>(scale));
    // At scale 1 the canvas is 916 by 588 from (48, 46), so the domain is 884 by 442 from (64, 119).
    const std::pair<Vec2, Vec2> cursor_and_world[] = {
        {{64, 119}, {0, 1}}, {{948, 561}, {2, 0}}, {{285, 340}, {0.5, 0.5}}};
    for (const auto& [cursor, world] : cursor_and_world) {
        const Vec2 in_units = pixel_of_cursor(cursor, {1280, 720}, framebuffer);
        const Vec2 in_pixels = pixel_of_cursor(cursor * scale, framebuffer, framebuffer);
        EXPECT_LT(glm::distance(camera.world_at(in_units), world), rounding);
        EXPECT_LT(glm::distance(camera.world_at(in_pixels), world), rounding);
    }
}

TEST(Camera, ZoomsAboutThePointerAndPansWithIt) {
    Camera camera = camera_in({1280, 720});
    const double fitted = camera.pixels_per_metre();
    const Vec2 pointer(300, 200);
    const Vec2 held = camera.world_at(pointer);
    camera.zoom(3, pointer);
    EXPECT_DOUBLE_EQ(camera.pixels_per_metre(), 3 * fitted);
    EXPECT_LT(glm::distance(camera.world_at(pointer), held), rounding);
    camera.pan({40, -25});
    EXPECT_LT(glm::distance(camera.world_at(pointer + Vec2(40, -25)), held), rounding);
    camera.fit();
    EXPECT_LT(glm::distance(camera.world_at(pointer), held), rounding);
}

TEST(Camera, CannotLoseTheDomain) {
    Camera camera = camera_in({1280, 720});
    camera.zoom(1e-30, {0, 0});
    camera.pan({1e9, 1e9});
    EXPECT_GT(camera.domain_in_view().size().x, 100);
    EXPECT_GT(camera.domain_in_view().size().y, 100);
}

TEST(Camera, SurvivesAWindowOfNoSize) {
    Camera camera = camera_in({0, 0});
    camera.zoom(2, pixel_of_cursor({5, 5}, {0, 0}, {0, 0}));
    const Vec2 world = camera.world_at({0, 0});
    EXPECT_TRUE(std::isfinite(world.x) && std::isfinite(world.y));
}

TEST(TexelPlan, IsTheWholeGridWhereThatFits) {
    const Grid grid{97, 61, Vec2(1)};
    const FieldTarget plan = plan_texels(grid, {{10, 10}, {20, 20}}, 128);
    EXPECT_EQ(plan.region, grid.all());
    EXPECT_EQ(plan.stride, 1);
}

TEST(TexelPlan, CoversTheViewOfALargeGridWithinItsBuffer) {
    const Grid grid{10'007, 301, Vec2(1)};
    for (const double width : {5.0, 509.0, 513.0, 4000.0, 1e5}) {
        const Box view{{3001.5, 17.5}, {3001.5 + width, 200}};
        const FieldTarget plan = plan_texels(grid, view, 512);
        EXPECT_EQ(plan.region.within(grid.covering(view)), grid.covering(view));
        EXPECT_LE(plan.count(), most_texels(grid, 512));
        EXPECT_EQ(plan.stride == 1, width < 510) << width;
    }
}

TEST(Camera, TwoDomainsOfDifferentSizesShareScaleAndFocus) {
    const PixelRect viewport{{0, 0}, {600, 400}};
    Camera wide;
    wide.frame({3, 1}, viewport, 0, {1, 2});
    EXPECT_EQ(wide.pixels_per_metre(), 200);
    wide.zoom(2, {100, 300});
    Camera tall = wide;
    tall.frame({1, 2}, viewport, 0, {3, 1});
    EXPECT_EQ(tall.pixel_at({0.7, 0.2}), wide.pixel_at({0.7, 0.2}));
    EXPECT_EQ(tall.domain_in_view().high.x, 300);
}

TEST(Tags, GiveWayUpwardsOrElseDownwardsButDoNotStray) {
    const PixelRect tag{{100, 100}, {160, 116}}, screen{{0, 0}, {600, 400}};
    const std::vector<PixelRect> probe{{{140, 104}, {180, 120}}};
    EXPECT_EQ(shift_to_clear(tag, {}, screen), Vec2(0));
    EXPECT_EQ(shift_to_clear(tag, probe, screen), Vec2(0, -12));
    EXPECT_EQ(shift_to_clear(tag, probe, {{0, 95}, {600, 400}}), Vec2(0, 20));
    EXPECT_FALSE(shift_to_clear(tag, {&screen, 1}, screen));
}

}  // namespace
}  // namespace spillway
