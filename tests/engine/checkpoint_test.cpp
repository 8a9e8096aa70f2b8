#include "engine/checkpoint/checkpoint.hpp"

#include <gmock/gmock.h>

#include "engine/batch/field_set.hpp"
#include "engine/batch/runner.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/scene/library.hpp"
#include "engine/scene/supplies.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/fields.hpp"
#include "tests/support/process.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string>;

BACKEND_SUITE(Checkpoints);

void save(const fs::path& file, Scene scene, Model& model) {
    scene.supplies = {std::make_shared<const Supplies>(gather_supplies(scene)), scene.domain.site};
    write_checkpoint(file, scene, model, [](Archive&) {});
}

std::unique_ptr<Model> reopen(const fs::path& file, const Backend& backend) {
    Checkpoint checkpoint(file);
    std::unique_ptr<Model> model = create_model(checkpoint.scene(), backend);
    checkpoint.restore(*model);
    return model;
}

/// Of every field and result.
std::string bits_of(Model& model, const Scene& scene) {
    std::string bits;
    for (const FieldValues& field : read_fields(model, scene).fields) {
        const std::vector<float> values = field.values.stretch(0, field.values.size());
        bits.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    }
    for (const Reading& result : final_findings(model).results)
        bits += result.name + std::to_string(std::bit_cast<std::uint64_t>(result.value + 0.0));
    return bits;
}

Scene with_events(Scene scene, std::string_view events) {
    read_into(scene, events, "events");
    complete(scene);
    return scene;
}

std::vector<Scene> varied_scenes() {
    const Keys coarse{"domain.cell=0.02"};
    return {load_builtin_scene("tunnel", coarse),
            load_builtin_scene("tunnel", {"domain.cell=0.02", "lattice.storage=float16"}),
            load_builtin_scene("cylinder", {"domain.cell=0.04"}),
            load_builtin_scene("convection", {"domain.cell=0.0025"}),
            load_builtin_scene("plate", {"domain.cell=0.005"}),
            load_builtin_scene("valley", {"domain.cells=[61, 47]", "rain.rate=3.3"}),
            load_builtin_scene("dam-break", {"domain.cell=48", "model=spillage"}),
            load_builtin_scene("dam-break", {"domain.cell=48"}),
            load_builtin_scene("town", {"domain.cell=20", "front.clouds=3", "terrain.infiltration=5"}),
            with_events(load_builtin_scene("tunnel", coarse), R"(event = [
                { time = 0.1, set = ['edges.left.speed=2.5'], add = "body = [{ name = 'post', shape = 'circle', at = [1, 0.3], radius = 0.1 }]" },
                { time = 0.2, brush = 'Stir', along = [[1.2, 0.6], [1.3, 0.7]], reach = 0.1, held = 0.1 },
                { time = 0.7, remove = ['cylinder'] }])")};
}

TEST_P(Checkpoints, ARestoredModelGoesOnToTheBit) {
    const ScratchFolder folder;
    for (const Scene& scene : varied_scenes()) {
        const auto unbroken = create_model(scene, backend());
        for (const std::int64_t steps : {0, 37, 300}) {
            unbroken->advance({.steps = steps});
            save(folder / "a.checkpoint", scene, *unbroken);
            const auto restored = reopen(folder / "a.checkpoint", backend(0, 1));
            ASSERT_TRUE(bits_of(*restored, scene) == bits_of(*unbroken, scene))
                << scene.title << " as saved, " << steps;
            for (Model* model : {unbroken.get(), restored.get()}) model->advance({.steps = 211});
            ASSERT_TRUE(bits_of(*restored, scene) == bits_of(*unbroken, scene)) << scene.title << ' ' << steps;
        }
    }
}

TEST_P(Checkpoints, GoOnOnAnotherBackEnd) {
    const ScratchFolder folder;
    for (const Scene& scene : varied_scenes()) {
        const auto first = create_model(scene, backend());
        first->advance({.steps = 200});
        save(folder / "a.checkpoint", scene, *first);
        const auto second = reopen(folder / "a.checkpoint", {.processor = Processor::cpu, .scalar = true});
        for (Model* model : {first.get(), second.get()}) model->advance({.steps = 10});
        const std::string_view name = type_of(scene).fields().front().name;
        const std::vector<Texel> a = field_of(*first, scene, name), b = field_of(*second, scene, name);
        double worst = 0;
        for (std::size_t i = 0; i < a.size(); ++i) worst = std::max<double>(worst, std::abs(a[i].value - b[i].value));
        // Ten steps of another rounding, which is coarse with 16 bits.
        EXPECT_LE(worst, (scene.flow.lattice.storage == Storage::float16 ? 5e-3 : 1e-4) * first->field_range(0))
            << scene.title;
    }
}

TEST(Checkpoint, NeedsNoneOfItsScenesFiles) {
    const ScratchFolder folder;
    replace_file(folder / "rain.csv", "time,rate\n0,80\n600,0\n");
    replace_file(folder / "wing.dat",
                 "wing\n1 0\n0.7 0.05\n0.3 0.08\n0.1 0.05\n0 0\n0.1 -0.03\n0.3 -0.04\n0.7 -0.02\n1 0\n");
    std::vector<std::string> texts{
        "model = 'shallow-water'\nrain.rate = 'rain.csv'\nterrain.preset = 'plane'\ndomain.cell = 5",
        "domain.cell = 0.04\nedges.top.speed = 1\nbody = [{ shape = 'airfoil', file = 'wing.dat', at = [0.5, 0.5], "
        "chord = 1 }]"};
    if (!gdal_version().empty()) {
        const std::string header =
            "ncols 4\nnrows 3\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\nNODATA_value -9999\n";
        replace_file(folder / "dem.asc", header + "9 8 7 -9999\n8 7 6 5\n9 8 7 6\n");
        replace_file(folder / "n.asc", header + "0.1 0.1 0.03 0.03\n0.1 0.1 0.03 0.03\n0.1 0.1 0.03 0.03\n");
        texts.emplace_back(
            "model = 'shallow-water'\nrain.rate = 90\nterrain = { file = 'dem.asc', manning = 'n.asc' }");
    }
    std::vector<std::pair<Scene, std::unique_ptr<Model>>> runs;
    for (const std::string& text : texts) {
        const Scene scene = parse_scene(text, (folder / "scene.toml").string());
        runs.emplace_back(scene, create_model(scene, {})).second->advance({.steps = 20});
        save(folder / (std::to_string(runs.size()) + ".checkpoint"), scene, *runs.back().second);
    }
    for (const char* file : {"rain.csv", "wing.dat", "dem.asc", "n.asc"}) fs::remove(folder / file);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const auto& [scene, unbroken] = runs[i];
        const auto restored = reopen(folder / (std::to_string(i + 1) + ".checkpoint"), {});
        for (Model* model : {unbroken.get(), restored.get()}) model->advance({.steps = 20});
        EXPECT_TRUE(bits_of(*restored, scene) == bits_of(*unbroken, scene)) << texts[i];
    }
}

TEST(Checkpoint, ThatIsDamagedOrNewerSaysSo) {
    const ScratchFolder folder;
    const Scene scene = load_builtin_scene("tunnel", {"domain.cell=0.05"});
    save(folder / "a.checkpoint", scene, *create_model(scene, {}));
    const std::string whole = read_file(folder / "a.checkpoint");
    const auto with_byte = [&](std::size_t at, char byte) { return std::string(whole).replace(at, 1, 1, byte); };
    for (const auto& [bytes, complaint] : {std::pair{whole.substr(0, whole.size() - 1), "cut short"},
                                           {whole.substr(0, 12), "cut short"},
                                           {with_byte(whole.size() - 1, static_cast<char>(~whole.back())), "damaged"},
                                           {with_byte(8, 2), "newer Spillway"},
                                           {"", "no checkpoint"}}) {
        replace_file(folder / "b.checkpoint", bytes);
        EXPECT_THAT([&] { return Checkpoint(folder / "b.checkpoint").scene().title; },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(complaint)));
    }
}

/// These files were saved by the first release. They must never be written again.
TEST(Checkpoint, AndSceneOfFormatOneOpenWhole) {
    const fs::path fixtures = SPILLWAY_FIXTURES;
    if (!fs::exists(fixtures)) GTEST_SKIP() << "The source tree is not at " << fixtures;
    for (const std::string name : {"flow", "heat", "shallow-water", "spillage"}) {
        const Scene scene = load_scene(fixtures / (name + ".toml"));
        const auto restored = reopen(fixtures / (name + ".checkpoint"), {}), fresh = create_model(scene, {});
        EXPECT_EQ(Checkpoint(fixtures / (name + ".checkpoint")).scene(), scene);
        ASSERT_EQ(restored->status().steps, 40);
        restored->advance({.steps = 10});
        fresh->advance({.steps = 50});
        const std::vector<Reading> kept = restored->readings(), recomputed = fresh->readings();
        ASSERT_EQ(kept.size(), recomputed.size());
        for (std::size_t i = 0; i < kept.size(); ++i) {
            if (std::isnan(recomputed[i].value) || kept[i].name == "water.error") continue;
            // Another processor rounds differently.
            EXPECT_NEAR(kept[i].value, recomputed[i].value, 1e-3 * std::abs(recomputed[i].value) + 1e-5)
                << name << ' ' << kept[i].name;
        }
    }
}

}  // namespace
}  // namespace spillway
