// The layers and the 3D view, driven through the real window.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <fstream>

#include "engine/gis/layers.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/waiting.hpp"
#include "tests/window/user.hpp"

namespace spillway {
namespace {

constexpr Vec2 tunnel_size{2, 1}, town_size{2000, 1250};
constexpr Rgb sky{13, 15, 20};

int count_pixels(const PixelRect& area, auto is_counted) {
    int count = 0;
    for (auto y = static_cast<int>(area.low.y); y < area.high.y; ++y) {
        for (auto x = static_cast<int>(area.low.x); x < area.high.x; ++x) count += is_counted(glm::ivec2(x, y)) ? 1 : 0;
    }
    return count;
}

int count_changed(const Image& before, const Image& after, const PixelRect& area) {
    return count_pixels(area, [&](glm::ivec2 pixel) { return contrast(before.at(pixel), after.at(pixel)) > 24; });
}

/// Marks and smoke are nearly white, and the slow end of the speed's palette has little red.
int count_pale(const User& user, const Box& box) {
    const Image image = user.look();
    return count_pixels(user.camera().pixels_of(box), [&](glm::ivec2 pixel) { return image.at(pixel).r > 140; });
}

int count_ground(const User& user) {
    const Image image = user.look();
    return count_pixels(user.camera().viewport(), [&](glm::ivec2 pixel) { return contrast(image.at(pixel), sky) > 8; });
}

/// Only the 3D view leaves the map's upper left corner empty.
bool is_in_3d(const User& user) {
    return user.look().at(user.camera().domain_in_view().low + 3.0) == sky;
}

/// The parameter is the back end.
class Seeing : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (GetParam() == "cuda") {
            SKIP_WITHOUT_GPU();
        }
        if (!display.obstacle().empty()) GTEST_SKIP() << display.obstacle();
    }

    User open(std::vector<std::string> arguments, Vec2 extent) const {
        arguments.insert(arguments.end(), {"--backend", GetParam()});
        return User(display, folder, arguments, extent);
    }

    User in_tunnel(const std::string& option = "--paused") const {
        return open({"--set", "domain.cell=0.01", "--set", "view.field=speed", "--set", "view.range=4", option},
                    tunnel_size);
    }

    TestDisplay display;
    ScratchFolder folder;
};

INSTANTIATE_TEST_SUITE_P(, Seeing, testing::Values("cpu", "cuda"), [](const auto& run) { return run.param; });

constexpr Box upstream{{0.02, 0.1}, {0.2, 0.9}}, downstream{{1.2, 0.1}, {1.9, 0.9}};

TEST_P(Seeing, MarksShowInTheFluidButNotInABodyAndGoWhenSwitchedOff) {
    const User user = in_tunnel();
    const PixelRect in_cylinder = user.camera().pixels_of({{0.37, 0.47}, {0.43, 0.53}});
    const Image plain = user.look();
    for (const std::string key : {"1", "2", "3"}) {
        user.press({key});
        EXPECT_TRUE(eventually([&] { return count_pale(user, downstream) > 300; })) << key;
        EXPECT_EQ(count_changed(plain, user.look(), in_cylinder), 0) << key;
        user.press({key});
        EXPECT_TRUE(eventually([&] { return count_pale(user, downstream) == 0; })) << key;
    }
}

TEST_P(Seeing, TheCommandLineCanSwitchLayersOn) {
    const User user = in_tunnel("--show=arrows,3d");
    EXPECT_TRUE(eventually([&] { return count_pale(user, downstream) > 300; }));
    user.press({"2"});
    EXPECT_TRUE(eventually([&] { return count_pale(user, downstream) == 0; }));

    const Outcome refused = run_spillway({"--show", "tracer"}, folder, {display.variable()});
    EXPECT_EQ(refused.status, 2);
    EXPECT_NE(refused.err.find("tracers"), std::string::npos) << refused.err;
}

TEST_P(Seeing, TracersMoveOnlyWhileTimePasses) {
    const User user = in_tunnel();
    const PixelRect area = user.camera().pixels_of(upstream);
    user.press({"1"});
    ASSERT_TRUE(eventually([&] { return count_pale(user, upstream) > 100; }));
    const Image first = user.look();
    user.press({"2"});
    ASSERT_TRUE(eventually([&] { return count_changed(first, user.look(), area) > 0; }));
    user.press({"2"});
    EXPECT_TRUE(eventually([&] { return count_changed(first, user.look(), area) == 0; }))
        << "frames passed, but no time";
    user.press({"space"});
    EXPECT_TRUE(eventually([&] { return count_changed(first, user.look(), area) > 400; }));
}

TEST_P(Seeing, TracersAreAsDenseWhenZoomedIn) {
    User user = in_tunnel();
    user.press({"1"});
    ASSERT_TRUE(eventually([&] { return count_pale(user, downstream) > 300; }));
    const int unzoomed = count_pale(user, downstream);
    const PixelRect area = user.camera().pixels_of(downstream);
    user.turn_wheel_up({1.5, 0.5}, 14);
    const Box same_pixels{user.camera().world_at({area.low.x, area.high.y}),
                          user.camera().world_at({area.high.x, area.low.y})};
    ASSERT_TRUE(eventually([&] { return user.look().at(user.camera().viewport().low + 2.0) != sky; }));
    // About 400 tracers lie there, so chance alone changes the count by some 7%.
    EXPECT_NEAR(count_pale(user, same_pixels), unzoomed, 0.35 * unzoomed);
}

TEST_P(Seeing, ContoursTraceTheWake) {
    const User user = in_tunnel("--unpaced");
    user.press({"4"});
    EXPECT_TRUE(eventually([&] { return count_pale(user, downstream) > 200; }));
}

TEST_P(Seeing, SmokeComesFromTheInletAndARestartClearsIt) {
    const User user = in_tunnel();
    user.press({"5", "space"});
    EXPECT_TRUE(eventually([&] { return count_pale(user, upstream) > 3000; }));
    EXPECT_TRUE(eventually([&] { return count_pale(user, downstream) > 3000; }));
    user.press({"space", "r"});
    EXPECT_TRUE(eventually([&] { return count_pale(user, downstream) == 0; }));
}

TEST_P(Seeing, TheSmokeBrushPaintsWipesAndChangesNoScene) {
    const User user = in_tunnel();
    const Box stroke{{0.79, 0.7}, {0.81, 0.9}}, wiped{{0.79, 0.1}, {0.81, 0.3}};
    user.press({"6"});
    user.drag({{0.8, 0.05}, {0.8, 0.95}});
    ASSERT_TRUE(eventually([&] { return count_pale(user, stroke) > 600 && count_pale(user, wiped) > 600; }));
    user.drag({{0.8, 0.05}, {0.8, 0.35}}, 3);
    EXPECT_TRUE(eventually([&] { return count_pale(user, wiped) == 0; }));
    EXPECT_GT(count_pale(user, stroke), 600);
    user.press({"space"});
    EXPECT_TRUE(eventually([&] { return count_pale(user, stroke) == 0; })) << "the stream carries it off";
    EXPECT_FALSE(user.title().starts_with("*"));
}

TEST_P(Seeing, AFloodHasMarksOnlyOnItsWater) {
    const User user = open({"town", "--unpaced"}, town_size);
    const PixelRect hills = user.camera().pixels_of({{100, 1050}, {600, 1200}});
    const PixelRect inflow = user.camera().pixels_of({{0, 450}, {200, 750}});
    const auto count_blue = [&] {
        const Image image = user.look();
        return count_pixels(inflow, [&](glm::ivec2 pixel) { return image.at(pixel).b > image.at(pixel).r + 60; });
    };
    ASSERT_TRUE(eventually([&] { return count_blue() > 4000; }));
    user.press({"space"});
    const Image plain = user.look();
    user.press({"1", "2", "3"});
    EXPECT_TRUE(eventually([&] {
        const Image image = user.look();
        return count_pixels(inflow, [&](glm::ivec2 pixel) { return image.at(pixel).r > 200; }) > 100;
    }));
    EXPECT_EQ(count_changed(plain, user.look(), hills), 0);
}

TEST_P(Seeing, In3dTheMouseMovesTheViewAndShapesNothing) {
    User user = open({"town", "--paused"}, town_size);
    const PixelRect viewport = user.camera().viewport();
    const Vec2 middle = viewport.centre();
    const PixelRect river = user.camera().pixels_of({{100, 100}, {700, 600}});  // clear of notices and the pointer
    const Image map = user.look();
    user.press({"7"});
    ASSERT_TRUE(eventually([&] { return is_in_3d(user); }));
    const int slanted = count_ground(user);

    user.drag_pixels({middle, middle - Vec2(0, 200)});
    EXPECT_TRUE(eventually([&] { return count_ground(user) < 0.6 * slanted; })) << "seen from near the horizon";
    user.drag_pixels({middle, middle + Vec2(0, 280)});
    EXPECT_TRUE(eventually([&] { return count_ground(user) > 1.2 * slanted; })) << "seen from above";
    user.drag_pixels({middle, middle + Vec2(400, 0)}, 3);
    EXPECT_TRUE(eventually([&] { return user.look().at(middle - Vec2(200, 0)) == sky; })) << "panned to the right";
    user.press({"f"});
    user.turn_wheel_up(town_size / 2.0, 8);
    EXPECT_TRUE(eventually([&] { return count_ground(user) > 0.98 * viewport.size().x * viewport.size().y; }));

    user.press({"f", "7"});
    EXPECT_TRUE(eventually([&] { return count_changed(map, user.look(), river) == 0; }));
    EXPECT_FALSE(user.title().starts_with("*"));
}

TEST_P(Seeing, CellsWithoutDataAreLeftOutIn3d) {
    if (gdal_version().empty()) GTEST_SKIP() << "This build has no GDAL";
    constexpr int side = 60;
    std::ofstream file(folder / "ring.asc");
    file << fmt::format("ncols {0}\nnrows {0}\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -9999\n", side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) file << (x > 34 && x < 55 && y > 12 && y < 48 ? -9999 : x) << ' ';
        file << '\n';
    }
    file.close();
    const User user = open({"ring.asc", "--paused"}, Vec2(10 * side));
    const Vec2 middle = user.camera().viewport().centre();
    user.press({"7"});
    user.drag_pixels({middle, middle + Vec2(-63, 250)});  // straight down, with north up
    EXPECT_TRUE(eventually([&] {
        const Image image = user.look();
        return image.at(middle + Vec2(130, 0)) == sky && image.at(middle - Vec2(130, 0)) != sky &&
               image.at(middle + Vec2(130, 220)) != sky && is_in_3d(user);
    }));
}

}  // namespace
}  // namespace spillway
