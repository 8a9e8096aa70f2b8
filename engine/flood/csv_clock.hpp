#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace spillway {

struct ClockTime {
    double seconds = 0;  ///< since 1970 with a date, else since 0:00
    bool has_date = false, has_zone = false;
};

/// Of a date that ends with its year, and has slashes or dashes. With dots, the day always comes first.
enum class DateOrder : std::uint8_t { day_first, month_first };

/// Reads h:mm[:ss[.fff]] [AM|PM], or a date with a year of four digits, which may go on to such a time and its zone.
std::optional<ClockTime> parse_clock_time(std::string_view cell, DateOrder order);

}  // namespace spillway
