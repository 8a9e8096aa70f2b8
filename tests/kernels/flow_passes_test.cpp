// Results must not depend on steps per pass, threads, or how a run is cut up; and the back ends must agree.

#include <fmt/core.h>

#include <cstring>

#include "tests/support/backends.hpp"
#include "tests/support/flow_scenes.hpp"

namespace spillway {
namespace {

BACKEND_SUITE(FlowPasses);

/// Every kind of edge, on every side.
std::vector<std::vector<std::string>> edge_layouts() {
    return {
        edges_of("inlet", "outlet", "wall", "slip") + Words{"edges.left.profile=parabolic"},
        edges_of("outlet", "inlet", "periodic", "periodic") + Words{"lattice.collision=bgk"},
        edges_of("slip", "wall", "outlet", "inlet") + Words{"edges.right.speed=-0.5"},
        edges_of("wall", "slip", "inlet", "outlet"),
        edges_of("inlet", "outlet", "outlet", "outlet"),
        edges_of("periodic", "periodic", "slip", "wall") + Words{"edges.top.speed=1"},
        edges_of("wall", "wall", "wall", "wall") + Words{"edges.bottom.speed=1", "edges.left.speed=0.5"},
        periodic_edges() + Words{"initial.type=uniform", "initial.velocity=[0.8,0.5]", "lattice.collision=bgk"},
    };
}

/// Every other Kind of kernel.
std::vector<Words> other_kinds() {
    const Words tunnel = edges_of("inlet", "outlet", "wall", "slip"), spin{"body.body-1.spin=0.002"};
    const Words warm{"heat.expansion=1e-5", "edges.bottom.temperature=25", "body.body-1.temperature=30",
                     "body.body-3.temperature=12"};
    return {
        tunnel + spin + Words{"fluid.force=[1e-4,-2e-4]"},
        tunnel + Words{"lattice.collision=trt", "fluid.force=[1e-4,0]"},
        tunnel + Words{"lattice.collision=bgk-compressible", "fluid.force=[1e-4,0]"},
        tunnel + spin + warm,
        edges_of("periodic", "periodic", "wall", "wall") + warm + Words{"lattice.collision=bgk", "edges.top.speed=1"},
        tunnel + spin + Words{"lattice.storage=float16"},
        tunnel + Words{"lattice.storage=float16", "lattice.collision=trt"},
        Words{"edges.bottom.temperature=25", "body.body-1.temperature=30", "body.body-3.temperature=12", "model=heat"},
    };
}

std::vector<Words> all_set_ups() {
    std::vector<Words> all = edge_layouts();
    for (const Words& more : other_kinds()) all.push_back(more);
    return all;
}

/// Bodies in the open, across an edge and in a corner, and probes, on cells of 1 m.
Scene busy_scene(int nx, int ny, const std::vector<std::string>& edges) {
    const auto at = [&](double x, double y) { return fmt::format("[{}, {}]", x * nx, y * ny); };
    const std::string lists = fmt::format(
        "body = [{{ at = {}, radius = {} }}, {{ shape = 'rectangle', at = {}, size = {}, angle = 20 }},"
        "{{ shape = 'stroke', path = [{}, {}], radius = 0.3 }}, {{ shape = 'polygon', points = [{}, {}, {}] }},"
        "{{ shape = 'airfoil', at = {}, chord = {}, angle = 10 }}]\n"
        "probe = [{{ at = {} }}, {{ at = {} }}]",
        at(0.31, 0.52), 0.11 * std::min(nx, ny), at(0.6, 0), at(0.1, 0.2), at(0.7, 0.5), at(0.8, 0.7), at(0.9, 1.1),
        at(1.1, 0.9), at(1.1, 1.1), at(0.35, 0.25), 0.2 * std::min(nx, ny), at(0.55, 0.6), at(0, 0.3));
    const bool is_pumped = std::any_of(edges.begin(), edges.end(),
                                       [](const std::string& word) { return word.starts_with("fluid.force"); });
    const std::string pump =
        is_pumped ? fmt::format("\npump = [{{ at = {}, size = {}, force = [0, 0.01] }}]", at(0.5, 0.8), at(0.1, 0.1))
                  : "";
    return flow_scene(Words{fmt::format("domain.size=[{},{}]", nx, ny), "domain.cell=1", "fluid.viscosity=0.3",
                            nx < 20 ? "lattice.speed=0.02" : "lattice.speed=0.1"} +
                          edges,
                      lists + pump);
}

struct Record {
    std::vector<double> series;
    std::vector<std::vector<Texel>> fields;  ///< the first is the speed, where there is a flow
};

Record record(const Scene& scene, const Backend& backend, const std::vector<int>& slices) {
    const auto model = create_model(scene, backend);
    Record result;
    Sampler sampler(0.7 * type_of(scene).time_step(scene), Span().until,
                    [&](double, const std::vector<double>& values) {
                        result.series.insert(result.series.end(), values.begin(), values.end());
                    });
    sampler.offer(0, values_of(model->readings()));
    for (const int steps : slices) model->advance({.steps = steps}, &sampler);
    for (const Field& field : type_of(scene).fields_for(scene))
        result.fields.push_back(field_of(*model, scene, field.name));
    return result;
}

void expect_identical(const Record& a, const Record& b) {
    ASSERT_GT(largest_value(a.fields[0]), 0.1);
    for (std::size_t i = 0; i < a.fields.size(); ++i) EXPECT_EQ(largest_difference(a.fields[i], b.fields[i]), 0) << i;
    ASSERT_EQ(a.series.size(), b.series.size());
    EXPECT_EQ(std::memcmp(a.series.data(), b.series.data(), a.series.size() * sizeof(double)), 0);
}

TEST_P(FlowPasses, ManyStepsAPassEqualOneOnSmallGrids) {
    for (const auto& [nx, ny] : {std::pair{97, 61}, {13, 9}, {33, 150}}) {
        for (const auto& edges : all_set_ups()) {
            SCOPED_TRACE(testing::Message() << nx << " x " << ny << testing::PrintToString(edges));
            const Scene scene = busy_scene(nx, ny, edges);
            const Record single = record(scene, backend(1, 1), {203});
            expect_identical(single, record(scene, backend(0, 2), {203}));
            expect_identical(single, record(scene, backend(5, 3), {1, 37, 100, 65}));
            expect_identical(single, record(scene, backend(16, 1), {202, 1}));
        }
    }
}

// Large enough for several strips on the CPU, and for marching on any GPU.
TEST_P(FlowPasses, ManyStepsAPassEqualOneOnLargeGrids) {
    const auto [nx, ny] = GetParam() == Processor::cuda ? std::pair{2501, 1999} : std::pair{1101, 131};
    for (const auto& edges : all_set_ups()) {
        SCOPED_TRACE(testing::PrintToString(edges));
        Scene scene = busy_scene(nx, ny, edges);
        scene.flow.initial = {.type = InitialFlow::vortices, .speed = 0.5, .pairs = ny / 30};
        expect_identical(record(scene, backend(1), {83}), record(scene, backend(), {19, 64}));
    }
}

// On a card of Hopper's size these give teams of 1, 2 and 4 warps, and teams that go on into a second strip.
TEST(FlowTeams, OfEverySizeOnTheGpuEqualOneStepAtATime) {
    SKIP_WITHOUT_GPU();
    for (const auto& [nx, ny] : {std::pair{1201, 803}, {1531, 1013}, {251, 9001}, {33001, 301}}) {
        for (const Words& set_up : {edge_layouts()[0], other_kinds()[3]}) {
            SCOPED_TRACE(testing::Message() << nx << " x " << ny << testing::PrintToString(set_up));
            Scene scene = busy_scene(nx, ny, set_up);
            scene.flow.initial = {.type = InitialFlow::vortices, .speed = 0.5, .pairs = ny / 30};
            expect_identical(record(scene, {Processor::cuda, 2, 1}, {24}), record(scene, {Processor::cuda, 2}, {24}));
        }
    }
}

TEST_P(FlowPasses, SparseSamplesEqualThoseTakenAtEveryStep) {
    const Scene scene = busy_scene(97, 61, tunnel_edges());
    const auto drag = [&](double period) {
        return series_of(*create_model(scene, backend()), "body-1.drag", period, 32);
    };
    const std::vector<double> dense = drag(1.0 / 64), sparse = drag(57.0 / 64);
    ASSERT_EQ(sparse.size(), 35);
    for (std::size_t i = 0; i < sparse.size(); ++i) EXPECT_EQ(sparse[i], dense[57 * (i + 1) - 1]) << i;
}

TEST_P(FlowPasses, EditsAndChangesOfTimeStepKeepThemEqual) {
    const auto run = [](const Backend& on) {
        Scene scene = busy_scene(301, 203, tunnel_edges());
        const auto model = create_model(scene, on);
        model->advance({.steps = 75});
        scene.flow.bodies[0].shape.at.x += 20;
        scene.flow.edges[left].speed = 2;
        EXPECT_TRUE(model->apply(scene));
        model->advance({.steps = 150});
        return field_of(*model, scene, "vorticity");
    };
    EXPECT_EQ(largest_difference(run(backend(1)), run(backend())), 0);
}

// They differ by the rounding of roots and fused operations, about 1e-7 of the lattice speed in each step.
// In 16-bit storage that tips the last of 11 bits.
void expect_close(const Backend& other, int nx, int ny) {
    for (const auto& edges : all_set_ups()) {
        SCOPED_TRACE(testing::PrintToString(edges));
        const Scene scene = busy_scene(nx, ny, edges);
        const double coarseness = scene.flow.lattice.storage == Storage::float16 ? 1 << 9 : 1;
        const Record a = record(scene, {Processor::cpu, 2}, {300}), b = record(scene, other, {300});
        for (std::size_t i = 0; i < a.fields.size(); ++i) {
            const bool is_speed = type_of(scene).fields()[i].name == "speed";
            EXPECT_LT(largest_difference(a.fields[i], b.fields[i]), coarseness * (is_speed ? 3e-5 : 1e-4)) << i;
        }
        ASSERT_EQ(a.series.size(), b.series.size());
        for (std::size_t i = 0; i < a.series.size(); ++i) {
            if (std::isnan(a.series[i]) && std::isnan(b.series[i])) continue;
            ASSERT_NEAR(a.series[i], b.series[i],
                        coarseness * 1e-4 * ny);  // forces sum pressures over a part of the height
        }
    }
}

TEST(FlowBackends, ScalarCodeAgreesWithVectors) {
    expect_close({.scalar = true}, 53, 31);
}

TEST(FlowBackends, GpuAgreesWithCpu) {
    SKIP_WITHOUT_GPU();
    expect_close({Processor::cuda}, 197, 161);
}

}  // namespace
}  // namespace spillway
