// Plots, comparison, pictures, videos and recovery, driven through the real window.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "app/live/keepsakes.hpp"
#include "app/window/twin.hpp"
#include "engine/core/files.hpp"
#include "engine/scene/library.hpp"
#include "tests/support/waiting.hpp"
#include "tests/window/user.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;

constexpr Vec2 tunnel_size{2, 1}, screen{1280, 720};

bool is_wall(Rgb colour) {
    return contrast(colour, {204, 212, 222}) <= 2;
}

int count_pixels(const Image& image, const PixelRect& area, Rgb colour) {
    int count = 0;
    for (auto y = static_cast<int>(area.low.y); y < area.high.y; ++y) {
        for (auto x = static_cast<int>(area.low.x); x < area.high.x; ++x)
            count += contrast(image.at({x, y}), colour) < 30 ? 1 : 0;
    }
    return count;
}

class Measuring : public testing::Test {
protected:
    void SetUp() override {
        if (!display.obstacle().empty()) GTEST_SKIP() << display.obstacle();
    }

    User in_tunnel() const {
        return User(display, folder, {"--set", "domain.cell=0.02", "--set", "view.field=speed"}, tunnel_size);
    }

    TestDisplay display;
    ScratchFolder folder;
};

TEST_F(Measuring, TheDrawerPlotsForcesAndExportsThem) {
    const User user = in_tunnel();
    const WindowLayout layout(screen, 1, {.drawer = true});
    user.press({"p"});
    EXPECT_TRUE(eventually([&] {
        return count_pixels(user.look(), layout.drawer, {255, 170, 70}) > 300;
    })) << "the lift's curve";
    EXPECT_TRUE(eventually([&] {
        return count_pixels(user.look(), layout.canvas, {245, 194, 96}) > 100;
    })) << "the force's arrow";
    user.click({layout.drawer.high.x - 48, layout.drawer.low.y + 22});
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "wind-tunnel-forces.csv"); }));
    EXPECT_THAT(read_file(folder / "wind-tunnel-forces.csv"),
                testing::StartsWith("Time (s),cylinder.drag (N/m),cylinder.lift (N/m)\n0,"));
}

TEST_F(Measuring, HoveringShowsAReadOut) {
    const User user = in_tunnel();
    const PixelRect canvas = user.camera().viewport(),
                    strip{{canvas.low.x + 2, canvas.high.y - 15}, canvas.high - Vec2(2, 0)};
    const auto letters = [&] {
        return static_cast<int>(strip.size().x * strip.size().y) - count_pixels(user.look(), strip, {13, 15, 20});
    };
    user.hover({600, 300});
    EXPECT_TRUE(eventually([&] { return letters() > 500; }));
    user.click({640, 710});
    EXPECT_TRUE(eventually([&] { return letters() == 0; }));
}

TEST_F(Measuring, ACopyRunsInStepAndKeepsTheSceneAsItWas) {
    const User user = in_tunnel();
    std::array<Camera, 2> panes;
    for (int i = 0; i < 2; ++i)
        panes[i].frame(tunnel_size, split_canvas(user.camera().viewport(), tunnel_size)[i], WindowLayout::margin);
    const auto colour = [&](const Image& image, int pane, Vec2 point) { return image.at(panes[pane].pixel_at(point)); };
    const auto are_alike = [&] {
        const Image image = user.look();
        int differing = 0;
        for (int i = 0; i < 100; ++i)
            differing +=
                contrast(colour(image, 0, {0.02 * i + 0.01, 0.46}), colour(image, 1, {0.02 * i + 0.01, 0.46})) > 12 ? 1
                                                                                                                    : 0;
        return differing == 0;
    };
    user.press({"c"});
    const Vec2 cylinder(0.4, 0.5), wake(1.2, 0.5);
    ASSERT_TRUE(eventually(
        [&] { return is_wall(colour(user.look(), 0, cylinder)) && is_wall(colour(user.look(), 1, cylinder)); }));
    ASSERT_TRUE(eventually([&] {
        return contrast(colour(user.look(), 0, wake), colour(user.look(), 0, {1.2, 0.9})) > 30;
    }));
    user.press({"space"});
    EXPECT_TRUE(eventually(are_alike));

    user.drag_pixels({panes[1].pixel_at({1.5, 0.3}), panes[1].pixel_at({1.5, 0.7})});
    ASSERT_TRUE(eventually([&] { return is_wall(colour(user.look(), 1, {1.5, 0.5})); }));
    EXPECT_FALSE(is_wall(colour(user.look(), 0, {1.5, 0.5})));

    const Vec2 domain_section(1040, 229), size_field(1170, 258), larger(3, 1);
    user.press({"k"});
    user.click(domain_section);
    user.click(size_field);
    user.press({"3", "comma", "1", "Return"});
    for (int i = 0; i < 2; ++i)
        panes[i].frame(larger, split_canvas(user.camera().viewport(), larger)[i], WindowLayout::margin);
    EXPECT_TRUE(eventually([&] {
        const Image image = user.look();
        return is_wall(colour(image, 0, cylinder)) && is_wall(colour(image, 1, cylinder)) &&
               is_wall(colour(image, 1, {1.5, 0.5}));
    })) << "the copy outlives a change of size, and is drawn to the same scale";
}

TEST_F(Measuring, BothSidesHaveArrowsAndReadOutsAndTheExportHasEveryCurveOfBoth) {
    const User user = in_tunnel();
    user.drag({{1.2, 0.2}});
    for (const double y : {0.4, 0.6, 0.8}) user.drag({{1.6, y}});
    user.press({"p", "c"});
    const WindowLayout layout(screen, 1, {.drawer = true});
    const std::array<PixelRect, 2> panes = split_canvas(layout.canvas, tunnel_size);
    user.hover(panes[0].centre());
    for (const PixelRect& pane : panes) {
        const PixelRect strip{{pane.low.x + 2, pane.high.y - 15}, pane.high - Vec2(2, 0)};
        EXPECT_TRUE(eventually([&] { return count_pixels(user.look(), pane, {245, 194, 96}) > 100; })) << "arrows";
        EXPECT_TRUE(eventually([&] {
            return strip.size().x * strip.size().y - count_pixels(user.look(), strip, {13, 15, 20}) > 700;
        })) << "more than coordinates";
    }
    user.click({layout.drawer.high.x - 48, layout.drawer.low.y + 22});
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "wind-tunnel-forces.csv"); }));
    const std::string table = read_file(folder / "wind-tunnel-forces.csv");
    const std::string last_row = table.substr(table.rfind('\n', table.size() - 2));
    const std::string values = last_row.substr(last_row.find(','), last_row.size() - last_row.find(',') - 1);
    EXPECT_EQ(std::count(values.begin(), values.end(), ','), 20) << "drag and lift of five bodies, twice";
    EXPECT_EQ(values.substr(0, values.size() / 2), values.substr(values.size() / 2));
}

TEST_F(Measuring, OneKeySavesAPictureAndOneRecordsAVideo) {
    if (Process({"ffmpeg", "-version"}, folder.path()).wait().status != 0) GTEST_SKIP() << "ffmpeg is not installed";
    replace_file(folder / "wind-tunnel.png", "precious");
    User user = in_tunnel();
    user.press({"i", "m"});
    ASSERT_TRUE(
        eventually([&] { return fs::exists(folder / "wind-tunnel-2.png") && fs::exists(folder / "wind-tunnel.mp4"); }));
    EXPECT_EQ(read_file(folder / "wind-tunnel.png"), "precious");
    EXPECT_TRUE(is_wall(
        read_png(folder / "wind-tunnel-2.png").at(user.camera().pixel_at({0.4, 0.5}) - user.camera().viewport().low)));
    user.press({"m", "ctrl+q"});
    ASSERT_EQ(user.program().wait().status, 0);
    ASSERT_EQ(Process({"ffmpeg", "-v", "error", "-i", "wind-tunnel.mp4", "-frames:v", "1", "first.png"}, folder.path())
                  .wait()
                  .status,
              0);
    const Rgb body =
        read_png(folder / "first.png").at(user.camera().pixel_at({0.4, 0.5}) - user.camera().viewport().low);
    EXPECT_LT(contrast(body, {204, 212, 222}), 10);  // the encoder's loss
}

TEST_F(Measuring, WorkOutlivesACrashAndJoinsTheRecentFiles) {
    const fs::path state = folder / ".state/spillway", recovered = folder / "recovered-wind-tunnel.toml";
    {
        User user = in_tunnel();
        user.drag({{1.5, 0.5}});
        const auto is_kept = [&] {
            return fs::exists(state / "unsaved") &&
                   fs::directory_iterator(state / "unsaved")->path().extension() == ".toml";
        };
        ASSERT_TRUE(
            eventually([&] { return fs::exists(state / "unsaved") && !fs::is_empty(state / "unsaved") && is_kept(); }));
        EXPECT_TRUE(stranded_work(state).empty()) << "its window is still open";
        user.program().signal(SIGKILL);
        user.program().wait();
    }
    const User user = in_tunnel();
    user.click({50, 23});
    user.click({200, WindowLayout::toolbar_height + 60});
    ASSERT_TRUE(eventually([&] { return user.title() == "recovered-wind-tunnel.toml - Spillway"; }));
    EXPECT_EQ(load_scene(recovered).flow.bodies.size(), 2);
    EXPECT_TRUE(stranded_work(state).empty());
    EXPECT_TRUE(eventually([&] { return recent_files(state) == std::vector{fs::canonical(recovered)}; }));
}

}  // namespace
}  // namespace spillway
