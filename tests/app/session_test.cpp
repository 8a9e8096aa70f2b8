// The session, its simulation thread and the brush, around a model that does what a test tells it.

#include <gmock/gmock.h>

#include <atomic>

#include "app/live/keepsakes.hpp"
#include "app/live/painter.hpp"
#include "engine/core/files.hpp"
#include "engine/gis/layers.hpp"
#include "engine/scene/library.hpp"
#include "tests/support/process.hpp"
#include "tests/support/stand_in_model.hpp"
#include "tests/support/waiting.hpp"

namespace spillway {
namespace {

using testing::HasSubstr;

class LiveSession : public testing::Test {
protected:
    void TearDown() override { hold_steps = false; }

    std::unique_ptr<Model> create(const Scene& scene) {
        if (refuse_models) throw std::runtime_error("no room for it");
        ++models_made;
        auto model = std::make_unique<StandInModel>(scene);
        model->before_advance = [this] {
            if (break_down) throw std::runtime_error("the GPU failed");
            in_step = true;
            while (hold_steps) std::this_thread::yield();
        };
        return model;
    }

    /// The state after all orders so far.
    Snapshot look() {
        session.simulation().lend({.texels = texels.data(), .capacity = texels.size(), .longest_side = 32});
        std::optional<Snapshot> snapshot;
        EXPECT_TRUE(eventually([&] { return (snapshot = session.simulation().collect(0.1)).has_value(); }));
        session.attend();
        return snapshot.value();
    }

    std::int64_t steps() { return look().frame.value().status.steps; }
    double running_viscosity() { return look().headlines.at(0).value; }
    std::string error() {
        const auto& notice = session.notice();
        return notice && notice->kind == Notice::Kind::error ? notice->text : "";
    }
    std::vector<Vec2> last_path() { return session.scene().flow.bodies.back().shape.points; }

    std::atomic<bool> refuse_models = false, break_down = false, hold_steps = false, in_step = false;
    std::atomic<int> models_made = 0;
    std::vector<Texel> texels = std::vector<Texel>(1024);
    ScratchFolder folder;
    const Scene tunnel = load_builtin_scene("tunnel", {"view.fit_detail=false", "domain.cell=0.02"});
    Session session{Document(tunnel), {}, [] {}, [this](const Scene& scene, const Backend&) { return create(scene); }};
    Painter painter{session};
};

TEST_F(LiveSession, AnEditIsInTheNextFieldWithoutANewModel) {
    session.play({.unpaced = true});
    for (int i = 1; i <= 100; ++i) {
        session.set("fluid.viscosity", i * 1e-4);
        ASSERT_EQ(running_viscosity(), i * 1e-4);
    }
    EXPECT_EQ(models_made, 1);
    session.finish();
    session.undo();
    EXPECT_EQ(session.scene(), tunnel);
    EXPECT_EQ(running_viscosity(), tunnel.flow.fluid.viscosity);
}

TEST_F(LiveSession, SamplesThatNobodyTakesDoNotPileUp) {
    constexpr double period = 0.5 / 60;  // s, a sixtieth of the tunnel's pace
    constexpr double end = 40 * History::most_rows * period;
    session.simulation().hold_at(end);
    session.play({.unpaced = true});
    ASSERT_TRUE(eventually([&] { return session.simulation().progress().time >= end; }));
    History history;
    std::size_t rows = 0;
    for (const Samples& samples : session.simulation().take_samples()) {
        rows += samples.rows.size();
        history.add(samples);
    }
    EXPECT_LT(rows, 3 * History::most_rows);
    EXPECT_NEAR(history.times().back(), session.simulation().progress().time, period);
}

TEST_F(LiveSession, NoCallWaitsForAStep) {
    hold_steps = true;
    session.play({.unpaced = true});
    ASSERT_TRUE(eventually([&] { return in_step.load(); }));
    session.set("fluid.viscosity", 0.01);
    session.attend();
    EXPECT_TRUE(session.save_as(folder / "saved.toml"));
    session.simulation().lend({});
    EXPECT_FALSE(session.simulation().collect(0));
    hold_steps = false;
    ASSERT_TRUE(eventually([&] { return session.simulation().collect(0).has_value(); }));
    EXPECT_EQ(running_viscosity(), 0.01);
}

TEST_F(LiveSession, PlaysAtTheWatchablePaceTimesTheSpeed) {
    ASSERT_EQ(session.type().watchable_pace(tunnel) / StandInModel::time_step, 500);  // steps a second
    EXPECT_EQ(steps(), 0);
    session.simulation().allow(0.125);
    EXPECT_TRUE(eventually([&] { return steps() == 62; }));
    session.play({.speed = 4});
    session.simulation().allow(0.125);
    EXPECT_TRUE(eventually([&] { return steps() == 62 + 250; }));
    EXPECT_EQ(look().updates, 312.0 * 100 * 50);
}

TEST_F(LiveSession, StepsPausesAndRestartsKeepingTheDrawing) {
    for (int i = 0; i < 3; ++i) session.step();
    session.simulation().allow(0.1);
    session.set("fluid.viscosity", 0.01);
    EXPECT_EQ(steps(), 3);
    EXPECT_TRUE(session.playback().paused);
    session.simulation().post(Simulation::Restart{});
    EXPECT_EQ(steps(), 0);
    EXPECT_EQ(running_viscosity(), 0.01);
}

TEST_F(LiveSession, ALoanTooSmallComesBackUntouched) {
    texels.assign(4, {7, 7});
    EXPECT_FALSE(look().frame);
    EXPECT_EQ(texels[0].value, 7);
}

TEST_F(LiveSession, AnotherGridGetsANewModelAndCanBeUndone) {
    session.set_cell(0.01);
    EXPECT_EQ(look().frame.value().grid.nx, 200);
    session.undo();
    EXPECT_EQ(look().frame.value().grid.nx, 100);
    EXPECT_EQ(models_made, 3);
}

TEST_F(LiveSession, AGridThatCannotFitIsRefusedBeforeAllocating) {
    session.step();
    session.set_cell(2e-6);
    EXPECT_THAT(error(), HasSubstr("GB"));
    EXPECT_EQ(session.scene(), tunnel);
    EXPECT_EQ(steps(), 1);
    EXPECT_EQ(models_made, 1);
}

TEST_F(LiveSession, WorkStaysWhenAModelCannotBeMade) {
    session.step();
    session.set("fluid.viscosity", 0.01);
    session.finish();
    const Scene work = session.scene();
    look();
    refuse_models = true;
    const std::function<void()> attempts[] = {[&] { session.set_cell(0.01); }, [&] { session.open_builtin("valley"); }};
    for (const auto& attempt : attempts) {
        attempt();
        look();
        EXPECT_THAT(error(), HasSubstr("no room for it"));
        EXPECT_EQ(session.scene(), work);
        EXPECT_EQ(session.sliders().at(0).value, 0.01);
        EXPECT_EQ(steps(), 1);
        session.dismiss_notice();
    }
    session.undo();
    EXPECT_EQ(session.scene(), tunnel);
}

TEST_F(LiveSession, WorkStaysWhenAFileIsBad) {
    replace_file(folder / "bad.toml", "model = \"flow\"\n[fluid]\nviscosty = 1\n");
    session.set("fluid.viscosity", 0.01);
    EXPECT_FALSE(session.open_file(folder / "bad.toml"));
    EXPECT_THAT(error(), testing::AllOf(HasSubstr("bad.toml:3"), HasSubstr("viscosity")));
    EXPECT_FALSE(session.save_as(folder / "no/such/folder.toml"));
    EXPECT_TRUE(session.document().has_unsaved_changes());
    EXPECT_EQ(running_viscosity(), 0.01);
}

TEST_F(LiveSession, AfterABreakdownTheSceneCanBeEditedSavedAndRestarted) {
    break_down = true;
    session.step();
    EXPECT_FALSE(look().frame);
    EXPECT_THAT(error(), HasSubstr("the GPU failed"));
    session.set("fluid.viscosity", 0.01);
    ASSERT_TRUE(session.save_as(folder / "saved.toml"));
    EXPECT_EQ(load_scene(folder / "saved.toml").flow.fluid.viscosity, 0.01);
    session.simulation().post(Simulation::Restart{});
    EXPECT_EQ(running_viscosity(), 0.01);
}

TEST_F(LiveSession, AFittedSceneIsSavedOnTheGridInUse) {
    session.open_builtin("tunnel");
    const Grid fitted = look().frame.value().grid;
    ASSERT_NE(fitted, grid_of(session.scene())) << "a model that takes no time earns a finer grid";
    EXPECT_FALSE(session.document().has_unsaved_changes());
    const int made = models_made;
    session.set("fluid.viscosity", 0.01);
    EXPECT_EQ(look().frame.value().grid, fitted);
    EXPECT_EQ(models_made, made);

    ASSERT_TRUE(session.save_as(folder / "saved.toml"));
    const Scene saved = load_scene(folder / "saved.toml");
    EXPECT_EQ(grid_of(saved), fitted);
    EXPECT_FALSE(wants_fitted_detail(saved));
}

TEST_F(LiveSession, AStrokeIsOneBodyAndOneStep) {
    painter.press({0.5, 0.2}, false);
    for (int i = 1; i <= 500; ++i) {
        painter.drag({0.5 + i * 1e-3, 0.2}, false);
        painter.apply(0.01);
    }
    painter.drag({1.0, 0.7}, false);
    painter.release();
    ASSERT_EQ(session.scene().flow.bodies.size(), 2);
    EXPECT_EQ(last_path().front(), Vec2(0.5, 0.2));
    EXPECT_EQ(last_path().back(), Vec2(1.0, 0.7));
    EXPECT_LT(last_path().size(), 100) << "a slow drag must not store every twitch";
    session.undo();
    EXPECT_EQ(session.scene(), tunnel);
}

TEST_F(LiveSession, ShiftMakesALineAndTheRightButtonErases) {
    painter.press({0.5, 0.2}, true);
    painter.drag({0.9, 0.9}, false);
    painter.drag({1.5, 0.3}, true);
    painter.release();
    EXPECT_EQ(last_path(), (std::vector<Vec2>{{0.5, 0.2}, {1.5, 0.3}}));
    EXPECT_TRUE(session.scene().flow.bodies.back().erase);
}

TEST_F(LiveSession, AClickBesideTheDomainPaintsNothing) {
    painter.press({1, 1.1}, false);
    painter.release();
    EXPECT_EQ(session.scene(), tunnel);
}

TEST_F(LiveSession, ACancelledStrokeLeavesNothing) {
    painter.press({0.5, 0.2}, false);
    painter.apply(0.01);
    ASSERT_NE(session.scene(), tunnel);
    painter.cancel();
    painter.release();
    EXPECT_EQ(session.scene(), tunnel);
    EXPECT_FALSE(session.document().can_undo());
}

TEST(OpeningTerrain, AsksForEachKeyThatIsNeededAndKeepsTheWorkMeanwhile) {
    if (gdal_version().empty()) GTEST_SKIP() << "This build has no GDAL";
    const ScratchFolder folder;
    const std::filesystem::path file = folder / "plot.asc";
    replace_file(file, "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 5\ncellsize 0.05\n3 2 1\n4 3 999999\n");
    Session session(Document(load_builtin_scene("tunnel", {"domain.cell=0.04"})), {}, [] {});
    session.set("fluid.viscosity", 0.01);
    session.finish();
    const Scene work = session.scene();
    const auto question_after = [&](const TerrainAnswers& answers) {
        session.open_file(file, answers);
        EXPECT_TRUE(eventually([&] {
            session.attend();
            return session.has_question();
        }));
        EXPECT_EQ(session.scene(), work);
        EXPECT_TRUE(session.document().can_undo());
        EXPECT_FALSE(session.notice());
        EXPECT_EQ(session.arrivals(), 0) << "which would end a comparison";
        return session.take_question().value();
    };

    const TerrainQuestion first = question_after({});
    EXPECT_THAT(first.cause, testing::StartsWith("plot.asc states no coordinate system"));
    EXPECT_EQ(first.blanks.at(0).key, "units");
    EXPECT_THAT(first.blanks.at(0).choices, testing::Contains("degrees"));
    EXPECT_EQ(question_after({{"units", "feet"}}).blanks.at(0).key, "height_unit");

    TerrainAnswers answers{{"units", "feet"}, {"height_unit", "feet"}};
    std::vector<std::string> keys;
    for (const auto& blank : question_after(answers).blanks) keys.push_back(blank.key);
    EXPECT_THAT(keys, testing::ElementsAre("nodata", "units", "height_unit")) << "found only when heights are read";
    for (const std::string key : {"nodata", "band", "crop", "crs", "pixel_size"}) {
        TerrainAnswers mistaken = answers;
        mistaken[key] = "nonsense";
        const TerrainQuestion again = question_after(mistaken);
        EXPECT_EQ(again.blanks.at(0).key, key);
        EXPECT_EQ(again.answers, mistaken);
    }

    answers["nodata"] = "999999";
    ASSERT_TRUE(session.open_file(file, answers));
    ASSERT_TRUE(
        eventually([&] { return session.simulation().progress().revision == session.simulation().revision(); }));
    session.attend();
    EXPECT_EQ(session.scene().domain.site.value().height_scale, 0.3048);
    EXPECT_EQ(session.arrivals(), 1);

    replace_file(file, "no terrain at all");
    EXPECT_FALSE(session.open_file(file));
    EXPECT_FALSE(session.has_question()) << "no key can mend it";
    EXPECT_THAT(session.notice().value().text, HasSubstr("plot.asc"));
}

TEST(StrandedWork, IsListedNewestFirstWithTitleAndDate) {
    const ScratchFolder state;
    std::filesystem::create_directory(state / "unsaved");
    const auto leave = [&](const std::string& name, const std::string& text, int day) {
        const std::filesystem::path file = state / "unsaved" / name;  // under a number that no process can have
        replace_file(file, text);
        const std::chrono::sys_seconds noon =
            std::chrono::sys_days(std::chrono::year(2020) / 6 / day) + std::chrono::hours(12);
        std::filesystem::last_write_time(file, std::chrono::file_clock::from_sys(noon));
    };
    leave("9000001-1.toml", "title = 'Older'", 15);
    leave("9000002-1.toml", "model = 'shallow-water'\ntitle = 'Newest'\nterrain = { file = 'gone.tif' }", 25);
    leave("9000003-1.toml", "not TOML", 5);
    const std::vector<StrandedWork> found = stranded_work(state.path());
    ASSERT_EQ(found.size(), 3);
    EXPECT_EQ(found[0].title, "Newest");
    EXPECT_EQ(found[1].title, "Older");
    EXPECT_EQ(found[2].title, "");
    EXPECT_THAT(found[0].date(), testing::MatchesRegex("2020-06-2[56] ..:..:00"));  // in any time zone
}

}  // namespace
}  // namespace spillway
