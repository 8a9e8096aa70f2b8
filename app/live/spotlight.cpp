#include "app/live/spotlight.hpp"

#include <algorithm>

namespace spillway {
namespace {

enum class Standing : std::uint8_t { selected, general, item, dab };

/// Curves that are shown together or not at all.
struct Group {
    Standing standing;
    std::vector<std::size_t> members;
};

/// A stroke that still has the number it was given.
bool is_dab(const Piece& piece) {
    return piece.item.key == "body" && piece.shape.kind == ShapeKind::stroke && stem_of(piece.name) != piece.name;
}

}  // namespace

std::vector<Candidate> Spotlight::choose(const std::vector<Candidate>& candidates,
                                         std::initializer_list<std::span<const Piece>> pieces) const {
    std::map<std::string_view, Standing> standings{{selected, Standing::selected}};
    for (const std::span<const Piece> of_run : pieces) {
        for (const Piece& piece : of_run) standings.emplace(piece.name, is_dab(piece) ? Standing::dab : Standing::item);
    }
    const bool all_idle =
        std::all_of(candidates.begin(), candidates.end(), [](const Candidate& c) { return c.is_idle; });
    std::vector<Group> groups;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const auto known = standings.find(candidates[i].owner);
        const Standing standing = known != standings.end() ? known->second : Standing::general;
        if (candidates[i].is_idle && !all_idle && standing != Standing::selected) continue;
        const bool joins = standing != Standing::general && !groups.empty() &&
                           candidates[groups.back().members.front()].owner == candidates[i].owner;
        (joins ? groups.back() : groups.emplace_back(Group{standing})).members.push_back(i);
    }
    std::sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
        if (a.standing != b.standing) return a.standing < b.standing;
        return a.standing == Standing::general ? a.members < b.members : a.members > b.members;
    });

    std::vector<bool> has_room(candidates.size());
    std::size_t count = 0;
    for (const Group& group : groups) {
        count += group.members.size();
        if (count > most_curves) break;
        for (const std::size_t member : group.members) has_room[member] = true;
    }
    std::vector<Candidate> shown;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const auto pick = picks.find(candidates[i].name);
        if (candidates[i].owner == selected || (pick != picks.end() ? pick->second : bool{has_room[i]}))
            shown.push_back(candidates[i]);
    }
    return shown;
}

std::vector<Reading> headlines_about(const std::string& body, std::vector<Reading> headlines,
                                     const std::vector<Reading>& results) {
    const std::array<std::pair<std::string, std::string>, 4> labels{{{body + ".drag", "Drag on " + body},
                                                                     {body + ".lift", "Lift on " + body},
                                                                     {body + ".cd", "Drag coefficient"},
                                                                     {body + ".cl", "Lift coefficient"}}};
    std::vector<Reading> lines;
    for (const Reading& result : results) {
        for (const auto& [name, label] : labels) {
            if (result.name == name && !std::isnan(result.value)) lines.push_back({label, result.value, result.unit});
        }
    }
    if (lines.empty()) return headlines;
    std::erase_if(headlines, [&](const Reading& line) {
        return line.name == "Lift" ||
               std::any_of(labels.begin(), labels.end(), [&](const auto& label) { return label.second == line.name; });
    });
    lines.insert(lines.end(), headlines.begin(), headlines.end());
    return lines;
}

}  // namespace spillway
