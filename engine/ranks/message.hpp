#pragma once

// Values as bytes, between processes of one program: plain structures, lists of them, and tuples of both.

#include <cstddef>
#include <cstring>
#include <span>
#include <tuple>
#include <type_traits>
#include <vector>

#include "engine/ranks/message_memory.hpp"

namespace spillway {

using Message = std::vector<std::byte, MessageAllocator<std::byte>>;

/// Each value starts on a multiple of this, so that a list can be used where it lies.
inline constexpr std::size_t message_alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

constexpr std::size_t next_value_at(std::size_t bytes) {
    return (bytes + message_alignment - 1) / message_alignment * message_alignment;
}

template <class Value>
concept ListOfValues = requires(Value list) {
    std::span<const typename Value::value_type>(list);
};

template <class Value>
concept TupleOfValues = !ListOfValues<Value> && requires {
    std::tuple_size<Value>::value;
};

/// The room lasts until the message next grows.
template <class Item>
std::span<Item> grow_by(Message& message, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<Item> && alignof(Item) <= message_alignment);
    const std::size_t at = next_value_at(message.size());
    message.resize(at + count * sizeof(Item));
    return {reinterpret_cast<Item*>(message.data() + at), count};
}

template <class Item>
void append_items(Message& message, std::span<const Item> items) {
    void* const room = grow_by<Item>(message, items.size()).data();
    if (!items.empty()) std::memcpy(room, items.data(), items.size_bytes());
}

template <class Value>
void append(Message& message, const Value& value) {
    if constexpr (ListOfValues<Value>) {
        append(message, value.size());
        append_items<typename Value::value_type>(message, value);
    } else if constexpr (TupleOfValues<Value>) {
        std::apply([&](const auto&... parts) { (append(message, parts), ...); }, value);
    } else {
        append_items<Value>(message, {&value, 1});
    }
}

/// Appends a list for the caller to fill in, which saves a copy.
template <class Item>
std::span<Item> append_room(Message& message, std::size_t count) {
    append(message, count);
    return grow_by<Item>(message, count);
}

template <class... Values>
Message message_of(const Values&... values) {
    Message message;
    (append(message, values), ...);
    return message;
}

/// Takes values in the order of their appending. A span points into the message.
class MessageReader {
public:
    explicit MessageReader(const Message& message) : start_(message.data()) {}

    template <class Value>
    Value take() {
        if constexpr (ListOfValues<Value>) {
            const auto items = take_items<typename Value::value_type>(take<std::size_t>());
            return Value(items.begin(), items.end());
        } else if constexpr (TupleOfValues<Value>) {
            return take_parts(std::type_identity<Value>());
        } else {
            return take_items<Value>(1).front();
        }
    }

private:
    template <class... Parts>
    std::tuple<Parts...> take_parts(std::type_identity<std::tuple<Parts...>> /*which*/) {
        return {take<Parts>()...};  // braces fix the order
    }

    template <class Item>
    std::span<const Item> take_items(std::size_t count) {
        const std::size_t at = next_value_at(taken_);
        taken_ = at + count * sizeof(Item);
        return {reinterpret_cast<const Item*>(start_ + at), count};
    }

    const std::byte* start_;
    std::size_t taken_ = 0;
};

}  // namespace spillway
