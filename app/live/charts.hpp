#pragma once

// What there is to plot, without any screen.

#include "app/live/history.hpp"
#include "app/live/inspection.hpp"

namespace spillway {

struct Curve {
    std::string name;
    std::vector<Vec2> points;  ///< at rising x; y is NaN in a gap
    bool is_of_copy = false;   ///< in a comparison
    bool is_reference = false;
    bool has_dots = false;
};

struct Chart {
    std::string x_name;
    std::string_view x_unit, y_unit;
    std::vector<Curve> curves;
    std::string note;
    std::string copy_name = "before", own_name = "now";

    std::string name_of(const Curve& curve) const { return curve.name + (curve.is_of_copy ? ", " + copy_name : ""); }
    /// Of the axes. Never empty.
    Box bounds() const;
    /// Counts the names: a curve of the copy has the colour of its namesake.
    std::size_t colour_of(const Curve& curve) const;
    /// Drops what comes later, if x is the time.
    void end_at(double time);
};

/// Round values from `low` to `high`, no more than about `most` of them.
std::vector<double> ticks_between(double low, double high, double most);

Curve curve_of(const History::Trace& trace, const History& history);

/// All that is known of one run.
struct Evidence {
    const History& history;
    const Inspection& inspection;
    const Field& field;           ///< in view
    double until = Span().until;  ///< later readings do not count
};

/// One run, and then its copy if it is being compared.
using Runs = std::span<const Evidence>;

/// The titles of the charts that they have something for.
std::vector<std::string_view> chart_titles(Runs runs);

/// A curve that a chart can show.
struct Candidate {
    std::string name;
    std::string owner;     ///< the name of the item that it is a result of, if it is one
    bool is_idle = false;  ///< it has stayed at 0, as the flow through a wall does
};

/// All of them, in the scene's order. A spectrum has one, which is of the `selected` item if that swings.
std::vector<Candidate> candidates_for(std::string_view title, Runs runs, std::string_view selected = {});

Chart chart_of(std::string_view title, Runs runs, const std::vector<Candidate>& shown);

/// Adds the curves of the copy in a comparison.
void add_copy(Chart& chart, Chart copy);

/// A column for x, and one for each curve, blank where that has no point.
std::string chart_csv(const Chart& chart);

}  // namespace spillway
