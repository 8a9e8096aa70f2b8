#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "engine/geometry/plane.hpp"

namespace spillway {

/// Writes values, or reads them back in the same order, so that one function describes both directions. The order is
/// the checkpoint format: changing it takes a new version. Reading throws InputError for what does not fit.
class Archive {
public:
    virtual ~Archive() = default;

    virtual bool is_reading() const = 0;

    template <class... Values>
    void operator()(Values&... values) {
        (keep(values), ...);
    }

    /// A list whose length is kept too.
    template <class Items, class Keep>
    void each(Items& items, Keep keep_item) {
        std::uint64_t count = items.size();
        keep(count);
        if (is_reading()) {
            require(count <= bytes_left());
            items.resize(count);
        }
        for (auto& item : items) keep_item(item);
    }

    /// Numbers, of which the reader knows how many there must be.
    template <class Number>
    void exactly(std::span<Number> numbers) {
        expect(numbers.size());
        plain(numbers);
    }

    /// Numbers without their count.
    template <class Number>
    void plain(std::span<Number> numbers) {
        bytes(numbers.data(), numbers.size_bytes());
    }

    /// A count that the reader knows.
    void expect(std::uint64_t count) {
        std::uint64_t kept = count;
        keep(kept);
        require(kept == count);
    }

    virtual void require(bool fits) const = 0;

private:
    static_assert(std::endian::native == std::endian::little);

    virtual void bytes(void* data, std::size_t size) = 0;
    virtual std::uint64_t bytes_left() const = 0;

    void keep(bool& flag) {
        std::uint8_t byte = flag ? 1 : 0;
        keep(byte);
        flag = byte != 0;
    }

    void keep(std::filesystem::path& path) {
        std::string text = path;
        keep(text);
        path = text;
    }

    template <class Value>
    void keep(Value& value) {
        if constexpr (std::is_scalar_v<Value>) {
            bytes(&value, sizeof value);
        } else if constexpr (requires { value.keep(*this); }) {
            value.keep(*this);
        } else if constexpr (requires { value.has_value(); }) {
            bool has_value = value.has_value();
            keep(has_value);
            if (has_value != value.has_value()) value = has_value ? Value(std::in_place) : Value();
            if (value) keep(*value);
        } else if constexpr (requires { value.x1; }) {
            (*this)(value.x0, value.y0, value.x1, value.y1);
        } else if constexpr (requires { value.x; }) {
            (*this)(value.x, value.y);
        } else if constexpr (requires { value.resize(0); }) {
            keep_list(value);
        } else {
            for (auto& item : value) keep(item);
        }
    }

    template <class Items>
    void keep_list(Items& items) {
        using Element = typename Items::value_type;
        if constexpr (std::is_arithmetic_v<Element>) {
            each(items, [](Element&) {});
            bytes(items.data(), items.size() * sizeof(Element));
        } else {
            each(items, [this](Element& item) { keep(item); });
        }
    }
};

}  // namespace spillway
