#include "engine/shallow/shallow_model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/archive.hpp"
#include "engine/core/round_numbers.hpp"
#include "engine/flood/flood_type.hpp"
#include "engine/flood/idle_works.hpp"
#include "engine/flood/series.hpp"
#include "engine/ranks/solvers.hpp"
#include "engine/shallow/maps.hpp"
#include "engine/shallow/state.hpp"
#include "engine/shallow/transfer.hpp"

namespace spillway {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

std::unique_ptr<shallow::Solver> make_solver(const Grid& grid, const Backend& backend) {
    const glm::vec2 cell = grid.cell;
    return make_shallow_solver(grid.all(), cell.x, cell.y, backend);
}

FirstStateAt scene_water(Terrain& terrain, const FirstWater& settings) {
    if (settings == FirstWater()) return {};
    return [water = StartingWater(terrain, settings), map = terrain.land().grid().all()](Cell cell, float ground) {
        return FirstState{water.depth_at(map.index(cell.x, cell.y), ground)};
    };
}

/// When a batch run ends, if that is by time.
double end_of(const Scene& scene) {
    return scene.run.time.value_or(scene.run.steps ? never : likely_duration(scene));
}

}  // namespace

ShallowModel::ShallowModel(const Scene& scene, const Backend& backend) : ShallowModel(scene, backend, Land(scene)) {}

ShallowModel::ShallowModel(const Scene& scene, const Backend& backend, Land land, const FirstStateAt& first_state)
    : scene_(scene),
      settings_(on_grid(scene.flood, land.place())),
      terrain_(std::move(land), settings_.works, backend.threads),
      rim_(rim_of(terrain_.land(), settings_)),
      drivers_(terrain_.land(), settings_, end_of(scene)),
      instruments_(terrain_.land(), scene, settings_, drivers_.feeds(), rim_),
      solver_(make_solver(terrain_.land().grid(), backend)),
      bed_(*solver_, terrain_, settings_, first_state ? first_state : scene_water(terrain_, settings_.first_water)),
      landmarks_(landmarks_of(scene, settings_)) {
    set_soil(soil_of(terrain_, settings_.soil));
    idle_warnings_ = warn_of_idle_works(terrain_, settings_);
    bed_.set_edges(drivers_.feeds());
    solver_->watch(instruments_.cells(), instruments_.faces());
    begin_spell();
    initial_ = survey().total.stock.stored * cell_area();
    first_deepest_ = survey().total.stock.deepest;
}

MemoryNeed ShallowModel::memory_need(const Scene& scene) {
    const Grid grid = grid_of(scene);
    constexpr double host_floats = 3;  // a cell: the land, and two for rasters and maps on their way
    constexpr double band_bytes = 32e6;
    return {
        static_cast<double>(shallow::Tiles::planes * sizeof(float) * shallow::Tiles::stored_for(grid.all()).count()),
        host_floats * sizeof(float) * static_cast<double>(grid.count()) + band_bytes};
}

void ShallowModel::set_soil(const SoilCoverings& soil) {
    soil_ = bed_.set_soil(soil);
    soil_warnings_ = soil.warnings;
}

void ShallowModel::begin_spell_at(double start) {
    Spell spell = drivers_.spell_from(start, bed_.lowest(drivers_.feeds()));
    spell.forcing.manning = soil_[0];
    spell.forcing.infiltration = soil_[1];
    spell.forcing.film = static_cast<float>(settings_.flood_depth / 100);
    solver_->set_forcing(spell.forcing, spell.discs);
    survey_.reset();
}

void ShallowModel::lay_again(const std::vector<CellRect>& blocks) {
    for (const CellRect& cells : blocks) displaced_ += bed_.lay_again(cells) * cell_area();
}

void ShallowModel::advance(Span span, Sampler* sampler) {
    const auto left = [&, first = solver_->clock().steps] { return span.steps - (solver_->clock().steps - first); };
    const auto offer = [&] {
        if (sampler != nullptr && sampler->wants(time(), 1.001 * solver_->next_step()))
            sampler->offer(time(), values_of(readings()));
    };
    while (left() > 0 && !has_reached(time(), span.until)) {
        // Stops one step short of the next sample, since that lies between two states.
        const double horizon = std::min(span.until, sampler != nullptr ? sampler->next_time() : never);
        const std::int64_t before = left();
        take_steps(left(), horizon * (1 - 2e-12));
        if (left() == before) take_steps(1, never);
        offer();
    }
}

void ShallowModel::take_steps(std::int64_t steps, double horizon) {
    const std::int64_t before = solver_->clock().steps;
    solver_->advance(steps, horizon);
    if (solver_->clock().steps == before) return;
    survey_.reset();
    if (!std::isfinite(solver_->clock().fastest)) {
        throw std::runtime_error(fmt::format(
            "At {:.6g} s the water grew too deep or too fast to compute. Check the flows and levels.", time()));
    }
    if (time() < solver_->forcing().until) return;
    const std::vector<Strip>& breaches = settings_.works.breaches;
    if (std::any_of(breaches.begin(), breaches.end(), [&](const Strip& breach) { return breach.time == time(); })) {
        readings();  // for the high-water marks on the ground as it was
        lay_again(terrain_.set_works(settings_.works, time()));
    }
    begin_spell();
}

bool ShallowModel::apply(const Scene& scene) {
    if (!start_alike(scene, scene_)) return false;
    const Land& land = terrain_.land();
    FloodSettings settings = on_grid(scene.flood, land.place());
    Feeds feeds(land, settings);
    Instruments instruments(land, scene, settings, feeds, rim_);
    const auto soil = settings.soil != settings_.soil ? std::optional(soil_of(terrain_, settings.soil)) : std::nullopt;
    readings();
    lay_again(terrain_.set_works(settings.works, time()));  // the last that can refuse

    if (!idle_warnings_.empty()) idle_warnings_ = warn_of_idle_works(terrain_, settings);
    if (soil) set_soil(*soil);
    bed_.set_outfalls(settings.soil, feeds);
    if (settings.edges != settings_.edges) bed_.set_edges(feeds);
    instruments.take_over(instruments_);
    instruments_ = std::move(instruments);
    solver_->watch(instruments_.cells(), instruments_.faces());
    drivers_.change(std::move(feeds), settings, end_of(scene));
    landmarks_ = landmarks_of(scene, settings);
    settings_ = std::move(settings);
    scene_ = scene;
    begin_spell();
    readings();  // new levees' marks start here
    return true;
}

void ShallowModel::carry_over(Model& earlier) {
    auto& old = dynamic_cast<ShallowModel&>(earlier);
    if (old.time() == 0) return;
    lay_again(terrain_.set_works(settings_.works, old.time()));
    transfer_water(*old.solver_, *solver_, static_cast<float>(old.terrain_.land().datum() - terrain_.land().datum()),
                   static_cast<float>(settings_.flood_depth));
    solver_->set_time(old.time());
    drivers_.follow(old.drivers_);
    begin_spell();
    carried_ = old.balance();
    initial_ = old.initial_;
    displaced_ = 0;
    const double gained = survey().total.stock.stored * cell_area() - carried_.stored;
    (gained > 0 ? carried_.inflow : displaced_) += std::abs(gained);
}

void ShallowModel::keep_state(Archive& archive) {
    if (!archive.is_reading()) balance();  // which throws rather than let a broken state replace a sound one
    double now = time(), spell_began = solver_->forcing().from;
    archive(now, spell_began);
    if (archive.is_reading()) lay_again(terrain_.set_works(settings_.works, now));
    keep_solver(archive, *solver_);
    archive(drivers_, instruments_, initial_, displaced_, first_deepest_);
    archive(carried_.rain, carried_.inflow, carried_.outflow, carried_.infiltrated);
    if (!archive.is_reading()) return;
    begin_spell_at(spell_began);
    if (solver_->forcing().until <= now) begin_spell();  // the run has been given another end
}

void ShallowModel::write_field(std::size_t field, const FieldTarget& target) {
    solver_->draw(static_cast<shallow::Map>(field), target);
}

double ShallowModel::field_range(std::size_t field) const {
    const double depth = likely_depth(settings_, first_deepest_);
    switch (static_cast<shallow::Map>(field)) {
        case shallow::Map::speed:
        case shallow::Map::peak_speed:
        case shallow::Map::velocity_x:
        case shallow::Map::velocity_y:
            return round_number_above(0.6 * std::sqrt(shallow::gravity * depth));
        case shallow::Map::arrival:
            return time() <= likely_duration(scene_) ? likely_duration(scene_) : round_number_above(time());
        case shallow::Map::peak_hazard:
            return 3;  // a rating of 2 is a danger to all
        default:
            return round_number_above(depth);
    }
}

const shallow::Survey& ShallowModel::survey() {
    if (!survey_) survey_ = solver_->survey(static_cast<float>(settings_.flood_depth));
    return *survey_;
}

ShallowModel::Balance ShallowModel::balance() {
    const auto& [exchange, stock, stale] = survey().total;
    const double area = cell_area();
    Balance now{.rain = carried_.rain +
                        area * (exchange.rain + solver_->clock().rain * static_cast<double>(terrain_.land().count())),
                .inflow = carried_.inflow + area * exchange.inflow,
                .outflow = carried_.outflow + area * exchange.outflow + displaced_,
                .infiltrated = carried_.infiltrated + area * exchange.infiltrated,
                .stored = area * stock.stored};
    now.error = initial_ + now.rain + now.inflow - now.outflow - now.infiltrated - now.stored;
    if (std::isfinite(now.error)) return now;
    throw std::runtime_error(
        fmt::format("By {:.6g} s the water could no longer be computed. Check the terrain, flows and levels.", time()));
}

std::vector<Reading> ShallowModel::readings() {
    const Balance now = balance();
    const shallow::Stock& stock = survey().total.stock;
    std::vector<Reading> all{
        {"water.rain", now.rain, "m³"},        {"water.inflow", now.inflow, "m³"},
        {"water.outflow", now.outflow, "m³"},  {"water.infiltrated", now.infiltrated, "m³"},
        {"water.stored", now.stored, "m³"},    {"water.error", now.error, "m³"},
        {"water.deepest", stock.deepest, "m"}, {"flood.area", static_cast<double>(stock.flooded) * cell_area(), "m²"}};
    const std::vector<Reading> measured = instruments_.read(survey());
    all.insert(all.end(), measured.begin(), measured.end());
    return all;
}

Findings ShallowModel::findings() {
    return {.results = {{"water.initial", initial_, "m³"}}};
}

void ShallowModel::write_maps(const std::filesystem::path& folder) {
    write_flood_maps(*solver_, terrain_.land(), folder);
}

std::vector<Reading> ShallowModel::headlines() {
    const Balance now = balance();
    std::vector<Reading> lines;
    const auto add = [&](const char* name, double volume) {
        if (volume > 0) lines.push_back({name, volume, "m³"});
    };
    add("At the start", initial_);
    add("Rain so far", now.rain);
    add("Flowed in", now.inflow);
    lines.push_back({"On the land", now.stored, "m³"});
    add("Run off", now.outflow - displaced_);
    add("Soaked in", now.infiltrated);
    add("Displaced", displaced_);
    lines.push_back({"Balance error", now.error, "m³"});

    constexpr std::size_t most_of_a_kind = 3;
    const std::vector<Reading> measured = instruments_.read(survey());
    for (const std::string_view kind : {".freeboard", ".discharge", ".depth"}) {
        std::vector<Reading> found;
        std::copy_if(measured.begin(), measured.end(), std::back_inserter(found),
                     [&](const Reading& r) { return r.name.ends_with(kind); });
        for (Reading& reading : std::span(found).last(std::min(found.size(), most_of_a_kind))) {
            lines.push_back(
                {reading.name.replace(reading.name.size() - kind.size(), 1, ": "), reading.value, reading.unit});
        }
    }
    return lines;
}

Status ShallowModel::status() const {
    Status status{.steps = solver_->clock().steps,
                  .time = time(),
                  .time_step = solver_->next_step(),
                  .warnings = terrain_.land().warnings(),
                  .clouds = drivers_.clouds_at(time()),
                  .landmarks = landmarks_};
    status.warnings.insert(status.warnings.end(), soil_warnings_.begin(), soil_warnings_.end());
    status.warnings.insert(status.warnings.end(), idle_warnings_.begin(), idle_warnings_.end());
    return status;
}

std::vector<float> ShallowModel::plane(shallow::Plane plane) {
    std::vector<float> values(solver_->tiles().map.count());
    solver_->read(plane, solver_->tiles().map, values);
    return values;
}

double likely_depth(const FloodSettings& flood, double first_deepest) {
    double flow = 0;  // m³/s
    for (const Source& source : flood.sources) flow += source.scale * greatest_of(source.flow);
    for (const Shore& edge : flood.edges)
        flow += edge.type == ShoreType::inflow ? edge.scale * greatest_of(edge.flow) : 0;
    const double river = 0.3 * std::pow(flow, 0.4);  // the hydraulic geometry of natural channels
    return first_deepest > 0 && flow == 0 ? first_deepest : std::max({first_deepest, river, 1.0});
}

}  // namespace spillway
