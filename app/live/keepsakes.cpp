#include "app/live/keepsakes.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>

#include "engine/core/files.hpp"
#include "engine/scene/library.hpp"
#include "engine/scene/scene_writer.hpp"

namespace spillway {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_recent_files = 10;

void write_if_possible(const fs::path& file, const std::string& text) {
    try {
        fs::create_directories(file.parent_path());
        replace_file(file, text);
    } catch (const std::runtime_error&) {
        // Only a convenience is lost, and the user's own saving reports its own errors.
    }
}

/// Without opening the files that the scene names, which may be large or gone.
std::string title_in(const fs::path& file) {
    Scene scene;
    try {
        read_into(scene, read_file(file), file.string());
    } catch (const std::runtime_error&) {
        // Recovering it will say what is wrong.
    }
    return scene.title;
}

}  // namespace

fs::path state_folder() {
    const char *state = std::getenv("XDG_STATE_HOME"), *home = std::getenv("HOME");
    if (state != nullptr && *state == '/') return fs::path(state) / "spillway";
    return fs::path(home != nullptr ? home : "/nonexistent") / ".local/state/spillway";
}

std::vector<fs::path> recent_files(const fs::path& state) {
    std::ifstream list(state / "recent.txt");
    std::vector<fs::path> files;
    std::error_code ignored;
    for (std::string line; std::getline(list, line);) {
        if (fs::is_regular_file(line, ignored)) files.emplace_back(line);
    }
    return files;
}

void note_recent_file(const fs::path& state, const fs::path& file) {
    std::vector<fs::path> files = recent_files(state);
    std::erase(files, file);
    files.resize(std::min(files.size(), most_recent_files - 1));
    std::string text = file.string() + '\n';
    for (const fs::path& earlier : files) text += earlier.string() + '\n';
    write_if_possible(state / "recent.txt", text);
}

Lifeboat::Lifeboat(const fs::path& state)
    : file_(state / "unsaved" / fmt::format("{}-{}.toml", getpid(), std::time(nullptr))) {}

Lifeboat::~Lifeboat() {
    if (std::uncaught_exceptions() == 0) clear();
}

void Lifeboat::keep(const Scene& scene) {
    if (kept_ == scene) return;
    kept_ = scene;
    write_if_possible(file_, scene_text(scene));
}

void Lifeboat::clear() {
    std::error_code ignored;
    if (kept_) fs::remove(file_, ignored);
    kept_.reset();
}

std::string StrandedWork::date() const {
    const std::time_t seconds = std::chrono::system_clock::to_time_t(
        std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(edited)));
    std::tm local{};
    localtime_r(&seconds, &local);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%F %T", &local)};
}

std::vector<StrandedWork> stranded_work(const fs::path& state) {
    std::vector<StrandedWork> found;
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(state / "unsaved", none)) {
        const auto owner = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
        if (entry.path().extension() == ".toml" && owner > 0 && kill(owner, 0) != 0)
            found.push_back({entry.path(), title_in(entry.path()), entry.last_write_time(none)});
    }
    std::sort(found.begin(), found.end(),
              [](const StrandedWork& a, const StrandedWork& b) { return a.edited > b.edited; });
    return found;
}

fs::path recover(const fs::path& stranded, const fs::path& folder) {
    const Scene scene = load_scene(stranded);
    fs::path file = unused_file(folder, "recovered " + scene.title, ".toml");
    save_scene(scene, file);
    fs::remove(stranded);
    return file;
}

fs::path unused_file(const fs::path& folder, std::string_view title, std::string_view extension) {
    const std::string stem = file_stem_for(title);
    fs::path file = folder / fmt::format("{}{}", stem, extension);
    for (int number = 2; fs::exists(fs::symlink_status(file)); ++number)
        file = folder / fmt::format("{}-{}{}", stem, number, extension);
    return file;
}

std::string file_stem_for(std::string_view title) {
    std::string stem;
    for (const unsigned char c : title.substr(0, 60)) {
        if (std::isalnum(c) != 0) {
            stem += static_cast<char>(std::tolower(c));
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() ? "scene" : stem;
}

}  // namespace spillway
