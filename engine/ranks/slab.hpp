#pragma once

#include <array>

#include "engine/ranks/message.hpp"
#include "kernels/grid.hpp"

namespace spillway {

/// Where a slab is to be found. The rank is negative for none.
struct SlabAddress {
    int rank = -1, number = 0;
};

struct SlabPlace {
    int number = 0;
    CellRect own;                           ///< whole rows of the grid
    std::array<SlabAddress, 2> neighbours;  ///< below and above
};

/// A solver of some rows of a grid, on the rank that holds them. Beside its own rows it keeps a halo of its
/// neighbours'.
class Slab {
public:
    virtual ~Slab() = default;

    /// Comes before anything is asked of it: takes in the halos that are due, waiting for them if need be.
    void catch_up();

protected:
    explicit Slab(const SlabPlace& place) : place_(place) {}

    const CellRect& own() const { return place_.own; }
    /// 0 for below, 1 for above.
    bool has_neighbour(int side) const { return place_.neighbours[side].rank >= 0; }
    /// Its own rows at that side.
    CellRect edge(int side, int rows) const;

    /// Starts an exchange of halos, so many rows deep, which goes on while the rank works on its other slab. Every slab
    /// must do so in the same call.
    void send_halos(int depth);

private:
    virtual Message copy_rows(const CellRect& rows) = 0;
    /// On a torus they may lie just beyond either end of the grid.
    virtual void put_rows(const CellRect& rows, MessageReader& copy) = 0;

    SlabPlace place_;
    int depth_due_ = 0;
};

}  // namespace spillway
