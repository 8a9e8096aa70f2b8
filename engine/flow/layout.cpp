#include "engine/flow/layout.hpp"

#include <algorithm>
#include <cmath>

#include "engine/flow/heat_rules.hpp"

namespace spillway {
namespace {

constexpr float sponge_strength = 0.2F;  // per step, at its far end

/// Nearer walls would make the interpolation lose its stability.
constexpr float least_fluid_fraction = 0.01F;

/// No link from a cell further than this from an outline is cut.
constexpr float longest_link = 1.5F;

CellRule moving(Duties duties, int drive, Vec2 velocity) {
    return {.duties = duties,
            .drive = static_cast<std::uint8_t>(drive),
            .ux = static_cast<float>(velocity.x),
            .uy = static_cast<float>(velocity.y)};
}

void set_arm(CellRule& rule, Vec2 arm) {
    rule.arm_x = static_cast<float>(arm.x);
    rule.arm_y = static_cast<float>(arm.y);
}

Clearance clearance_of(float distance) {
    const float steps = std::clamp<float>(distance * clearance_scale, deep_solid, open_water);
    return static_cast<Clearance>(distance < 0 ? std::min(steps - 0.5F, -1.0F) : steps + 0.5F);
}

/// One that is not periodic.
bool is_past_an_edge(const BodyMap& bodies, Cell cell) {
    const Cell inside = bodies.inside(cell);
    return (!bodies.periodic_x() && inside.x != cell.x) || (!bodies.periodic_y() && inside.y != cell.y);
}

/// Whether the fluid is no more than two cells across along some link.
bool is_in_crevice(const BodyMap& bodies, Cell cell) {
    const auto is_blocked = [&](int i, int links) {
        const Cell far{cell.x + links * d2q9::cx(i), cell.y + links * d2q9::cy(i)};
        return is_past_an_edge(bodies, far) || bodies.is_solid(bodies.inside(far));
    };
    for (int i = 1; i < d2q9::count; ++i) {
        if (is_blocked(i, 1) && (is_blocked(i, -1) || is_blocked(i, -2))) return true;
    }
    return false;
}

/// Each pump counts with the share of the cell that it covers.
Vec2 pumped_force(const std::vector<Pump>& pumps, const Grid& grid, Cell cell) {
    Vec2 force(0);
    for (const Pump& pump : pumps) {
        const Vec2 away = grid.centre(cell.x, cell.y) - pump.at;
        const Vec2 covered =
            glm::min(away + grid.cell / 2.0, pump.size / 2.0) - glm::max(away - grid.cell / 2.0, -pump.size / 2.0);
        if (covered.x > 0 && covered.y > 0) force += pump.force * (covered.x / grid.cell.x) * (covered.y / grid.cell.y);
    }
    return force;
}

}  // namespace

CellRect cells_of(const Pump& pump, const Grid& grid) {
    return grid.covering({pump.at - pump.size / 2.0, pump.at + pump.size / 2.0});
}

Layout::Layout(const Scene& scene, const FlowGrid& grid, const BodyMap& bodies, const Openings& openings,
               const Probes& probes, double zero_temperature)
    : flow_(scene.flow),
      grid_(grid),
      bodies_(bodies),
      openings_(openings),
      probes_(probes),
      zero_temperature_(zero_temperature) {}

CellBlock Layout::block(Cell block) const {
    CellBlock result{.cells = block_cells_of(block).within(grid_.all())};
    const CellRect& cells = result.cells;
    const bool probed = std::binary_search(probes_.blocks().begin(), probes_.blocks().end(), block);
    const bool pumped = std::any_of(flow_.pumps.begin(), flow_.pumps.end(), [&](const Pump& pump) {
        return !cells_of(pump, bodies_.grid()).within(cells).empty();
    });
    const bool flows = grid_.contents != Contents::heat, heated = heat_directions(grid_.contents) > 0;
    const CellRect clear_of_edges = grid_.domain().grown(heated ? -1 : 0);
    for (int y = cells.y0; y < cells.y1; ++y) {
        for (int x = cells.x0; x < cells.x1; ++x) {
            const bool in_domain = grid_.domain().contains(x, y);
            const float distance = in_domain ? bodies_.distance({x, y}) : -Outline::reach;
            Clearance& clearance = result.clearances[cells.index(x, y)];
            clearance = clearance_of(distance);
            if (distance > longest_link && !probed && !pumped && clear_of_edges.contains(x, y)) continue;

            const Cell place = unwrapped(flow_, grid_, {x, y});
            CellRule rule;
            RareRule rare;
            if (in_domain && distance < -longest_link) {
                // Out of the fluid's reach, but it must not be counted among it.
                if (flow_.lattice.collision != Collision::compressible) continue;
                rule.duties = duty::bounce;
            } else if (flows) {
                rule = in_domain ? domain_rule({x, y}, rare) : frame_rule(place);
            }
            if (rule.duties == duty::sponge) {
                if (rule.sponge < 1) clearance = open_water;
                set_arm(rule, hydrostatic_offset(flow_, grid_, place));
            }
            if (heated) rule.duties |= heat_duties(flow_, grid_, bodies_, place, zero_temperature_, rare);
            if (const auto tally = probed && distance > 0 ? probes_.tally_of({x, y}) : std::nullopt) {
                rule.duties |= duty::probe;
                rule.probe_tally = *tally;
            }
            if (const Vec2 force = pumped && distance > 0 ? pumped_force(flow_.pumps, bodies_.grid(), {x, y}) : Vec2(0);
                force != Vec2(0)) {
                rule.duties |= duty::pump;
                rare.pump_x = static_cast<float>(force.x);
                rare.pump_y = static_cast<float>(force.y);
            }
            if (rule.duties == 0) continue;
            const bool is_rare = (rule.duties & (duty::pump | duty::porous | duty::heat_links)) != 0;
            result.specials.push_back({{x, y}, rule, is_rare ? std::make_shared<RareRule>(rare) : nullptr});
        }
    }
    return result;
}

Vec2 Layout::middle_of(int body) const {
    const auto [known, is_new] = middles_.try_emplace(body);
    if (is_new) {
        const Box box = bounds(flow_.bodies[body].shape);
        known->second = (box.low + box.high) / 2.0;
    }
    return known->second;
}

/// A rigid body has the same velocity along a link everywhere on it, so that at a cell's centre serves for the wall's.
CellRule Layout::surface_rule(Duties duties, Cell cell, int owner, Vec2 tangent) const {
    const Body& body = flow_.bodies[owner];
    const Grid& grid = bodies_.grid();
    const Vec2 middle = middle_of(owner), out = bodies_.offset(middle, cell);
    CellRule rule = body.spin != 0 ? moving(duties, spin_drive, body.spin * Vec2(-out.y, out.x))
                                   : moving(duties, body_drive, tangent);
    set_arm(rule, (middle + out - grid.extent() / 2.0) / tally::arm_unit(grid));
    rule.force_tally = body.has_results() ? tally::of_body(owner) : tally::unread;
    return rule;
}

/// Fluid around the end of an airfoil's solid part is itself the more solid the nearer it is, so that nothing jumps
/// when a cell's centre crosses the outline.
double Layout::tail_resistance(Cell cell) const {
    constexpr double fade_in = 2, furthest = 4;  // cells before the soft tail starts, and from there
    constexpr double strength = 2.5;
    const double nearness = 1 - bodies_.distance(cell) / longest_link;
    if (nearness <= 0 || flow_.lattice.walls != Walls::curved) return 0;
    const Shape& shape = flow_.bodies[bodies_.owner(cell)].shape;
    if (shape.kind != ShapeKind::airfoil) return 0;
    const Segment tail = soft_tail(shape, bodies_.grid().cell.x);
    const Vec2 out = bodies_.offset(tail.from, cell) / bodies_.grid().cell;
    if (glm::length(out) > furthest) return 0;
    const double solidity =
        nearness * nearness * std::clamp(1 + glm::dot(out, glm::normalize(tail.to - tail.from)) / fade_in, 0.0, 1.0);
    return strength * solidity / std::max(1 - solidity, 0.01);
}

CellRule Layout::domain_rule(Cell cell, RareRule& rare) const {
    std::array<Cell, d2q9::count> beside;
    std::array<float, d2q9::count> distance{};
    for (int i = 0; i < d2q9::count; ++i) {
        beside[i] = bodies_.inside({cell.x + d2q9::cx(i), cell.y + d2q9::cy(i)});
        distance[i] = bodies_.distance(beside[i]);
    }
    // The nudge runs along the lines of equal distance, and so neither adds fluid nor takes any.
    const Vec2 tangent = Vec2(distance[4] - distance[2], distance[1] - distance[3]) / 2.0;
    if (distance[0] < 0) return surface_rule(duty::bounce, cell, bodies_.owner(cell), tangent);

    const auto is_cut = [&](int i) { return distance[i] < 0; };
    const auto leaves = [&](int i) { return is_past_an_edge(bodies_, {cell.x + d2q9::cx(i), cell.y + d2q9::cy(i)}); };
    int deepest = 0;
    for (int i = 1; i < d2q9::count; ++i) {
        if (is_cut(i) && !leaves(i) && distance[i] < distance[deepest]) deepest = i;
    }
    rare.resistance = static_cast<float>(tail_resistance(cell));
    if (deepest == 0 && rare.resistance == 0) return {};
    const int owner = bodies_.owner(beside[deepest]);
    if (flow_.lattice.walls == Walls::staircase && !flow_.bodies[owner].has_results()) return {};

    CellRule rule = surface_rule(duty::links | (rare.resistance > 0 ? duty::porous : 0), cell, owner, tangent);
    const bool in_crevice = is_in_crevice(bodies_, cell);
    for (int i = 1; i < d2q9::count; ++i) {
        if (!is_cut(i) || leaves(i)) continue;
        const float fluid = std::max(bodies_.fluid_fraction(cell, i), least_fluid_fraction);
        rule.cut |= 1 << (i - 1);
        // The interpolation needs fluid behind the cell too. In a crevice, walls drawn nearer would feed each other's
        // ripples.
        const int back = d2q9::opposite(i);
        if (is_cut(back) || leaves(back) || (in_crevice && fluid < 0.5F)) continue;
        rule.correction[i - 1] = (1 - 2 * fluid) / (1 + 2 * fluid);
    }
    return rule;
}

/// A sliding wall adds fluid at one end and takes it at the other, unless it has both its corners or neither. So the
/// bottom and top keep theirs if either slides.
int Layout::claim_on_corner(Side side) const {
    switch (flow_.edges[side].type) {
        case EdgeType::inlet:
            return 5;
        case EdgeType::wall:
            return is_upright(side) ? 3 : flow_.edges[bottom].slides() || flow_.edges[top].slides() ? 4 : 2;
        case EdgeType::outlet:
            return 1;
        default:
            return 0;
    }
}

/// `cell` is counted from the domain's corner, so it is negative to the left and below.
CellRule Layout::frame_rule(Cell cell) const {
    const auto [across, up] = beyond_edges(flow_, grid_, cell);
    const bool blocked = bodies_.is_solid(bodies_.inside(cell));  // bodies that reach an edge go on through the frame
    if (across.is_outermost && up.is_outermost) {
        return edge_rule(claim_on_corner(across.side) > claim_on_corner(up.side) ? across : up, blocked, true);
    }
    if (across.is_outermost || up.is_outermost) return edge_rule(across.is_outermost ? across : up, blocked, false);
    return blocked ? CellRule{.duties = duty::bounce} : sponge_rule(across.depth > up.depth ? across : up);
}

CellRule Layout::edge_rule(const Beyond& beyond, bool blocked, bool in_corner) const {
    const Side side = beyond.side;
    switch (flow_.edges[side].type) {
        case EdgeType::wall:
            return moving(duty::bounce, side, along(side));
        case EdgeType::inlet: {
            const bool beside_sponge = beyond.along < -1 || beyond.along > (is_upright(side) ? grid_.ny : grid_.nx);
            if (beside_sponge && !openings_.straight) break;
            return moving(duty::bounce, side, openings_.sides[side].velocity(beyond.along));
        }
        case EdgeType::outlet:
            if (blocked) break;
            return sponge_rule(beyond);
        default:
            if (blocked || in_corner) break;
            return {.duties = is_upright(side) ? duty::mirror_x : duty::mirror_y};
    }
    return {.duties = duty::bounce};
}

CellRule Layout::sponge_rule(const Beyond& beyond) const {
    CellRule rule = moving(duty::sponge, beyond.side, openings_.sides[beyond.side].velocity(beyond.along));
    const float depth = static_cast<float>(beyond.depth) / sponge_depth;
    rule.sponge = beyond.is_outermost ? 1 : sponge_strength * depth * depth;
    return rule;
}

std::vector<Cell> Layout::frame_blocks() const {
    std::vector<Cell> blocks;
    for (int y = 0; y * block_side < grid_.rows; ++y) {
        for (int x = 0; x * block_side < grid_.columns; ++x) {
            const CellRect cells = block_cells_of({x, y}).within(grid_.all());
            if (cells != cells.within(grid_.domain().grown(-1))) blocks.push_back({x, y});
        }
    }
    return blocks;
}

std::vector<Cell> Layout::with_frame(std::vector<Cell> cells) const {
    for (std::size_t i = 0, count = cells.size(); i < count; ++i) {
        const Cell cell = cells[i];
        const auto frame = [&](bool at_edge, Side side) { return at_edge ? frame_width(flow_, side) : 0; };
        for (int y = cell.y - frame(cell.y == 0, bottom); y <= cell.y + frame(cell.y == grid_.ny - 1, top); ++y) {
            for (int x = cell.x - frame(cell.x == 0, left); x <= cell.x + frame(cell.x == grid_.nx - 1, right); ++x) {
                if (Cell{x, y} != cell) cells.push_back({wrapped(x, grid_.columns), wrapped(y, grid_.rows)});
            }
        }
    }
    return cells;
}

}  // namespace spillway
