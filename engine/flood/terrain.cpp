#include "engine/flood/terrain.hpp"

#include <algorithm>

namespace spillway {
namespace {

/// The cells of the map nearest to some that may lie off it.
CellRect nearest_on(const CellRect& map, const CellRect& cells) {
    return {std::clamp(cells.x0, map.x0, map.x1 - 1), std::clamp(cells.y0, map.y0, map.y1 - 1),
            std::clamp(cells.x1, map.x0 + 1, map.x1), std::clamp(cells.y1, map.y0 + 1, map.y1)};
}

/// How many points at the start of two earthworks' paths shape the ground alike.
std::size_t shared_points(const Earthwork& a, const Earthwork& b) {
    if (a.radius != b.radius || a.height != b.height) return 0;
    return std::mismatch(a.path.begin(), a.path.end(), b.path.begin(), b.path.end()).first - a.path.begin();
}

/// The same for levees, whose crest is level. Each point of another work's path moves all of its bed.
std::size_t shared_points(const Work& a, const Work& b) {
    if (a.kind != Work::Kind::levee || b.kind != a.kind || a.bounds.empty() || b.bounds.empty()) return 0;
    if (a.radius != b.radius || a.first_level != b.first_level || a.order != b.order) return 0;
    return std::ranges::mismatch(a.lines.front(), b.lines.front()).in1 - a.lines.front().begin();
}

/// Both lists less the items that they start and end with alike, so that deleting an early one touches no later one.
template <class Item>
std::array<std::span<const Item>, 2> differing(const std::vector<Item>& before, const std::vector<Item>& after) {
    const auto [old_end, new_end] = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    const auto [old_start, new_start] = std::mismatch(before.begin(), old_end.base(), after.begin(), new_end.base());
    return {std::span(old_start, old_end.base()), std::span(new_start, new_end.base())};
}

/// Calls visit(item, shared) for each item of either list that differs, with how many points of its path are as they
/// were.
template <class Item, class Visit>
void for_each_change(const std::vector<Item>& old_items, const std::vector<Item>& new_items, Visit visit) {
    const auto [before, after] = differing(old_items, new_items);
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        const std::size_t shared = i < before.size() && i < after.size() ? shared_points(before[i], after[i]) : 0;
        for (const std::span<const Item> list : {before, after}) {
            if (i < list.size()) visit(list[i], shared);
        }
    }
}

}  // namespace

Terrain::Terrain(Land land, const WorkSettings& settings, int threads)
    : land_(std::move(land)), grid_(land_.grid()), works_(works_at(land_, settings, 0, parcels_)), workers_(threads) {
    keep(settings.earthworks);
}

std::vector<float> Terrain::heights(const CellRect& cells) {
    const CellRect on_map = nearest_on(grid_.all(), cells);
    std::vector<std::size_t> nearby;
    for (std::size_t i = 0; i < footprints_.size(); ++i) {
        if (!footprints_[i].bounds().within(on_map).empty()) nearby.push_back(i);
    }
    std::vector<const Work*> works;
    for (const Work& work : works_) {
        if (!work.bounds.within(on_map).empty()) works.push_back(&work);
    }

    constexpr int side = 64;  // of the square that a thread takes at a time
    const int across = divide_up(cells.width(), side);
    std::vector<float> result(cells.count());
    workers_.run(across * divide_up(cells.height(), side), [&](int task, int) {
        const int x0 = cells.x0 + task % across * side;
        const int y0 = cells.y0 + task / across * side;
        const CellRect square = CellRect{x0, y0, x0 + side, y0 + side}.within(cells);
        const CellRect known = nearest_on(on_map, square);
        const std::vector<float> ground = heights_on_map(known, nearby, works);
        for (int y = square.y0; y < square.y1; ++y) {
            for (int x = square.x0; x < square.x1; ++x) {
                result[cells.index(x, y)] =
                    ground[known.index(std::clamp(x, known.x0, known.x1 - 1), std::clamp(y, known.y0, known.y1 - 1))];
            }
        }
    });
    return result;
}

std::vector<float> Terrain::heights_on_map(const CellRect& cells, std::span<const std::size_t> earthworks,
                                           std::span<const Work* const> works) const {
    std::vector<float> ground(cells.count());
    for (int y = cells.y0; y < cells.y1; ++y) {
        for (int x = cells.x0; x < cells.x1; ++x) ground[cells.index(x, y)] = land_.at(x, y);
    }
    for (const std::size_t i : earthworks) {
        const CellRect under = footprints_[i].bounds().within(cells);
        if (under.empty()) continue;
        const std::vector<float> strengths = footprints_[i].strengths(under);
        const auto height = static_cast<float>(earthworks_[i].height);
        for (int y = under.y0; y < under.y1; ++y) {
            for (int x = under.x0; x < under.x1; ++x)
                ground[cells.index(x, y)] += height * strengths[under.index(x, y)];
        }
    }
    for (const Work* work : works) work->lay(land_, cells, ground);
    return ground;
}

std::vector<CellRect> Terrain::set_works(const WorkSettings& settings, double time) {
    std::vector<Work> works = works_at(land_, settings, time, parcels_);
    std::vector<CellRect> blocks;
    const auto add_path = [&](std::span<const Vec2> path, double radius, std::size_t shared) {
        if (shared < path.size())
            Footprint(grid_, path.subspan(shared > 0 ? shared - 1 : 0), radius).add_blocks(blocks);
    };
    for_each_change(works_, works, [&](const Work& work, std::size_t shared) {
        if (work.bounds.empty()) return;
        work.kind == Work::Kind::building ? add_blocks(grid_, work.bounds, blocks)
                                          : add_path(work.lines.front(), work.radius, shared);
    });
    for_each_change(earthworks_, settings.earthworks, [&](const Earthwork& earthwork, std::size_t shared) {
        add_path(earthwork.path, earthwork.radius, shared);
    });
    works_ = std::move(works);
    keep(settings.earthworks);
    return merged_blocks(std::move(blocks));
}

void Terrain::keep(const std::vector<Earthwork>& earthworks) {
    earthworks_ = earthworks;
    footprints_.clear();
    for (const Earthwork& earthwork : earthworks_) footprints_.emplace_back(grid_, earthwork.path, earthwork.radius);
}

}  // namespace spillway
