#include "engine/batch/sheet.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace spillway {

ByteStore::ByteStore(std::size_t size, std::filesystem::path folder) : folder_(std::move(folder)) {
    if (folder_.empty()) {
        memory_.resize(size);
        return;
    }
    std::string name = folder_ / ".scratch-XXXXXX";
    const int file = mkstemp(name.data());
    check(file >= 0);
    unlink(name.c_str());
    file_.reset(fdopen(file, "r+"));
    check(file_ && ftruncate(file, static_cast<off_t>(size)) == 0);
}

void ByteStore::check(bool has_worked) const {
    if (!has_worked)
        throw std::runtime_error(fmt::format("Cannot keep a field in {}: {}", folder_.string(), std::strerror(errno)));
}

void ByteStore::write(std::size_t at, std::span<const std::byte> bytes) {
    if (!file_) {
        std::ranges::copy(bytes, memory_.data() + at);
        return;
    }
    check(fseeko(file_.get(), static_cast<off_t>(at), SEEK_SET) == 0 &&
          std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() && std::fflush(file_.get()) == 0);
}

void ByteStore::read(std::size_t at, std::span<std::byte> bytes) const {
    if (!file_) {
        std::copy_n(memory_.data() + at, bytes.size(), bytes.data());
        return;
    }
    check(fseeko(file_.get(), static_cast<off_t>(at), SEEK_SET) == 0 &&
          std::fread(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

}  // namespace spillway
