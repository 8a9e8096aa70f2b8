#include "app/commands/sweep.hpp"

#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "app/commands/batch.hpp"
#include "app/commands/easel.hpp"
#include "app/commands/progress_bar.hpp"
#include "app/report/sweep_report.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/core/machine.hpp"
#include "engine/core/parse_number.hpp"
#include "engine/core/text.hpp"
#include "kernels/gpu_choice.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;

constexpr std::array merged_files{"sweep.csv", "report.html", "convergence.csv"};

std::vector<std::size_t> cases_of_shard(const std::string& shard, std::size_t count) {
    const std::vector<std::string_view> parts = split(shard.empty() ? std::string_view("1/1") : shard, '/');
    const double first = parse_number(parts.front()).value_or(0), stride = parse_number(parts.back()).value_or(0);
    if (parts.size() != 2 || !(first >= 1 && first <= stride && stride <= 1e9) || first != std::floor(first) ||
        stride != std::floor(stride))
        throw InputError(fmt::format("--shard {}: expected I/N, with I from 1 to N", shard));
    std::vector<std::size_t> cases;
    for (auto i = static_cast<std::size_t>(first) - 1; i < count; i += static_cast<std::size_t>(stride))
        cases.push_back(i);
    return cases;
}

class SweepRun {
public:
    SweepRun(const SceneArgument& argument, const SweepOptions& plan, const RunOptions& options, const Backend& backend)
        : argument_(argument),
          options_(options),
          backend_(backend),
          results_{Sweep(plan.variations)},
          cases_(cases_of_shard(plan.shard, results_.sweep.count())),
          folder_(folder_for(argument, options, "-sweep")) {
        if (!plan.shard.empty() && options.out.empty())
            throw InputError("--shard needs --out, which all shards share.");
        results_.records.resize(results_.sweep.count(), {.status = "missing"});
        survey();
        choose_jobs(plan.jobs);
    }

    void run_cases() {
        fs::create_directories(folder_);
        for (const char* name : merged_files) fs::remove(folder_ / name);
        fmt::print(stderr, "Running {} case{}, {} at a time ({}: {})\n", cases_.size(), cases_.size() == 1 ? "" : "s",
                   jobs_, backend_name(backend_), describe_hardware(backend_));
        watch_for_interrupts();
        ProgressBar bar;
        std::vector<std::atomic<double>> shares(jobs_);
        std::atomic<std::size_t> next = 0, done = 0;
        std::atomic<int> working = jobs_;
        std::vector<std::jthread> workers;
        workers.reserve(shares.size());
        for (std::atomic<double>& share : shares) {
            workers.emplace_back([&] {
                for (std::size_t i = next++; i < cases_.size() && !is_interrupted(); i = next++, ++done, share = 0)
                    results_.records[cases_[i]] = run_case(cases_[i], share);
                --working;
            });
        }
        for (constexpr double patience = 0.05; working > 0; easel_.serve(patience)) {
            auto sum = static_cast<double>(done);
            for (const std::atomic<double>& share : shares) sum += share;
            bar.show(std::min(1.0, sum / static_cast<double>(cases_.size())),
                     fmt::format("{} of {} cases", done.load(), cases_.size()));
        }
    }

    void merge() const {
        replace_file(folder_ / merged_files[0], sweep_csv(results_));
        replace_file(folder_ / merged_files[1], sweep_report(title_, results_, folder_, backend_.threads));
        const std::vector<Convergence> convergence = convergence_of(results_);
        if (!convergence.empty()) replace_file(folder_ / merged_files[2], convergence_csv(convergence));
        for (const Convergence& each : convergence) {
            if (!each.found) continue;
            fmt::print("{}{}{}: order {:.2f}, extrapolated {:.7g}\n", each.finest.name, each.others.empty() ? "" : " ",
                       each.others, each.found->order, each.found->limit);
        }
    }

    ExitStatus report() const {
        std::size_t finished = 0;
        for (const std::size_t index : cases_) {
            const Record& record = results_.records[index];
            finished += record.status == "finished" ? 1 : 0;
            fmt::print("{}  {}  {}{}{}\n", results_.sweep.folder_of(index),
                       fmt::join(results_.sweep.assignments_of(index), " "), record.status,
                       record.error.empty() ? "" : ": ", record.error);
        }
        std::fflush(stdout);
        fmt::print(stderr, "{} of {} cases finished. Results are in {}\n", finished, cases_.size(), folder_.string());
        if (is_interrupted()) fmt::print(stderr, "The same command with --resume goes on from here.\n");
        return finished == cases_.size() ? exit_done : exit_failed;
    }

private:
    Scene scene_of(std::size_t index) const {
        SceneArgument varied = argument_;
        for (std::string& assignment : results_.sweep.assignments_of(index))
            varied.overrides.push_back(std::move(assignment));
        return varied.load([](const Scene& scene) { schedule_of(scene); });
    }

    /// Refuses, before anything is written, a sweep that has no valid case or that would replace results.
    void survey() {
        if (fs::exists(folder_) && !fs::is_directory(folder_))
            throw InputError(fmt::format("{} is a file; --out names a folder.", folder_.string()));
        for (const char* name : merged_files) {
            if (!options_.overwrite && !options_.resume && fs::exists(folder_ / name))
                throw InputError(
                    fmt::format("{} exists. Choose another folder with --out, or add --resume or --overwrite.",
                                (folder_ / name).string()));
        }
        std::string first_error;
        for (const std::size_t index : cases_) {
            std::optional<Scene> scene;
            try {
                scene = scene_of(index);
            } catch (const InputError& error) {
                if (first_error.empty()) first_error = error.what();
                continue;
            }
            const ResultFolder folder(folder_ / results_.sweep.folder_of(index), options_.overwrite || options_.resume,
                                      *scene);
            if (options_.resume && !fs::exists(folder.checkpoint())) check_is_own(folder, *scene);
            largest_ = std::max(largest_, grid_of(*scene).count());
            title_ = scene->title.empty() ? argument_.name : scene->title;
        }
        if (largest_ == 0 && !cases_.empty()) throw InputError(first_error);
    }

    /// A small grid cannot keep a GPU or many cores busy by itself.
    void choose_jobs(std::optional<int> asked) {
        constexpr std::size_t small_grid = 1 << 18;
        constexpr int most_on_gpu = 8;
        const int usual = largest_ > small_grid                   ? 1
                          : backend_.processor == Processor::cuda ? std::min(backend_.threads, most_on_gpu)
                                                                  : backend_.threads;
        jobs_ = std::max(1, std::min(asked.value_or(usual), static_cast<int>(cases_.size())));
        if (largest_ <= small_grid) share_gpu(jobs_);
    }

    Record run_case(std::size_t index, std::atomic<double>& share) {
        const fs::path path = folder_ / results_.sweep.folder_of(index);
        try {
            const Scene scene = scene_of(index);
            if (!options_.resume || !is_concluded(path, scene)) {
                check_fits(scene, backend_);  // before any terrain is read
                Backend backend = backend_;
                backend.threads = std::max(1, backend.threads / jobs_);
                RunHooks hooks = picture_hooks([&](Model& model) { return easel_.draw(model, scene); });
                hooks.progress = [&](double done, const Summary&) {
                    share = done;
                    return !is_interrupted();
                };
                const ResultFolder folder(path, true, scene);
                options_.resume ? resume_scene(scene, backend, folder, hooks)
                                : run_scene(scene, backend, folder, hooks);
            }
            return read_record(path).value_or(Record{.status = "missing"});
        } catch (const std::exception& error) {
            return {.status = "failed", .error = error.what()};
        }
    }

    const SceneArgument& argument_;
    const RunOptions& options_;
    Backend backend_;
    SweepResults results_;
    std::vector<std::size_t> cases_;
    fs::path folder_;
    std::string title_;
    std::size_t largest_ = 0;  ///< cells
    int jobs_ = 1;
    Easel easel_;
};

}  // namespace

ExitStatus run_sweep(const SceneArgument& argument, const SweepOptions& plan, const RunOptions& options,
                     const Backend& backend) {
    SweepRun sweep(argument, plan, options, backend);
    sweep.run_cases();
    if (plan.shard.empty()) sweep.merge();
    return sweep.report();
}

}  // namespace spillway
