#include "engine/batch/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "engine/batch/field_files.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/core/machine.hpp"
#include "engine/core/parse_number.hpp"
#include "engine/ranks/team.hpp"

namespace spillway {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> files_of(Scene scene) {
    std::vector<fs::path> files;
    for (const Setting& setting : all_settings(scene)) {
        if (const fs::path* file = setting.file()) files.push_back(*file);
    }
    return files;
}

bool is_frame(const fs::path& path) {
    const std::string stem = path.stem();
    return path.extension() == ".png" && stem.size() == 6 && stem.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

std::string csv_text(const std::string& text) {
    const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_number(text);
    if (!is_formula && text.find_first_of("\",;\n\r") == std::string::npos) return text;
    std::string quoted = is_formula ? "\"'" : "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

std::string csv_row(std::string row, std::span<const double> values) {
    for (const double value : values) {
        row += ',';
        if (std::isfinite(value)) fmt::format_to(std::back_inserter(row), "{}", value + 0.0);
    }
    return row + '\n';
}

std::string summary_json(const Summary& summary) {
    using Json = nlohmann::ordered_json;
    Json results = Json::object();
    // Names are unique, and an ordered object would search for each.
    auto& entries = static_cast<Json::object_t::Container&>(results.get_ref<Json::object_t&>());
    for (const Reading& reading : summary.results) {
        if (std::isfinite(reading.value)) entries.emplace_back(reading.name, reading.value);
    }
    Json json{{"status", std::array{"finished", "interrupted", "failed"}[static_cast<int>(summary.status)]},
              {"backend", backend_name(summary.backend)},
              {"ranks", rank_place().ranks},
              {"cells", {summary.grid.nx, summary.grid.ny}},
              {"steps", summary.steps},
              {"time", summary.time},
              {"seconds", summary.seconds},
              {"version", SPILLWAY_VERSION},
              {"warnings", summary.warnings},
              {"results", results}};
    Json& units = json["units"] = Json::object();
    auto& unit_entries = static_cast<Json::object_t::Container&>(units.get_ref<Json::object_t&>());
    for (const Reading& reading : summary.results) {
        if (std::isfinite(reading.value) && !reading.unit.empty())
            unit_entries.emplace_back(reading.name, reading.unit);
    }
    if (!summary.stopped.empty()) json["stopped"] = summary.stopped;
    if (!summary.error.empty()) json["error"] = summary.error;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string profile_csv(const LineProfile& profile) {
    constexpr std::size_t places = 3;  // distance, x and y, whose last digits are only rounding
    std::string text = fmt::format("{}\n", fmt::join(profile.columns, ","));
    for (const std::span<const double> row : profile.rows) {
        text += csv_row(fmt::format("{:.12g}", fmt::join(row.first(places), ",")), row.subspan(places));
    }
    return text;
}

SeriesFile::SeriesFile(fs::path path, const std::vector<Reading>& columns) : path_(std::move(path)), file_(path_) {
    file_ << "time";
    for (const Reading& column : columns) file_ << ',' << csv_text(column.name);
    file_ << '\n';
    flush();
}

SeriesFile::SeriesFile(fs::path path, std::uint64_t length) : path_(std::move(path)) {
    if (!fs::is_regular_file(path_) || fs::file_size(path_) < length) {
        throw InputError(
            fmt::format("{} is shorter than when the checkpoint was written. To go on without it, run the "
                        "checkpoint itself into another folder.",
                        path_.string()));
    }
    fs::resize_file(path_, length);
    file_.open(path_, std::ios::app);
}

std::uint64_t SeriesFile::settle() {
    flush();
    settle_on_disk(path_);
    return fs::file_size(path_);
}

void SeriesFile::add(double time, const std::vector<double>& values) {
    file_ << csv_row(fmt::format("{:.12g}", time), values);
}

void SeriesFile::flush() {
    if (!file_.flush())
        throw std::runtime_error(fmt::format("Cannot write {}: {}", path_.string(), std::strerror(errno)));
}

fs::path ResultFolder::unused_path(const std::string& stem) {
    fs::path path = stem;
    for (int number = 2; fs::exists(fs::symlink_status(path)); ++number) path = fmt::format("{}-{}", stem, number);
    return path;
}

ResultFolder::ResultFolder(fs::path path, bool overwrite, const Scene& scene) : path_(std::move(path)) {
    for (const Line& line : scene.flow.lines) others_.push_back(profile(line.name));
    // Another model's maps are an earlier run's only where there was one.
    for (const ModelType* type : model_types()) {
        if (type != &type_of(scene) && !fs::exists(summary())) continue;
        for (const std::string& map : type->map_files()) others_.push_back(path_ / map);
    }
    const std::vector<fs::path> earlier = earlier_results();
    for (const fs::path& input : files_of(scene)) {
        std::error_code missing;
        if (std::none_of(earlier.begin(), earlier.end(),
                         [&](const fs::path& result) { return fs::equivalent(result, input, missing); }))
            continue;
        throw InputError(fmt::format(
            "The results would replace {}, which the scene reads. Choose another folder with --out.", input.string()));
    }
    if (fs::exists(path_) && !fs::is_directory(path_)) {
        throw InputError(fmt::format("{} is a file; --out names a folder.", path_.string()));
    }
    if (!overwrite && !earlier.empty()) {
        throw InputError(fmt::format("{} exists. Choose another folder with --out, or add --resume or --overwrite.",
                                     earlier.front().string()));
    }
}

std::vector<fs::path> ResultFolder::earlier_results() const {
    std::vector<fs::path> found{summary(), series(), picture(), scene(), video(), checkpoint()};
    found.insert(found.end(), others_.begin(), others_.end());
    std::erase_if(found, [](const fs::path& path) { return !fs::exists(path); });
    for (const fs::path& folder : {frames(), fields()}) {
        if (!fs::is_directory(folder)) continue;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (folder == frames() ? is_frame(entry.path()) : is_field_file(entry.path()))
                found.push_back(entry.path());
        }
    }
    return found;
}

void ResultFolder::prepare() const {
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) throw std::runtime_error(fmt::format("Cannot make the folder {}: {}", path_.string(), error.message()));
    for (const fs::path& path : earlier_results()) {
        if (path != scene()) fs::remove(path);  // that may be the scene being run, and is replaced in one move
    }
}

void ResultFolder::prepare_to_resume() const {
    for (const fs::path& path : {summary(), picture(), video()}) fs::remove(path);
    for (const fs::path& path : others_) fs::remove(path);
}

fs::path ResultFolder::frame(std::int64_t index) const {
    return frames() / fmt::format("{:06}.png", index);
}

}  // namespace spillway
