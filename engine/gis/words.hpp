#pragma once

// Extensions, header keys and units are spelled in many ways.

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace spillway {

/// What terrain.units and terrain.height_unit may be, in their usual spellings.
inline const std::vector<std::string> coordinate_units{"metres", "feet", "us-feet", "degrees"},
    height_units{"metres", "decimetres", "centimetres", "millimetres", "feet", "us-feet"};

inline std::string lower_case(std::string_view word) {
    std::string lower(word);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace spillway
