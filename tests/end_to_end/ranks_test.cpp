// Runs under mpirun, against the same runs without it. On a GPU, the ranks share whatever cards there are.

#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "engine/core/files.hpp"
#include "engine/core/text.hpp"
#include "engine/gis/layers.hpp"
#include "engine/ranks/post.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/process.hpp"
#include "tests/support/waiting.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

// Bodies, probes and lines lie across the cuts, and no count of rows divides evenly.
const std::string stream = R"(
model = "flow"
domain = { size = [1.5, 1.13], cell = 0.01 }
fluid = { reynolds = 300 }
edges = { left = { type = "inlet", speed = 1 }, right = { type = "outlet" } }
body = [{ name = "post", shape = "circle", at = [0.4, 0.55], radius = 0.26 }]
probe = [{ name = "wake", at = [0.9, 0.48] }]
line = [{ name = "across", from = [1, 0], to = [1, 1.13] }]
event = [{ time = 0.05, set = ["body.post.at=[0.45, 0.6]", "edges.left.speed=2"] },
         { time = 0.1, brush = "Stir", along = [[1, 0.2], [1.1, 0.9]], reach = 0.1, held = 0.3 }]
run = { time = 0.2 }
output = { fields_every = 0.08, average_from = 0.05, average_every = 0.02 }
)";

const std::string flood_works = R"(
domain = { size = [1130, 2110], cell = 10 }
cloud = [{ name = "storm", at = [500, 900], radius = 500, intensity = 400 }]
probe = [{ name = "high", at = [500, 1605] }, { name = "low", at = [600, 315] }, { name = "cut", at = [600, 965] }]
levee = [{ name = "bank", path = [[700, 100], [700, 2000]], height = 2, width = 20 }]
breach = [{ path = [[650, 960], [750, 960]], width = 60, time = 130 }]
output = { formats = ["npy"] }
)";

const std::string shallow_water = flood_works + R"(
model = "shallow-water"
terrain = { preset = "catchment", infiltration = 20 }
edges = { bottom = { type = "inflow", from = 200, to = 500, flow = 300 } }
source = [{ name = "spring", at = [640, 950], radius = 50, flow = 900 }]
line = [{ name = "upright", from = [600, 100], to = [600, 2000] }, { name = "level", from = [50, 960], to = [900, 960] }]
run = { time = 200 }
)";

const std::string spillage_with_upkeep = flood_works + R"(
model = "spillage"
terrain = { preset = "catchment", infiltration = 20 }
source = [{ name = "spring", at = [640, 950], radius = 50, flow = 9 }]
run = { time = 3000 }
)";

/// It ends at a calm step, which lies inside a pass.
const std::string spillage_until_calm = R"(
model = "spillage"
domain = { size = [30000, 30000], cells = [75, 101] }
terrain = { preset = "valley", initial_depth = 0.5 }
cloud = [{ name = "storm", at = [15000, 12000], radius = 7000, intensity = 40, speed = 7, heading = 45 }]
probe = [{ name = "north", at = [15000, 22000] }, { name = "south", at = [15000, 9000] }]
spillage = { stop_at_spill = 0.2 }
run = { steps = 2000 }
output = { formats = ["npy"] }
)";

class Ranks : public OnEachBackend {
protected:
    void SetUp() override {
        if (mpi_version().empty()) GTEST_SKIP() << "Spillway was built without MPI.";
        if (Process({"mpirun", "--version"}, folder.path()).wait().status != 0) GTEST_SKIP() << "There is no mpirun.";
        OnEachBackend::SetUp();
    }

    /// 0 ranks stands for no launcher.
    static std::vector<std::string> command(int ranks, const std::string& line) {
        std::vector<std::string> words;
        if (ranks > 0) words = {"mpirun", "-n", std::to_string(ranks)};
        words.push_back(spillway_program());
        for (const std::string_view word : split(line, ' ')) words.emplace_back(word);
        words.insert(words.end(), {"--backend", backend_name(backend())});
        return words;
    }

    Outcome spillway(int ranks, const std::string& line) const {
        return Process(command(ranks, line), folder.path(), environment).wait();
    }

    void run(int ranks, const std::string& line) const {
        const Outcome outcome = spillway(ranks, "run " + line);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    std::string scene_file(const std::string& text) const {
        replace_file(folder / "scene.toml", "format = 1" + text);
        return "scene.toml";
    }

    nlohmann::json summary(const std::string& out) const {
        return nlohmann::json::parse(read_file(folder / out / "summary.json"));
    }

    void expect_as_alone(const std::string& out) const {
        int fields = 0;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "alone")) {
            const fs::path name = entry.path().lexically_relative(folder / "alone");
            if (entry.is_directory() || name == "summary.json" || name == "run.checkpoint") continue;
            EXPECT_TRUE(read_file(folder / out / name) == read_file(entry)) << out / name;
            fields += name.stem().string().starts_with("final") && name.parent_path() == "fields" ? 1 : 0;
        }
        EXPECT_GT(fields, 0);
        for (const char* key : {"status", "backend", "steps", "time", "warnings", "results", "stopped"})
            EXPECT_EQ(summary(out)[key], summary("alone")[key]) << out << ' ' << key;
    }

    void expect_alike(const std::string& scene, std::initializer_list<int> rank_counts = {2, 3}) const {
        SCOPED_TRACE(scene);
        run(0, scene + " --overwrite --out alone");
        for (const int ranks : rank_counts) {
            const std::string out = std::to_string(ranks) + "-ranks";
            run(ranks, (scene + " --overwrite --out ").append(out));
            EXPECT_EQ(summary(out)["ranks"], ranks);
            expect_as_alone(out);
        }
    }

    ScratchFolder folder;
    std::vector<std::string> environment{"OMPI_ALLOW_RUN_AS_ROOT=1",
                                         "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                                         "OMPI_MCA_rmaps_base_oversubscribe=1",
                                         "OMPI_MCA_hwloc_base_binding_policy=none",
                                         "OMPI_MCA_odls_base_sigkill_timeout=0",  // or a failure takes two seconds
                                         "HWLOC_COMPONENTS=-gl",  // keeps mpirun off the window tests' displays
                                         "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json"};
};

INSTANTIATE_TEST_SUITE_P(, Ranks, testing::Values(Processor::cpu, Processor::cuda),
                         [](const auto& each) { return backend_name({each.param}); });

const std::string with_fields = R"( --set output.formats=["npy"])";

TEST_P(Ranks, AStreamWithEventsGivesTheSameFiles) {
    expect_alike(scene_file(stream), {1, 2, 3});
}

TEST_P(Ranks, FlowsThatWrapOrAreStoredInHalvesGiveTheSameFiles) {
    expect_alike(
        "vortices --set domain.cells=[101,101] --set lattice.storage=float16 --set run.steps=150" + with_fields, {2});
    expect_alike("bristol-tall --set run.steps=150" + with_fields, {3});  // which sums every cell's speed
}

TEST_P(Ranks, HeatGivesTheSameFilesWhetherConductedOrCarried) {
    expect_alike("plate --set domain.cells=[107,107] --set run.steps=300" + with_fields);
    expect_alike("convection --set domain.cells=[103,103] --set run.steps=300" + with_fields);
}

TEST_P(Ranks, ShallowWaterGivesTheSameFilesAndTotals) {
    expect_alike(scene_file(shallow_water));
    EXPECT_NE(summary("alone")["results"]["level.discharge"], 0);
    EXPECT_EQ(fs::exists(folder / "3-ranks/max_depth.tif"), !gdal_version().empty());
}

TEST_P(Ranks, SpillageGivesTheSameFilesAndEndsAtTheSameCalmStep) {
    expect_alike(scene_file(spillage_until_calm));
    const int steps = summary("alone")["steps"];
    EXPECT_TRUE(steps > 20 && steps < 2000 && steps % 2 == 1) << steps;
    expect_alike(scene_file(spillage_with_upkeep), {3});
}

TEST_P(Ranks, AGridWithTooFewRowsForAllStopsWhenSteadyAndIsDrawnAlike) {
    environment.pop_back();
    expect_alike(
        "cavity --set domain.cell=0.03 --set fluid.reynolds=20 --set run.time=500 --set run.until=steady" + with_fields,
        {3});
    EXPECT_EQ(summary("3-ranks")["stopped"], "steady");
}

TEST_P(Ranks, ACheckpointResumesOnAnyNumberOfThem) {
    for (const std::string& scene : {stream, shallow_water, spillage_with_upkeep}) {
        const std::string line = scene_file(scene) + " --set output.checkpoint_every=1e9 --set output.sample_every=" +
                                 (scene == stream ? "0.01" : "10");
        run(0, line + " --set run.steps=48 --out alone");
        run(2, line + " --set run.steps=17 --out parts");
        run(3, line + " --set run.steps=40 --out parts --resume");
        run(0, line + " --set run.steps=48 --out parts --resume");
        expect_as_alone("parts");
        for (const char* out : {"alone", "parts"}) fs::remove_all(folder / out);
    }
}

TEST_P(Ranks, ASignalToMpirunOrToAnyOfThemLeavesACheckpoint) {
    const std::string line = "run cavity --set domain.cell=0.01 --set run.time=1e6 --out ";
    for (const bool is_to_mpirun : {true, false}) {
        const std::string out = is_to_mpirun ? "by-launcher" : "by-rank";
        std::vector<std::string> words = command(2, line + out);
        words.insert(words.begin() + 3, {"sh", "-c", R"(echo $$ > "rank-$OMPI_COMM_WORLD_RANK"; exec "$0" "$@")"});
        Process job(words, folder.path(), environment);
        ASSERT_TRUE(eventually([&] { return fs::exists(folder / out / "series.csv") || job.has_ended(); }));
        if (is_to_mpirun) {
            job.signal(SIGUSR1);
        } else {
            kill(std::stoi(read_file(folder / "rank-1")), SIGTERM);
        }
        EXPECT_EQ(job.wait().status, 1);
        EXPECT_EQ(summary(out)["status"], "interrupted");
        const int steps = summary(out)["steps"];
        run(0, out + "/run.checkpoint --resume --set run.steps=" + std::to_string(steps + 5));
        EXPECT_EQ(summary(out)["steps"], steps + 5);
    }
}

TEST_P(Ranks, AnErrorEndsThemAllWithOneMessage) {
    const auto expect_once = [](const Outcome& outcome, int status, const std::string& words) {
        EXPECT_EQ(outcome.status, status) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(words));
        EXPECT_EQ(outcome.err.find(words), outcome.err.rfind(words)) << outcome.err;
    };
    expect_once(spillway(3, "run tunnel --set fluid.reynolds=-1"), 2, "fluid.reynolds: ");
    expect_once(spillway(2, "sweep tunnel --vary fluid.reynolds=1,2"), 2, "--shard");
    EXPECT_TRUE(fs::is_empty(folder.path()));
    expect_once(spillway(3,
                         "run tunnel --set domain.cell=0.01 --set lattice.collision=bgk --set fluid.reynolds=1e7 "
                         "--out wild"),
                1, "The flow diverged");
    EXPECT_EQ(summary("wild")["status"], "failed");

    // The last rank alone has no GPU, or too little memory for its 350 MB.
    const std::string handicap = GetParam() == Processor::cuda ? "export CUDA_VISIBLE_DEVICES=" : "ulimit -d 250000";
    std::vector<std::string> words =
        command(2, "run cavity --set domain.cells=[3000,3000] --set run.steps=1 --out big");
    words.insert(words.begin() + 3,
                 {"sh", "-c", "[ $OMPI_COMM_WORLD_RANK = 0 ] || " + handicap + R"(; exec "$0" "$@")"});
    expect_once(Process(words, folder.path(), environment).wait(), 1, "Rank 1 of 2 failed");
}

TEST(Launcher, RanksThatCannotReachEachOtherWriteNothing) {
    const ScratchFolder folder;
    const auto start_as = [&](const std::string& rank) {
        return run_spillway({"run", "cavity", "--set", "run.steps=1"}, folder, {"PMI_SIZE=2", "PMI_RANK=" + rank});
    };
    const Outcome first = start_as("0"), second = start_as("1");
    EXPECT_EQ(first.status, 2);
    EXPECT_THAT(first.err, HasSubstr("started as 2 ranks"));
    EXPECT_THAT(second.err, Not(HasSubstr("started as")));
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

}  // namespace
}  // namespace spillway
