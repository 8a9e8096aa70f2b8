// Stands in for the window and the renderer in a build without them.

#include <stdexcept>

#include "app/commands/window.hpp"
#include "app/render/picture.hpp"
#include "app/window/display.hpp"
#include "engine/core/errors.hpp"

namespace spillway {
namespace {

[[noreturn]] void no_renderer() {
    throw std::runtime_error("Spillway was built without its window, whose renderer draws them.");
}

}  // namespace

void open_window(const SceneArgument& /*argument*/, const BackendRequest& /*request*/,
                 const WindowOptions& /*options*/) {
    throw InputError("Spillway was built without its window. `spillway run SCENE` needs none.");
}

std::string describe_display(const Backend& /*backend*/) {
    return "not built";
}

struct PictureWriter::Studio {};

PictureWriter::PictureWriter() {
    no_renderer();
}

PictureWriter::~PictureWriter() = default;

Capture PictureWriter::draw(Model& /*model*/, const Scene& /*scene*/) {
    no_renderer();
}

}  // namespace spillway
