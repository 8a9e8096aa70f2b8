// Stands in for gdal/ in a build without GDAL.

#include "engine/gis/crs.hpp"
#include "engine/gis/layers.hpp"
#include "engine/gis/raster.hpp"

namespace spillway {
namespace {

[[noreturn]] void refuse() {
    throw InputError("This build has no GDAL, which terrain and map files need. Build with -DSPILLWAY_GDAL=ON");
}

}  // namespace

std::string gdal_version() {
    return {};
}

std::unique_ptr<Raster> open_raster(const RasterSource& /*source*/) {
    refuse();
}

Crs parse_crs(const std::string& /*text*/) {
    refuse();
}

Reprojection reprojection(const std::string& /*from*/, const std::string& /*to*/, Vec2 /*near*/) {
    refuse();
}

std::vector<Parcel> read_parcels(const ParcelSource& /*source*/, const Georeference& /*place*/, Vec2 /*extent*/) {
    refuse();
}

void write_geotiff(const std::filesystem::path& /*file*/, const Georeference& /*place*/, const Grid& /*grid*/,
                   const RowReader& /*read_row*/, std::string_view /*description*/, std::string_view /*unit*/) {
    refuse();
}

}  // namespace spillway
