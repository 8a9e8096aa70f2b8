#pragma once

// What is written on and around a field, in the window and on pictures. Call these inside a Gui's frame.

#include <string_view>

#include "app/render/camera.hpp"
#include "app/render/field_frame.hpp"
#include "app/render/theme.hpp"

namespace spillway {

inline constexpr float caption_height = 58;  ///< at scale 1

/// `anchor` is the point of the text that lies `at`: (0, 0) for its top left corner, (1, 1) for the bottom right.
void draw_text(ImDrawList& list, Font face, ImU32 colour, Vec2 at, Vec2 anchor, std::string_view text);

Vec2 text_size(Font face, std::string_view text);

/// Small light text on a dark patch, to show over any colour.
void draw_tag(ImDrawList& list, Vec2 at, Vec2 anchor, std::string_view text);

/// The patch that draw_tag() covers.
PixelRect tag_area(Vec2 at, Vec2 anchor, std::string_view text);

/// The least shift up, or else down, that takes `tag` clear of all that is `taken` and keeps it `within`. Nothing if
/// that would part it from what it names.
std::optional<Vec2> shift_to_clear(const PixelRect& tag, std::span<const PixelRect> taken, const PixelRect& within);

/// `head` is the length of its point, or less if the arrow is short.
void draw_arrow(ImDrawList& list, Vec2 from, Vec2 to, ImU32 colour, double width, double head);

/// Clouds and landmarks.
void draw_overlays(const FieldFrame& frame, const Camera& camera);

/// What the landmarks' labels and dots cover.
std::vector<PixelRect> landmark_areas(const FieldFrame& frame, const Camera& camera);

/// The time on the left of a strip, and the legend on its right. Between them goes a scale bar, if there is room and
/// the picture has one scale: `pixels_per_metre` above 0.
void draw_caption(const FieldFrame& frame, const PixelRect& strip, double pixels_per_metre = 0);

}  // namespace spillway
