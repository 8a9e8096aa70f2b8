#include "app/report/sweep_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/render/capture.hpp"
#include "app/render/numbers.hpp"
#include "app/report/html.hpp"
#include "engine/core/files.hpp"
#include "engine/core/parse_number.hpp"
#include "kernels/cpu/workers.hpp"

namespace spillway {
namespace {

// So that the page stays quick to open. sweep.csv has all.
constexpr std::size_t most_charts = 40, most_curves = 8, most_pictures = 120, most_rows = 2000;

std::string label_of(const Sweep& sweep, std::size_t index, std::optional<std::size_t> without = std::nullopt) {
    std::vector<std::string> parts = sweep.assignments_of(index);
    if (without) parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(*without));
    return fmt::format("{}", fmt::join(parts, ", "));
}

/// The variation with the most values, of those that have only numbers.
std::optional<std::size_t> axis_of(const Sweep& sweep) {
    std::optional<std::size_t> axis;
    const std::vector<Variation>& all = sweep.variations();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bool is_numeric = std::ranges::all_of(
            all[i].values, [](const std::string& value) { return parse_number(value).has_value(); });
        if (is_numeric && all[i].values.size() > (axis ? all[*axis].values.size() : 1)) axis = i;
    }
    return axis;
}

/// Averages and peaks, which are what a sweep is usually for, come before the last instant's values.
std::vector<Record::Result> telling_results(const SweepResults& results) {
    std::vector<Record::Result> columns = results.columns();
    std::erase_if(columns, [&](const Record::Result& column) {
        for (std::size_t i = 0; i < results.records.size(); ++i) {
            if (std::abs(results.value(i, column.name) - column.value) > 1e-9 * std::abs(column.value)) return false;
        }
        return true;
    });
    std::stable_partition(columns.begin(), columns.end(), [](const Record::Result& column) {
        return std::ranges::any_of(std::array{"_mean", ".peak_depth", ".strouhal", ".nusselt", ".freeboard"},
                                   [&](const char* ending) { return column.name.ends_with(ending); });
    });
    columns.resize(std::min(columns.size(), most_charts));
    return columns;
}

std::string charts_of(const SweepResults& results, const std::vector<Record::Result>& columns) {
    const Sweep& sweep = results.sweep;
    const std::optional<std::size_t> axis = axis_of(sweep);
    if (!axis || columns.empty()) return {};
    std::vector<std::vector<std::size_t>> lines = sweep.lines_along(*axis);
    std::string html = "<h2>Curves</h2>\n";
    if (lines.size() > most_curves)
        html += fmt::format("<p>The first {} of {} curves are drawn.</p>\n", most_curves, lines.size());
    lines.resize(std::min(lines.size(), most_curves));
    for (const Record::Result& column : columns) {
        Chart chart{.x_name = sweep.variations()[*axis].key, .y_unit = column.unit, .note = column.name};
        for (const std::vector<std::size_t>& line : lines) {
            const std::string label = label_of(sweep, line.front(), axis);
            Curve& curve =
                chart.curves.emplace_back(Curve{.name = label.empty() ? column.name : label, .has_dots = true});
            for (const std::size_t index : line)
                curve.points.emplace_back(parse_number(sweep.values_of(index)[*axis]).value(),
                                          results.value(index, column.name));
            std::erase_if(curve.points, [](Vec2 point) { return !std::isfinite(point.x); });
            std::ranges::sort(curve.points, {}, [](Vec2 point) { return point.x; });
        }
        html += html_chart(chart);
    }
    return html;
}

std::string figure_of(double value) {
    return std::isnan(value) ? "" : fmt::format("{:.6g}", value);
}

std::string convergence_table(const SweepResults& results) {
    std::string rows;
    for (const Convergence& each : convergence_of(results)) {
        rows +=
            fmt::format("<tr><td>{} {}</td><td>{}</td>{}</tr>\n", html_text(each.finest.name), html_text(each.others),
                        figure_of(each.finest.value),
                        each.found ? fmt::format("<td>{:.2f}</td><td>{:.6g}</td>", each.found->order, each.found->limit)
                                   : R"(<td colspan="2" class="quiet">It does not converge steadily.</td>)");
    }
    if (rows.empty()) return rows;
    return fmt::format(
        "<h2>Convergence</h2>\n<p>From the three finest grids.</p>\n<table>\n"
        "<tr><th>Result</th><th>Finest</th><th>Order</th><th>Extrapolated</th></tr>\n{}</table>\n",
        rows);
}

std::string case_table(const SweepResults& results, const std::vector<Record::Result>& columns) {
    std::string html = "<h2>Cases</h2>\n<div style=\"overflow-x: auto\"><table>\n<tr><th>Case</th><th>Status</th>",
                remarks;
    for (const Record::Result& column : columns)
        html += fmt::format("<th>{}</th>", html_text(with_unit(column.name, column.unit)));
    html += "</tr>\n";
    for (std::size_t i = 0; i < std::min(results.records.size(), most_rows); ++i) {
        const Record& record = results.records[i];
        const std::string label = html_text(label_of(results.sweep, i));
        html += fmt::format(R"(<tr><td>{}</td><td class="{}">{}</td>)", label,
                            record.status == "finished" ? "good" : "bad", html_text(record.status));
        for (const Record::Result& column : columns)
            html += fmt::format("<td>{}</td>", figure_of(results.value(i, column.name)));
        html += "</tr>\n";
        if (!record.error.empty())
            remarks += fmt::format("<li class=\"bad\">{}: {}</li>\n", label, html_text(record.error));
        for (const std::string& warning : record.warnings)
            remarks += fmt::format("<li>{}: {}</li>\n", label, html_text(warning));
    }
    return fmt::format("{}</table></div>\n<ul>\n{}</ul>\n", html, remarks);
}

std::string thumbnail_of(const std::filesystem::path& picture, const std::string& label) {
    constexpr int shrinkage = 4;
    try {
        return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n",
                           html_picture(png_of(shrunk(capture_of(read_file(picture)), shrinkage)), label),
                           html_text(label));
    } catch (const std::runtime_error&) {  // the case has no picture, which is no reason to lose the report
        return {};
    }
}

std::string thumbnails_of(const Sweep& sweep, const std::filesystem::path& folder, int threads) {
    const std::size_t stride = (sweep.count() + most_pictures - 1) / most_pictures;
    std::vector<std::string> figures((sweep.count() + stride - 1) / stride);
    Workers(threads).run(static_cast<int>(figures.size()), [&](int i, int /*worker*/) {
        figures[i] = thumbnail_of(folder / sweep.folder_of(i * stride) / "final.png", label_of(sweep, i * stride));
    });
    const std::string html = fmt::format("{}", fmt::join(figures, ""));
    return html.empty() ? html : fmt::format("<h2>At the end</h2>\n{}", html);
}

}  // namespace

std::string sweep_report(const std::string& title, const SweepResults& results, const std::filesystem::path& folder,
                         int threads) {
    const std::vector<Record::Result> columns = telling_results(results);
    return html_page(title, fmt::format("<p>{} of {} cases finished. sweep.csv has every result.</p>\n{}{}{}{}",
                                        std::ranges::count(results.records, "finished", &Record::status),
                                        results.sweep.count(), case_table(results, columns), convergence_table(results),
                                        thumbnails_of(results.sweep, folder, threads), charts_of(results, columns)));
}

}  // namespace spillway
