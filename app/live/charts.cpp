#include "app/live/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "app/live/spectrum.hpp"
#include "app/render/numbers.hpp"
#include "engine/batch/results.hpp"
#include "engine/core/round_numbers.hpp"

namespace spillway {
namespace {

constexpr std::string_view profile = "Profile", spectrum = "Spectrum";

/// The traces that have the unit and end in one of the endings.
struct Family {
    std::string_view title;
    std::array<std::string_view, 3> endings;
    std::optional<std::string_view> unit;

    bool holds(const History::Trace& trace) const {
        const auto matches = [&](std::string_view ending) { return !ending.empty() && trace.name.ends_with(ending); };
        const bool is_named = endings[0].empty() || std::any_of(endings.begin(), endings.end(), matches);
        return is_named && trace.unit == unit.value_or(trace.unit) && !trace.values.empty();
    }
};

constexpr std::array families{
    Family{"Forces", {".drag", ".lift"}},
    Family{"Coefficients", {".cd", ".cl"}},
    Family{"Depth", {".depth"}},
    Family{"Discharge", {}, "m³/s"},
    Family{"Freeboard", {".freeboard"}},
    Family{"Water balance", {}, "m³"},
    Family{"Velocity", {".ux", ".uy", ".speed"}},
    Family{"Pressure", {".pressure"}},
    Family{"Temperature", {".temperature"}},
    Family{"Nusselt", {".nusselt"}},
};

const Family* family_titled(std::string_view title) {
    const auto* found =
        std::find_if(families.begin(), families.end(), [&](const Family& family) { return family.title == title; });
    return found != families.end() ? found : nullptr;
}

Candidate candidate_of(const History::Trace& trace) {
    const bool is_idle = trace.is_idle && trace.name != "water.error";  // whose 0 is the news
    return {trace.name, trace.name.substr(0, trace.name.rfind('.')), is_idle};
}

/// A body's lift, or else a probe's cross-flow.
const History::Trace* oscillating_trace(const History& history, std::string_view selected = {}) {
    constexpr std::array<std::string_view, 2> endings{".lift", ".uy"};
    for (const std::string_view ending : endings) {
        if (const History::Trace* trace = history.find(fmt::format("{}{}", selected, ending))) return trace;
    }
    for (const std::string_view ending : endings) {
        for (const History::Trace& trace : history.traces()) {
            if (trace.name.ends_with(ending)) return &trace;
        }
    }
    return nullptr;
}

void add_spectrum(Chart& chart, const History::Trace& trace, const Evidence& evidence) {
    constexpr std::size_t most_values = 1024;
    const std::deque<double>& times = evidence.history.times();
    const std::size_t rows = evidence.history.rows_until(evidence.until);
    if (rows < 2) return;
    // The later half, since the start of a run is no part of its rhythm.
    const auto newest = trace.values.rend() - static_cast<std::ptrdiff_t>(rows),
               oldest = newest + static_cast<std::ptrdiff_t>(std::min(most_values, rows / 2));
    const std::vector<double> values(newest,
                                     std::find_if(newest, oldest, [](double value) { return std::isnan(value); }));
    Spectrum found = spectrum_of(values, times[rows - 1] - times[rows - 2]);
    if (found.peak) {
        std::erase_if(found.points, [&](Vec2 point) { return point.x > 5 * *found.peak; });
        chart.note = "Sheds at " + quantity_text(*found.peak, "Hz");
    }
    chart.curves.push_back({trace.name, std::move(found.points)});
}

/// None where a copy of another model has had to show another field.
std::span<const Transect> transects_of(const Evidence& evidence, bool is_copy) {
    if (is_copy && evidence.inspection.field != evidence.field.name) return {};
    return evidence.inspection.transects;
}

Chart profile_chart(const Evidence& evidence, bool is_copy, const std::vector<Candidate>& shown) {
    Chart chart{
        .x_name = "Distance", .x_unit = "m", .y_unit = evidence.field.unit, .note = std::string(evidence.field.label)};
    for (const Transect& transect : transects_of(evidence, is_copy)) {
        if (std::any_of(shown.begin(), shown.end(), [&](const Candidate& c) { return c.name == transect.name; }))
            chart.curves.push_back({transect.name, transect.points});
    }
    return chart;
}

Chart chart_of_run(std::string_view title, const Evidence& evidence, bool is_copy,
                   const std::vector<Candidate>& shown) {
    if (title == profile) return profile_chart(evidence, is_copy, shown);
    Chart chart = title == spectrum ? Chart{"Frequency", "Hz"} : Chart{"Time", "s"};
    for (const Candidate& candidate : shown) {
        const History::Trace* trace = evidence.history.find(candidate.name);
        if (trace == nullptr) continue;
        chart.y_unit = trace->unit;
        if (title == spectrum) {
            add_spectrum(chart, *trace, evidence);
        } else {
            chart.curves.push_back(curve_of(*trace, evidence.history));
        }
    }
    chart.end_at(evidence.until);
    return chart;
}

std::string heading(const std::string& name, std::string_view unit) {
    return csv_text(unit.empty() ? name : fmt::format("{} ({})", name, unit_text(unit)));
}

}  // namespace

/// The first moments of a run may hold a jolt that would flatten all the rest, so they do not count.
Box Chart::bounds() const {
    Box box;
    for (const Curve& curve : curves) {
        const std::size_t jolt = x_unit == "s" && !curve.is_reference && !curve.has_dots ? curve.points.size() / 16 : 0;
        for (std::size_t i = 0; i < curve.points.size(); ++i) {
            const Vec2 point = curve.points[i];
            box.low.x = std::min(box.low.x, point.x);
            box.high.x = std::max(box.high.x, point.x);
            if (i >= jolt && std::isfinite(point.y)) box = box.joined({point, point});
        }
    }
    if (box.empty()) return {Vec2(0), Vec2(1)};
    const Vec2 size = glm::max(glm::abs(box.low), glm::abs(box.high)), spread = box.high - box.low;
    const bool has_dots = std::any_of(curves.begin(), curves.end(), [](const Curve& curve) { return curve.has_dots; });
    const Vec2 room(spread.x > 0 ? (has_dots ? 0.02 * spread.x : 0)
                    : size.x > 0 ? size.x / 2
                                 : 1,
                    size.y > 0 ? std::max(0.06 * spread.y, 1e-3 * size.y) : 1);
    return {box.low - room, box.high + room};
}

std::size_t Chart::colour_of(const Curve& curve) const {
    std::set<std::string_view> earlier;
    for (auto other = curves.begin(); other != curves.end() && other->name != curve.name; ++other)
        earlier.insert(other->name);
    return earlier.size();
}

void Chart::end_at(double time) {
    if (x_name != "Time") return;
    for (Curve& curve : curves) {
        while (!curve.is_reference && !curve.points.empty() && curve.points.back().x > time) curve.points.pop_back();
    }
}

std::vector<double> ticks_between(double low, double high, double most) {
    const double step = round_number_above((high - low) / most);
    std::vector<double> ticks;
    if (!(std::max(std::abs(low), std::abs(high)) / step < 1e15)) return ticks;  // they could not be counted
    for (auto tick = static_cast<std::int64_t>(std::ceil(low / step)); static_cast<double>(tick) * step <= high; ++tick)
        ticks.push_back(static_cast<double>(tick) * step);
    return ticks;
}

Curve curve_of(const History::Trace& trace, const History& history) {
    Curve curve{trace.name, std::vector<Vec2>(trace.values.size())};
    std::transform(history.times().begin(), history.times().end(), trace.values.begin(), curve.points.begin(),
                   [](double time, double value) { return Vec2(time, value); });
    return curve;
}

std::vector<std::string_view> chart_titles(Runs runs) {
    std::vector<std::string_view> titles;
    const auto offer = [&](std::string_view title, const auto& has_something) {
        if (std::any_of(runs.begin(), runs.end(), has_something)) titles.push_back(title);
    };
    for (const Family& family : families) {
        offer(family.title, [&](const Evidence& run) {
            const std::vector<History::Trace>& traces = run.history.traces();
            return std::any_of(traces.begin(), traces.end(), [&](const History::Trace& t) { return family.holds(t); });
        });
    }
    offer(spectrum, [](const Evidence& run) { return oscillating_trace(run.history) != nullptr; });
    offer(profile, [](const Evidence& run) { return !run.inspection.transects.empty(); });
    return titles;
}

std::vector<Candidate> candidates_for(std::string_view title, Runs runs, std::string_view selected) {
    std::vector<Candidate> candidates;
    std::map<std::string, std::size_t> places;
    const auto add = [&](const Candidate& candidate) {
        const auto [place, is_new] = places.emplace(candidate.name, candidates.size());
        if (is_new) candidates.push_back(candidate);
        candidates[place->second].is_idle &= candidate.is_idle;
    };
    for (const Evidence& run : runs) {
        if (const Family* family = family_titled(title)) {
            for (const History::Trace& trace : run.history.traces()) {
                if (family->holds(trace)) add(candidate_of(trace));
            }
        } else if (title == profile) {
            for (const Transect& transect : transects_of(run, &run != runs.data())) add({transect.name, transect.name});
        } else if (const History::Trace* trace = oscillating_trace(run.history, selected)) {
            return {candidate_of(*trace)};
        }
    }
    return candidates;
}

Chart chart_of(std::string_view title, Runs runs, const std::vector<Candidate>& shown) {
    Chart chart = chart_of_run(title, runs.front(), false, shown);
    for (const Evidence& copy : runs.subspan(1)) add_copy(chart, chart_of_run(title, copy, true, shown));
    return chart;
}

void add_copy(Chart& chart, Chart copy) {
    if (chart.curves.empty()) chart.y_unit = copy.y_unit;
    for (Curve& curve : copy.curves) chart.curves.push_back({std::move(curve.name), std::move(curve.points), true});
    if (!copy.note.empty() && copy.note != chart.note)
        chart.note += fmt::format("{}Before: {}", chart.note.empty() ? "" : ".  ", copy.note);
}

std::string chart_csv(const Chart& chart) {
    std::string text = heading(chart.x_name, chart.x_unit);
    std::map<double, std::vector<double>> rows;
    for (std::size_t i = 0; i < chart.curves.size(); ++i) {
        const Curve& curve = chart.curves[i];
        text += fmt::format(",{}", heading(curve.name + (curve.is_of_copy ? " " + chart.copy_name : ""), chart.y_unit));
        for (const Vec2 point : curve.points)
            rows.try_emplace(point.x, chart.curves.size(), std::nan("")).first->second[i] = point.y;
    }
    text += '\n';
    for (const auto& [x, values] : rows) text += csv_row(fmt::format("{:.12g}", x), values);
    return text;
}

}  // namespace spillway
