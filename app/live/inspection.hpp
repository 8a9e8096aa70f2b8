#pragma once

#include <optional>

#include "engine/model.hpp"

namespace spillway {

/// What the user is looking at.
struct Inquiry {
    std::optional<Vec2> point;  ///< m from the grid's corner
    bool profiles = false;
    std::optional<std::array<Vec2, 2>> close_up;  ///< the corners of the part whose cells are wanted
    std::optional<Vec2> selected;                 ///< in the one cell that is wanted wherever the view is
    bool findings = false;

    bool operator==(const Inquiry&) const = default;
};

/// The field in view along one of the scene's lines: distances (m) and values, which are NaN outside the fluid.
struct Transect {
    std::string name;
    std::vector<Vec2> points;
};

struct Inspection {
    std::vector<Reading> at_point;  ///< each field, under its label; none outside the fluid
    std::vector<Transect> transects;
    CloseUp close_up, selected;
    Findings findings;  ///< with the instantaneous results; none of a flow that has diverged

    Grid grid;
    Inquiry inquiry;               ///< that it answers
    std::string_view field;        ///< the name of the one in view
    std::optional<Status> status;  ///< none if nothing was asked, or there is no model
    bool has_diverged = false;
    std::uint64_t revision = 0;  ///< the last order that it reflects
    std::uint64_t serial = 0;    ///< differs from one to the next
};

Inspection inspect(Model& model, const Scene& scene, const Inquiry& inquiry, bool has_diverged = false);

}  // namespace spillway
