// Scenes unlike the textbook's: split outlets, narrow channels, half-buried bodies.

#include <gmock/gmock.h>

#include <random>

#include "engine/flow/divergence.hpp"
#include "engine/flow/scales.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/flow_scenes.hpp"

namespace spillway {
namespace {

BACKEND_SUITE(AwkwardFlow);

using testing::Contains;
using testing::HasSubstr;
Words channel() {
    return edges_of("inlet", "outlet", "wall", "wall");
}

// Side by side at one pressure drop, the mean speeds of two channels go with the squares of their widths.
TEST_P(AwkwardFlow, BranchesOfAnOutletShareTheFlowByTheirResistance) {
    const Scene scene = flow_scene(channel() + Words{"domain.size=[8,1]", "domain.cell=0.025", "fluid.viscosity=0.1"},
                                   "body = [{ shape = 'rectangle', at = [5, 0.35], size = [8, 0.1] }]\n"
                                   "probe = [{ name = 'narrow', at = [6, 0.15] }, { name = 'wide', at = [6, 0.7] }]");
    const auto model = create_model(scene, backend());
    model->advance({.until = 12});
    // The entrance adds a few percent to the wide one's resistance.
    EXPECT_NEAR(reading_of(*model, "wide.ux") / reading_of(*model, "narrow.ux"), 4, 0.4);
}

TEST_P(AwkwardFlow, ASideOutletThatIsTheOnlyWayOutHasOnePressure) {
    const Scene scene =
        flow_scene(edges_of("inlet", "outlet", "wall", "outlet") + Words{"domain.cell=0.025", "fluid.viscosity=0.02"},
                   "body = [{ shape = 'rectangle', at = [1.5, 0.5], size = [0.1, 2] }]\n"
                   "probe = [{ name = 'a', at = [0.5, 0.99] }, { name = 'b', at = [1.2, 0.99] }]");
    const auto model = create_model(scene, backend());
    model->advance({.until = 15});
    constexpr double dynamic_pressure = 0.5;
    EXPECT_NEAR(reading_of(*model, "a.pressure"), reading_of(*model, "b.pressure"), dynamic_pressure / 10);
    // Zero lies at the far end of the sponge, which on this grid is a duct 0.4 m long.
    EXPECT_NEAR(reading_of(*model, "a.pressure"), 0, 2 * dynamic_pressure);
}

TEST_P(AwkwardFlow, AMicrochannelIsIncompressibleByItsDefaultEnd) {
    const Scene scene =
        flow_scene(channel() + Words{"domain.size=[4e-3,1e-4]", "domain.cell=1e-5", "fluid.viscosity=1e-6",
                                     "fluid.density=1000", "edges.left.speed=1e-3", "edges.left.profile=parabolic"},
                   "probe = [{ name = 'a', at = [1e-3, 4.5e-5] }, { name = 'b', at = [3e-3, 4.5e-5] }]");
    const auto model = create_model(scene, backend());
    model->advance({.until = type_of(scene).default_duration(scene)});
    // Ten cells across are good to 1 / 10², a few times over.
    EXPECT_NEAR(reading_of(*model, "b.ux") / 1.485e-3, 1, 0.02);
    EXPECT_NEAR((reading_of(*model, "a.pressure") - reading_of(*model, "b.pressure")) / 2.4, 1, 0.03);
}

TEST_P(AwkwardFlow, WhatTheGridCannotHoldIsSaid) {
    const auto warnings = [](const std::string& body) {
        const auto model = create_model(
            flow_scene(channel() + Words{"domain.cell=0.05"}, "body = [{ shape = 'rectangle', " + body + " }]"),
            backend());
        model->advance({.steps = 3000});
        return model->status().warnings;
    };
    EXPECT_THAT(warnings("at = [0.6, 0.5], size = [0.2, 0.9]"), Contains(HasSubstr("narrow a gap")));
    EXPECT_THAT(warnings("at = [0.6, 0.5], size = [0.2, 0.001]"), Contains(HasSubstr("thickened")));
    EXPECT_THAT(warnings("at = [600, 500], size = [1, 1]"), Contains(HasSubstr("outside")));
    EXPECT_THAT(create_model(flow_scene({}), backend())->status().warnings, Contains(HasSubstr("Nothing drives")));
}

TEST_P(AwkwardFlow, TheTimeStepGrowsBackWhenTheViscosityDrops) {
    Scene scene = flow_scene(tunnel_edges() + Words{"domain.cell=0.025", "fluid.viscosity=1"});
    const auto model = create_model(scene, backend());
    scene.flow.fluid.viscosity = 0.01;
    ASSERT_TRUE(model->apply(scene));
    model->advance({.steps = 20'000});
    EXPECT_GT(model->status().time_step, 0.75 * type_of(scene).time_step(scene));
}

// Where strokes meet at random they leave crevices of every shape, in which nothing may gain speed.
TEST_P(AwkwardFlow, CrevicesBetweenStrokesAreStable) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 bits(seed);
        const auto between = [&](double low, double high) {
            return low + (high - low) * static_cast<double>(bits()) / 0x1p32;
        };
        Scene scene =
            flow_scene({"domain.size=[48,48]", "domain.cell=1", "fluid.viscosity=0.003", "lattice.time_step=1",
                        "initial.type=vortices", "initial.speed=0.01", "initial.pairs=3"});
        for (int i = 0; i < 14; ++i) {
            const Vec2 from{between(0, 48), between(0, 48)}, along{between(-9, 9), between(-9, 9)};
            scene.flow.bodies.push_back(
                {.name = "wall-" + std::to_string(i),
                 .shape = {.kind = ShapeKind::stroke, .radius = between(0.5, 4), .points = {from, from + along}}});
        }
        EXPECT_LT(largest_value(field_of(*run_until(scene, backend(0, 1), 1500), scene, "speed")), 0.01) << seed;
    }
}

TEST_P(AwkwardFlow, AFlowThatNoTimeStepCanHoldHasDiverged) {
    const auto model =
        create_model(flow_scene({"domain.size=[1,1]", "domain.cell=0.05", "edges.top.speed=1"}), backend());
    const auto goad = [&] {
        for (int step = 0; step < 2000; ++step) {
            model->set_population({4, 15}, 1, 3);
            model->advance({.steps = 1});
        }
    };
    EXPECT_THAT(goad, testing::ThrowsMessage<Divergence>(HasSubstr("diverged by")));
}

TEST(FlowScales, LengthsAreThoseThatTheFlowMeets) {
    EXPECT_DOUBLE_EQ(reference_length(flow_scene(channel(), "body = [{ at = [1, 0], radius = 0.2 }]")), 0.2);
    EXPECT_DOUBLE_EQ(reference_length(flow_scene(periodic_edges(), "body = [{ at = [1, 0], radius = 0.2 }]")), 0.4);
    EXPECT_DOUBLE_EQ(
        reference_length(flow_scene(edges_of("wall", "wall", "outlet", "inlet") + Words{"domain.size=[0.1,1]"})), 0.1);
    const Scene tee = flow_scene(edges_of("inlet", "outlet", "inlet", "outlet") + Words{"edges.left.speed=0"});
    EXPECT_EQ(inlet_side(tee.flow), bottom);
}

}  // namespace
}  // namespace spillway
