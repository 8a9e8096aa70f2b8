#include "engine/flood/series_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "engine/flood/csv.hpp"
#include "engine/flood/csv_clock.hpp"
#include "engine/flood/csv_units.hpp"

namespace spillway {
namespace {

struct Unit {
    std::string_view name;  ///< as unit_in_heading() spells it
    double size;
};

/// The units that a column may have. The first holds where the heading names none.
struct Units {
    std::span<const Unit> known;
    std::string_view advice, lookalikes;

    std::optional<double> size_of(std::string_view name) const {
        const auto unit = name.empty() ? known.begin() : std::ranges::find(known, name, &Unit::name);
        return unit == known.end() ? std::nullopt : std::optional(unit->size);
    }
};

constexpr double inch = 25.4, foot = 0.3048, hour = 3600;  // mm, m, s
constexpr double cubic_foot = foot * foot * foot;

constexpr Unit times[] = {{"s", 1}, {"min", 60}, {"h", hour}, {"d", 24 * hour}};
constexpr Unit rates[] = {{"mm h", 1}, {"mm min", 60}, {"mm d", 1.0 / 24}, {"in h", inch}, {"in d", inch / 24}};
constexpr Unit flows[] = {{"m3 s", 1}, {"l s", 1e-3}, {"ft3 s", cubic_foot}};
constexpr Unit levels[] = {{"m", 1}, {"cm", 0.01}, {"ft", foot}};

constexpr Units time_units{times, "s, min, h or d", "in"};
constexpr Units rain_units{rates, "mm/h, mm/min, mm/day, in/h or in/day", ""};
constexpr Units flow_units{flows, "m3/s, l/s or cfs", "in"};
constexpr Units level_units{levels, "m, cm or ft", "h d"};

std::size_t next_filled(const CsvRow& row, std::size_t column) {
    while (column < row.cells.size() && row[column].empty()) ++column;
    return column;
}

bool is_wordless(std::string_view cell) {
    return starts_like_number(cell) && cell.find_first_not_of("0123456789+-.,:/eETZ AMPamp") == std::string_view::npos;
}

/// Dates in any order count, so that they are refused as dates.
bool resembles_clock_time(std::string_view cell) {
    const bool has_dashes = std::ranges::count(cell, '-') > 1 && cell.front() != '-';
    return has_dashes || std::ranges::count(cell, '.') > 1 || cell.find_first_of(":/") != std::string_view::npos;
}

/// Titles and headings may start with a digit too, but then hold words.
bool holds_data(const CsvRow& row) {
    const std::size_t first = next_filled(row, 0);
    return is_wordless(row[first]) || (starts_like_number(row[first]) && is_wordless(row[next_filled(row, first + 1)]));
}

class Reader {
public:
    Reader(const std::filesystem::path& file, SeriesKind quantity) : csv_(file), quantity_(quantity) {}

    std::vector<Vec2> read() {
        find_table();
        for (const CsvRow& row : rows_) check_columns(row);
        csv_.learn_decimal_mark(rows_);
        const std::vector<double> seconds =
            resembles_clock_time(rows_.front()[time_column_]) ? clock_times() : counted_times();
        std::vector<Vec2> series;
        for (const CsvRow& row : rows_) {
            const Vec2 point(seconds[series.size()], csv_.number(row, value_column_));
            if (!series.empty() && point.x <= series.back().x) {
                fail(row, time_column_, "is not later than the time before it");
            }
            if (point.x < 0) fail(row, time_column_, "is a negative time");
            if (point.y < 0 && quantity_ != SeriesKind::level) {
                fail(row, value_column_, "is negative, which rain and flow cannot be");
            }
            series.push_back(point);
        }
        convert_values(series);
        for (std::size_t i = 0; i < series.size(); ++i) {
            if (!std::isfinite(series[i].x + series[i].y)) csv_.fail(rows_[i].line, "a number is too large");
        }
        return series;
    }

private:
    [[noreturn]] void fail(const CsvRow& row, std::size_t column, std::string_view problem) const {
        csv_.fail(row.line, fmt::format("{} {}", quoted_cell(row[column]), problem));
    }

    /// Leaves out titles, and comments that start with #. The header is the last line above that spans the table.
    void find_table() {
        const std::vector<CsvRow>& all = csv_.rows();
        const auto first = std::ranges::find_if(all, holds_data);
        if (first == all.end()) csv_.fail(all.empty() ? 1 : all.back().line, "no row holds a time and then a value");
        std::copy_if(first, all.end(), std::back_inserter(rows_),
                     [](const CsvRow& row) { return !row[0].starts_with('#'); });
        time_column_ = next_filled(*first, 0);
        value_column_ = next_filled(*first, time_column_ + 1);
        check_columns(*first);
        CsvRow names;
        for (auto row = all.begin(); row != first; ++row) {
            const bool is_remark = header_.line > 0 && !header_[0].starts_with('#') && (*row)[0].starts_with('#');
            if (!(*row)[value_column_].empty() && !is_remark) names = std::exchange(header_, *row);
        }
        if (is_wordless(header_[value_column_])) {
            fail(header_, time_column_, "is not a time; correct it, or put a header below it");
        }
        if (header_.line == 0 && first != all.begin()) refuse_stray_units(*std::prev(first));
        if (header_.cells.size() > value_column_ + 1) refuse_stray_units(header_);
        if (names.line > 0 && holds_units(header_)) join_names_to_units(names);
    }

    bool holds_units(const CsvRow& row) const { return is_only_unit(row[value_column_]) || row[time_column_].empty(); }

    /// For a header of two lines.
    void join_names_to_units(const CsvRow& names) {
        for (const std::size_t column : {time_column_, value_column_}) {
            const std::string_view lookalikes = (column == time_column_ ? time_units : value_units()).lookalikes;
            const std::string above = unit_in_heading(names[column], lookalikes);
            const std::string below = unit_in_heading(header_[column], lookalikes);
            if (!above.empty() && !below.empty() && above != below && above != "date") {
                fail(header_, column, fmt::format("disagrees with {} above it", quoted_cell(names[column])));
            }
            std::string& heading = header_.cells[column];
            if (heading_words(heading).empty()) heading.clear();  // a dash, for no unit
            const bool is_bare = !heading.empty() && heading.find_first_of("([") == std::string::npos;
            heading = fmt::format("{} {}", names[column], is_bare ? fmt::format("({})", heading) : heading);
        }
    }

    const Units& value_units() const {
        return quantity_ == SeriesKind::rain ? rain_units : quantity_ == SeriesKind::flow ? flow_units : level_units;
    }

    /// For a line whose words cannot be matched with the columns.
    void refuse_stray_units(const CsvRow& row) const {
        for (const std::string& cell : row.cells) {
            if (unit_in_heading(cell, "in d date").empty()) continue;
            csv_.fail(row.line, fmt::format("{} seems to name a unit, but of which column? Give two headings, "
                                            "parted as the numbers are",
                                            quoted_cell(cell)));
        }
    }

    void check_columns(const CsvRow& row) const {
        if (row[time_column_].empty() || row[value_column_].empty()) {
            csv_.fail(row.line,
                      fmt::format("expected a time and a value, found only {}", quoted_cell(row.cells.back())));
        }
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (column == time_column_ || column == value_column_ || row[column].empty()) continue;
            fail(row, column, "is in a third column; keep only a time and a value, without thousands separators");
        }
    }

    double unit_size(std::size_t column, const Units& units) const {
        const auto size = units.size_of(unit_in_heading(header_[column], units.lookalikes));
        if (!size)
            fail(header_, column,
                 fmt::format("has an unknown unit; use {}{}", units.advice,
                             column == time_column_ ? ", since time comes first" : ""));
        return *size;
    }

    std::vector<double> counted_times() const {
        std::vector<double> seconds;
        seconds.reserve(rows_.size());
        for (const CsvRow& row : rows_) seconds.push_back(csv_.number(row, time_column_));
        const double unit = unit_size(time_column_, time_units);
        constexpr double day_of_1970 = 25569, day_of_2100 = 73051, longest_record = 4000;  // as spreadsheets count days
        if (seconds.front() > day_of_1970 && seconds.front() < day_of_2100 &&
            seconds.back() - seconds.front() < longest_record &&
            unit_in_heading(header_[time_column_], time_units.lookalikes).empty()) {
            fail(rows_.front(), time_column_,
                 "may be a spreadsheet's number for a date; format it as a date, or head the column \"time (s)\"");
        }
        for (double& time : seconds) time *= unit;
        return seconds;
    }

    /// Day and month may come in either order, so long as only one fits all rows or both give the same times.
    std::vector<double> clock_times() const {
        const std::vector<double> by_day = clock_times(DateOrder::day_first),
                                  by_month = clock_times(DateOrder::month_first);
        const std::vector<double>& further = by_day.size() > by_month.size() ? by_day : by_month;
        if (further.size() < rows_.size()) {
            fail(rows_[further.size()], time_column_,
                 "is neither h:mm[:ss] nor a date in figures with its full year, as in 2024-02-01 13:30");
        }
        if (by_day.size() == by_month.size() && by_day != by_month) {
            fail(rows_[std::ranges::mismatch(by_day, by_month).in1 - by_day.begin()], time_column_,
                 "may start with the day or the month; write the year first, as in 2024-02-01 13:30");
        }
        return further;
    }

    /// Up to the first row that cannot be read so.
    std::vector<double> clock_times(DateOrder order) const {
        constexpr double day = 86400;
        std::vector<double> seconds;
        std::optional<ClockTime> start;
        double midnights = 0;
        for (const CsvRow& row : rows_) {
            const std::optional<ClockTime> time = parse_clock_time(row[time_column_], order);
            if (!time) break;
            if (!start) start = time;
            if (time->has_date != start->has_date || time->has_zone != start->has_zone) {
                fail(row, time_column_, "differs from the first row in having a date or a time zone");
            }
            const double elapsed = time->seconds - start->seconds;
            if (!time->has_date) {
                refuse_minutes_and_seconds(row);
                if (!seconds.empty() && elapsed + midnights * day < seconds.back() - day / 2) ++midnights;
            }
            seconds.push_back(elapsed + midnights * day);
        }
        return seconds;
    }

    void refuse_minutes_and_seconds(const CsvRow& row) const {
        if (std::ranges::count(row[time_column_], ':') > 1) return;
        const std::string unit = unit_in_heading(header_[time_column_], time_units.lookalikes);
        if (unit == "min" || unit == "min s" || unit == "mm ss") {
            fail(row, time_column_, "may be hours or minutes under this heading; write h:mm:ss");
        }
    }

    void convert_values(std::vector<Vec2>& series) const {
        const Units& units = value_units();
        const std::string unit = unit_in_heading(header_[value_column_], units.lookalikes);
        const bool is_depth = quantity_ == SeriesKind::rain && (unit == "mm" || unit == "in");
        const double size = is_depth ? (unit == "in" ? inch : 1) : unit_size(value_column_, units);
        for (Vec2& point : series) point.y *= size;
        if (is_depth) {
            depths_to_rates(series);
        } else if (heading_has("cumulative") ||
                   (quantity_ == SeriesKind::rain && unit.empty() && heading_has("depth"))) {
            fail(header_, value_column_, "reads as an amount; give a rate, or for rain a depth in mm or in");
        }
    }

    bool heading_has(std::string_view word) const {
        return std::ranges::count(heading_words(header_[value_column_]), word) > 0;
    }

    /// Gauges and design storms differ in when a row's rain falls, so the heading must say.
    void depths_to_rates(std::vector<Vec2>& series) const {
        const bool cumulative = heading_has("cumulative"), before = heading_has("previous"),
                   after = heading_has("next");
        if (cumulative + before + after != 1) {
            fail(header_, value_column_,
                 R"(is a depth, but over what time? Head it "mm since previous row", "mm until next row" or )"
                 R"("cumulative mm", or give mm/h)");
        }
        const std::size_t open_end = before ? 0 : series.size() - 1;
        if (!cumulative && series[open_end].y != 0) {
            fail(rows_[open_end], value_column_,
                 fmt::format("falls over an unknown time; add a row with 0 {} it", before ? "before" : "after"));
        }
        for (std::size_t i = 0; i + 1 < series.size(); ++i) {
            const double depth = after ? series[i].y : series[i + 1].y - (cumulative ? series[i].y : 0);
            if (depth < 0) fail(rows_[i + 1], value_column_, "is less than the total before it");
            series[i].y = depth * hour / (series[i + 1].x - series[i].x);
        }
        series.back().y = 0;
    }

    Csv csv_;
    SeriesKind quantity_;
    CsvRow header_;  ///< on line 0 if there is none
    std::vector<CsvRow> rows_;
    std::size_t time_column_ = 0, value_column_ = 1;
};

}  // namespace

std::vector<Vec2> read_series(const std::filesystem::path& file, SeriesKind quantity) {
    return Reader(file, quantity).read();
}

}  // namespace spillway
