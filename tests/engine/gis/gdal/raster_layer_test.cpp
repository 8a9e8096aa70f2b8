#include <ogr_spatialref.h>

#include "tests/engine/gis/gdal/map_files.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

class RasterLayer : public MapFiles {
protected:
    /// 400 m by 300 m, south-east of 105 W, 40 N.
    Site site = survey_dem({raster(
        {.columns = 40, .rows = 30, .transform = Transform{500'000, 10, 0, 4'427'757.219, 0, -10}}, "dem.tif")});

    std::vector<float> read(const RasterSpec& spec) const { return read_raster(raster(spec), site.place, site.grid); }

    static RasterSpec in_degrees(int side, double west = -105.005) {
        return {side, side, Transform{west, 0.02 / side, 0, 40.01, 0, -0.02 / side}, "EPSG:4326"};
    }
};

TEST_F(RasterLayer, OneNumberEverywhereStaysThatNumber) {
    const Transform shifted{499'990.3, 7.7, 0, 4'427'800, 0, -13.1}, turned{499'500, 8, 6, 4'427'600, 6, -8};
    for (RasterSpec spec : {in_degrees(1), in_degrees(7), in_degrees(200), in_degrees(900), in_degrees(50, 254.995),
                            RasterSpec{90, 90, shifted}, RasterSpec{90, 90, shifted, ""}, RasterSpec{120, 120, turned},
                            RasterSpec{.transform = std::nullopt}}) {
        spec.value = [](int, int) { return 0.035; };
        EXPECT_THAT(read(spec), Each(0.035F)) << spec.columns;
    }
}

TEST_F(RasterLayer, TheTerrainsOwnCellsComeThroughUnchanged) {
    const auto value = [](int column, int row) { return (column + row) % 2 == 0 ? 0 : 1e6 + column + 0.25 * row; };
    const std::vector<float> values =
        read({42, 31, Transform{499'990.0001, 10, 0, 4'427'767.22, 0, -10}, "", GDT_Float32, value});
    for (int i = 0; i < 1200; ++i) ASSERT_EQ(values[i], value(i % 40 + 1, 30 - i / 40));
}

TEST_F(RasterLayer, AnotherSystemLandsInTheRightPlace) {
    for (const int side : {200, 1000}) {
        RasterSpec spec = in_degrees(side);
        spec.value = [&](int column, int row) {  // metres east plus twice those south; degrees as at 40 N, in UTM
            const double east = (column + 0.5) * 0.02 / side - 0.005, south = (row + 0.5) * 0.02 / side - 0.01;
            return 0.9996 * (85'394 * east + 2 * 111'035 * south);
        };
        const std::vector<float> values = read(spec);
        for (int i = 0; i < 1200; ++i) {
            const Vec2 at = site.grid.centre(i % 40, i / 40);
            ASSERT_NEAR(values[i], at.x + 2 * (300 - at.y), 0.1);  // meridians converge by 0.02 m here
        }
    }
}

TEST_F(RasterLayer, ZonesKeepTheirValuesAndGapsHaveNone) {
    const auto value = [](int column, int) { return std::array{0.02, -9999.0, 0.1}.at(column); };
    const std::vector<float> values =
        read({3, 1, Transform{500'000, 100, 0, 4'428'000, 0, -1000}, "", GDT_Float32, value});
    for (int i = 0; i < 1200; ++i)
        ASSERT_THAT(values[i], testing::NanSensitiveFloatEq(std::array{0.02F, NAN, 0.1F, NAN}.at(i % 40 / 10)));
}

TEST_F(RasterLayer, OneThatMissesGivesBothExtents) {
    EXPECT_THAT(refusal([&] { read({}); }), AllOf(HasSubstr("[450000, 4449970]"), HasSubstr("[500400, 4427757.22]")));
    EXPECT_THAT(refusal([&] { read(in_degrees(9, 20)); }), HasSubstr("[20, 39.99]"));
    EXPECT_THAT(refusal([&] { read({.bands = 2}); }), HasSubstr("2 bands"));
}

using GeotiffWriter = MapFiles;

TEST_F(GeotiffWriter, AMapLiesOnItsTerrain) {
    for (const RasterSpec& spec : {RasterSpec{}, RasterSpec{.columns = 300, .rows = 600, .crs = "EPSG:26913+5703"},
                                   RasterSpec{.transform = Transform{10, 1e-3, 0, 60, 0, -2e-3}, .crs = "EPSG:4326"},
                                   RasterSpec{.transform = Transform{1e5, 10, 0, 8e6, 0, -10}, .crs = "EPSG:3857"},
                                   RasterSpec{.transform = Transform{500, 8, 3, 900, 6, -4}, .crs = ""}}) {
        const Site site = survey_dem({raster(spec)});
        std::vector<float> values = read_dem(site, site.grid).heights;
        values[1] = NAN;
        const fs::path file = folder / "depth.tif";
        write_geotiff(file, site.place, site.grid, rows_of(values), "Maximum depth", "m");
        EXPECT_THAT(read_raster(file, site.place, site.grid),
                    testing::Pointwise(testing::NanSensitiveFloatEq(), values));

        const GDALDatasetUniquePtr in(GDALDataset::Open(site.source.file.c_str())),
            out(GDALDataset::Open(file.c_str()));
        Transform before{}, after{};
        in->GetGeoTransform(before.data());
        out->GetGeoTransform(after.data());
        EXPECT_THAT(after, testing::Pointwise(testing::DoubleEq(), before));
        EXPECT_EQ(out->GetRasterYSize(), spec.rows);
        EXPECT_STREQ(out->GetProjectionRef(), in->GetProjectionRef());
        EXPECT_STREQ(out->GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"), "DEFLATE");
        EXPECT_EQ(out->GetRasterBand(1)->GetNoDataValue(), -9999);
        EXPECT_STREQ(out->GetRasterBand(1)->GetDescription(), "Maximum depth");
        EXPECT_STREQ(out->GetRasterBand(1)->GetUnitType(), "m");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2) << "no sidecars";
    }
}

TEST_F(GeotiffWriter, ASouthUpTerrainGivesANorthUpMap) {
    const Site site = survey_dem({raster({.transform = Transform{500, 10, 0, 900, 0, 10}, .crs = ""})});
    const fs::path stale = text("out.tif.aux.xml", "<PAMDataset/>");
    write_geotiff(folder / "out.tif", site.place, site.grid, rows_of(read_dem(site, site.grid).heights), "", "");
    Transform written{};
    GDALDatasetUniquePtr(GDALDataset::Open((folder / "out.tif").c_str()))->GetGeoTransform(written.data());
    EXPECT_EQ(written, (Transform{500, 10, 0, 930, 0, -10}));
    EXPECT_EQ(heights_of({folder / "out.tif"})[4], 10);
    EXPECT_FALSE(fs::exists(stale));
}

TEST_F(GeotiffWriter, AFailureThrowsAndLeavesWhatWasThere) {
    const fs::path file = text("out.tif", "old");
    fs::create_directory(folder / "out.tif.partial");
    EXPECT_THROW(write_geotiff(file, {}, {1, 1, Vec2(1)}, rows_of({1}), "", ""), std::runtime_error);
    EXPECT_EQ(read_file(file), "old");
}

}  // namespace
}  // namespace spillway
