#include "engine/ranks/slabs.hpp"

#include <numeric>
#include <utility>

#include "kernels/flow_cells.hpp"

namespace spillway {
namespace {

/// For the halo that arrives at a side of a slab. No rank holds two slabs whose numbers lie far enough apart to clash.
int halo_topic(int slab_number, int side) {
    return Team::first_free_topic + (2 * slab_number + side) % (Post::topics - Team::first_free_topic);
}

void dismantle(MessageReader& arguments, Message& /*reply*/) {
    const auto held = Team::present().slabs().extract(arguments.take<int>());
    if (held) held.mapped()->catch_up();  // so that nothing is left in the post
}

}  // namespace

CellRect Slab::edge(int side, int rows) const {
    return side == 0 ? CellRect{own().x0, own().y0, own().x1, own().y0 + rows}
                     : CellRect{own().x0, own().y1 - rows, own().x1, own().y1};
}

void Slab::send_halos(int depth) {
    for (const int side : {0, 1}) {
        const SlabAddress to = place_.neighbours[side];
        if (has_neighbour(side))
            Team::present().post().send(to.rank, halo_topic(to.number, 1 - side), copy_rows(edge(side, depth)));
    }
    depth_due_ = depth;
}

void Slab::catch_up() {
    const int depth = std::exchange(depth_due_, 0);
    for (const int side : {0, 1}) {
        if (depth == 0 || !has_neighbour(side)) continue;
        const Message halo =
            Team::present().post().receive(place_.neighbours[side].rank, halo_topic(place_.number, side));
        const int first = side == 0 ? own().y0 - depth : own().y1;
        MessageReader copy(halo);
        put_rows({own().x0, first, own().x1, first + depth}, copy);
    }
}

Slabs::Slabs(const CellRect& grid, int grain, bool is_torus) {
    const int ranks = rank_place().ranks, grains = std::max(grid.height() / grain, 1);
    const int slabs = std::min(2 * ranks, grains), first_number = Team::present().number_slabs(slabs);
    const auto cut = [&](int i) { return i == slabs ? grid.y1 : grain * part_start(grains, i, slabs); };
    const auto address = [&](int i) {
        const int slab = is_torus && slabs > 1 ? wrapped(i, slabs) : i;
        return slab < 0 || slab >= slabs ? SlabAddress() : SlabAddress{slab * ranks / slabs, first_number + slab};
    };
    for (int i = 0; i < slabs; ++i) {
        places_.push_back(
            {address(i).number, {grid.x0, cut(i), grid.x1, cut(i + 1)}, {address(i - 1), address(i + 1)}});
        ranks_.push_back(address(i).rank);
    }
}

Slabs::~Slabs() {
    try {
        std::vector<Call> calls;
        calls.reserve(count());
        for (int i = 0; i < count(); ++i)
            calls.push_back({i, message_of(procedure_number<dismantle>, places_[i].number)});
        carry_out(std::move(calls));
    } catch (const std::exception&) {
        return;  // the team has failed, and its slabs go with it
    }
}

int Slabs::owner_of(int row) const {
    const auto above = std::partition_point(places_.begin() + 1, places_.end(),
                                            [row](const SlabPlace& place) { return place.own.y0 <= row; });
    return static_cast<int>(above - places_.begin()) - 1;
}

std::vector<CellRect> Slabs::messages_of(const CellRect& cells) {
    constexpr int most_cells = 1 << 22;
    std::vector<CellRect> bands;
    if (cells.empty()) return bands;
    for (int y = cells.y0, rows = divide_up(most_cells, cells.width()); y < cells.y1; y += rows)
        bands.push_back({cells.x0, y, cells.x1, std::min(y + rows, cells.y1)});
    return bands;
}

std::vector<std::pair<int, CellRect>> Slabs::parts_of(const CellRect& cells, int halo) const {
    std::vector<std::pair<int, CellRect>> parts;
    for (int i = 0; i < count(); ++i) {
        const CellRect part = cells.within(
            {cells.x0, i > 0 ? own(i).y0 - halo : cells.y0, cells.x1, i + 1 < count() ? own(i).y1 + halo : cells.y1});
        if (!part.empty()) parts.emplace_back(i, part);
    }
    return parts;
}

/// Odd ranks take their upper slab first. Neighbours on different ranks are then both first or both last, and neither
/// needs the other's halo until half a pass after it was sent.
std::vector<Message> Slabs::carry_out(std::vector<Call> calls) {
    std::vector<std::size_t> turns(calls.size());
    std::iota(turns.begin(), turns.end(), 0);
    std::ranges::stable_sort(turns, {}, [&](std::size_t i) {
        const int slab = calls[i].slab;
        return ranks_[slab] % 2 == 0 ? slab : -slab;
    });
    std::vector<Team::Order> orders;
    orders.reserve(turns.size());
    for (const std::size_t i : turns) orders.push_back({ranks_[calls[i].slab], std::move(calls[i].message)});
    std::vector<Message> in_turn = Team::present().carry_out(std::move(orders)), replies(turns.size());
    for (std::size_t turn = 0; turn < turns.size(); ++turn) replies[turns[turn]] = std::move(in_turn[turn]);
    return replies;
}

}  // namespace spillway
