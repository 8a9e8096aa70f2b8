// What crosses a side of a cell in the shallow-water model. Real is a float or a vector of them.
// Included inside the namespace of a back end, after its value type and kernels/shallow_pass.hpp.

/// The water at one side of a cell. Velocities are along the axis that crosses that side, and across it.
template <class Real>
struct Brink {
    Real depth, along, across;
    Real lift;  ///< of the bed there above the cell's ground
};

/// Per metre of face, from the low side to the high. Each side's momentum leaves out its own hydrostatic pressure,
/// which the slope of the surface within the cell accounts for. A lake at rest therefore has no flux at all.
template <class Real>
struct Flux {
    Real water, low_momentum, high_momentum, across_momentum;
};

/// The part of a column of water that stands above a step, and its speed towards that.
template <class Real>
struct Overflow {
    Real depth, speed;
};

/// How far a step passes a tenth of the depth. Smooth beds never do.
template <class Real>
SPILLWAY_RULE Real excess_of(Real depth, Real above) {
    return mul_add(Real(0.9F), depth, -above);
}

/// Water that runs over a tall step trades depth for the speed that it has `beyond`, as far as critical flow. Taking
/// the top of the column at its old speed would pass 40% too little over a weir.
template <class Real>
SPILLWAY_RULE Overflow<Real> over_step(Real depth, Real above, Real towards, Real beyond) {
    const Real zero(0.0F);
    const Real excess = excess_of(depth, above);
    const Real approach = maximum(towards, zero);
    if (!any(minimum(minimum(excess, above), beyond - approach) > zero, depth)) return {above, towards};
    // From nothing at a tenth of the depth to all at three tenths.
    const Real weight =
        minimum(Real(5.0F) * maximum(excess, zero) * fast_reciprocal(maximum(depth, Real(dry_depth))), Real(1.0F));
    const Real critical = fast_root(mul_add(Real(1.0F / 3) * approach, approach, Real(2 * gravity / 3) * above));
    const Real gain = weight * maximum(minimum(beyond, critical) - approach, zero);
    return {maximum(neg_mul_add(Real(1 / gravity) * gain, mul_add(Real(0.5F), gain, approach), above), zero),
            towards + gain};
}

/// The HLL flux between the water above the higher bed. A sheet that falls over a step is pulled down it, after Chen
/// and Noelle (2017). `climb` is the high cell's ground less the low one's.
template <class Real>
SPILLWAY_RULE Flux<Real> flux_between(const Brink<Real>& low, const Brink<Real>& high, Real climb) {
    const Real zero(0.0F), g(gravity);
    const Real step = climb + (high.lift - low.lift);
    Overflow<Real> over_low{maximum(low.depth - maximum(step, zero), zero), low.along};
    Overflow<Real> over_high{maximum(high.depth + minimum(step, zero), zero), -high.along};
    if (any(maximum(excess_of(low.depth, over_low.depth), excess_of(high.depth, over_high.depth)) > zero, step)) {
        over_low = over_step(low.depth, over_low.depth, low.along, high.along);
        over_high = over_step(high.depth, over_high.depth, -high.along, -low.along);
    }
    const auto [a, u] = over_low;
    const auto [b, back] = over_high;
    const Real celerity_a = fast_root(g * a), celerity_b = fast_root(g * b);
    const Real slow = minimum(minimum(u - celerity_a, -back - celerity_b), zero);
    const Real fast = maximum(maximum(u + celerity_a, celerity_b - back), zero);
    const Real inverse = fast_reciprocal(fast - slow + Real(1e-20F));

    const Real from_low = a * (u - slow) * (fast * inverse);
    const Real from_high = b * (fast + back) * (slow * inverse);
    const Real water = from_low + from_high;
    const Real carried = neg_mul_add(from_high, back, from_low * u);
    const Real pressure = Real(gravity / 2) * (b - a) * (b + a) * inverse;
    // Water that runs into a step above its surface is slowed as by the climb, and at most stopped. Else it would keep
    // its speed in a pit. An opening's mark is no step.
    const Real barrier = keep_if(Real(1.5F * wall_ground) > magnitude(step), step);
    const auto force = [&](Real depth, Real fall, Real height, Real towards) SPILLWAY_LAMBDA {
        return depth * mul_add(g, minimum(fall, zero), minimum(g * maximum(height - depth, zero), towards * towards));
    };
    // The step supplies the speed that water gains on it.
    const Real on_low = neg_mul_add(water, u - low.along, neg_mul_add(slow, pressure, carried));
    const Real on_high = mul_add(water, back + high.along, neg_mul_add(fast, pressure, carried));
    return {water, on_low + force(low.depth, step + high.depth, barrier, maximum(low.along, zero)),
            on_high + force(high.depth, low.depth - step, -barrier, minimum(high.along, zero)),
            water * select(water > zero, low.across, high.across)};
}

/// Which of the values lie between two limits.
template <class Real>
SPILLWAY_RULE auto is_between(Real value, float low, float high) {
    return minimum(value - Real(low), Real(high) - value) > Real(0.0F);
}

/// Whether ground is that of an outside cell of one kind.
template <class Real>
SPILLWAY_RULE auto is_marked(Real ground, float mark) {
    return is_between(ground, mark - wall_ground / 2, mark + wall_ground / 2);
}

template <class Real>
SPILLWAY_RULE auto is_inside(Real ground) {
    return Real(wall_ground / 2) > ground;
}

template <class Real>
SPILLWAY_RULE auto is_opening(Real ground) {
    return ground > Real(1.5F * wall_ground);
}

/// The speed beyond an open edge. Fast water keeps its own. Slow water tends to Manning's for the slope, since its own
/// would let the bumps of one cell set the depth of a river.
template <class Real>
SPILLWAY_RULE Real speed_beyond(const Brink<Real>& brink, Real slope, Real manning) {
    const Real zero(0.0F), depth = maximum(brink.depth, Real(dry_depth));
    const Real own = maximum(brink.along, zero), celerity = fast_root(Real(gravity) * depth);
    const Real normal = depth * inverse_cube_root(depth) * fast_root(maximum(slope, zero)) *
                        fast_reciprocal(maximum(manning, Real(1e-6F)));
    const Real weight = keep_if(manning > zero, maximum(neg_mul_add(own, fast_reciprocal(celerity), Real(1.0F)), zero));
    return mul_add(weight, minimum(normal, celerity) - own, own);
}

/// The flux out of the domain, through a side that faces along the axis; 0 unless `beyond` marks an opening.
/// `drop` is how far an open edge's ground falls there, or rises, and `imposed` is a level or an inflow.
template <class Real>
SPILLWAY_RULE Flux<Real> flux_out(Brink<Real> brink, Real ground, Real beyond, Real drop, Real open_speed,
                                  float imposed) {
    const Real zero(0.0F), g(gravity);
    const auto is_open = is_marked(beyond, open_ground);
    const auto is_level = is_marked(beyond, level_ground);
    const auto is_inflow = is_marked(beyond, inflow_ground);

    // At a set level, the wave that leaves keeps its Riemann invariant, and what enters is no faster than critical.
    const Real held = keep_if(is_level, maximum(Real(imposed) - ground - brink.lift, zero));
    const Real celerity = fast_root(g * held);
    const Real admitted = maximum(mul_add(Real(2.0F), fast_root(g * brink.depth) - celerity, brink.along), -celerity);
    const Brink<Real> outside{select(is_open, brink.depth, held), select(is_open, open_speed, admitted), zero,
                              brink.lift};
    const Flux<Real> flux = flux_between(brink, outside, -keep_if(is_open, drop));
    const auto passes = select(is_open, flux.water, keep_if(is_level, Real(1.0F))) > zero;

    // An inflow enters at the depth that it finds, or at its critical depth if that is more.
    const Real discharge = keep_if(is_inflow, Real(imposed));
    const Real cubed = maximum(discharge * discharge * Real(1 / gravity), Real(1e-30F));
    const Real root = inverse_cube_root(cubed);
    const Real depth = maximum(brink.depth, cubed * root * root);
    const Real thrust = mul_add(Real(gravity / 2) * (depth - brink.depth), depth + brink.depth,
                                discharge * discharge * fast_reciprocal(depth));
    return {select(passes, flux.water, -discharge), select(passes, flux.low_momentum, keep_if(is_inflow, thrust)), zero,
            keep_if(passes, flux.across_momentum)};
}
