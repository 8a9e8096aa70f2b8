// One step of the shallow-water equations by the MUSCL-Hancock scheme: look_ahead() by half a step in each cell,
// flux_between() at each side, settle(). Ground is used only in differences, so the datum does not matter.
// Included inside the namespace of a back end, after its value type and kernels/shallow_pass.hpp.

#include "kernels/physics/shallow_flux-inl.hpp"

/// The water in a cell. Velocities are along x and y, unless it has been turned.
template <class Real>
struct Column {
    Real depth, along, across, ground;

    SPILLWAY_RULE Column turned() const { return {depth, across, along, ground}; }
};

/// Three cells along an axis.
template <class Real>
struct Triplet {
    Column<Real> low, here, high;
};

template <class Real>
struct Rise {
    Real depth, along, across, surface;
};

/// Of depth (m) and of momentum (m²/s) along x and y, or turned.
template <class Real>
struct Change {
    Real depth, along, across;

    SPILLWAY_RULE Change turned() const { return {depth, across, along}; }
};

/// A cell half a step on.
template <class Real>
struct Outlook {
    Brink<Real> west, east, south, north;
    Change<Real> change;  ///< over the whole step, but for what crosses to other cells
};

template <class Real>
struct Soil {
    Real manning;
    Real infiltration;  ///< m/s

    /// m
    SPILLWAY_RULE Real intake(const Step& step) const { return infiltration * Real(step.seconds); }
};

/// `Planes` is the Pass, or a copy of some of its cells.
template <class Real, class Planes>
SPILLWAY_RULE Column<Real> column_at(const Planes& pass, Index cell) {
    return {load_as<Real>(pass.now(Plane::depth) + cell), load_as<Real>(pass.now(Plane::velocity_x) + cell),
            load_as<Real>(pass.now(Plane::velocity_y) + cell), load_as<Real>(pass.now(Plane::ground) + cell)};
}

template <class Real, class Planes>
SPILLWAY_RULE Soil<Real> soil_at(const Forcing& forcing, const Planes& pass, Index cell) {
    return {
        forcing.manning < 0 ? load_as<Real>(pass.now(Plane::manning) + cell) : Real(forcing.manning),
        forcing.infiltration < 0 ? load_as<Real>(pass.now(Plane::infiltration) + cell) : Real(forcing.infiltration)};
}

/// The depth that rain and sources add in a step to cells in column `x`. `tally(is_rain, depth)` hears of each disc's.
template <class Real, class Tally>
SPILLWAY_RULE Real supply_at(const Step& step, const Disc* first, const Disc* last, Real x, int y, Real ground,
                             Tally tally) {
    Real supply = keep_if(is_inside(ground), Real(step.rain));
    SPILLWAY_NO_UNROLL
    for (const Disc* disc = first; disc != last; ++disc) {
        if (y < disc->cells.y0 || y >= disc->cells.y1) continue;
        const Real east = (x - Real(disc->x + disc->drift_x * step.middle)) * Real(step.cell_width);
        const Real north((static_cast<float>(y) - (disc->y + disc->drift_y * step.middle)) * step.cell_height);
        const Real squared = east * east + north * north;
        const auto is_under = Real(disc->squared_radius) > squared;
        if (!any(is_under, x)) continue;
        const Real rate =
            neg_mul_add(Real(disc->fall_off), fast_root(squared), Real(disc->rate + disc->growth * step.middle));
        const Real depth =
            keep_if(is_inside(ground), keep_if(is_under, maximum(rate, Real(0.0F)) * Real(step.seconds)));
        tally(disc->is_rain, depth);
        supply = supply + depth;
    }
    return supply;
}

template <class Real>
SPILLWAY_RULE Rise<Real> difference(const Column<Real>& from, const Column<Real>& to) {
    const Real depth = to.depth - from.depth;
    return {depth, to.along - from.along, to.across - from.across, (to.ground - from.ground) + depth};
}

/// From a cell's centre to its high side: `share` of the lesser difference, or 0 at a crest or trough.
template <class Real>
SPILLWAY_RULE Rise<Real> limited_rise(const Rise<Real>& below, const Rise<Real>& above, Real share) {
    const auto minmod = [](Real a, Real b)
                            SPILLWAY_LAMBDA { return maximum(minimum(a, b), minimum(maximum(a, b), Real(0.0F))); };
    const Real depth = share * minmod(below.depth, above.depth);
    // The bed that depth and surface imply must not pass a neighbour's ground, or a brink would grow a sill.
    const Real bed = minmod(mul_add(share, minmod(below.surface, above.surface), -depth),
                            minmod(below.surface - below.depth, above.surface - above.depth));
    return {depth, share * minmod(below.along, above.along), share * minmod(below.across, above.across), depth + bed};
}

/// How far the ground falls over a cell beyond an opening: as an open edge's mark says, or else as it did before.
template <class Real>
SPILLWAY_RULE Real fall_beyond(Real inner, Real here, Real beyond, float side) {
    const Real root = (beyond - Real(open_ground)) * Real(1 / slope_mark_unit);
    return select(is_marked(beyond, open_ground), root * magnitude(root) * Real(side),
                  keep_if(is_inside(inner), inner - here));
}

template <class Real>
SPILLWAY_RULE Rise<Real> rise_of(const Triplet<Real>& cells, Real share, bool by_opening, float side) {
    Rise<Real> below = difference(cells.low, cells.here), above = difference(cells.here, cells.high);
    if (by_opening) {
        const auto continued = [&](const Rise<Real>& rise, Real inner, Real beyond, float sign) SPILLWAY_LAMBDA {
            const auto is_plain = Real(1.5F * wall_ground) > beyond;
            const Real fall = fall_beyond(inner, cells.here.ground, beyond, side);
            return Rise<Real>{keep_if(is_plain, rise.depth), keep_if(is_plain, rise.along),
                              keep_if(is_plain, rise.across), select(is_plain, rise.surface, Real(sign) * fall)};
        };
        below = continued(below, cells.high.ground, cells.low.ground, 1);
        above = continued(above, cells.low.ground, cells.high.ground, -1);
    }
    return limited_rise(below, above, share);
}

/// What is left of a speed after Manning friction has acted implicitly for `seconds`.
template <class Real>
SPILLWAY_RULE Real left_by_friction(Real depth, Real speed, Real manning, float seconds, const Step& step) {
    const Real root = inverse_cube_root(maximum(depth, Real(1e-9F)));
    const Real drag = manning * root * root;
    const Real slowing = Real(1.0F) + fast_root(mul_add(Real(4 * gravity * seconds) * speed, drag * drag, Real(1.0F)));
    return Real(2.0F) * fast_reciprocal(maximum(slowing, speed * Real(2 * step.slowness)));
}

template <class Real>
SPILLWAY_RULE Real length_of(Real u, Real v) {
    return fast_root(mul_add(u, u, v * v));
}

/// Takes what crosses the openings at either end of an axis, which are sides `low_side` and the next.
template <class Real, class Tally>
SPILLWAY_RULE Change<Real> cross_openings(Change<Real> change, const Triplet<Real>& cells, const Brink<Real>& low,
                                          const Brink<Real>& high, Real rise, Real manning, const Step& step,
                                          int low_side, Tally tally) {
    const float side = low_side == 0 ? step.cell_width : step.cell_height;
    const Real ratio(low_side == 0 ? step.per_width : step.per_height);
    const Real ground = cells.here.ground;
    const auto cross = [&](const Brink<Real>& brink, Real inner, Real outer, float sign, int which) SPILLWAY_LAMBDA {
        const Real beyond = keep_if(is_inside(ground), outer);
        if (!any(is_opening(beyond), ground)) return;
        const Real fall = fall_beyond(inner, ground, beyond, side);
        const Brink<Real> outwards{brink.depth, Real(sign) * brink.along, brink.across, brink.lift};
        const Flux<Real> flux = flux_out(outwards, ground, beyond, mul_add(Real(2 * sign), rise, fall),
                                         speed_beyond(outwards, fall * Real(1 / side), manning), step.edges[which]);
        tally(which, ratio * flux.water);
        change = {change.depth - ratio * flux.water, neg_mul_add(Real(sign) * ratio, flux.low_momentum, change.along),
                  neg_mul_add(ratio, flux.across_momentum, change.across)};
    };
    cross(low, cells.high.ground, cells.low.ground, -1, low_side);
    cross(high, cells.low.ground, cells.high.ground, 1, low_side + 1);
    return change;
}

template <class Real>
SPILLWAY_RULE bool is_by_opening(const Triplet<Real>& x, const Triplet<Real>& y) {
    const Real highest = maximum(maximum(x.low.ground, x.high.ground), maximum(y.low.ground, y.high.ground));
    return any(is_opening(keep_if(is_inside(x.here.ground), highest)), highest);
}

/// `y` is turned. `tally(side, depth)` hears of the water that leaves the domain in this step, or enters if negative.
/// `may_open` is false only where it is known that no opening is near.
template <class Real, bool may_open = true, class Tally>
SPILLWAY_RULE Outlook<Real> look_ahead(const Triplet<Real>& x, const Triplet<Real>& y, const Soil<Real>& soil,
                                       Real supply, const Step& step, Tally tally) {
    const Real zero(0.0F), g(gravity), per_width(step.per_width), per_height(step.per_height);
    const auto& [h, u, v, ground] = x.here;
    const bool by_opening = may_open && is_by_opening(x, y);
    const Real share = keep_if(h > Real(dry_depth), Real(0.5F));
    const Rise<Real> dx = rise_of(x, share, by_opening, step.cell_width);
    const Rise<Real> dy = rise_of(y, share, by_opening, step.cell_height);

    const auto moved = [&](Real value, Real by_x, Real by_y) SPILLWAY_LAMBDA {
        return neg_mul_add(per_height, by_y, neg_mul_add(per_width, by_x, value));
    };
    const Real depth = maximum(moved(mul_add(Real(0.5F), supply - soil.intake(step), h),
                                     mul_add(u, dx.depth, h * dx.along), mul_add(v, dy.depth, h * dy.along)),
                               zero);
    const Real free_u = moved(u, mul_add(u, dx.along, g * dx.surface), v * dy.across);
    const Real free_v = moved(v, u * dx.across, mul_add(v, dy.along, g * dy.surface));
    const Real left = left_by_friction(depth, length_of(free_u, free_v), soil.manning, step.seconds / 2, step);
    const Real mid_u = free_u * left, mid_v = free_v * left;

    const Real weight = Real(-2 * gravity) * depth;
    Outlook<Real> outlook{{maximum(depth - dx.depth, zero), mid_u - dx.along, mid_v - dx.across, dx.depth - dx.surface},
                          {maximum(depth + dx.depth, zero), mid_u + dx.along, mid_v + dx.across, dx.surface - dx.depth},
                          {maximum(depth - dy.depth, zero), mid_v - dy.along, mid_u - dy.across, dy.depth - dy.surface},
                          {maximum(depth + dy.depth, zero), mid_v + dy.along, mid_u + dy.across, dy.surface - dy.depth},
                          {supply, per_width * weight * dx.surface, per_height * weight * dy.surface}};
    if (by_opening) {
        outlook.change =
            cross_openings(outlook.change, x, outlook.west, outlook.east, dx.surface, soil.manning, step, 0, tally);
        outlook.change = cross_openings(outlook.change.turned(), y, outlook.south, outlook.north, dy.surface,
                                        soil.manning, step, 2, tally)
                             .turned();
    }
    return outlook;
}

/// The same for cells that are read from memory.
template <class Real, class TallyDiscs, class TallyOpenings>
SPILLWAY_RULE Outlook<Real> look_ahead_at(const Pass& pass, const Step& step, int tile, int x, int y, Real column,
                                          TallyDiscs tally_discs, TallyOpenings tally_openings) {
    const Index cell = pass.tiles.stored.index(x, y), row = pass.tiles.stored.width();
    const Column<Real> here = column_at<Real>(pass, cell);
    const Real supply = supply_at(step, pass.discs + pass.first_disc[tile], pass.discs + pass.first_disc[tile + 1],
                                  column, y, here.ground, tally_discs);
    return look_ahead<Real>(
        {column_at<Real>(pass, cell - 1), here, column_at<Real>(pass, cell + 1)},
        {column_at<Real>(pass, cell - row).turned(), here.turned(), column_at<Real>(pass, cell + row).turned()},
        soil_at<Real>(pass.forcing, pass, cell), supply, step, tally_openings);
}

/// Adds what crosses both sides along an axis. `ratio` is the step over the cell's side.
template <class Real>
SPILLWAY_RULE Change<Real> with_fluxes(const Change<Real>& change, const Flux<Real>& low, const Flux<Real>& high,
                                       float ratio) {
    return {neg_mul_add(Real(ratio), high.water - low.water, change.depth),
            neg_mul_add(Real(ratio), high.low_momentum - low.high_momentum, change.along),
            neg_mul_add(Real(ratio), high.across_momentum - low.across_momentum, change.across)};
}

/// What a cell carries from step to step besides its water.
template <class Real>
struct Record {
    Real residual, peak_depth, peak_speed, peak_hazard, arrival;
};

template <class Real, class Planes>
SPILLWAY_RULE Record<Real> record_at(const Planes& pass, Index cell) {
    return {load_as<Real>(pass.now(Plane::residual) + cell), load_as<Real>(pass.now(Plane::peak_depth) + cell),
            load_as<Real>(pass.now(Plane::peak_speed) + cell), load_as<Real>(pass.now(Plane::peak_hazard) + cell),
            load_as<Real>(pass.now(Plane::arrival) + cell)};
}

/// Peaks are written only when they rise, which saves memory traffic.
template <class Real>
SPILLWAY_RULE void keep_peaks(const Pass& pass, const Step& step, Index cell, const Record<Real>& record, Real depth,
                              Real speed) {
    const auto raise = [&](Plane plane, Real peak, Real value) SPILLWAY_LAMBDA {
        const bool rises = any(value > peak, peak);
        if (rises) store(maximum(peak, value), pass.now(plane) + cell);
        return rises;
    };
    raise(Plane::peak_speed, record.peak_speed, keep_if(depth > Real(pass.forcing.film), speed));
    raise(Plane::peak_hazard, record.peak_hazard, depth * (speed + Real(0.5F)));
    if (!raise(Plane::peak_depth, record.peak_depth, depth)) return;
    const Real arrival = record.arrival;
    const auto arrives = minimum(-arrival, depth + arrival) > Real(0.0F);
    if (any(arrives, depth)) store(select(arrives, Real(step.end), arrival), pass.now(Plane::arrival) + cell);
}

template <class Real>
struct Outcome {
    Real depth;
    Real infiltrated;  ///< m
    Real fastest;      ///< of its waves, in cells a step
};

/// Ends the step in a cell, and stores it. The residual makes this a compensated sum, which loses no drizzle on a deep
/// lake; and a cell that gave more than it had is left dry, owing the rest.
template <class Real>
SPILLWAY_RULE Outcome<Real> settle(const Pass& pass, const Step& step, Index cell, const Column<Real>& before,
                                   const Change<Real>& change, const Soil<Real>& soil, const Record<Real>& record) {
    const Real zero(0.0F);
    const Real gain = change.depth + record.residual;
    const Real gathered = before.depth + gain;
    const Real infiltrated = minimum(soil.intake(step), maximum(gathered, zero));
    const Real kept = gain - infiltrated;
    const Real depth = keep_if(gathered > soil.intake(step), maximum(before.depth + kept, zero));

    const Real inverse = keep_if(depth > Real(dry_depth), fast_reciprocal(maximum(gathered, Real(dry_depth))));
    const Real free_u = mul_add(before.depth, before.along, change.along) * inverse;
    const Real free_v = mul_add(before.depth, before.across, change.across) * inverse;
    const Real free_speed = length_of(free_u, free_v);
    const Real left = left_by_friction(depth, free_speed, soil.manning, step.seconds, step);
    const Real u = free_u * left, v = free_v * left;

    store(depth, pass.next(Plane::depth) + cell);
    store(u, pass.next(Plane::velocity_x) + cell);
    store(v, pass.next(Plane::velocity_y) + cell);
    store(kept - (depth - before.depth), pass.now(Plane::residual) + cell);
    keep_peaks(pass, step, cell, record, depth, free_speed * left);
    const Real celerity = fast_root(Real(gravity) * depth);
    return {
        depth, infiltrated,
        maximum((magnitude(u) + celerity) * Real(step.per_width), (magnitude(v) + celerity) * Real(step.per_height))};
}
