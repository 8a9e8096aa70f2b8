#pragma once

// The controls of how the field is shown. Call these inside a Gui's frame.

#include "app/window/commands.hpp"

namespace spillway {

/// The panel's choice of field and overlays.
void view_controls(Workspace& workspace);

/// With the layers that are named, as by a page of a lesson, and no others.
Look look_with(std::span<const std::string> words);

/// Throws InputError for a word of --show that names no layer.
void check_layers(std::span<const std::string> words);

/// Returns whether the view has taken the mouse, which then does no shaping.
bool steer_view(Workspace& workspace, const FrameInput& input);

std::span<const Command> view_commands();

}  // namespace spillway
