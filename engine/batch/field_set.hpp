#pragma once

#include "engine/batch/sheet.hpp"
#include "engine/model.hpp"

namespace spillway {

/// One value in SI units for each cell, bottom row first. NaN where there is none.
struct FieldValues {
    std::string name;
    std::string_view unit;
    CellSheet<float> values;
};

struct FieldSet {
    Grid grid;
    Georeference place;
    double time = 0;
    std::vector<FieldValues> fields;
};

/// The indices of the fields that a scene's output asks for.
std::vector<std::size_t> output_fields(const Scene& scene);

/// Those, and then "solid" or "ground". They are kept in files in `scratch`, unless that is empty.
FieldSet read_fields(Model& model, const Scene& scene, const std::filesystem::path& scratch = {});

/// Sums sets of the same fields.
class FieldMeans {
public:
    /// Of sets with so many cells. `scratch` is as for read_fields().
    FieldMeans(std::size_t cells, std::filesystem::path scratch) : cells_(cells), scratch_(std::move(scratch)) {}

    void add(const FieldSet& set);
    std::int64_t count() const { return count_; }
    /// `last` with its values replaced by the means.
    FieldSet means_like(FieldSet last) const;
    void keep(Archive& archive);

private:
    std::size_t cells_;
    std::filesystem::path scratch_;
    std::vector<CellSheet<double>> sums_;
    std::int64_t count_ = 0;
};

}  // namespace spillway
