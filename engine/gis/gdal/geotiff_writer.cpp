#include <fmt/core.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>

#include "engine/core/files.hpp"
#include "engine/gis/gdal/library.hpp"
#include "engine/gis/layers.hpp"

namespace spillway {
namespace {

constexpr float nodata = -9999;  // more programs know this than NaN
constexpr int tile_side = 256;   // GDAL's default

/// A file in GDAL's memory, so that nothing reaches the disk but the finished map.
class Draft {
public:
    Draft() : path_(fmt::format("/vsimem/{}.tif", static_cast<const void*>(this))) {}
    ~Draft() {
        for (const char* ending : {"", ".aux.xml"}) VSIUnlink((path() + ending).c_str());
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    const std::string& path() const { return path_; }

    std::string_view bytes() const {
        vsi_l_offset size = 0;
        const GByte* start = VSIGetMemFileBuffer(path().c_str(), &size, FALSE);
        return {reinterpret_cast<const char*>(start), static_cast<std::size_t>(size)};
    }

private:
    std::string path_;
};

void set_place(GDALDataset& map, const Georeference& place, const Grid& grid) {
    const Vec2 corner = place.to_map({0, grid.extent().y});
    const Vec2 column = grid.cell.x * place.x_axis + 0.0, row = 0.0 - grid.cell.y * place.y_axis;  // never -0
    std::array transform{corner.x, column.x, row.x, corner.y, column.y, row.y};
    map.SetGeoTransform(transform.data());
    if (!place.crs.empty()) map.SetProjection(place.crs.c_str());
}

bool write_rows(GDALRasterBand& band, const Grid& grid, const RowReader& read_row) {
    std::vector<float> row(grid.nx);
    for (int y = 0; y < grid.ny; ++y) {
        read_row(grid.ny - 1 - y, row);
        std::ranges::replace_if(
            row, [](float value) { return std::isnan(value); }, nodata);
        if (band.RasterIO(GF_Write, 0, y, grid.nx, 1, row.data(), grid.nx, 1, GDT_Float32, 0, 0) != CE_None)
            return false;
        if ((y + 1) % tile_side == 0 && band.FlushCache() != CE_None) return false;
    }
    return true;
}

}  // namespace

void write_geotiff(const std::filesystem::path& file, const Georeference& place, const Grid& grid,
                   const RowReader& read_row, std::string_view description, std::string_view unit) {
    const GdalScope gdal;
    const Draft draft;
    const char* const options[] = {"COMPRESS=DEFLATE", "PREDICTOR=3", "TILED=YES", "BIGTIFF=IF_SAFER", nullptr};
    GDALDriver& driver = *GetGDALDriverManager()->GetDriverByName("GTiff");
    GDALDatasetUniquePtr map(
        driver.Create(draft.path().c_str(), grid.nx, grid.ny, 1, GDT_Float32, const_cast<char**>(options)));
    bool written = false;
    if (map) {
        set_place(*map, place, grid);
        GDALRasterBand& band = *map->GetRasterBand(1);
        band.SetNoDataValue(nodata);
        band.SetDescription(std::string(description).c_str());
        band.SetUnitType(std::string(unit).c_str());
        written = write_rows(band, grid, read_row);
        map.reset();
    }
    if (!written || gdal.failed())
        throw std::runtime_error(fmt::format("Cannot write {}{}", file.string(), gdal.reason()));
    replace_file(file, draft.bytes());
    // A GIS would go on showing the statistics and pyramids that it made of the old map.
    std::error_code ignored;
    for (const char* ending : {".aux.xml", ".ovr"}) std::filesystem::remove(file.string() + ending, ignored);
}

}  // namespace spillway
