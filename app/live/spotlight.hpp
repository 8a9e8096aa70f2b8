#pragma once

// Which results to show, where a scene has more than can be read at once.

#include "app/live/charts.hpp"
#include "app/live/items.hpp"

namespace spillway {

/// What the user is attending to.
struct Spotlight {
    static constexpr std::size_t most_curves = 8;  ///< unless more are picked

    std::string selected;               ///< the name of an item, or empty
    std::map<std::string, bool> picks;  ///< curves that the user has turned on or off

    /// Those of the selected item; then what belongs to no item; then items, newest first, and unnamed brush strokes
    /// last. An item's curves stay together, and the order is kept. `pieces` holds those of each run.
    std::vector<Candidate> choose(const std::vector<Candidate>& candidates,
                                  std::initializer_list<std::span<const Piece>> pieces) const;
};

/// A model's headlines, led by the forces on the body of this name, if it has any among the `results`.
std::vector<Reading> headlines_about(const std::string& body, std::vector<Reading> headlines,
                                     const std::vector<Reading>& results);

}  // namespace spillway
