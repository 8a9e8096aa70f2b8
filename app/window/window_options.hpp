#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace spillway {

struct WindowOptions {
    bool copy = false;  ///< never use CUDA interop
    bool paused = false;
    bool unpaced = false;
    bool present = false;
    std::vector<std::string> show;  ///< layers
    std::array<int, 2> size{};      ///< pixels; 0 suits the screen
    std::optional<float> scale;
    std::optional<double> measure;  ///< s
};

}  // namespace spillway
