#include "app/commands/batch.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>

#include "app/render/video.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/ranks/team.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> interrupted = false;
std::atomic<bool> is_alone = true;  // one signal to a job may reach its leader by several ways

extern "C" void note_interrupt(int number) {
    interrupted = true;
    if (is_alone) std::signal(number, SIG_DFL);
}

void film(const std::vector<fs::path>& frames, const fs::path& file) {
    std::optional<Video> video;
    for (const fs::path& frame : frames) {
        const Capture picture = capture_of(read_file(frame));
        (video ? *video : video.emplace(file, picture.size)).add(picture);
    }
    if (video) video->finish();
}

}  // namespace

void watch_for_interrupts() {
    is_alone = rank_place().ranks == 1;
    for (const int number : stop_signals()) std::signal(number, note_interrupt);
}

bool is_interrupted() {
    return interrupted;
}

fs::path folder_for(const SceneArgument& argument, const RunOptions& options, std::string_view suffix) {
    if (!options.out.empty()) return options.out;
    if (options.resume && is_checkpoint_name(argument.name)) return fs::absolute(argument.name).parent_path();
    const std::string stem = fs::path(argument.name).stem().string().append(suffix);
    if (options.resume && fs::exists(stem + "-2")) {
        throw InputError(fmt::format(
            "There are several folders, {0} and {0}-2 among them. Name the one to resume with --out.", stem));
    }
    return options.overwrite || options.resume ? fs::path(stem) : ResultFolder::unused_path(stem);
}

RunHooks picture_hooks(const std::function<Capture(Model&)>& draw_capture) {
    const auto draw = [draw_capture](Model& model) -> std::function<std::string()> {
        return [picture = draw_capture(model)] { return png_of(picture); };
    };
    return {draw, film};
}

}  // namespace spillway
