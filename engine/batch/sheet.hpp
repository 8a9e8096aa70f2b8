#pragma once

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace spillway {

/// Bytes in memory, or else in a nameless file that goes with its owner.
class ByteStore {
public:
    /// Zeros. The file is made in `folder`, unless that is empty.
    ByteStore(std::size_t size, std::filesystem::path folder);

    void write(std::size_t at, std::span<const std::byte> bytes);
    void read(std::size_t at, std::span<std::byte> bytes) const;

private:
    void check(bool has_worked) const;

    std::filesystem::path folder_;
    std::vector<std::byte> memory_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

/// A number for each cell of a grid, to be used a stretch at a time, since it may be too large for one machine.
template <class Number>
class CellSheet {
public:
    /// Zeros, in memory or in a file in `folder`.
    CellSheet(std::size_t count, const std::filesystem::path& folder)
        : count_(count), store_(count * sizeof(Number), folder) {}

    std::size_t size() const { return count_; }
    void write(std::size_t first, std::span<const Number> values) {
        store_.write(first * sizeof(Number), std::as_bytes(values));
    }
    void read(std::size_t first, std::span<Number> values) const {
        store_.read(first * sizeof(Number), std::as_writable_bytes(values));
    }

    std::vector<Number> stretch(std::size_t first, std::size_t count) const {
        std::vector<Number> values(count);
        read(first, values);
        return values;
    }

    /// Calls visit(first, values) with a copy of each stretch in turn.
    template <class Visit>
    void for_each_stretch(Visit visit) const {
        constexpr std::size_t longest = 1 << 16;
        for (std::size_t first = 0; first < count_; first += longest)
            visit(first, stretch(first, std::min(longest, count_ - first)));
    }

private:
    std::size_t count_;
    ByteStore store_;
};

}  // namespace spillway
