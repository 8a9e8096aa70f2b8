#pragma once

// The leader's hold on a grid that is cut into slabs: calls of their methods, wherever they lie.

#include <algorithm>

#include "engine/ranks/slab.hpp"
#include "engine/ranks/team.hpp"

namespace spillway {

template <Team::Procedure Procedure>
inline const int procedure_number = Team::enrol(Procedure);

template <auto Method>
class Errand;
template <class Item>
class Deal;

/// Each rank gets two slabs, so that the halos of one travel while it steps the other.
class Slabs {
public:
    /// Cuts `grid` at multiples of `grain` rows, which must be no fewer than a halo has. Ranks stay idle if that gives
    /// too few slabs.
    Slabs(const CellRect& grid, int grain, bool is_torus);
    ~Slabs();
    Slabs(const Slabs&) = delete;
    Slabs& operator=(const Slabs&) = delete;

    /// Makes each a Kind(SlabPlace, arguments...).
    template <class Kind, class... Arguments>
    void create(const Arguments&... arguments) {
        std::vector<Call> calls;
        calls.reserve(count());
        for (int i = 0; i < count(); ++i)
            calls.push_back({i, message_of(procedure_number<construct<Kind, Arguments...>>, places_[i], arguments...)});
        carry_out(std::move(calls));
    }

    int count() const { return static_cast<int>(places_.size()); }
    const CellRect& own(int slab) const { return places_[slab].own; }
    int owner_of(int row) const;

    /// Calls a method of every slab, and returns the results from the bottom up.
    template <auto Method, class... Arguments>
    auto ask_all(const Arguments&... arguments) {
        Errand<Method> errand(*this);
        for (int i = 0; i < count(); ++i) errand.add(i, arguments...);
        return errand.run();
    }

    /// Through Method(arguments..., cells), which returns something for each.
    template <auto Method, class Item, class... Arguments>
    auto ask_owners(std::span<const Item> cells, const Arguments&... arguments) {
        const Deal<Item> deal(*this, cells, [](const Item& cell) { return cell.y; });
        Errand<Method> errand(*this);
        for (int i = 0; i < count(); ++i) errand.add(i, arguments..., deal.hand(i));
        return deal.collate(errand.run());
    }

    /// Through Method(arguments..., cells, values) of each slab that has any of them, in its own rows or its `halo`.
    template <auto Method, class Value, class... Arguments>
    void write(const CellRect& cells, std::span<const Value> values, int halo, const Arguments&... arguments) {
        for (const CellRect& band : messages_of(cells)) {
            Errand<Method> errand(*this);
            for (const auto& [slab, part] : parts_of(band, halo))
                errand.add(slab, arguments..., part, values.subspan(cells.index(part.x0, part.y0), part.count()));
            errand.run();
        }
    }

    /// Through Method(arguments..., cells), which returns them.
    template <auto Method, class Value, class... Arguments>
    void read(const CellRect& cells, std::span<Value> values, const Arguments&... arguments) {
        for (const CellRect& band : messages_of(cells)) {
            Errand<Method> errand(*this);
            for (const auto& [slab, part] : parts_of(band, 0)) errand.add(slab, arguments..., part);
            join(errand.run(), values.data() + cells.index(band.x0, band.y0));
        }
    }

    /// Through Method(arguments..., FieldTarget), which returns the texels.
    template <auto Method, class... Arguments>
    void draw(const FieldTarget& target, const Arguments&... arguments) {
        Errand<Method> errand(*this);
        for (auto [slab, part] : parts_of(target.region, 0)) {
            part.y0 = target.region.y0 + round_up(part.y0 - target.region.y0, target.stride);
            if (!part.empty()) errand.add(slab, arguments..., FieldTarget{part, target.stride});
        }
        join(errand.run(), target.texels);
    }

    template <class Value>
    static void join(const std::vector<std::vector<Value>>& parts, Value* whole) {
        for (const std::vector<Value>& part : parts) whole = std::copy(part.begin(), part.end(), whole);
    }

private:
    template <auto Method>
    friend class Errand;

    struct Call {
        int slab;
        Message message;
    };

    template <class Kind, class... Arguments>
    static void construct(MessageReader& arguments, Message& /*reply*/) {
        const auto place = arguments.take<SlabPlace>();
        Team::present().slabs()[place.number] =
            std::apply([&](const auto&... values) { return std::make_unique<Kind>(place, values...); },
                       arguments.take<std::tuple<Arguments...>>());
    }

    /// Bands of rows that are not too large to send.
    static std::vector<CellRect> messages_of(const CellRect& cells);
    /// With their slabs. Rows beyond the grid go with the first or the last.
    std::vector<std::pair<int, CellRect>> parts_of(const CellRect& cells, int halo) const;
    std::vector<Message> carry_out(std::vector<Call> calls);

    std::vector<SlabPlace> places_;
    std::vector<int> ranks_;
};

/// Calls of one method, on different slabs, that are made at the same time.
template <class Kind, class Result, class... Parameters, Result (Kind::*Method)(Parameters...)>
class Errand<Method> {
public:
    explicit Errand(Slabs& slabs) : slabs_(slabs) {}

    void add(int slab, const std::decay_t<Parameters>&... arguments) {
        calls_.push_back({slab, message_of(procedure_number<obey>, slabs_.places_[slab].number, arguments...)});
    }

    /// Returns any results, in the order of the calls.
    auto run() {
        const std::vector<Message> replies = slabs_.carry_out(std::move(calls_));
        if constexpr (!std::is_void_v<Result>) {
            std::vector<Result> results;
            for (const Message& message : replies) {
                MessageReader reply(message);
                reply.take<Receipt>();
                results.push_back(reply.take<Result>());
            }
            return results;
        }
    }

private:
    static void obey(MessageReader& arguments, Message& reply) {
        auto& slab = static_cast<Kind&>(*Team::present().slabs().at(arguments.take<int>()));
        slab.catch_up();
        const auto call = [&](const auto&... values) { return (slab.*Method)(values...); };
        const auto values = arguments.take<std::tuple<std::decay_t<Parameters>...>>();
        if constexpr (std::is_void_v<Result>) {
            std::apply(call, values);
        } else {
            append(reply, std::apply(call, values));
        }
    }

    Slabs& slabs_;
    std::vector<Slabs::Call> calls_;
};

/// A list, dealt out to the slabs that own its items' rows.
template <class Item>
class Deal {
public:
    Deal() = default;

    template <class RowOf>
    Deal(const Slabs& slabs, std::span<const Item> items, RowOf row_of) : hands_(slabs.count()) {
        for (const Item& item : items) hands_[owners_.emplace_back(slabs.owner_of(row_of(item)))].push_back(item);
    }

    const std::vector<Item>& hand(int slab) const { return hands_[slab]; }

    /// Puts each slab's answers for its items back in the order of the list.
    template <class Answer>
    std::vector<Answer> collate(const std::vector<std::vector<Answer>>& by_slab) const {
        std::vector<std::size_t> taken(hands_.size());
        std::vector<Answer> answers;
        answers.reserve(owners_.size());
        for (const int slab : owners_) answers.push_back(by_slab[slab][taken[slab]++]);
        return answers;
    }

private:
    std::vector<std::vector<Item>> hands_;
    std::vector<int> owners_;
};

/// For a slab's side of Slabs::draw(): what `write(FieldTarget)` puts in a target of this shape.
template <class Write>
std::vector<Texel> texels_of(FieldTarget target, Write write) {
    std::vector<Texel> texels(target.count());
    target.texels = texels.data();
    write(target);
    return texels;
}

}  // namespace spillway
