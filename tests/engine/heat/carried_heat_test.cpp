#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "engine/core/errors.hpp"
#include "engine/scene/library.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/flow_scenes.hpp"

namespace spillway {
namespace {

BACKEND_SUITE(CarriedHeat);

Scene warm_tunnel(const Words& more) {
    return load_builtin_scene("tunnel", Words{"domain.cell=0.008"} + more);
}

// Ogata and Banks's solution. The duct is 8 cells high, so any heat that lingered in its walls would hold the front
// back.
TEST_P(CarriedHeat, AWarmFrontMovesWithTheStreamAndSpreads) {
    constexpr double diffusivity = 0.005;
    const Scene scene = flow_scene(tunnel_edges() + Words{"domain.size=[2,0.04]", "domain.cell=0.005",
                                                          "heat.diffusivity=0.005", "edges.left.temperature=21"},
                                   "line = [{ from = [0, 0.02], to = [2, 0.02] }]");
    const auto model = run_until(scene, backend(), 1);
    const double time = model->status().time, width = 2 * std::sqrt(diffusivity * time);
    const LineProfile profile = model->findings().profiles.at(0);
    for (const std::vector<double>& row : profile.rows) {
        const double x = row[1], exact = (std::erfc((x - time) / width) +
                                          std::exp(x / diffusivity) * std::erfc((x + time) / width)) /
                                         2;
        ASSERT_NEAR(row.back() - 20, exact, 0.005) << x;
    }
}

TEST_P(CarriedHeat, AColdStartSettlesByTheDefaultEndAndSaysSoUntilThen) {
    const Scene scene =
        flow_scene({"domain.size=[0.1,0.1]", "domain.cells=[25,25]", "fluid.viscosity=1.5e-5", "heat.expansion=0.0034",
                    "heat.initial=20", "edges.left.temperature=100.95", "edges.right.temperature=100"});
    const auto model = run_until(scene, backend(0, 1), 100);
    EXPECT_THAT(model->findings().warnings, testing::Contains(testing::HasSubstr("not steady")));
    model->advance({.until = 240});
    EXPECT_THAT(model->findings().warnings, testing::IsEmpty());
    double ratio = 0;  // a mean, since a little sound lingers
    for (int second = 241; second <= 260; ++second) {
        model->advance({.until = 1.0 * second});
        ratio += reading_of(*model, "left.nusselt") / reading_of(*model, "right.nusselt") / 20;
    }
    EXPECT_NEAR(ratio, 1, 0.005);
    EXPECT_GT(type_of(scene).default_duration(scene), model->status().time);
}

// A temperature set live is not the lattice's zero, which would stay even whatever the walls did.
TEST_P(CarriedHeat, AnEvenTemperatureStaysEvenPastBodiesAndThroughTheOutlet) {
    for (const char* spin : {"body.cylinder.spin=0", "body.cylinder.spin=15"}) {
        const auto unevenness = [&](const char* cell) {
            Scene scene = warm_tunnel({"domain.size=[0.6,0.36]", "body.cylinder.at=[0.2,0.18]", "probe.wake.at=[0,0]",
                                       "fluid.reynolds=30", "heat.initial=0", spin, cell});
            const auto model = create_model(scene, backend());
            scene.flow.edges[left].temperature = 1;
            EXPECT_TRUE(model->apply(scene));
            model->advance({.until = 4});
            const Range span = fluid_span(field_of(*model, scene, "temperature"));
            return std::max(span.high - 1, 1 - span.low);
        };
        const double coarse = unevenness("domain.cell=0.008"), fine = unevenness("domain.cell=0.003");
        EXPECT_LT(fine, 0.01) << spin;
        EXPECT_LT(fine, coarse / 2.5) << spin;
    }
}

// Lange, Durst and Breuer (1998) give 2.41 in the open at Pr 0.7; a blockage of 12% adds a few percent.
TEST_P(CarriedHeat, AHotCylinderHasThePublishedNusseltNumberWhateverTheInitialTemperature) {
    const auto nusselt = [](const char* initial) {
        const Scene scene =
            warm_tunnel({"fluid.reynolds=20", "body.cylinder.temperature=80", "edges.left.temperature=20", initial});
        return reading_of(*run_until(scene, backend(), 8), "cylinder.nusselt");
    };
    const double usual = nusselt("heat.initial=20");
    EXPECT_NEAR(usual / 2.41, 1.07, 0.07);
    EXPECT_NEAR(nusselt("heat.initial=80") / usual, 1, 0.01);
}

// The lattice allows a thirty-second of the range beyond each end.
TEST_P(CarriedHeat, UnresolvedFrontsStayNearTheirBoundsAndAreWarnedOf) {
    const Scene scene = warm_tunnel(
        {"fluid.reynolds=1e5", "heat.diffusivity=1e-9", "body.cylinder.temperature=30", "edges.left.temperature=10"});
    const auto model = create_model(scene, backend());
    for (int second = 1; second <= 4; ++second) {
        model->advance({.until = 1.0 * second});
        const Range span = fluid_span(field_of(*model, scene, "temperature"));
        EXPECT_GT(span.low, 10 - 0.8) << second;
        EXPECT_LT(span.high, 30 + 0.8) << second;
    }
    EXPECT_THAT(model->status().warnings, testing::Contains(testing::HasSubstr("Péclet")));
}

TEST_P(CarriedHeat, BuoyancyTurnedUpAMillionfoldShortensTheStep) {
    Scene scene = load_builtin_scene("convection", {"domain.cell=0.001"});
    const auto model = run_until(scene, backend(), 2);
    const double step = model->status().time_step;
    for (int round = 0; round < 3; ++round) {
        *scene.flow.heat.expansion *= 10;
        *scene.flow.edges[left].temperature *= 10;
        type_of(scene).brushes()[2 + round % 2].paint(scene, {{{0.03 * round + 0.02, 0.02}, {0.05, 0.03}}, 0.003});
        ASSERT_TRUE(model->apply(scene));
        model->advance({.steps = 4000});
        const Range span = fluid_span(field_of(*model, scene, "temperature"));
        const double hottest = *scene.flow.edges[left].temperature;
        EXPECT_GT(span.low, -0.15 * hottest);
        EXPECT_LT(span.high, 1.15 * hottest);
        EXPECT_LT(largest_value(field_of(*model, scene, "speed")) * model->status().time_step / 0.001, speed_limit);
    }
    EXPECT_LT(model->status().time_step, step / 500);
}

TEST(HeatScenes, AnyMentionOfHeatTurnsItOn) {
    EXPECT_FALSE(flow_scene({}).flow.heat.is_on());
    EXPECT_TRUE(flow_scene({}, "[heat]").flow.heat.is_on());
    EXPECT_DOUBLE_EQ(flow_scene({"edges.top.temperature=0", "fluid.viscosity=0.71"}).flow.heat.diffusivity.value(), 1);
}

TEST(HeatScenes, WhatCannotWorkIsRefusedByName) {
    const auto refuses = [](const Words& settings, const std::string& lists, const char* key) {
        EXPECT_THAT([&] { flow_scene(settings, lists); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(key)));
    };
    refuses({"view.field=temperature"}, "", "view.field");
    refuses({"heat.initial=5", "lattice.storage=float16"}, "", "lattice.storage");
    refuses({"fluid.force=[1,0]", "lattice.storage=float16"}, "", "lattice.storage");
    refuses({"heat.initial=5", "lattice.collision=bgk-compressible"}, "", "lattice.collision");
    refuses({}, "body = [{ name = 'cut', at = [1, 1], radius = 1, erase = true, temperature = 3 }]",
            "body.cut.temperature");
    refuses({}, "line = [{ name = 'series', from = [0, 0], to = [1, 1] }]", "line.series.name");
    refuses({}, "line = [{ name = 'a/b', from = [0, 0], to = [1, 1] }]", "line.a/b.name");
    refuses({}, "line = [{ name = 'l', from = [0, 0], to = [3, 1] }]", "line.l.to");
    refuses({"edges.left.type=inlet"}, "model = 'heat'", "edges.left.type");
}

}  // namespace
}  // namespace spillway
