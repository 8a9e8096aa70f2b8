#pragma once

#include "app/live/charts.hpp"
#include "app/render/camera.hpp"

namespace spillway {

/// Axes, curves, a legend, and a cursor under the mouse. Call it inside an ImGui window. Any `menu` heads the legend
/// as a button; returns whether that was clicked.
bool draw_plot(const Chart& chart, const PixelRect& area, double legend_top, std::string_view menu = {});

}  // namespace spillway
