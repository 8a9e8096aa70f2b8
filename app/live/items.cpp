#include "app/live/items.hpp"

#include <algorithm>

#include "app/live/handles.hpp"
#include "app/render/numbers.hpp"
#include "engine/core/errors.hpp"

namespace spillway {
namespace {

constexpr std::string_view bodies = "body";

/// Null if there is no such setting, or it holds another type.
template <class Value>
Value* place_of(const Settings& settings, std::string_view key) {
    for (const Setting& setting : settings) {
        if (setting.key == key && std::holds_alternative<Value*>(setting.value)) return std::get<Value*>(setting.value);
    }
    return nullptr;
}

/// The settings that say where an item lies. Every list spells them alike.
struct Geometry {
    explicit Geometry(const Settings& settings)
        : at(place_of<Vec2>(settings, "at")),
          size(place_of<Vec2>(settings, "size")),
          from(place_of<Vec2>(settings, "from")),
          to(place_of<Vec2>(settings, "to")),
          path(place_of<Loop>(settings, "path")),
          corners(place_of<Loop>(settings, "points")),
          radius(place_of<double>(settings, "radius")),
          width(place_of<double>(settings, "width")) {}

    ShapeKind kind() const {
        if (at != nullptr) return size != nullptr ? ShapeKind::rectangle : ShapeKind::circle;
        return corners != nullptr ? ShapeKind::polygon : ShapeKind::stroke;
    }

    Vec2 *at, *size, *from, *to;
    Loop *path, *corners;
    double *radius, *width;
};

/// On a terrain file's map, to a millimetre or better, so that a saved scene is easy to read.
Vec2 on_map(const Domain& domain, Vec2 point) {
    if (!domain.site) return point;
    const Georeference& place = domain.site->place;
    return tidied(place.to_map(point), 1e-3 * glm::length(place.x_axis));
}

const List* find_list(const Schema& schema, std::string_view key) {
    const auto list =
        std::find_if(schema.lists.begin(), schema.lists.end(), [&](const List& l) { return l.key == key; });
    return list != schema.lists.end() ? &*list : nullptr;
}

std::optional<Piece> piece_from(const Scene& scene, const Item& item, const Settings& settings) {
    const std::string* name = place_of<std::string>(settings, "name");
    if (name == nullptr) return std::nullopt;
    if (item.key == bodies) return Piece{item, *name, scene.flow.bodies[item.index].shape};

    const Geometry geometry(settings);
    const Georeference place = scene.domain.place();
    Shape shape{.kind = geometry.kind()};
    if (geometry.at != nullptr) shape.at = place.to_grid(*geometry.at);
    if (geometry.size != nullptr) shape.size = *geometry.size;
    if (geometry.radius != nullptr) shape.radius = *geometry.radius;
    if (geometry.width != nullptr) shape.radius = *geometry.width / 2;
    if (geometry.from != nullptr) shape.points = {*geometry.from, *geometry.to};
    if (geometry.path != nullptr) shape.points = *geometry.path;
    if (geometry.corners != nullptr) shape.points = *geometry.corners;
    if (geometry.at == nullptr && shape.points.empty()) return std::nullopt;
    for (Vec2& point : shape.points) point = place.to_grid(point);
    const bool is_point = geometry.at != nullptr && geometry.radius == nullptr && geometry.size == nullptr;
    return Piece{item, *name, shape, geometry.at == nullptr, !is_point};
}

List list_holding(Scene& scene, const Item& item) {
    const Schema schema = schema_of(scene);
    const List* list = find_list(schema, item.key);
    if (list == nullptr || item.index >= list->size()) throw SettingError(item.key, "the scene has no such item");
    return *list;
}

}  // namespace

std::string stem_of(const std::string& name) {
    const std::size_t dash = name.find_last_not_of("0123456789");
    return dash != std::string::npos && dash > 0 && name[dash] == '-' ? name.substr(0, dash) : name;
}

Settings settings_of(Scene& scene, const Item& item) {
    const Schema schema = schema_of(scene);
    for (const Table& table : schema.tables) {
        if (table.key == item.key) return table.settings();
    }
    const List* list = find_list(schema, item.key);
    return list != nullptr && item.index < list->size() ? list->settings(item.index) : Settings();
}

bool has_list(Scene& scene, std::string_view key) {
    return find_list(schema_of(scene), key) != nullptr;
}

std::optional<Piece> piece_of(Scene& scene, const Item& item) {
    return piece_from(scene, item, settings_of(scene, item));
}

std::vector<Piece> pieces_of(Scene& scene) {
    std::vector<Piece> pieces;
    const Schema schema = schema_of(scene);
    for (const List& list : schema.lists) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (auto piece = piece_from(scene, {list.key, i}, list.settings(i))) pieces.push_back(std::move(*piece));
        }
    }
    return pieces;
}

void reshape(Scene& scene, const Item& item, const Shape& shape) {
    if (item.key == bodies) {
        scene.flow.bodies.at(item.index).shape = shape;
        return;
    }
    const Geometry geometry(settings_of(scene, item));
    Loop points = shape.kind == ShapeKind::rectangle ? corners(shape) : shape.points;
    for (Vec2& point : points)
        point = on_map(scene.domain, {round_to_digits(point.x, 12), round_to_digits(point.y, 12)});
    if (geometry.at != nullptr) *geometry.at = on_map(scene.domain, shape.at);
    if (geometry.size != nullptr) *geometry.size = shape.size;
    if (geometry.radius != nullptr) *geometry.radius = shape.radius;
    if (geometry.width != nullptr) *geometry.width = 2 * shape.radius;
    if (geometry.path != nullptr) *geometry.path = points;
    if (geometry.corners != nullptr) *geometry.corners = points;
    if (geometry.from != nullptr && !points.empty()) {
        *geometry.from = points.front();
        *geometry.to = points.back();
    }
}

Item add_item(Scene& scene, const std::string& list) {
    const Schema schema = schema_of(scene);
    const List* found = find_list(schema, list);
    if (found == nullptr) throw SettingError(list, "this model has no such list");
    Item item{list, found->size()};
    const std::string name = unused_name(scene, list);
    found->add();
    item_name(*found, item.index) = name;
    const Vec2 middle = scene.domain.size / 2.0;
    const Box room = Box{middle, middle}.grown(std::min(middle.x, middle.y) / 8);
    reshape(scene, item, shape_filling(Geometry(found->settings(item.index)).kind(), room));
    return item;
}

Item duplicate_item(Scene& scene, const Item& item) {
    const List list = list_holding(scene, item);
    const std::string name = unused_name(scene, stem_of(item_name(list, item.index)));
    Item copy{item.key, list.size()};
    list.append_copy(item.index);
    item_name(list, copy.index) = name;
    return copy;
}

void remove_item(Scene& scene, const Item& item) {
    list_holding(scene, item).erase(item.index);
}

}  // namespace spillway
