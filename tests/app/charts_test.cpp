#include "app/live/charts.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "app/live/follower.hpp"
#include "app/live/spectrum.hpp"
#include "app/live/spotlight.hpp"
#include "engine/scene/library.hpp"
#include "tests/support/waiting.hpp"

namespace spillway {
namespace {

using testing::ElementsAre;

Chart whole_chart(std::string_view title, const std::vector<Evidence>& runs) {
    return chart_of(title, runs, candidates_for(title, runs));
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
    std::vector<std::string> names(all.size());
    std::transform(all.begin(), all.end(), names.begin(), [](const Named& each) { return each.name; });
    return names;
}

TEST(Spectrum, FindsTheFrequencyAndAmplitudeOfASwingOnADrift) {
    std::vector<double> values(500), drift(500);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double time = 0.01 * static_cast<double>(i);
        drift[i] = 3 + 0.5 * std::exp(-time);
        values[i] = drift[i] + 0.2 * std::sin(2 * std::numbers::pi * 1.73 * time);
    }
    const Spectrum spectrum = spectrum_of(values, 0.01);
    EXPECT_NEAR(spectrum.peak.value_or(0), 1.73, 0.002);  // a hundredth of the resolution
    EXPECT_NEAR(spectrum.points[35].y, 0.2, 0.003);       // at 1.75 Hz
    EXPECT_FALSE(spectrum_of(drift, 0.01).peak);
    EXPECT_FALSE(spectrum_of(std::vector(500, 0.1), 0.01).peak);
}

TEST(History, FollowsInstrumentsByNameAndKeepsTheLatestRows) {
    History history;
    history.add({false, {{"a.depth"}}, {0, 1}, {{5}, {6}}});
    history.add({false, {{"b,c.depth", 0, "m"}, {"a.depth"}}, {2}, {{9, 7}}});
    EXPECT_THAT(history.find("a.depth")->values, ElementsAre(5, 6, 7));
    const Chart chart = whole_chart("Depth", {{history, {}, {}}});
    EXPECT_EQ(chart_csv({"Time", "s", "m", chart.curves}),
              "Time (s),\"b,c.depth (m)\",a.depth (m)\n0,,5\n1,,6\n2,9,7\n");

    const std::size_t many = History::most_rows;
    history.add({false, {{"a.depth"}}, std::vector(many, 3.0), std::vector(many, std::vector{8.0})});
    EXPECT_EQ(history.times().size(), many);
    EXPECT_EQ(history.traces().at(0).values.front(), 8);
    history.add({.starts_run = true});
    EXPECT_TRUE(history.times().empty());
}

TEST(Charts, TheLiveSpectrumAgreesWithTheBatchStrouhalNumber) {
    const Scene scene = load_builtin_scene("tunnel", {"domain.cell=0.01"});
    Runner runner(scene, {}, create_model);
    runner.restart();
    runner.advance({.until = 10});
    History history;
    for (const Samples& samples : runner.take_samples()) history.add(samples);
    const Inspection none;
    const Evidence evidence{history, none, type_of(scene).fields().front()};
    EXPECT_THAT(chart_titles({&evidence, 1}), testing::IsSupersetOf({"Forces", "Coefficients", "Spectrum"}));
    const std::vector<Vec2> points = whole_chart("Spectrum", {evidence}).curves.at(0).points;
    const double peak = std::max_element(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.y < b.y; })->x;
    const std::vector<Reading> results = runner.model()->findings().results;
    const double strouhal = std::find_if(results.begin(), results.end(), [](const Reading& r) {
                                return r.name == "cylinder.strouhal";
                            })->value;
    EXPECT_NEAR(peak, strouhal / (2 * scene.flow.bodies[0].shape.radius), 0.05);  // Hz between the points
}

TEST(History, ManyResultsShortenTheRecordAndNoneIsLeftOut) {
    constexpr std::size_t count = 1024, rows = History::most_values / count;
    Samples samples{.times = std::vector(rows + 1, 0.0), .rows = std::vector(rows + 1, std::vector(count, 1.0))};
    for (std::size_t i = 0; i < count; ++i) samples.columns.push_back({fmt::format("gauge-{}.depth", i)});
    History history;
    history.add(samples);
    EXPECT_EQ(history.times().size(), rows);
    ASSERT_NE(history.find("gauge-1023.depth"), nullptr);
    EXPECT_EQ(history.find("gauge-1023.depth")->values.size(), rows);
}

/// The tunnel's cylinder, then 30 dabs of the brush, a wing, and one more dab.
class CrowdedTunnel : public testing::Test {
protected:
    void SetUp() override {
        const auto dab = [&](double x) {
            type_of(scene).brushes().front().paint(scene, {.path = {{x, 0.15}}, .radius = 0.02});
        };
        for (int i = 0; i < 30; ++i) dab(0.2 + 0.05 * i);
        scene.flow.bodies.push_back({.name = "wing", .shape = {.at = {1.2, 0.6}, .radius = 0.06}});
        dab(1.8);
        complete(scene);
        pieces = pieces_of(scene);
        Runner runner(scene, {}, create_model);
        runner.restart();
        runner.advance({.steps = 40});
        for (const Samples& samples : runner.take_samples()) history.add(samples);
        headlines = runner.model()->headlines();
        results = runner.model()->readings();
    }

    std::vector<std::string> shown(std::string_view title, const Spotlight& spotlight) const {
        const std::vector<Candidate> candidates = candidates_for(title, runs, spotlight.selected);
        return names_of(chart_of(title, runs, spotlight.choose(candidates, {pieces})).curves);
    }

    Scene scene = load_builtin_scene("tunnel", {"domain.cell=0.02"});
    std::vector<Piece> pieces;
    History history;
    Inspection inspection;
    std::vector<Evidence> runs{{history, inspection, type_of(scene).fields().front()}};
    std::vector<Reading> headlines, results;
};

TEST_F(CrowdedTunnel, PlotsPreferTheSelectionThenShapesThenTheNewestDabs) {
    EXPECT_THAT(shown("Forces", {}), ElementsAre("cylinder.drag", "cylinder.lift", "wall-30.drag", "wall-30.lift",
                                                 "wing.drag", "wing.lift", "wall-31.drag", "wall-31.lift"));
    EXPECT_THAT(shown("Coefficients", {"wall-2"}), ElementsAre("cylinder.cd", "cylinder.cl", "wall-2.cd", "wall-2.cl",
                                                               "wing.cd", "wing.cl", "wall-31.cd", "wall-31.cl"));
    EXPECT_THAT(shown("Spectrum", {"wing"}), ElementsAre("wing.lift"));
    EXPECT_THAT(shown("Pressure", {}), ElementsAre("wake.pressure")) << "a probe's results come after all the bodies'";
}

TEST_F(CrowdedTunnel, PicksOverruleAllButTheSelection) {
    const Spotlight spotlight{"wing", {{"wing.lift", false}, {"cylinder.drag", false}, {"wall-1.lift", true}}};
    EXPECT_THAT(shown("Forces", spotlight), ElementsAre("cylinder.lift", "wall-1.lift", "wall-30.drag", "wall-30.lift",
                                                        "wing.drag", "wing.lift", "wall-31.drag", "wall-31.lift"));
}

TEST_F(CrowdedTunnel, ThePanelGivesTheSelectedBodysForcesOnce) {
    const std::vector<Reading> lines = headlines_about("wing", headlines, results);
    EXPECT_THAT(names_of(lines), ElementsAre("Drag on wing", "Lift on wing", "Drag coefficient", "Lift coefficient",
                                             "Reynolds number", "Drag on cylinder", "Drag on wall-31"));
    const auto lift = std::find_if(results.begin(), results.end(), [](auto& r) { return r.name == "wing.lift"; });
    EXPECT_EQ(lines.at(1).value, lift->value);
    EXPECT_EQ(names_of(headlines_about("wake", headlines, results)), names_of(headlines));
}

/// A session and its copy, driven as the window drives them. Its pictures lag, as the window's do.
class Comparing : public testing::Test {
protected:
    static Scene tunnel_with_line() {
        Scene scene = load_builtin_scene("tunnel", {"domain.cell=0.04"});
        add_item(scene, "line");
        complete(scene);
        return scene;
    }

    void frame() {
        Simulation& leader = session.simulation();
        session.attend();
        leader.inquire({.point = Vec2(0.7 + 1e-3 * (++frames % 100), 0.55), .profiles = true});
        const Inspection inspection = leader.inspection();
        for (const Samples& samples : leader.take_samples()) history.add(samples);
        follower.follow(picture, inspection);
        leader.lend({.texels = texels.data(), .capacity = texels.size(), .longest_side = 32});
        picture = leader.collect(60).value();
        leader.allow(0.03);
    }

    std::vector<Evidence> runs() const {
        const Field& field = session.type().fields()[session.scene().view.field];
        const double until = follower.common_time(history);
        return {{history, follower.leader_inspection(), field, until},
                {follower.history(), follower.inspection(), field, until}};
    }

    double inspected_time() const { return follower.inspection().status.value_or(Status()).time; }

    void expect_identical_numbers() const {
        EXPECT_EQ(values_of(follower.leader_inspection().at_point), values_of(follower.inspection().at_point));
        for (const std::string_view title : {"Forces", "Velocity", "Spectrum", "Profile"}) {
            const std::vector<Curve> curves = whole_chart(title, runs()).curves;
            const std::size_t half = curves.size() / 2;
            for (std::size_t i = 0; i < half && curves.back().is_of_copy && !curves[0].is_of_copy; ++i)
                EXPECT_EQ(curves[i].points, curves[half + i].points) << title << " in frame " << frames;
        }
    }

    bool stays_identical_until(const std::function<bool()>& is_done) {
        return eventually([&] {
            frame();
            expect_identical_numbers();
            return HasFailure() || is_done();
        });
    }

    Session session{Document(tunnel_with_line()), {}, [] {}};
    Follower follower{session, session.scene(), [] {}};
    History history;
    std::vector<Texel> texels = std::vector<Texel>(1024);
    Snapshot picture;
    int frames = 0;
};

TEST_F(Comparing, IdenticalCopiesShowIdenticalNumbersRunningPausedAndRestarted) {
    ASSERT_TRUE(stays_identical_until([&] { return inspected_time() > 0.4; }));
    EXPECT_EQ(whole_chart("Profile", runs()).curves.size(), 2);
    EXPECT_EQ(whole_chart("Forces", runs()).curves.size(), 4);
    EXPECT_FALSE(follower.inspection().at_point.empty());

    session.play({.paused = true});
    session.look_at(session.scene().view.field + 1);
    const auto has_caught_up = [&] {
        return follower.inspection().field == runs().front().field.name &&
               inspected_time() == session.simulation().progress().time &&
               follower.common_time(history) == history.times().back();
    };
    ASSERT_TRUE(stays_identical_until(has_caught_up));

    session.simulation().post(Simulation::Restart{});
    session.step();
    ASSERT_TRUE(stays_identical_until([&] { return follower.inspection().status->steps == 1; }));
}

TEST_F(Comparing, TheCopyOutlivesAChangeOfSize) {
    ASSERT_TRUE(stays_identical_until([&] { return inspected_time() > 0.1; }));
    session.play({.paused = true});
    session.assign("domain.size=[3, 1]");
    ASSERT_TRUE(eventually([&] {
        frame();
        return follower.leader_inspection().grid.nx == 75 && inspected_time() == 0;
    })) << "both start again";
    EXPECT_EQ(follower.inspection().grid.nx, 50);
}

TEST(Inspection, ReadsThePointAndTheLinesAndNothingInABody) {
    const Scene flood = load_builtin_scene("dam-break");
    const Inspection lake = inspect(*create_model(flood, {}), flood, {Vec2(1100, 1650), true});
    EXPECT_EQ(lake.at_point.at(0).name, "Depth");
    EXPECT_GT(lake.at_point.at(0).value, 10);
    EXPECT_EQ(lake.transects.at(0).points.back(), Vec2(400, 0));

    const Scene tunnel = load_builtin_scene("tunnel", {"domain.cell=0.01"});
    EXPECT_TRUE(inspect(*create_model(tunnel, {}), tunnel, {tunnel.flow.bodies[0].shape.at}).at_point.empty());
}

}  // namespace
}  // namespace spillway
