#include "engine/flood/csv_clock.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace spillway {
namespace {

/// Takes pieces off the front of a text, and remembers whether one was missing.
struct Scanner {
    std::string_view rest;
    bool failed = false;

    bool take_one_of(std::string_view marks) {
        const bool found = !rest.empty() && marks.find(rest.front()) != std::string_view::npos;
        if (found) rest.remove_prefix(1);
        return found;
    }

    void expect_one_of(std::string_view marks) { failed |= !take_one_of(marks); }

    std::size_t digits_ahead() const { return std::min(rest.find_first_not_of("0123456789"), rest.size()); }

    int take_number(std::size_t fewest_digits, std::size_t most_digits, int highest) {
        const std::size_t digits = std::min(digits_ahead(), most_digits);
        int value = 0;
        for (const char digit : rest.substr(0, digits)) value = 10 * value + (digit - '0');
        rest.remove_prefix(digits);
        failed |= digits < fewest_digits || value > highest;
        return value;
    }
};

double take_date(Scanner& text, DateOrder order) {
    const bool starts_with_year = text.digits_ahead() == 4;
    int year = starts_with_year ? text.take_number(4, 4, 9999) : 0;
    if (starts_with_year) text.expect_one_of("-/");
    int month = text.take_number(1, 2, 31);
    const bool starts_with_day = !starts_with_year && (order == DateOrder::day_first || text.rest.starts_with('.'));
    text.expect_one_of("-/.");
    int day = text.take_number(1, 2, 31);
    if (starts_with_day) std::swap(day, month);
    if (!starts_with_year) {
        text.expect_one_of("-/.");
        year = text.take_number(4, 4, 9999);
    }
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    text.failed |= !date.ok();
    return 86400.0 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

double take_digits_of_time(Scanner& text, int most_hours) {
    double seconds = 3600.0 * text.take_number(1, 5, most_hours);
    text.expect_one_of(":");
    seconds += 60 * text.take_number(2, 2, 59);
    if (!text.take_one_of(":")) return seconds;
    seconds += text.take_number(2, 2, 59);
    if (!text.take_one_of(".,")) return seconds;
    for (double place = 10; text.digits_ahead() > 0; place *= 10) seconds += text.take_number(1, 1, 9) / place;
    return seconds;
}

double take_time(Scanner& text, int most_hours) {
    constexpr double noon = 12 * 3600;
    const double seconds = take_digits_of_time(text, most_hours);
    text.take_one_of(" ");
    const bool is_morning = text.take_one_of("Aa");
    if (!is_morning && !text.take_one_of("Pp")) return seconds;
    text.expect_one_of("Mm");
    text.failed |= seconds >= noon + 3600;
    return std::fmod(seconds, noon) + (is_morning ? 0 : noon);
}

/// Seconds ahead of UTC.
double take_zone(Scanner& text) {
    if (text.take_one_of("Z")) return 0;
    const int sign = text.rest.starts_with('-') ? -1 : 1;
    text.expect_one_of("+-");
    const int hours = text.take_number(2, 2, 14);
    text.take_one_of(":");
    return sign * (3600 * hours + 60 * text.take_number(0, 2, 59));
}

}  // namespace

std::optional<ClockTime> parse_clock_time(std::string_view cell, DateOrder order) {
    Scanner text{cell};
    ClockTime time{.has_date = !cell.substr(text.digits_ahead()).starts_with(':')};
    time.seconds = time.has_date ? take_date(text, order) : take_time(text, 99999);
    if (time.has_date && text.take_one_of("T ")) {
        time.seconds += take_time(text, 24);
        time.has_zone = !text.rest.empty();
        if (time.has_zone) time.seconds -= take_zone(text);
    }
    return text.failed || !text.rest.empty() ? std::nullopt : std::optional(time);
}

}  // namespace spillway
