#pragma once

// The text of a lesson: paragraphs with numbers in them that come from the run.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spillway {

/// Plain words; or a live value, with only a formula; or a stated figure, with the formula that it should agree with.
struct Phrase {
    std::string words, formula;

    bool is_stated() const { return !words.empty() && !formula.empty(); }
    /// Whether a stated figure is right to its last digit.
    bool agrees_with(double value) const;
};

enum class ParagraphKind : std::uint8_t { plain, item, equation };

struct Paragraph {
    ParagraphKind kind = ParagraphKind::plain;
    std::vector<Phrase> phrases;
};

/// A blank line ends a paragraph. A line that starts with "- " begins an item of a list, and one that starts with "> "
/// is an equation. {{ and }} are braces. Throws InputError.
std::vector<Paragraph> parse_prose(std::string_view text);

}  // namespace spillway
