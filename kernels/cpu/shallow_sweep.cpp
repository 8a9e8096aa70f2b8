// Takes a tile through a step row by row, each stage in a loop of its own so that it fits in the registers.

#include "kernels/cpu/shallow_sweep.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/shallow_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace spillway::shallow::cpu::HWY_NAMESPACE {
namespace {

#include "kernels/cpu/lanes-inl.hpp"
#include "kernels/physics/shallow-inl.hpp"
#include "kernels/physics/shallow_discharge-inl.hpp"

/// A row of structures of three or four Reals, which may be read from any column.
template <template <class> class Fields, class Real>
class Row {
public:
    SPILLWAY_RULE Fields<Real> get(int column) const {
        const auto part = [&](int i) SPILLWAY_LAMBDA { return Real::load(parts_[i] + column); };
        if constexpr (count == 3) {
            return {part(0), part(1), part(2)};
        } else {
            return {part(0), part(1), part(2), part(3)};
        }
    }

    SPILLWAY_RULE void set(int column, const Fields<Real>& fields) {
        if constexpr (count == 3) {
            const auto& [a, b, c] = fields;
            set_parts(column, a, b, c);
        } else {
            const auto& [a, b, c, d] = fields;
            set_parts(column, a, b, c, d);
        }
    }

private:
    static constexpr int count = sizeof(Fields<float>) / sizeof(float);

    template <class... Parts>
    SPILLWAY_RULE void set_parts(int column, Parts... parts) {
        int i = 0;
        (parts.store(parts_[i++] + column), ...);
    }

    alignas(64) float parts_[count][tile_width + 2 * Tiles::margin] = {};
};

template <class Real>
SPILLWAY_RULE double sum_of_lanes(Real values) {
    float lanes[Real::count];
    values.store(lanes);
    return std::accumulate(lanes, lanes + Real::count, 0.0);
}

/// Index 0 of the outlooks is the cell left of the busy ones; of the fluxes, the first busy cell or its left side.
template <class Real>
struct Rows {
    Row<Brink, Real> west, east, south, north[2];
    Row<Change, Real> change[2];
    Row<Flux, Real> sideways, upward[2];
};

template <class Real>
class TileSweep {
public:
    /// `busy` is in whole vectors.
    TileSweep(const Pass& pass, const Step& step, int tile, const CellRect& busy, Rows<Real>& rows)
        : pass_(pass), step_(step), tile_(tile), busy_(busy), rows_(rows) {}

    float run() {
        for (int y = busy_.y0 - 1; y <= busy_.y1; ++y) {
            look_along(y);
            if (y >= busy_.y0) cross_from_below(y);
            if (y > busy_.y0) settle_row(y - 1);
            if (y >= busy_.y0 && y < busy_.y1) cross_sideways(y);
        }
        Account& account = pass_.accounts[tile_];
        account.add({sum_of_lanes(sums_.rain), sum_of_lanes(sums_.inflow), sum_of_lanes(sums_.outflow),
                     sum_of_lanes(sums_.infiltrated)});
        account.stock_is_stale = true;
        pass_.wet_next(tile_) = wet_;
        return greatest_lane(fastest_);
    }

private:
    static constexpr int lanes = Real::count;

    void look_along(int y) {
        const Pass pass = pass_;  // copies cannot be taken for what is stored
        const Step step = step_;
        const bool owns_row = y >= busy_.y0 && y < busy_.y1;
        const auto first = static_cast<float>(busy_.x0 - 1), last = owns_row ? static_cast<float>(busy_.x1) : first;
        for (int i = 0, end = busy_.width() + 2, x = busy_.x0 - 1; i < end; i += lanes, x += lanes) {
            const Real column = hn::Iota(typename Real::Tag(), static_cast<float>(x));
            const auto add = [&](Real& sum, Real depth) SPILLWAY_LAMBDA {
                sum = sum + keep_if(is_between(column, first, last), maximum(depth, Real(0.0F)));
            };
            const Outlook<Real> outlook = look_ahead_at(
                pass, step, tile_, x, y, column,
                [&](bool is_rain, Real depth) SPILLWAY_LAMBDA { add(is_rain ? sums_.rain : sums_.inflow, depth); },
                [&](int, Real depth) SPILLWAY_LAMBDA {
                    add(sums_.outflow, depth);
                    add(sums_.inflow, -depth);
                });
            rows_.west.set(i, outlook.west);
            rows_.east.set(i, outlook.east);
            rows_.south.set(i, outlook.south);
            rows_.north[y & 1].set(i, outlook.north);
            rows_.change[y & 1].set(i, outlook.change);
        }
    }

    const float* ground_from(int x, int y) const { return pass_.now(Plane::ground) + pass_.tiles.stored.index(x, y); }

    void cross_from_below(int y) {
        const float *below = ground_from(busy_.x0, y - 1), *here = ground_from(busy_.x0, y);
        for (int i = 0, end = busy_.width(); i < end; i += lanes) {
            rows_.upward[y & 1].set(i, flux_between(rows_.north[~y & 1].get(i + 1), rows_.south.get(i + 1),
                                                    Real::load(here + i) - Real::load(below + i)));
        }
    }

    void cross_sideways(int y) {
        const float* ground = ground_from(busy_.x0, y);
        for (int i = 0, end = busy_.width() + 1; i < end; i += lanes) {
            rows_.sideways.set(i, flux_between(rows_.east.get(i), rows_.west.get(i + 1),
                                               Real::load(ground + i) - Real::load(ground + i - 1)));
        }
    }

    void settle_row(int y) {
        const Pass pass = pass_;
        const Step step = step_;
        Real fastest = fastest_, infiltrated(0.0F);
        int first_wet = busy_.width(), end_wet = 0;
        Index cell = pass.tiles.stored.index(busy_.x0, y);
        for (int i = 0, end = busy_.width(); i < end; i += lanes, cell += lanes) {
            Change<Real> change = rows_.change[y & 1].get(i + 1);
            change = with_fluxes(change, rows_.sideways.get(i), rows_.sideways.get(i + 1), step.per_width);
            change =
                with_fluxes(change.turned(), rows_.upward[y & 1].get(i), rows_.upward[~y & 1].get(i), step.per_height)
                    .turned();
            const Outcome<Real> outcome = settle(pass, step, cell, column_at<Real>(pass, cell), change,
                                                 soil_at<Real>(pass.forcing, pass, cell), record_at<Real>(pass, cell));
            fastest = maximum(fastest, outcome.fastest);
            infiltrated = infiltrated + outcome.infiltrated;
            if (any(outcome.depth > Real(0.0F), fastest)) {
                first_wet = std::min(first_wet, i);
                end_wet = i + lanes;
            }
        }
        fastest_ = fastest;
        sums_.infiltrated = sums_.infiltrated + infiltrated;
        wet_ = wet_.joined({busy_.x0 + first_wet, y, busy_.x0 + end_wet, y + 1});
    }

    Exchange<Real> sums_{Real(0.0F), Real(0.0F), Real(0.0F), Real(0.0F)};
    Real fastest_{0.0F};
    const Pass& pass_;
    const Step& step_;
    const int tile_;
    const CellRect busy_;
    Rows<Real>& rows_;
    CellRect wet_;
};

template <class Real>
float sweep(const Pass& pass, const Step& step, int tile, CellRect busy) {
    thread_local Rows<Real> rows;
    busy.x0 -= busy.x0 % Real::count;
    busy.x1 = round_up(busy.x1, Real::count);
    return TileSweep<Real>(pass, step, tile, busy, rows).run();
}

Stock take_stock(const Pass& pass, int tile, float flood_depth) {
    const CellRect cells = pass.tiles.cells_of(tile);
    double stored[tile_width] = {};
    int flooded[tile_width] = {};
    float deepest[tile_width] = {};
    for (int y = cells.y0; y < cells.y1; ++y) {
        const std::size_t start = pass.tiles.stored.index(cells.x0, y);
        const float *depth = pass.now(Plane::depth) + start, *residual = pass.now(Plane::residual) + start;
        for (int i = 0; i < cells.width(); ++i) {
            stored[i] += double{depth[i]} + residual[i];
            flooded[i] += depth[i] > flood_depth ? 1 : 0;
            deepest[i] = std::max(deepest[i], depth[i]);
        }
    }
    return {std::accumulate(stored, stored + tile_width, 0.0), std::accumulate(flooded, flooded + tile_width, 0),
            *std::max_element(deepest, deepest + tile_width)};
}

float discharge(const Pass& pass, const Step& last, const Step& next, const Face& face) {
    return greatest_lane(discharge_between<OneLane>(pass, last, next, face));
}

}  // namespace

Kernels kernels_for(bool scalar) {
    return {scalar ? sweep<OneLane> : sweep<WideLanes>, take_stock, discharge};
}

}  // namespace spillway::shallow::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace spillway::shallow::cpu {

HWY_EXPORT(kernels_for);

Kernels kernels(bool scalar) {
    return HWY_DYNAMIC_DISPATCH(kernels_for)(scalar);
}

}  // namespace spillway::shallow::cpu
#endif
