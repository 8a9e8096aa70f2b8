#include <algorithm>
#include <map>
#include <numeric>
#include <sstream>

#include "tests/engine/gis/gdal/map_files.hpp"
#include "tests/support/outside_data.hpp"

namespace spillway {
namespace {

using OutsideRasters = MapFiles;
using Facts = std::map<std::string, std::string>;

std::vector<Facts> raster_facts() {
    std::string table = read_file(outside_data("flood/raster-facts.csv"));
    std::erase(table, '\r');
    std::istringstream lines(table);
    std::string names;
    std::getline(lines, names);
    std::vector<Facts> files;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream keys(names), values(line);
        Facts& facts = files.emplace_back();
        for (std::string key; std::getline(keys, key, ',');) std::getline(values, facts[key], ',');
    }
    return files;
}

void expect_as_listed(const Site& site, const Facts& facts) {
    const auto fact = [&](const char* key) { return std::stod(facts.at(key)); };
    const Grid& grid = site.grid;
    ASSERT_EQ(grid.nx, fact("cols"));
    ASSERT_EQ(grid.ny, fact("rows"));
    const bool south_up = fact("dy") > 0;
    const Vec2 corner = site.place.to_map({0, south_up ? 0 : grid.extent().y});
    EXPECT_LT(glm::distance(corner, Vec2(fact("west"), fact("north"))), 1e-5);  // the table has 12 digits
    EXPECT_NEAR(grid.cell.x * site.place.x_axis.x / fact("dx"), 1, 1e-9);
    EXPECT_NEAR(grid.cell.y * site.place.y_axis.y / std::abs(fact("dy")), 1, 1e-9);

    std::vector<double> heights = heights_of(site.source);
    const double first = heights[south_up ? 0 : grid.count() - grid.nx];
    const double tolerance = 1e-3;  // and 7 of heights
    const bool first_is_void = std::isnan(fact("top_left")) || fact("top_left") <= -9999;
    EXPECT_THAT(first, testing::NanSensitiveDoubleNear(first_is_void ? not_a_number : fact("top_left"), tolerance));
    EXPECT_EQ(std::erase_if(heights, [](double height) { return std::isnan(height); }), fact("invalid_cells"));
    EXPECT_NEAR(std::ranges::min(heights), fact("min"), tolerance);
    EXPECT_NEAR(std::ranges::max(heights), fact("max"), tolerance);
    EXPECT_NEAR(std::reduce(heights.begin(), heights.end()) / heights.size(), fact("mean"), tolerance);
}

TEST_F(OutsideRasters, EachLoadsAsListedOrIsRefusedWithItsCause) {
    SKIP_WITHOUT_OUTSIDE_DATA();
    const std::vector<Facts> files = raster_facts();
    EXPECT_GE(files.size(), 29);
    for (const Facts& facts : files) {
        SCOPED_TRACE(facts.at("file"));
        DemSource source{outside_data("flood") / facts.at("file")};
        if (facts.at("min").empty()) {
            EXPECT_THAT(refusal(source), blames("file", "every cell is NoData"));
            continue;
        }
        if (facts.at("bands") != "1") {
            EXPECT_THAT(refusal(source), blames("band", "colour"));
            source.band = 1;
        }
        const Site site = survey_dem(source);
        if (source.band) continue;
        expect_as_listed(site, facts);

        const std::vector<float> heights = read_dem(site, site.grid).heights;
        write_geotiff(folder / "out.tif", site.place, site.grid, rows_of(heights), "Height", "m");
        EXPECT_THAT(read_raster(folder / "out.tif", site.place, site.grid),
                    testing::Pointwise(testing::NanSensitiveFloatEq(), heights));
    }
}

}  // namespace
}  // namespace spillway
