#include "engine/batch/field_set.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/archive.hpp"
#include "engine/flood/footprint.hpp"

namespace spillway {

std::vector<std::size_t> output_fields(const Scene& scene) {
    const ModelType& type = type_of(scene);
    const std::vector<std::string>& asked = scene.output.fields;
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < type.fields().size(); ++i) {
        const std::string_view name = type.fields()[i].name;
        const bool exists = i < type.fields_for(scene).size() || name == "ux" || name == "uy";
        if (exists && (asked.empty() || std::ranges::count(asked, name) > 0)) indices.push_back(i);
    }
    return indices;
}

FieldSet read_fields(Model& model, const Scene& scene, const std::filesystem::path& scratch) {
    const Grid grid = grid_of(scene);
    const std::span<const Field> fields = type_of(scene).fields();
    const bool is_terrain = fields.front().backdrop == Backdrop::terrain;
    const double datum = model.datum();
    const float none = std::nanf("");
    FieldSet set{grid, scene.domain.place(), model.status().time};
    std::vector<Texel> texels;
    std::vector<float> values;
    const auto add = [&](std::size_t field, std::string_view name, std::string_view unit, auto value_of) {
        CellSheet<float> sheet(grid.count(), scratch);
        for (const CellRect& band : bands_of(grid)) {
            texels.resize(band.count());
            model.write_field(field, {.region = band, .texels = texels.data()});
            values.clear();
            for (const Texel texel : texels) values.push_back(texel.backdrop < no_value ? value_of(texel) : none);
            sheet.write(grid.all().index(0, band.y0), values);
        }
        set.fields.push_back({std::string(name), unit, std::move(sheet)});
    };
    // Adding 0 clears the sign of a zero, which in still water depends on how the grid is shared out.
    for (const std::size_t i : output_fields(scene))
        add(i, fields[i].name, fields[i].unit,
            [&](Texel texel) { return texel.value > -no_value ? texel.value + 0.0F : none; });
    add(0, is_terrain ? "ground" : "solid", is_terrain ? "m" : "", [&](Texel texel) {
        return static_cast<float>(is_terrain ? datum + texel.backdrop : texel.backdrop < 0 ? 1 : 0);
    });
    return set;
}

void FieldMeans::add(const FieldSet& set) {
    for (std::size_t field = 0; field < set.fields.size(); ++field) {
        CellSheet<double>& sheet = field < sums_.size() ? sums_[field] : sums_.emplace_back(cells_, scratch_);
        sheet.for_each_stretch([&](std::size_t first, std::vector<double> sums) {
            std::ranges::transform(sums, set.fields[field].values.stretch(first, sums.size()), sums.begin(),
                                   std::plus());
            sheet.write(first, sums);
        });
    }
    ++count_;
}

FieldSet FieldMeans::means_like(FieldSet last) const {
    for (std::size_t field = 0; field < last.fields.size(); ++field) {
        sums_.at(field).for_each_stretch([&](std::size_t first, const std::vector<double>& sums) {
            std::vector<float> means(sums.size());
            std::ranges::transform(sums, means.begin(),
                                   [&](double sum) { return static_cast<float>(sum / static_cast<double>(count_)); });
            last.fields[field].values.write(first, means);
        });
    }
    return last;
}

void FieldMeans::keep(Archive& archive) {
    std::uint64_t fields = sums_.size();
    archive(fields);
    for (std::size_t field = 0; field < fields; ++field) {
        archive.expect(cells_);
        CellSheet<double>& sheet = field < sums_.size() ? sums_[field] : sums_.emplace_back(cells_, scratch_);
        sheet.for_each_stretch([&](std::size_t first, std::vector<double> sums) {
            archive.plain(std::span(sums));
            if (archive.is_reading()) sheet.write(first, sums);
        });
    }
    archive(count_);
}

}  // namespace spillway
