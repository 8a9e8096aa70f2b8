#include "engine/gis/dem_units.hpp"

#include <fmt/core.h>

#include <numbers>

#include "engine/core/spelling.hpp"
#include "engine/gis/extents.hpp"
#include "engine/gis/words.hpp"

namespace spillway {
namespace {

constexpr double foot = 0.3048, us_foot = 1200.0 / 3937, degree = std::numbers::pi / 180;
constexpr double picture_pixel = 10, picture_relief = 100;  // m; so that any height map opens

/// In metres.
std::optional<double> length_named(std::string_view name) {
    std::string word = lower_case(name);
    std::erase_if(word, [](char c) { return c < 'a' || c > 'z'; });
    if (word.ends_with('s') && !word.ends_with("us")) word.pop_back();
    if (word.ends_with("meter")) word.replace(word.size() - 2, 2, "re");
    if (is_one_of(word, {"m", "metre"})) return 1;
    if (is_one_of(word, {"dm", "decimetre"})) return 0.1;
    if (is_one_of(word, {"cm", "centimetre"})) return 0.01;
    if (is_one_of(word, {"mm", "millimetre"})) return 0.001;
    if (is_one_of(word, {"ft", "foot", "feet", "internationalfoot", "internationalfeet"})) return foot;
    if (is_one_of(word, {"usft", "ftus", "footus", "usfoot", "usfeet", "ussurveyfoot", "ussurveyfeet"})) return us_foot;
    return std::nullopt;
}

double length_given(const std::string& key, const std::string& word, const std::vector<std::string>& allowed) {
    if (const auto length = length_named(word)) return *length;
    throw SettingError(key, fmt::format(R"("{}" is not known. {})", word, suggest(word, allowed)));
}

/// The two feet count as one.
bool alike(double a, double b) {
    return std::abs(a / b - 1) < 1e-4;
}

/// For a file that does not say. Small cells within the range of degrees could also be a laboratory model's.
bool is_in_degrees(const RasterHeader& header, const CellFrame& frame, const std::string& name) {
    const Box extent = extent_on_map(frame, header.size());
    const double cell = glm::length(frame.row);
    if (cell >= 0.1 || !could_be_degrees(extent)) return false;
    const bool at_origin = extent.grown(cell).touches({Vec2(0), Vec2(0)});
    const auto is_whole = [](double value) { return alike(value, std::max(std::round(value), 1.0)); };
    const bool in_arc_seconds = is_whole(cell * 3600) && !is_whole(cell * 1e4);
    const bool like_degrees = cell < 0.001 || in_arc_seconds;
    if (like_degrees != at_origin) return like_degrees;
    throw SettingError("terrain.units",
                       fmt::format("{} states no coordinate system, and its cells of {:.6g} from {} could be in "
                                   R"(degrees or in metres. Set terrain.units to "degrees" or "metres")",
                                   name, cell, extent_text(extent)));
}

Crs stated_crs(const RasterHeader& header, const DemSource& source) {
    const std::string& text = source.crs.empty() ? header.crs : source.crs;
    try {
        return text.empty() ? Crs() : parse_crs(text);
    } catch (const InputError& error) {
        const std::string whose = source.crs.empty() ? source.file.string() + ": " : "";
        throw SettingError("terrain.crs",
                           fmt::format(R"({}{}. Set terrain.crs to a code such as "EPSG:27700")", whose, error.what()));
    }
}

Crs with_units(Crs crs, const DemSource& source) {
    const bool degrees = is_one_of(lower_case(source.units), {"degrees", "degree"});
    const double unit = degrees ? degree : length_given("terrain.units", source.units, coordinate_units);
    if (crs.kind == Crs::Kind::local) return degrees ? parse_crs("EPSG:4326") : Crs{.unit = unit};
    if (alike(unit, crs.unit)) return crs;
    throw SettingError("terrain.units", fmt::format("the coordinate system of {} is not in {}. Leave terrain.units "
                                                    "out, and set terrain.crs if that system is wrong",
                                                    source.file.string(), source.units));
}

/// In metres, if the file or the scene states one.
std::optional<double> stated_height_unit(const RasterHeader& header, const Crs& crs, const DemSource& source) {
    const std::string key = "terrain.height_unit";
    if (!source.height_unit.empty()) return length_given(key, source.height_unit, height_units);
    if (is_one_of(lower_case(header.unit), {"", "unknown", "unspecified", "none"})) return crs.height_unit;
    const std::optional<double> unit = length_named(header.unit);
    if (unit && crs.height_unit && !alike(*unit, *crs.height_unit)) {
        throw SettingError(key, fmt::format(R"({} gives its heights in "{}" and its vertical system in units of )"
                                            "{:.4g} m. Set {} to the right one",
                                            source.file.string(), header.unit, *crs.height_unit, key));
    }
    if (crs.height_unit) return crs.height_unit;
    if (unit) return unit;
    throw SettingError(key, fmt::format(R"({} gives its values in "{}", which is no known length. If they are )"
                                        "heights, set {}",
                                        source.file.string(), header.unit, key));
}

void stretch_tones(const RasterHeader& header, Vec2 range, Site& site) {
    if (!header.white || header.is_scaled()) {
        throw SettingError("terrain.height_range",
                           site.source.file.string() + " holds heights, not 8-bit or 16-bit tones; leave this key out");
    }
    site.height_scale = (range.y - range.x) / *header.white;
    site.height_offset = range.x;
}

}  // namespace

CellFrame settle_frame(const RasterHeader& header, Site& site) {
    const DemSource& source = site.source;
    if (header.frame && !source.pixel_size) return *header.frame;
    if (!source.pixel_size && !header.is_picture) {
        throw SettingError("terrain.pixel_size",
                           source.file.string() + " does not say how large its cells are. Set terrain.pixel_size (m)");
    }
    if (!source.crs.empty() || !source.units.empty()) {
        throw SettingError(source.crs.empty() ? "terrain.units" : "terrain.crs",
                           "a terrain that is sized by terrain.pixel_size is in metres from its corner, and lies "
                           "nowhere on the globe; leave this key out");
    }
    if (!source.pixel_size) {
        site.warnings.push_back(
            fmt::format("The picture's pixels are taken to be {} m wide; set terrain.pixel_size.", picture_pixel));
    }
    const double side = source.pixel_size.value_or(picture_pixel);
    return {{0, header.rows * side}, {side, 0}, {0, -side}};
}

Crs settle_crs(const RasterHeader& header, const CellFrame& frame, Site& site) {
    const DemSource& source = site.source;
    if (!header.frame || source.pixel_size) return {};
    Crs crs = stated_crs(header, source);
    if (!source.units.empty()) {
        crs = with_units(crs, source);
    } else if (crs.kind == Crs::Kind::local && crs.unit == 1 && is_in_degrees(header, frame, source.file.string())) {
        site.warnings.emplace_back(
            "The terrain states no coordinate system, and is taken to be in degrees of WGS 84; terrain.crs or "
            "terrain.units can say otherwise.");
        crs = parse_crs("EPSG:4326");
    }
    const Box extent = extent_on_map(frame, header.size());
    if (crs.kind == Crs::Kind::geographic &&
        !could_be_degrees({extent.low * crs.unit / degree, extent.high * crs.unit / degree})) {
        const char* key = source.units.empty() ? "terrain.crs" : "terrain.units";
        throw SettingError(key, fmt::format("{} is said to be in degrees, but runs from {}. Set {} to what it is in",
                                            source.file.string(), extent_text(extent), key));
    }
    return crs;
}

void settle_heights(const RasterHeader& header, const Crs& crs, Site& site) {
    const DemSource& source = site.source;
    if (source.height_range) return stretch_tones(header, *source.height_range, site);
    if (const auto unit = stated_height_unit(header, crs, source)) {
        site.height_scale = *unit;
    } else if (crs.kind != Crs::Kind::geographic && crs.unit != 1) {
        throw SettingError("terrain.height_unit",
                           fmt::format("{} has coordinates in {} and does not say what its heights are in. Set "
                                       R"(terrain.height_unit to "feet", "us-feet" or "metres")",
                                       source.file.string(),
                                       alike(crs.unit, foot) ? "feet" : fmt::format("units of {:.6g} m", crs.unit)));
    } else if (header.is_picture && !header.is_scaled() && header.frame) {
        site.warnings.emplace_back(
            "The picture's values are taken to be metres; set terrain.height_range or terrain.height_unit.");
    } else if (header.is_picture && !header.is_scaled()) {
        stretch_tones(header, {0, picture_relief}, site);
        site.warnings.push_back(fmt::format(
            "The picture's black is taken to be 0 m and its white {} m; set terrain.height_range.", picture_relief));
    }
}

}  // namespace spillway
