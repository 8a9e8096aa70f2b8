#include "app/live/loan.hpp"

namespace spillway {
namespace {

/// Extras place marks and vertices, which lie further apart than pixels.
int longest_side_of_extras(int longest_side) {
    return std::max(1, longest_side / 2);
}

}  // namespace

int longest_side_of_field(int longest_side, Extras extras) {
    return extras.is_distant ? longest_side_of_extras(longest_side) : longest_side;
}

std::size_t capacity_for(const Grid& grid, int longest_side, Extras extras) {
    const std::size_t planes = (extras.motion ? 2 : 0) + (extras.water ? 1 : 0);
    return most_texels(grid, longest_side) + planes * most_texels(grid, longest_side_of_extras(longest_side));
}

std::optional<FieldFrame> fill(const Loan& loan, Model& model, const Scene& scene, Range relief) {
    const Grid grid = grid_of(scene);
    const ModelType& type = type_of(scene);
    const auto ux = find_field(type, "ux"), uy = find_field(type, "uy"), depth = find_field(type, "depth");
    const bool with_motion = loan.extras.motion && ux && uy, with_water = loan.extras.water && depth;
    FieldTarget target = plan_texels(grid, loan.visible, longest_side_of_field(loan.longest_side, loan.extras));
    FieldTarget extra = plan_texels(grid, {Vec2(0), grid.extent()}, longest_side_of_extras(loan.longest_side));
    const std::size_t planes = (with_motion ? 2 : 0) + (with_water ? 1 : 0);
    if (target.count() + planes * extra.count() > loan.capacity) return std::nullopt;

    target.texels = loan.texels;
    target.on_gpu = extra.on_gpu = loan.on_gpu;
    FieldFrame frame = capture_field(model, scene, target, relief);
    Texel* unused = loan.texels + target.count();
    const auto write_extra = [&](std::size_t field) {
        extra.texels = unused;
        unused += extra.count();
        model.write_field(field, extra);
        return extra;
    };
    if (with_motion) {
        // A colour range ends at the fastest flow, and most of a flood is far slower than that.
        const double typical_share = depth ? 0.25 : 0.5;
        Motion motion{write_extra(*ux), write_extra(*uy), typical_share * model.field_range(*ux)};
        for (const Side side : sides) motion.edges[side] = depth ? EdgeType::wall : scene.flow.edges[side].type;
        frame.motion = motion;
    }
    constexpr double clear_share = 0.012;  // of the water's palette
    if (with_water) frame.water = {write_extra(*depth), clear_share * model.field_range(*depth)};
    return frame;
}

}  // namespace spillway
