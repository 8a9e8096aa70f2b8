#pragma once

#include "engine/sweep/convergence.hpp"

namespace spillway {

/// One HTML page. `folder` holds the cases, whose last pictures become its thumbnails.
std::string sweep_report(const std::string& title, const SweepResults& results, const std::filesystem::path& folder,
                         int threads);

}  // namespace spillway
