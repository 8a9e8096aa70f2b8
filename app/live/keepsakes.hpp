#pragma once

// What the window remembers between runs, in $XDG_STATE_HOME/spillway. A folder that cannot be written loses only that.

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/scene/scene.hpp"

namespace spillway {

std::filesystem::path state_folder();

/// Newest first; only those that still exist.
std::vector<std::filesystem::path> recent_files(const std::filesystem::path& state);
void note_recent_file(const std::filesystem::path& state, const std::filesystem::path& file);

/// Keeps a copy of unsaved work, which stays behind only if the program does not end in good order.
class Lifeboat {
public:
    explicit Lifeboat(const std::filesystem::path& state);
    ~Lifeboat();
    Lifeboat(const Lifeboat&) = delete;
    Lifeboat& operator=(const Lifeboat&) = delete;

    void keep(const Scene& scene);
    void clear();

private:
    std::filesystem::path file_;
    std::optional<Scene> kept_;
};

/// A copy left by a program that no longer runs.
struct StrandedWork {
    std::filesystem::path file;
    std::string title;  ///< of its scene; empty if it has none, or cannot be read
    std::filesystem::file_time_type edited;

    /// "2027-01-31 14:05:09", in local time.
    std::string date() const;
};

/// Newest first.
std::vector<StrandedWork> stranded_work(const std::filesystem::path& state);

/// Moves such a copy to a new scene file in `folder`, and returns that. Throws, and keeps the copy, if it cannot.
std::filesystem::path recover(const std::filesystem::path& stranded, const std::filesystem::path& folder);

/// "wind-tunnel.png", or "wind-tunnel-2.png" and so on: the first that is not in `folder`.
std::filesystem::path unused_file(const std::filesystem::path& folder, std::string_view title,
                                  std::string_view extension);

/// "Wind tunnel" gives "wind-tunnel".
std::string file_stem_for(std::string_view title);

}  // namespace spillway
