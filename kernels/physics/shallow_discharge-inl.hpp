// Measures discharge by working out a face's flux again, exactly as a step does. Real has one lane.
// Included inside the namespace of a back end, after kernels/physics/shallow-inl.hpp.

/// m³/s out through a side of a cell, during the step that starts from the pass's present water.
template <class Real>
SPILLWAY_RULE Real discharge_through(const Pass& pass, const Step& step, const Face& face) {
    const Tiles& tiles = pass.tiles;
    const bool is_upright = face.side < 2, is_high = face.side % 2 == 1;
    const int outwards = is_high ? 1 : -1;
    const Cell cells[2] = {face.cell, face.cell.beside(face.side)};
    const int tile = tiles.tile_at(face.cell);
    Real left(0.0F);  // m, through an opening
    const Brink<Real> none{left, left, left, left};
    Brink<Real> brinks[2] = {none, none};
    Real grounds[2] = {left, left};
    for (int i = 0; i < 2; ++i) {
        const Outlook<Real> outlook = look_ahead_at(
            pass, step, tile, cells[i].x, cells[i].y, Real(static_cast<float>(cells[i].x)),
            [](bool, Real) SPILLWAY_LAMBDA {},
            [&](int side, Real depth) SPILLWAY_LAMBDA {
                if (i == 0 && side == face.side) left = depth;
            });
        const int place = is_high ? i : 1 - i;
        brinks[place] = is_upright   ? (place == 0 ? outlook.east : outlook.west)
                        : place == 0 ? outlook.north
                                     : outlook.south;
        grounds[place] = load_as<Real>(pass.now(Plane::ground) + tiles.stored.index(cells[i].x, cells[i].y));
    }
    const Real inside =
        Real(static_cast<float>(outwards)) * flux_between(brinks[0], brinks[1], grounds[1] - grounds[0]).water;
    return mul_add(left, Real(1 / (is_upright ? step.per_width : step.per_height)), inside) *
           Real(is_upright ? step.cell_height : step.cell_width);
}

/// The same at the instant between two steps. `last` took no time if there was none.
template <class Real>
SPILLWAY_RULE Real discharge_between(Pass pass, const Step& last, const Step& next, const Face& face) {
    const Real coming = discharge_through<Real>(pass, next, face);
    if (last.seconds == 0) return coming;
    pass.turn();
    const Real past = discharge_through<Real>(pass, last, face);
    return mul_add(Real(next.seconds / (last.seconds + next.seconds)), past - coming, coming);
}
