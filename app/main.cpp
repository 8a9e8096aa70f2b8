// The command line. Each command's work is in app/commands/.

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "app/commands/bench.hpp"
#include "app/commands/bristol.hpp"
#include "app/commands/eduhpc.hpp"
#include "app/commands/info.hpp"
#include "app/commands/lesson.hpp"
#include "app/commands/options.hpp"
#include "app/commands/run.hpp"
#include "app/commands/scenes.hpp"
#include "app/commands/sweep.hpp"
#include "app/commands/validate.hpp"
#include "app/commands/window.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/machine.hpp"
#include "engine/ranks/team.hpp"
#include "engine/scene/reference.hpp"

namespace spillway {
namespace {

void add_scene_argument(CLI::App& command, SceneArgument& scene) {
    command.add_option("SCENE", scene.name, "A scene, terrain or checkpoint file, or a name from `spillway scenes`");
    command.add_option("--set", scene.overrides, "Change a scene key, as in fluid.viscosity=2e-3")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void add_backend_options(CLI::App& command, BackendRequest& request) {
    const auto choose = [&request](const std::string& name) {
        if (name != "auto") request.processor = name == "cuda" ? Processor::cuda : Processor::cpu;
    };
    command.add_option_function<std::string>("--backend", choose, "Where to compute (default: auto)")
        ->check(CLI::IsMember({"auto", "cuda", "cpu"}));
    command.add_option("--threads", request.threads, "CPU threads (default: every core)")->check(CLI::Range(1, 1024));
}

void add_window_options(CLI::App& program, WindowOptions& window) {
    CLI::Option* paused = program.add_flag("--paused", window.paused, "Start paused");
    program.add_flag("--unpaced", window.unpaced, "Play as fast as the machine can");
    program.add_flag("--present", window.present, "Start with large type and a light theme, for a projector");
    program.add_option("--show", window.show, "Start with some of tracers, arrows, streamlines, contours, smoke, 3d")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("A,B");
    program.add_flag("--no-interop", window.copy, "Copy fields to the display, even where CUDA could write them there");
    program.add_option("--size", window.size, "The window's size in pixels, as in 1920x1080")
        ->delimiter('x')
        ->type_name("WxH")
        ->check(CLI::Range(200, 16384));
    program.add_option("--scale", window.scale, "The size of text and controls (default: the desktop's)")
        ->check(CLI::Range(0.5, 4.0));
    program.add_option("--measure", window.measure, "Run the window this long, print how fast it was, and quit")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.1, 3600.0))
        ->excludes(paused);
}

void add_folder_options(CLI::App& command, RunOptions& batch) {
    command.add_option("--out", batch.out, "The folder (default: a new one named after the scene)")->type_name("DIR");
    CLI::Option* overwrite = command.add_flag("--overwrite", batch.overwrite, "Replace the results that it holds");
    command.add_flag("--resume", batch.resume, "Do only what is missing from it")->excludes(overwrite);
}

void add_sweep_options(CLI::App& command, SweepOptions& plan) {
    command.add_option("--vary", plan.variations, "A key and its values: KEY=A,B,C or KEY=FROM..TO/STEP")
        ->type_name("KEY=VALUES")
        ->allow_extra_args(false)
        ->required();
    command.add_option("--shard", plan.shard, "Run only every Nth case, from the Ith; I counts from 1")
        ->type_name("I/N");
    command.add_option("--jobs", plan.jobs, "Cases to run at once (default: to suit their size)")
        ->check(CLI::Range(1, 256));
}

void add_bristol_options(CLI::App& command, BristolOptions& course) {
    command.add_option("PARAMS", course.parameters, "Seven numbers: nx ny steps Reynolds-length density accel omega")
        ->required();
    command.add_option("OBSTACLES", course.obstacles, "A line \"x y 1\" for each solid cell")->required();
    CLI::Option* out =
        command.add_option("--out", course.out, "The folder for av_vels.dat and final_state.dat (default: this one)")
            ->type_name("DIR");
    CLI::Option* save =
        command.add_option("--save-scene", course.save_scene, "Write the case as a scene instead of running it")
            ->type_name("FILE")
            ->excludes(out);
    command.add_flag("--overwrite", course.overwrite, "Replace those files if they exist");
    command.add_option("--check", course.check, "Write nothing, and compare your two files in DIR with the results")
        ->type_name("DIR")
        ->excludes(out, save);
}

void require_one_rank(std::string_view what, std::string_view advice) {
    if (rank_place().ranks > 1)
        throw InputError(fmt::format("{} cannot be split among {} ranks. {}", what, rank_place().ranks, advice));
}

int dispatch(int argc, char** argv) {
    CLI::App program(
        "Spillway: a laboratory for two-dimensional flow, heat and floods. Without a command, it opens a window.",
        "spillway");
    program.set_version_flag("--version", "spillway " SPILLWAY_VERSION);
    program.require_subcommand(0, 1);
    BackendRequest backend;
    SceneArgument scene;
    add_scene_argument(program, scene);
    add_backend_options(program, backend);
    WindowOptions window;
    add_window_options(program, window);
    const auto add_command = [&](const char* name, const char* help) {
        CLI::App* command = program.add_subcommand(name, help);
        add_backend_options(*command, backend);
        return command;
    };

    RunOptions batch;
    CLI::App* run = add_command("run", "Run a scene without a window, and write its results to a folder");
    add_scene_argument(*run, scene);
    add_folder_options(*run, batch);

    SweepOptions plan;
    CLI::App* sweep = add_command("sweep", "Run a scene for every combination of some settings, and report on them");
    add_scene_argument(*sweep, scene);
    add_folder_options(*sweep, batch);
    add_sweep_options(*sweep, plan);

    CLI::App* lesson = add_command("lesson", "Play a lesson without a window, and check its goals and figures");
    add_scene_argument(*lesson, scene);

    const CLI::App* scenes = add_command("scenes", "List the built-in scenes");
    const CLI::App* keys = add_command("keys", "List every scene key, with its default and limits");
    const CLI::App* info = add_command("info", "Show the version, back ends, GPU and display path");

    ValidateOptions checks;
    CLI::App* validate = add_command("validate", "Compare results with published ones");
    validate->add_option("CASE", checks.cases,
                         "Such as cavity-1000, or cavity for all three (default: the quick ones)");
    validate->add_flag("--full", checks.full, "Run every case");

    BenchOptions timing;
    CLI::App* bench = add_command("bench", "Time the solvers beside the memory's limit and one step at a time");
    bench->add_option("CASE", timing.cases, "Such as tunnel-1024x1024 (default: the usual ones for the back end)");
    bench->add_flag("--json", timing.json, "Print JSON instead of a table");
    bench->add_option("--seconds", timing.seconds, "Roughly how long each measurement lasts")
        ->check(CLI::Range(0.001, 600.0));

    EduhpcOptions flood;
    CLI::App* eduhpc = add_command("eduhpc", "Run a case of the EduHPC flood assignment, with its own arguments");
    eduhpc->allow_extras()->footer(eduhpc_usage());  // as positional arguments, numbers like -.5 would not parse
    eduhpc->add_option("--save-scene", flood.save_scene, "Write the case as a scene instead of running it");
    eduhpc->add_flag("--overwrite", flood.overwrite, "Replace that file if it exists");
    eduhpc->add_flag("--checksum", flood.checksum, "Also print the exact totals and a CRC-32 of the final water");
    eduhpc->add_flag("--scalar", flood.scalar, "Compute one cell at a time on the CPU, as a baseline for timings");

    BristolOptions course;
    CLI::App* bristol = add_command("bristol", "Run a case of Bristol's D2Q9-BGK coursework, with its own files");
    add_bristol_options(*bristol, course);

    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? exit_done : exit_bad_input;
    }

    if (program.get_subcommands().empty()) require_one_rank("The window", "`spillway run` can.");
    if (*sweep) require_one_rank("A sweep", "Share its cases among jobs with --shard.");
    if (*lesson) require_one_rank("A lesson", "Start it alone.");
    if (*bench) require_one_rank("A benchmark", "`spillway run` prints its rate.");

    if (program.get_subcommands().empty()) open_window(scene, backend, window);
    if (*run) return run_batch(scene, batch, choose_backend(backend));
    if (*sweep) return run_sweep(scene, plan, batch, choose_backend(backend));
    if (*lesson) return check_lesson(scene, choose_backend(backend));
    if (*validate) return run_validation(chosen_cases(checks), choose_backend(backend));
    if (*scenes) list_scenes();
    if (*keys) fmt::print("{}", key_reference());
    if (*info) print_info(choose_backend(backend));
    if (*bench) run_bench(timing, choose_backend(backend));
    if (*eduhpc) run_eduhpc(eduhpc->remaining(), flood, backend);
    if (*bristol) return run_bristol_command(course, backend);
    return exit_done;
}

}  // namespace
}  // namespace spillway

int main(int argc, char** argv) {
    try {
        spillway::Team team;
        if (team.leads()) return spillway::dispatch(argc, argv);
        team.serve();
        return spillway::exit_done;
    } catch (const spillway::InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return spillway::exit_bad_input;
    } catch (const std::bad_alloc&) {
        std::fputs("Out of memory. Use larger cells, or close other programs.\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    return spillway::exit_failed;
}
