#include "engine/batch/runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/batch/field_files.hpp"
#include "engine/batch/scribe.hpp"
#include "engine/batch/vigil.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/ranks/team.hpp"
#include "engine/scene/library.hpp"
#include "engine/scene/supplies.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;

constexpr double slice_seconds = 0.1;       // between looks at the progress bar and at Ctrl-C
constexpr double checkpoint_seconds = 600;  // of wall time, unless the scene gives a period
constexpr std::int64_t first_slice = 16;    // steps: whole passes on every back end

/// Files are read once, so that a checkpoint holds what the run began with.
Scene with_supplies(Scene scene) {
    if (!scene.supplies.held)
        scene.supplies = {std::make_shared<const Supplies>(gather_supplies(scene)), scene.domain.site};
    return scene;
}

class Run {
public:
    Run(const Scene& scene, const Backend& backend, const ResultFolder& folder, const RunHooks& hooks)
        : scene_(with_supplies(scene)),
          folder_(folder),
          hooks_(hooks),
          schedule_(schedule_of(scene)),
          formats_(field_formats(scene)),
          model_(create_model(scene_, backend)),
          sampler_(schedule_.sample_every, schedule_.span.until,
                   [this](double time, const auto& values) { series_->add(time, values); }),
          summary_{.backend = backend, .grid = grid_of(scene)} {}

    Summary complete(const RunStart& start) {
        begin(start);
        try {
            step_to_end();
            if (summary_.status == RunStatus::interrupted || scene_.output.checkpoint_every) save_checkpoint();
            collect_results();
            write_last_outputs();
        } catch (const std::runtime_error& error) {
            summary_.status = RunStatus::failed;
            summary_.error = error.what();
        }
        const Status status = note_progress();
        summary_.warnings.insert(summary_.warnings.begin(), status.warnings.begin(), status.warnings.end());
        if (const std::string_view caveat = type_of(scene_).caveat(); !caveat.empty())
            summary_.warnings.emplace_back(caveat);
        replace_file(folder_.summary(), summary_json(summary_));
        if (summary_.status == RunStatus::finished && !scene_.output.checkpoint_every) fs::remove(folder_.checkpoint());
        return summary_;
    }

private:
    /// Nothing in the folder is touched until the start is known to be sound.
    void begin(const RunStart& start) {
        if (start.checkpoint != nullptr) start.checkpoint->restore(*model_);
        const double now = model_->status().time;
        if (start.checkpoint != nullptr && start.is_resumed) {
            keep(start.checkpoint->run_state());
            series_.emplace(folder_.series(), series_length_);
            folder_.prepare_to_resume();
            save_scene(scene_, folder_.scene());
        } else {
            folder_.prepare();
            save_scene(scene_, folder_.scene());  // first, so that --resume knows whose the other files are
            series_.emplace(folder_.series(), model_->readings());
            skip_to(now);
        }
        schedule_.checkpoints.take(now);
        if (now == 0 || sampler_.last_time() != now) sampler_.offer(now, values_of(model_->readings()));
    }

    /// A run that branches from a checkpoint makes no outputs for the times before it.
    void skip_to(double time) {
        sampler_.skip_to(time);
        for (Ticker* ticker : {&schedule_.frames, &schedule_.fields, &schedule_.averages}) {
            if (ticker->period && time > ticker->first)
                ticker->first += std::ceil((time - ticker->first) / *ticker->period) * *ticker->period;
        }
    }

    void keep(Archive& archive) {
        archive(sampler_, series_length_, schedule_.frames, schedule_.fields, schedule_.averages, field_times_, means_,
                vigil_, summary_.seconds);
    }

    void save_checkpoint() {
        finish_writing();
        series_length_ = series_->settle();
        write_checkpoint(folder_.checkpoint(), scene_, *model_, [this](Archive& archive) { keep(archive); });
        checkpoint_time_ = wall_time();
    }

    void finish_writing() {
        picture_scribe_.finish();
        field_scribe_.finish();
    }

    Status note_progress() {
        Status status = model_->status();
        summary_.steps = status.steps;
        summary_.time = status.time;
        return status;
    }

    void step_to_end() {
        const Span end = schedule_.span;
        for (std::int64_t slice = first_slice;;) {
            const Status status = note_progress();
            make_due_outputs(status.time);
            if (vigil_.is_over()) summary_.stopped = scene_.run.until == Until::steady ? "steady" : "settled";
            if (status.ended || vigil_.is_over() || status.steps >= end.steps || has_reached(status.time, end.until))
                return;
            const double done =
                std::max(static_cast<double>(status.steps) / static_cast<double>(end.steps), status.time / end.until);
            if (hooks_.progress && !hooks_.progress(done, summary_)) {
                summary_.status = RunStatus::interrupted;
                return;
            }
            const bool is_overdue =
                !scene_.output.checkpoint_every && wall_time() > checkpoint_time_ + checkpoint_seconds;
            if (schedule_.checkpoints.take(status.time) || is_overdue) save_checkpoint();

            const double until =
                std::min({end.until, drawing_ ? schedule_.frames.next() : end.until, schedule_.fields.next(),
                          schedule_.averages.next(), schedule_.checkpoints.next(), vigil_.next_look()});
            const double start = wall_time();
            model_->advance({std::min(slice, end.steps - status.steps), until}, &sampler_);
            const double took = wall_time() - start;
            summary_.seconds += took;
            if (took < slice_seconds / 2 && model_->status().steps == status.steps + slice) slice *= 2;
            if (took > slice_seconds * 2) slice = std::max(first_slice, slice / 2);
        }
    }

    void make_due_outputs(double time) {
        while (drawing_ && has_reached(time, schedule_.frames.next())) {
            fs::create_directories(folder_.frames());
            draw(folder_.frame(schedule_.frames.count++));
        }
        const bool is_averaged = schedule_.averages.take(time), is_written = schedule_.fields.take(time);
        if (is_averaged || is_written) {
            model_->readings();  // which throws for a state that is not fit to be written
            FieldSet set = read_fields(*model_, scene_, scratch_);
            if (is_averaged) means_.add(set);
            if (is_written) write_numbered(std::move(set));
        }
        vigil_.look(*model_, time);
        series_->flush();
    }

    void write_numbered(FieldSet set) {
        field_scribe_.finish();
        field_times_.push_back(set.time);
        field_scribe_.start([this, fields = std::make_shared<const FieldSet>(std::move(set))] {
            const std::size_t count = field_times_.size();
            write_field_files(folder_.fields(), numbered_stem(count - 1), *fields, formats_);
            // The index grows with the run, so a long one is rewritten ever more rarely.
            if (count % (count / 100 + 1) == 0) write_time_index(folder_.fields(), field_times_, formats_);
        });
    }

    void collect_results() {
        const Findings findings = final_findings(*model_);
        summary_.results = findings.results;
        summary_.warnings.insert(summary_.warnings.end(), findings.warnings.begin(), findings.warnings.end());
        if (scene_.run.until == Until::steady && summary_.status == RunStatus::finished && !vigil_.is_over())
            summary_.warnings.emplace_back("The run reached its end before it was steady. Give it a longer run.time.");
        for (const LineProfile& profile : findings.profiles)
            replace_file(folder_.profile(profile.name), profile_csv(profile));
        try {
            model_->write_maps(folder_.path());
        } catch (const InputError& error) {  // this build cannot write them
            summary_.warnings.push_back(fmt::format("The maps are missing. {}", error.what()));
        }
    }

    void write_last_outputs() {
        draw(folder_.picture());
        field_scribe_.finish();
        if (!field_times_.empty()) write_time_index(folder_.fields(), field_times_, formats_);
        if (!formats_.empty()) {
            FieldSet last = read_fields(*model_, scene_, scratch_);
            write_field_files(folder_.fields(), "final", last, formats_);
            if (means_.count() > 0)
                write_field_files(folder_.fields(), "mean", means_.means_like(std::move(last)), formats_);
        }
        if (scene_.output.average_from && means_.count() == 0)
            summary_.warnings.emplace_back("There are no means, since the run stopped before output.average_from.");
        finish_writing();
        if (scene_.output.video && drawing_ && summary_.status == RunStatus::finished) film();
    }

    void draw(const fs::path& png) {
        if (!drawing_) return;
        picture_scribe_.finish();
        try {
            picture_scribe_.start([png, encode = hooks_.draw(*model_)] { replace_file(png, encode()); });
        } catch (const std::runtime_error& error) {
            drawing_ = false;
            summary_.warnings.push_back(
                fmt::format("Pictures are missing from {} on. {}", png.filename().string(), error.what()));
        }
    }

    void film() {
        std::vector<fs::path> frames(schedule_.frames.count);
        for (std::size_t i = 0; i < frames.size(); ++i) frames[i] = folder_.frame(static_cast<std::int64_t>(i));
        try {
            hooks_.film(frames, folder_.video());
        } catch (const std::runtime_error& error) {
            summary_.warnings.push_back(fmt::format("The video is missing. {}", error.what()));
        }
    }

    const Scene scene_;
    const ResultFolder& folder_;
    const RunHooks& hooks_;
    Schedule schedule_;
    std::vector<std::string> formats_;
    std::unique_ptr<Model> model_;
    std::optional<SeriesFile> series_;
    std::uint64_t series_length_ = 0;  ///< at the last checkpoint
    Sampler sampler_;
    std::vector<double> field_times_;
    /// Where whole fields wait. The leader of several ranks may have no room for them in memory.
    fs::path scratch_ = rank_place().ranks > 1 ? folder_.path() : fs::path();
    FieldMeans means_{grid_of(scene_).count(), scratch_};
    Vigil vigil_{scene_};
    Summary summary_;
    bool drawing_ = static_cast<bool>(hooks_.draw);
    double checkpoint_time_ = wall_time();
    Scribe picture_scribe_, field_scribe_;  ///< last, since their jobs use the rest
};

}  // namespace

Findings final_findings(Model& model) {
    Findings findings = model.findings();
    const std::vector<Reading> readings = model.readings();
    findings.results.insert(findings.results.begin(), readings.begin(), readings.end());
    return findings;
}

Summary run_scene(const Scene& scene, const Backend& backend, const ResultFolder& folder, const RunHooks& hooks,
                  const RunStart& start) {
    return Run(scene, backend, folder, hooks).complete(start);
}

}  // namespace spillway
