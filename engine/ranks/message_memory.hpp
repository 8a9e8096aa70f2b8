#pragma once

#include <cstddef>

namespace spillway {

/// Halos of one size travel again and again, so large blocks are kept for the next, and locked in place for the GPU.
void* take_message_memory(std::size_t bytes);
void give_back_message_memory(void* memory, std::size_t bytes);

/// It leaves new bytes as they are, since clearing them would cost as much as the copy that fills them.
template <class Byte>
struct MessageAllocator {
    using value_type = Byte;

    Byte* allocate(std::size_t count) { return static_cast<Byte*>(take_message_memory(count * sizeof(Byte))); }
    void deallocate(Byte* memory, std::size_t count) { give_back_message_memory(memory, count * sizeof(Byte)); }
    void construct(Byte* /*place*/) {}
    bool operator==(const MessageAllocator&) const = default;
};

}  // namespace spillway
