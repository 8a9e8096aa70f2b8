#pragma once

// What a terrain file leaves unclear, and the user can settle.

#include <map>

#include "engine/gis/dem.hpp"

namespace spillway {

/// Values as typed, by key of [terrain], such as "height_unit". An empty one is left out.
using TerrainAnswers = std::map<std::string, std::string>;

struct TerrainQuestion {
    struct Blank {
        std::string key, help;
        std::vector<std::string> choices;  ///< none if it is typed
    };

    std::filesystem::path file;
    std::string cause;
    std::vector<Blank> blanks;  ///< the key that is blamed, any other that might settle it, and those given so far
    TerrainAnswers answers;     ///< so far
};

/// From a SettingError's key and message. Nothing if no answer could help, as with a damaged file.
std::optional<TerrainQuestion> question_about(const std::filesystem::path& file, const TerrainAnswers& answers,
                                              const std::string& key, std::string message);

/// The answers as "terrain.KEY=VALUE". Throws SettingError if they and the file's header leave anything unclear.
std::vector<std::string> terrain_assignments(const std::filesystem::path& file, const TerrainAnswers& answers);

}  // namespace spillway
