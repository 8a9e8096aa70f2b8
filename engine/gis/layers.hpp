#pragma once

// Files that are laid over a terrain, and maps that are written to lie on it. Readers throw InputError.

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/grid.hpp"
#include "engine/gis/georeference.hpp"

namespace spillway {

/// "3.6.2", or empty in a build without GDAL.
std::string gdal_version();

/// A raster's values in the cells of a grid, bottom row first; NaN where it has none.
std::vector<float> read_raster(const std::filesystem::path& file, const Georeference& place, const Grid& grid);

/// A polygon of a vector file, in the grid's metres. Its loops enclose it by the even-odd rule.
struct Parcel {
    std::vector<Loop> loops;
    std::optional<double> value;  ///< of the attribute asked for, unless that is blank

    bool operator==(const Parcel&) const = default;
};

struct ParcelSource {
    std::filesystem::path file;
    std::string layer;      ///< may be empty if the file has one layer of polygons
    std::string attribute;  ///< may be empty

    bool operator==(const ParcelSource&) const = default;
};

/// Those that touch a map of this extent (m), in the file's order. Each part of a multipolygon is one.
std::vector<Parcel> read_parcels(const ParcelSource& source, const Georeference& place, Vec2 extent);

/// Fills in the values of a row. Row 0 is the bottom.
using RowReader = std::function<void(int y, std::span<float> values)>;

/// Asks for the rows from the top down. NaN becomes NoData. A failure throws, and leaves what was there.
void write_geotiff(const std::filesystem::path& file, const Georeference& place, const Grid& grid,
                   const RowReader& read_row, std::string_view description, std::string_view unit);

}  // namespace spillway
