#include "engine/ranks/message_memory.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <new>

#include "kernels/gpu_choice.hpp"

namespace spillway {
namespace {

constexpr std::size_t least_kept = 1 << 16, page = 1 << 12;  // bytes

class Block {
public:
    explicit Block(std::size_t bytes) : bytes_(bytes), memory_(operator new(bytes, std::align_val_t(page))) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    ~Block() {
        if (is_pinned_) unpin_memory(memory_);
        operator delete(memory_, std::align_val_t(page));
    }

    std::size_t bytes() const { return bytes_; }
    void* memory() const { return memory_; }
    void pin() { is_pinned_ = is_pinned_ || pin_memory(memory_, bytes_); }

private:
    std::size_t bytes_;
    void* memory_;
    bool is_pinned_ = false;
};

struct Store {
    std::mutex mutex;
    std::list<Block> lent, spare;  ///< the latest last
};

/// It is never destroyed, since CUDA may have shut down by then.
Store& store() {
    static auto* const only = new Store;
    return *only;
}

}  // namespace

void* take_message_memory(std::size_t bytes) {
    if (bytes < least_kept) return operator new(bytes);
    auto& [mutex, lent, spare] = store();
    const std::scoped_lock lock(mutex);
    const auto fitting =
        std::find_if(spare.begin(), spare.end(), [bytes](const Block& b) { return b.bytes() == bytes; });
    if (fitting == spare.end()) {
        // Some sizes come only once. Each new block displaces an old one, so no more are held than were ever in use.
        if (!spare.empty()) spare.pop_front();
        return lent.emplace_back(bytes).memory();
    }
    fitting->pin();  // which is slow, and so is left until a block is used again
    lent.splice(lent.end(), spare, fitting);
    return fitting->memory();
}

void give_back_message_memory(void* memory, std::size_t bytes) {
    if (bytes < least_kept) return operator delete(memory);
    auto& [mutex, lent, spare] = store();
    const std::scoped_lock lock(mutex);
    spare.splice(spare.end(), lent,
                 std::find_if(lent.begin(), lent.end(), [memory](const Block& b) { return b.memory() == memory; }));
}

}  // namespace spillway
