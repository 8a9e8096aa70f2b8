#include "app/commands/window.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/window/measure.hpp"
#include "app/window/view_controls.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/programs.hpp"

namespace spillway {
namespace {

Document load_document(const SceneArgument& argument, const SceneCheck& check) {
    if (is_builtin_scene(argument.name)) return Document(argument.load(check));
    return open_document(argument.name, argument.overrides, check);
}

std::string batch_command(const SceneArgument& argument) {
    std::vector<std::string> words{"spillway", "run", argument.name};
    for (const std::string& change : argument.overrides) words.insert(words.end(), {"--set", change});
    return shell_line(words);
}

}  // namespace

void open_window(const SceneArgument& argument, const BackendRequest& request, const WindowOptions& options) {
    const double launched = wall_time();
    // NaN lies outside no range, so the command line lets it through.
    if (std::isnan(options.scale.value_or(1) + options.measure.value_or(1))) {
        throw InputError("--scale and --measure take a number.");
    }
    check_layers(options.show);
    const Document document =
        load_document(argument, [&](const Scene& scene) { check_can_open(scene, choose_backend(request)); });
    try {
        Laboratory laboratory(document, request, options);
        if (options.measure) return measure_window(laboratory, *options.measure, launched);
        while (laboratory.await_frame()) laboratory.draw_frame();
    } catch (const NoDisplay& error) {
        throw std::runtime_error(fmt::format("Cannot open a window: {}.\nTo run this scene without one:\n    {}",
                                             error.what(), batch_command(argument)));
    }
}

}  // namespace spillway
