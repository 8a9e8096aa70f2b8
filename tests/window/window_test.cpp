// The real program, driven through its window.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>
#include <numbers>

#include "engine/core/files.hpp"
#include "engine/scene/library.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/waiting.hpp"
#include "tests/window/user.hpp"

namespace spillway {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr Vec2 tunnel_size{2, 1};
constexpr double top_speed = 2;  // m/s, of the colour scale

bool is_wall(Rgb colour) {
    return contrast(colour, {204, 212, 222}) <= 2;
}

/// Read off the legend. NaN for a colour that is not in it.
double speed_of(Rgb colour) {
    for (int i = 0; i <= 255; ++i) {
        const float place = static_cast<float>(i) / 255;
        if (contrast(colour, rgb(palette_colour(Palette::sequential, place))) <= 2) return place * top_speed;
    }
    return std::nan("");
}

class Window : public testing::Test {
protected:
    void SetUp() override {
        if (!display.obstacle().empty()) GTEST_SKIP() << display.obstacle();
    }

    User in_tunnel(std::vector<std::string> arguments, float scale = 1) const {
        arguments.insert(arguments.end(), {"--set", "domain.cell=0.01", "--set", "view.field=speed", "--set",
                                           fmt::format("view.range={}", top_speed)});
        return User(display, folder, arguments, tunnel_size, scale);
    }

    Scene save(const User& user, const std::string& name) const {
        user.choose_file("ctrl+shift+s", name);
        EXPECT_TRUE(eventually([&] { return user.title() == name + ".toml - Spillway"; })) << user.title();
        return load_scene(folder / (name + ".toml"));
    }

    TestDisplay display;
    ScratchFolder folder;
};

struct Path {
    const char* name;
    std::vector<std::string> flags;
    const char* shown_as;
};

void PrintTo(const Path& path, std::ostream* out) {
    *out << path.name;
}

/// Each way that a field can reach the screen.
class WindowPath : public Window, public testing::WithParamInterface<Path> {
protected:
    void SetUp() override {
        if (GetParam().flags[1] == "cuda") {
            SKIP_WITHOUT_GPU();
        }
        Window::SetUp();
        if (IsSkipped() || std::string_view(GetParam().name) != "cuda_interop") return;
        const std::string info = run_spillway({"info"}, folder, {display.variable()}).out;
        if (info.find("interop was refused") != std::string::npos) GTEST_SKIP() << info;
    }
};

INSTANTIATE_TEST_SUITE_P(, WindowPath,
                         testing::Values(Path{"cpu", {"--backend", "cpu"}, "copy"},
                                         Path{"cuda_interop", {"--backend", "cuda"}, "CUDA interop"},
                                         Path{"cuda_copy", {"--backend", "cuda", "--no-interop"}, "copy"}),
                         [](const auto& run) { return run.param.name; });

TEST_P(WindowPath, APaintedWallStopsTheFlowBehindItUntilItIsUndone) {
    User user = in_tunnel(GetParam().flags);
    const Vec2 on_wall(0.9, 0.8);
    const Vec2 behind(0.96, 0.9);
    const auto flows_freely = [&] { return speed_of(user.colour_at(behind)) > 0.8; };
    ASSERT_TRUE(eventually(flows_freely));

    user.drag({{0.9, 0.65}, {0.9, 1.0}});
    EXPECT_TRUE(eventually([&] { return is_wall(user.colour_at(on_wall)); }));
    EXPECT_TRUE(eventually([&] { return speed_of(user.colour_at(behind)) < 0.2; }));

    user.press({"ctrl+z"});
    EXPECT_TRUE(eventually([&] { return !is_wall(user.colour_at(on_wall)); }));
    EXPECT_TRUE(eventually(flows_freely));
    user.press({"ctrl+y"});
    EXPECT_TRUE(eventually([&] { return is_wall(user.colour_at(on_wall)); }));
}

TEST_P(WindowPath, ABankInAFloodSceneHoldsBackTheRain) {
    User user = in_tunnel(GetParam().flags);
    user.open_from_menu("valley");
    const Scene valley = load_builtin_scene("valley");
    ASSERT_TRUE(eventually([&] { return user.title() == valley.title + " - Spillway"; }));
    // A ring on a hillside, where no water stays by itself.
    const Vec2 centre = valley.domain.size * Vec2(0.3, 0.25);
    const auto around = [&](double share, int i) {
        const double angle = i * std::numbers::pi / 8;
        return centre + share * valley.domain.size.x * Vec2(std::cos(angle), std::sin(angle));
    };
    const auto holds_deep_water = [&] {
        const Image image = user.look();
        int deep = 0;
        for (int i = 0; i < 16; ++i) {
            const Rgb colour = image.at(user.camera().pixel_at(around(0.05, i)));
            deep += colour.b - colour.r > 130 ? 1 : 0;
        }
        return deep > 0;
    };
    ASSERT_TRUE(eventually([&] { return user.colour_at(centre).r > user.colour_at(centre).b + 30; })) << "dry land";

    user.drag_slider(1, true);
    std::vector<Vec2> ring;
    for (int i = 0; i <= 16; ++i) ring.push_back(around(0.08, i));
    user.drag(ring);
    user.press({"period", "period", "period"});
    EXPECT_TRUE(eventually(holds_deep_water));
    EXPECT_GT(save(user, "flood").flood.rain.rate.number, valley.flood.rain.rate.number);
    user.press({"ctrl+z"});
    EXPECT_TRUE(eventually([&] { return !holds_deep_water(); }));
}

TEST_P(WindowPath, MeasuresItselfAndNamesThePath) {
    std::vector<std::string> arguments = GetParam().flags;
    arguments.insert(arguments.end(), {"--measure", "0.2", "--unpaced", "--set", "domain.cell=0.01"});
    const Outcome outcome = run_spillway(arguments, folder, {display.variable()});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, ContainsRegex(fmt::format("display path +{}\ngrid +200 x 100\n", GetParam().shown_as)));
    EXPECT_THAT(outcome.out, ContainsRegex("edit to frame .* of 20 shown"));
}

TEST_F(Window, DraggingTheViscosityIsOneStepAndIsSaved) {
    User user = in_tunnel({});
    const double before = load_builtin_scene("tunnel").flow.fluid.viscosity;
    user.drag_slider(1, true);
    EXPECT_GT(save(user, "thick").flow.fluid.viscosity, 10 * before);
    user.press({"ctrl+z"});
    EXPECT_EQ(save(user, "thin").flow.fluid.viscosity, before);
}

TEST_F(Window, ATypedValueIsTakenExactlyIfItIsAllowed) {
    const User user = in_tunnel({});
    user.type_slider_value(1, "1.2345e-3");
    user.type_slider_value(1, "0,5");
    user.press({"Escape"});
    EXPECT_EQ(save(user, "typed").flow.fluid.viscosity, 1.2345e-3);
}

TEST_F(Window, ASavedSceneReopensOnItsGridAndRunsOnAFinerOne) {
    User user(display, folder, {}, tunnel_size);
    user.drag({{1.2, 0.3}, {1.2, 0.6}});
    const Scene saved = save(user, "mine");
    EXPECT_EQ(saved.flow.bodies.size(), 2);
    EXPECT_FALSE(saved.view.fit_detail);
    user.press({"ctrl+q"});
    ASSERT_TRUE(eventually([&] { return user.program().has_ended(); }));
    EXPECT_EQ(user.program().wait().status, 0);

    const User again(display, folder, {"mine.toml"}, tunnel_size);
    EXPECT_EQ(save(again, "again"), saved);
    const std::string finer = fmt::format("domain.cell={}", saved.domain.cell.value() / 2);
    EXPECT_EQ(run_spillway({"run", "mine.toml", "--set", finer, "--set", "run.steps=20"}, folder).status, 0);
}

TEST_F(Window, PaintsLinesAndErasesWhilePausedAndZoomed) {
    User user = in_tunnel({"--paused"});
    user.turn_wheel_up({1.4, 0.5}, 3);
    user.drag({{1.2, 0.5}, {1.4, 0.7}, {1.6, 0.5}}, 1, "shift");
    ASSERT_TRUE(eventually([&] { return is_wall(user.colour_at({1.4, 0.5})); }));
    EXPECT_FALSE(is_wall(user.colour_at({1.4, 0.7})));
    user.drag({{1.4, 0.4}, {1.4, 0.6}}, 3);
    EXPECT_TRUE(eventually([&] { return !is_wall(user.colour_at({1.4, 0.5})); }));
    EXPECT_TRUE(is_wall(user.colour_at({1.25, 0.5})));

    user.drag({{1.4, 0.5}, {1.4, 0.7}}, 2);
    EXPECT_TRUE(eventually([&] { return is_wall(user.colour_at({1.25, 0.7})); })) << "after panning";
}

TEST_F(Window, PouringAndDrainingChangeTheWaterButNotTheScene) {
    const Scene valley = load_builtin_scene("valley");
    const User user(display, folder, {"valley", "--paused"}, valley.domain.size);
    const Vec2 spot = valley.domain.size * Vec2(0.3, 0.25);
    const auto is_wet_after_click = [&](int button) {
        user.drag({spot}, button);
        const Rgb colour = user.colour_at(spot);
        return colour.b > colour.r + 60;
    };
    user.press({"b"});
    EXPECT_TRUE(eventually([&] { return is_wet_after_click(1); }));
    EXPECT_TRUE(eventually([&] { return !is_wet_after_click(3); }));
    EXPECT_EQ(user.title(), valley.title + " - Spillway");
}

TEST_F(Window, PaintsUnderTheCursorAtEveryScale) {
    for (const float scale : {1.0F, 1.5F, 2.0F}) {
        const User user = in_tunnel({"--paused"}, scale);
        user.drag({{1.7, 0.2}});
        const Scene scene = save(user, fmt::format("scale-{}", 10 * scale));
        ASSERT_EQ(scene.flow.bodies.size(), 2);
        const double pixel = 1 / user.camera().pixels_per_metre();
        EXPECT_LT(glm::distance(scene.flow.bodies[1].shape.points.at(0), Vec2(1.7, 0.2)), pixel) << scale;
    }
}

TEST_P(WindowPath, ALeveeDrawnOnAFloodPlainIsSavedWithTheScene) {
    User user = in_tunnel(GetParam().flags);
    user.open_from_menu("town");
    const Vec2 in_river(60, 565);
    ASSERT_TRUE(eventually([&] { return user.title() == "A town behind a levee - Spillway"; }));
    const Vec2 above_tunnel(1950, 1230);  // and beside the gallery
    ASSERT_TRUE(eventually([&] { return contrast(user.colour_at(above_tunnel), {13, 15, 20}) > 20; }));
    ASSERT_TRUE(eventually([&] { return user.colour_at(in_river).b > user.colour_at(in_river).r + 100; }));
    user.drag({{500, 300}, {500, 700}});
    const std::vector<Strip> levees = save(user, "levee").flood.works.levees;
    ASSERT_EQ(levees.size(), 2);
    EXPECT_LT(glm::distance(levees[1].path.back(), Vec2(500, 700)), 5);
}

TEST_F(Window, ATerrainFileOpensAsAFloodAndIsNeverSavedOver) {
    if (gdal_version().empty()) GTEST_SKIP() << "This build has no GDAL";
    const std::string terrain = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n3 2 1\n4 3 2\n";
    replace_file(folder / "hill.asc", terrain);
    const User user = in_tunnel({"--paused"});
    user.choose_file("ctrl+o", "hill.asc");
    ASSERT_TRUE(eventually([&] { return user.title() == "hill.asc - Spillway"; }));
    EXPECT_EQ(type_of(save(user, "storm")).name(), "shallow-water");
    EXPECT_EQ(read_file(folder / "hill.asc"), terrain);
}

TEST_F(Window, ATerrainThatNeedsAKeyAsksForIt) {
    if (gdal_version().empty()) GTEST_SKIP() << "This build has no GDAL";
    replace_file(folder / "hill.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n3 2 1\n4 3 65535\n");
    const User user = in_tunnel({"--paused"});
    const std::string title = user.title();
    const auto is_asking = [&] { return contrast(user.look().at({366, 360}), {34, 38, 48}) <= 2; };
    const auto is_in_question = [&] {  // which is shorter than the file chooser
        const Image image = user.look();
        return is_asking() && contrast(image.at({366, 170}), {34, 38, 48}) > 2 && user.title() == title;
    };
    user.choose_file("ctrl+o", "hill.asc");
    ASSERT_TRUE(eventually(is_in_question));
    user.press({"Escape"});
    ASSERT_TRUE(eventually([&] { return !is_asking(); }));
    EXPECT_EQ(user.title(), title);

    user.choose_file("ctrl+o", "hill.asc");
    ASSERT_TRUE(eventually(is_in_question));
    user.press({"6", "5", "5", "3", "5", "Return"});
    ASSERT_TRUE(eventually([&] { return user.title() == "hill.asc - Spillway"; }));
    EXPECT_EQ(save(user, "storm").domain.site.value().source.nodata, 65535);
}

TEST_F(Window, ABadFileGivesAMessageAndKeepsTheWork) {
    replace_file(folder / "misspelt.toml", "[fluid]\nviscosty = 1\n");
    replace_file(folder / "huge.toml", "[domain]\nsize = [1, 1]\ncell = 1e-6\n");
    const User user = in_tunnel({"--paused"});
    user.drag({{1.5, 0.5}});
    for (const char* name : {"misspelt", "huge"}) {
        user.choose_file("ctrl+o", name);
        user.press({"d"});
        EXPECT_TRUE(eventually([&] { return user.sees_error(); })) << name;
        user.press({"Escape"});
        EXPECT_TRUE(eventually([&] { return !user.sees_error(); }));
    }
    EXPECT_EQ(user.title(), "*Wind tunnel - Spillway");
    EXPECT_EQ(save(user, "kept").flow.bodies.size(), 2);
}

TEST_F(Window, AsksBeforeReplacingAFileOrLosingWork) {
    replace_file(folder / "taken.toml", "precious");
    User user = in_tunnel({"--paused"});
    user.drag({{1.5, 0.5}});
    user.choose_file("ctrl+s", "taken");
    user.press({"Escape", "ctrl+q", "Escape"});
    user.open_from_menu("tunnel");
    user.press({"Escape"});
    user.drag({{1.5, 0.2}});
    ASSERT_TRUE(eventually([&] { return is_wall(user.colour_at({1.5, 0.2})); }));
    EXPECT_EQ(read_file(folder / "taken.toml"), "precious");

    user.press({"ctrl+q"});
    user.choose_file("Return", "taken");
    user.press({"r"});
    ASSERT_TRUE(eventually([&] { return user.program().has_ended(); }));
    EXPECT_EQ(load_scene(folder / "taken.toml").flow.bodies.size(), 3);
}

/// User and system time so far, as the kernel prints them.
std::string processor_time(const Process& process) {
    std::ifstream statistics(fmt::format("/proc/{}/stat", process.id()));
    const std::vector<std::string> words{std::istream_iterator<std::string>(statistics), {}};
    return words.at(13) + " " + words.at(14);
}

TEST_F(Window, RestsWhilePausedOrHidden) {
    User user = in_tunnel({"--backend", "cpu", "--unpaced"});
    const auto rests = [&] {
        const std::string before = processor_time(user.program());
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        return processor_time(user.program()) == before;
    };
    user.press({"space"});
    EXPECT_TRUE(eventually(rests));
    user.press({"space"});
    EXPECT_TRUE(eventually([&] { return !rests(); }));
    user.xdotool("windowunmap");
    EXPECT_TRUE(eventually(rests));
    user.xdotool("windowmap");
    EXPECT_TRUE(eventually([&] { return !rests(); }));
}

TEST_F(Window, WithoutOpenGl41ItSaysSo) {
    if (run_spillway({"info"}, folder, {display.variable()}).out.find("llvmpipe") == std::string::npos) {
        GTEST_SKIP() << "Only Mesa can pretend to be older";
    }
    const Outcome outcome = run_spillway({}, folder, {display.variable(), "MESA_GL_VERSION_OVERRIDE=3.3"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("no OpenGL 4.1"), HasSubstr("spillway run tunnel")));
}

TEST(NoWindow, WithoutADisplayItSaysWhyAndWhatToRunInstead) {
    const Outcome outcome = run_spillway({"valley", "--set", "title=A b"}, {}, {"DISPLAY", "WAYLAND_DISPLAY"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("there is no display"));
    EXPECT_THAT(outcome.err, HasSubstr("spillway run valley --set 'title=A b'"));
}

TEST(NoWindow, BadInputIsRefusedBeforeAnyWindowOpens) {
    const std::vector<std::string> cases[] = {{"--set", "fluid.viscosty=1"},
                                              {"--set", "domain.cell=2e-6"},
                                              {"missing.toml"},
                                              {"--size", "10x10"},
                                              {"--scale", "nan"}};
    for (const auto& arguments : cases) {
        EXPECT_EQ(run_spillway(arguments, {}, {"DISPLAY", "WAYLAND_DISPLAY"}).status, 2) << arguments.back();
    }
}

}  // namespace
}  // namespace spillway
