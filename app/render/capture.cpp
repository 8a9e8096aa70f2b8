#include "app/render/capture.hpp"

#include <png.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace spillway {

constexpr int channels = 3;

std::string png_of(const Capture& capture) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(capture.size.x),
                    .height = static_cast<png_uint_32>(capture.size.y),
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string png(length, '\0');
    const int bottom_row_first = -capture.size.x * channels;
    if (png_image_write_to_memory(&image, png.data(), &length, 0, capture.rgb.data(), bottom_row_first, nullptr) == 0) {
        throw std::runtime_error(std::string("Cannot encode a picture: ") + image.message);
    }
    png.resize(length);
    return png;
}

Capture capture_of(std::string_view png) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const auto check = [&](int succeeded) {
        if (succeeded == 0) throw std::runtime_error(std::string("Cannot decode a picture: ") + image.message);
    };
    check(png_image_begin_read_from_memory(&image, png.data(), png.size()));
    image.format = PNG_FORMAT_RGB;
    Capture capture{{image.width, image.height}, std::vector<unsigned char>(PNG_IMAGE_SIZE(image))};
    check(png_image_finish_read(&image, nullptr, capture.rgb.data(), -capture.size.x * channels, nullptr));
    return capture;
}

Capture shrunk(const Capture& capture, int factor) {
    Capture small{capture.size / factor};
    const std::size_t stride = static_cast<std::size_t>(capture.size.x) * channels;
    std::vector<int> sums(stride);  // down `factor` rows
    for (int y = 0; y < small.size.y; ++y) {
        std::fill(sums.begin(), sums.end(), 0);
        for (int row = y * factor; row < (y + 1) * factor; ++row)
            std::transform(sums.begin(), sums.end(), &capture.rgb[row * stride], sums.begin(), std::plus());
        for (int value = 0; value < small.size.x * channels; ++value) {
            int sum = 0;
            for (int i = 0; i < factor; ++i) sum += sums[(value / channels * factor + i) * channels + value % channels];
            small.rgb.push_back(static_cast<unsigned char>(sum / (factor * factor)));
        }
    }
    return small;
}

}  // namespace spillway
