#include "engine/shallow/maps.hpp"

#include <algorithm>

#include "engine/flood/footprint.hpp"

namespace spillway {
namespace {

using shallow::Plane;

struct MapFile {
    const char* name;
    Plane plane;
    const char* description;
    const char* unit;
};

constexpr std::array map_files{
    MapFile{"depth.tif", Plane::depth, "Water depth at the end", "m"},
    MapFile{"max_depth.tif", Plane::peak_depth, "Maximum water depth", "m"},
    MapFile{"max_speed.tif", Plane::peak_speed, "Maximum speed", "m/s"},
    MapFile{"arrival_time.tif", Plane::arrival, "Arrival time of the flood", "s"},
    MapFile{"hazard.tif", Plane::peak_hazard, "Maximum of depth x (speed + 0.5 m/s)", "m2/s"},
};
constexpr const char* lowered_file = "lowered.tif";

}  // namespace

std::vector<std::string> flood_map_files() {
    std::vector<std::string> names{lowered_file};
    for (const MapFile& map : map_files) names.emplace_back(map.name);
    return names;
}

void write_flood_maps(shallow::Solver& solver, const Land& land, const std::filesystem::path& folder) {
    const Grid& grid = land.grid();
    const float none = std::nanf("");
    const std::vector<CellRect> bands = bands_of(grid);
    for (const MapFile& map : map_files) {
        CellRect band;
        std::vector<float> values;
        const auto read_row = [&](int y, std::span<float> row) {
            if (!band.contains(0, y)) {
                band = bands[y / bands.front().height()];
                values.resize(band.count());
                solver.read(map.plane, band, values);
            }
            for (int x = 0; x < grid.nx; ++x) {
                const float value = values[band.index(x, y)];
                row[x] = value < 0 || (land.count() < grid.count() && !land.holds({x, y})) ? none : value;
            }
        };
        write_geotiff(folder / map.name, land.place(), grid, read_row, map.description, map.unit);
    }
    if (land.notches().empty()) return;
    const auto read_notches = [&](int y, std::span<float> row) {
        std::ranges::fill(row, none);
        const std::vector<Notch>& notches = land.notches();  // row by row
        auto notch = std::partition_point(notches.begin(), notches.end(), [y](Notch each) { return each.y < y; });
        for (; notch != notches.end() && notch->y == y; ++notch) row[notch->x] = notch->depth;
    };
    write_geotiff(folder / lowered_file, land.place(), grid, read_notches, "Lowering of the terrain to open outlets",
                  "m");
}

}  // namespace spillway
