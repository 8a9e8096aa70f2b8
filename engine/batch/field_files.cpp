#include "engine/batch/field_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "engine/gis/layers.hpp"

namespace spillway {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view xml_heading = "<?xml version=\"1.0\"?>\n";

template <class Number>
void write_raw(std::ostream& file, std::span<const Number> numbers) {
    file.write(reinterpret_cast<const char*>(numbers.data()), static_cast<std::streamsize>(numbers.size_bytes()));
}

void write_values(std::ostream& file, const CellSheet<float>& sheet) {
    sheet.for_each_stretch([&](std::size_t /*first*/, std::span<const float> values) { write_raw(file, values); });
}

/// The two parts of a velocity as the vector of three that VTK draws arrows and streamlines from.
void write_velocity(std::ostream& file, const CellSheet<float>& ux, const CellSheet<float>& uy) {
    ux.for_each_stretch([&](std::size_t first, const std::vector<float>& across) {
        const std::vector<float> up = uy.stretch(first, across.size());
        std::vector<float> velocity(3 * across.size());
        for (std::size_t i = 0; i < across.size(); ++i) {
            velocity[3 * i] = across[i];
            velocity[3 * i + 1] = up[i];
        }
        write_raw<float>(file, velocity);
    });
}

void write_vti(std::ostream& file, const FieldSet& set) {
    const auto ux = std::ranges::find(set.fields, "ux", &FieldValues::name),
               uy = std::ranges::find(set.fields, "uy", &FieldValues::name);
    const bool has_velocity = ux != set.fields.end() && uy != set.fields.end();
    std::vector<std::pair<std::string_view, const CellSheet<float>*>> arrays;
    for (const FieldValues& field : set.fields) {
        if (!has_velocity || (field.name != "ux" && field.name != "uy")) arrays.emplace_back(field.name, &field.values);
    }
    if (has_velocity) arrays.emplace_back("velocity", nullptr);
    const auto components = [](const CellSheet<float>* scalars) { return scalars != nullptr ? 1 : 3; };
    const std::uint64_t component_bytes = set.grid.count() * sizeof(float);

    file << xml_heading
         << fmt::format(R"(<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<ImageData WholeExtent="0 {0} 0 {1} 0 0" Origin="0 0 0" Spacing="{2} {3} 1">
<FieldData><DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">{4}</DataArray></FieldData>
<Piece Extent="0 {0} 0 {1} 0 0">
<CellData>
)",
                        set.grid.nx, set.grid.ny, set.grid.cell.x, set.grid.cell.y, set.time);
    std::uint64_t offset = 0;
    for (const auto& [name, values] : arrays) {
        file << fmt::format(
                    R"(<DataArray type="Float32" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>)",
                    name, components(values), offset)
             << '\n';
        offset += sizeof offset + components(values) * component_bytes;
    }
    file << "</CellData>\n</Piece>\n</ImageData>\n<AppendedData encoding=\"raw\">\n_";
    for (const auto& [name, values] : arrays) {
        const std::uint64_t bytes = components(values) * component_bytes;
        write_raw(file, std::span(&bytes, 1));
        if (values != nullptr) {
            write_values(file, *values);
        } else {
            write_velocity(file, ux->values, uy->values);
        }
    }
    file << "\n</AppendedData>\n</VTKFile>\n";
}

void write_npy(std::ostream& file, const Grid& grid, const CellSheet<float>& values) {
    constexpr std::uint16_t header_length = 118;  // so that the numbers start at byte 128
    file << "\x93NUMPY" << '\1' << '\0';
    write_raw(file, std::span(&header_length, 1));
    file << fmt::format(
        "{:<{}}\n", fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", grid.ny, grid.nx),
        header_length - 1);
    write_values(file, values);
}

bool has(const std::vector<std::string>& formats, std::string_view format) {
    return std::ranges::count(formats, format) > 0;
}

}  // namespace

std::vector<std::string> field_formats(const Scene& scene) {
    const OutputSettings& output = scene.output;
    if (has(output.formats, "geotiff") && gdal_version().empty())
        throw SettingError("output.formats", "this build has no GDAL, which writes GeoTIFF");
    if (output.average_every && !output.average_from)
        throw SettingError("output.average_every", "it needs output.average_from");
    if (output_fields(scene).size() < output.fields.size())
        throw SettingError("output.fields", "one of them is named twice, or is not in this scene");
    const bool is_wanted = output.fields_every || output.average_from || !output.fields.empty();
    return output.formats.empty() && is_wanted ? std::vector<std::string>{"vtk"} : output.formats;
}

void write_field_files(const fs::path& folder, const std::string& stem, const FieldSet& set,
                       const std::vector<std::string>& formats) {
    fs::create_directories(folder);
    if (has(formats, "vtk"))
        replace_file_by(folder / (stem + ".vti"), [&](std::ostream& file) { write_vti(file, set); });
    for (const FieldValues& field : set.fields) {
        const auto named = [&](const char* extension) {
            return folder / fmt::format("{}-{}.{}", stem, field.name, extension);
        };
        if (has(formats, "npy"))
            replace_file_by(named("npy"), [&](std::ostream& file) { write_npy(file, set.grid, field.values); });
        const auto read_row = [&](int y, std::span<float> row) { field.values.read(set.grid.all().index(0, y), row); };
        if (has(formats, "geotiff")) write_geotiff(named("tif"), set.place, set.grid, read_row, field.name, field.unit);
    }
}

std::string numbered_stem(std::size_t index) {
    return fmt::format("{:06}", index);
}

void write_time_index(const fs::path& folder, std::span<const double> times, const std::vector<std::string>& formats) {
    std::string table = "index,time\n", collection;
    for (std::size_t i = 0; i < times.size(); ++i) {
        table += fmt::format("{},{:.12g}\n", i, times[i]);
        collection += fmt::format("<DataSet timestep=\"{:.12g}\" file=\"{}.vti\"/>\n", times[i], numbered_stem(i));
    }
    replace_file(folder / "times.csv", table);
    if (!has(formats, "vtk")) return;
    replace_file(
        folder / "series.pvd",
        fmt::format("{}<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n{}</Collection>\n</VTKFile>\n",
                    xml_heading, collection));
}

bool is_field_file(const fs::path& file) {
    const std::string name = file.filename(), extension = file.extension(),
                      stem = name.substr(0, name.find_first_of("-."));
    const bool is_numbered = stem.size() == 6 && stem.find_first_not_of("0123456789") == std::string::npos;
    const bool is_of_set = (is_numbered || stem == "final" || stem == "mean") &&
                           (extension == ".vti" || extension == ".npy" || extension == ".tif");
    return is_of_set || name == "times.csv" || name == "series.pvd";
}

}  // namespace spillway
