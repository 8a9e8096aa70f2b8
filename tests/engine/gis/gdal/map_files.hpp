#pragma once

#include <gdal_priv.h>
#include <gmock/gmock.h>

#include <array>
#include <functional>

#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/gis/dem.hpp"
#include "engine/gis/layers.hpp"
#include "tests/support/process.hpp"

namespace spillway {

using Transform = std::array<double, 6>;  ///< GDAL's

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// By default, 10 m cells in Colorado whose values tell their column and row.
struct RasterSpec {
    int columns = 4, rows = 3;
    std::optional<Transform> transform = Transform{450'000, 10, 0, 4'450'000, 0, -10};
    std::string crs = "EPSG:32613";
    GDALDataType type = GDT_Float32;
    std::function<double(int, int)> value = [](int column, int row) { return 100 + column + 10 * row; };
    int bands = 1;
    std::vector<const char*> options;
    std::function<void(GDALDataset&)> edit;
};

/// Makes files for the readers, and checks that GDAL prints nothing meanwhile.
class MapFiles : public testing::Test {
protected:
    void SetUp() override { testing::internal::CaptureStderr(); }
    void TearDown() override { EXPECT_EQ(testing::internal::GetCapturedStderr(), ""); }

    /// A PNG if the name says so, else a GeoTIFF.
    std::filesystem::path raster(const RasterSpec& spec, const std::string& name = "map.tif") const;
    std::filesystem::path text(const std::string& name, const std::string& contents) const;

    ScratchFolder folder;
};

/// In metres, bottom row first.
std::vector<double> heights_of(const DemSource& source);
std::vector<double> heights_of(const Site& site, int nx, int ny);

/// For write_geotiff().
inline RowReader rows_of(std::vector<float> values) {
    return [all = std::move(values)](int y, std::span<float> row) {
        std::copy_n(&all.at(y * row.size()), row.size(), row.begin());
    };
}

/// The message of the InputError that follows, or "accepted".
std::string refusal(const std::function<void()>& action);
std::string refusal(const DemSource& source);

inline auto are(const std::vector<double>& values, double tolerance = 0) {
    return testing::Pointwise(testing::NanSensitiveDoubleNear(tolerance), values);
}

inline auto blames(const std::string& key, const std::string& words = "") {
    return testing::AllOf(testing::StartsWith("terrain." + key + ": "), testing::HasSubstr(words));
}

}  // namespace spillway
