#include "app/live/terrain_question.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/gis/words.hpp"
#include "engine/scene/toml_value.hpp"

namespace spillway {
namespace {

std::string full_key(const Setting& setting) {
    return fmt::format("terrain.{}", setting.key);
}

std::string_view answer_for(const Setting& setting, const TerrainAnswers& answers) {
    const auto answer = answers.find(std::string(setting.key));
    return answer != answers.end() ? trimmed(answer->second) : std::string_view();
}

TerrainQuestion::Blank blank_for(const Setting& setting) {
    TerrainQuestion::Blank blank{std::string(setting.key), std::string(setting.help)};
    if (setting.key == "units") blank.choices = coordinate_units;
    if (setting.key == "height_unit") blank.choices = height_units;
    if (setting.key == "crop") blank.help += " Write [[west, south], [east, north]].";
    if (!setting.unit.empty()) blank.help += fmt::format(" In {}.", setting.unit);
    return blank;
}

}  // namespace

std::optional<TerrainQuestion> question_about(const std::filesystem::path& file, const TerrainAnswers& answers,
                                              const std::string& key, std::string message) {
    if (message.starts_with(key + ": ")) message.erase(0, key.size() + 2);
    const std::size_t path = message.find(file.string());
    if (path != std::string::npos) message.replace(path, file.string().size(), file.filename().string());

    TerrainQuestion question{.file = file, .cause = message, .answers = answers};
    DemSource source;
    bool can_be_settled = false;
    for (const Setting& setting : dem_settings(source)) {
        if (setting.key == "file") continue;
        if (full_key(setting) == key) {
            can_be_settled = true;
            question.blanks.insert(question.blanks.begin(), blank_for(setting));
        } else if (message.find(full_key(setting)) != std::string::npos || !answer_for(setting, answers).empty()) {
            question.blanks.push_back(blank_for(setting));
        }
    }
    return can_be_settled ? std::optional(question) : std::nullopt;
}

std::vector<std::string> terrain_assignments(const std::filesystem::path& file, const TerrainAnswers& answers) {
    DemSource source{.file = file};
    std::vector<std::string> assignments;
    for (const Setting& setting : dem_settings(source)) {
        const std::string_view answer = answer_for(setting, answers);
        if (answer.empty()) continue;
        assign_text(setting, full_key(setting), answer);
        assignments.push_back(fmt::format("{}={}", full_key(setting), answer));
    }
    survey_dem(source);
    return assignments;
}

}  // namespace spillway
