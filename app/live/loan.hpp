#pragma once

#include <optional>

#include "app/render/field_frame.hpp"

namespace spillway {

/// What is wanted besides the field, from models that have it.
struct Extras {
    bool motion = false;
    bool water = false;
    bool is_distant = false;  ///< the field is seen from so far that it may be thinned as they are

    bool operator==(const Extras&) const = default;
};

int longest_side_of_field(int longest_side, Extras extras);

/// Memory lent for one field, and what the field should cover.
struct Loan {
    Texel* texels = nullptr;
    std::size_t capacity = 0;
    bool on_gpu = false;
    Box visible;
    int longest_side = 4096;  ///< texels
    Extras extras;            ///< they follow the field in the same memory
};

/// Texels enough for a loan, whatever is in view.
std::size_t capacity_for(const Grid& grid, int longest_side, Extras extras);

/// Nothing if the loan is too small for the grid.
std::optional<FieldFrame> fill(const Loan& loan, Model& model, const Scene& scene, Range relief);

}  // namespace spillway
