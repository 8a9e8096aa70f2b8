#pragma once

// The tables and list items of a scene, reached through its schema whatever the model.

#include "engine/model.hpp"

namespace spillway {

/// An item of a list such as [[body]], or a table such as [fluid], whose index is 0.
struct Item {
    std::string key;
    std::size_t index = 0;

    bool operator==(const Item&) const = default;
};

/// An item that has a place on the map.
struct Piece {
    Item item;
    std::string name;
    Shape shape;  ///< in metres from the grid's corner; a mere point or line has no radius
    bool turns = true;
    bool resizes = true;
};

/// "wall" of "wall-3".
std::string stem_of(const std::string& name);

/// Empty if the scene has no such item.
Settings settings_of(Scene& scene, const Item& item);

bool has_list(Scene& scene, std::string_view key);

/// Nothing for what has no outline of its own, such as buildings from a file.
std::optional<Piece> piece_of(Scene& scene, const Item& item);
std::vector<Piece> pieces_of(Scene& scene);

/// Gives an item the outline `shape`, as far as it has settings for that.
void reshape(Scene& scene, const Item& item, const Shape& shape);

/// A new item in the middle of the domain. It may still lack a setting that has no default.
Item add_item(Scene& scene, const std::string& list);
/// The copy comes last in its list, under a new name.
Item duplicate_item(Scene& scene, const Item& item);
void remove_item(Scene& scene, const Item& item);

}  // namespace spillway
