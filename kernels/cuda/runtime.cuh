#pragma once

// Owners of CUDA handles. Failed calls throw; destructors ignore errors, which the next checked call reports.

#include <cuda_runtime.h>

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "kernels/grid.hpp"

namespace spillway::cuda {

inline constexpr int warp_size = 32;
inline constexpr unsigned whole_warp = 0xffffffffU;

/// `doing` completes "The GPU failed while ...".
inline void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // so that a recoverable error is not reported again
    throw std::runtime_error(std::string("The GPU failed while ") + doing + ": " + cudaGetErrorString(status));
}

struct Release {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
    void operator()(void* memory) const { cudaFree(memory); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

class Stream {
public:
    Stream() {
        cudaStream_t stream = nullptr;
        check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
        stream_.reset(stream);
    }
    operator cudaStream_t() const { return stream_.get(); }

    /// Also reports a launch that was refused.
    void wait() const {
        check(cudaGetLastError(), "launching a kernel");
        check(cudaStreamSynchronize(*this), "running a kernel");
    }

private:
    Owned<cudaStream_t> stream_;
};

template <class T>
class DeviceArray {
public:
    T* data() const { return memory_.get(); }

    /// Makes room for `count` elements. The contents are lost if it has to grow.
    void reserve(std::size_t count) {
        if (count <= capacity_) return;
        memory_.reset();
        capacity_ = 0;
        T* memory = nullptr;
        check(cudaMalloc(&memory, count * sizeof(T)), "allocating memory");
        memory_.reset(memory);
        capacity_ = count;
    }

    /// Keeps the contents, and adds zeros. Waits for the stream.
    void grow(std::size_t count, const Stream& stream) {
        if (count <= capacity_) return;
        DeviceArray larger;
        larger.assign_zeros(count + count / 2, stream);
        if (capacity_ > 0) {
            check(cudaMemcpyAsync(larger.data(), data(), capacity_ * sizeof(T), cudaMemcpyDeviceToDevice, stream),
                  "moving memory");
        }
        stream.wait();
        *this = std::move(larger);
    }

    void assign_zeros(std::size_t count, cudaStream_t stream) {
        reserve(count);
        check(cudaMemsetAsync(data(), 0, count * sizeof(T), stream), "clearing memory");
    }

    /// `values` may be reused at once. Grows with room to spare, since lists tend to grow again.
    void assign(std::span<const T> values, cudaStream_t stream) {
        if (values.empty()) return;
        if (values.size() > capacity_) reserve(capacity_ == 0 ? values.size() : 2 * values.size());
        check(cudaMemcpyAsync(data(), values.data(), values.size_bytes(), cudaMemcpyHostToDevice, stream), "uploading");
    }

    /// Waits for the stream.
    void download(std::span<T> to, const Stream& stream) const {
        if (!to.empty()) {
            check(cudaMemcpyAsync(to.data(), data(), to.size_bytes(), cudaMemcpyDeviceToHost, stream), "downloading");
        }
        stream.wait();
    }

private:
    Owned<T*> memory_;
    std::size_t capacity_ = 0;
};

/// Copies the rows of `cells` between two arrays that hold `from_cells` and `to_cells`, on either processor, and waits.
template <class T>
void copy_cells(const CellRect& cells, const T* from, const CellRect& from_cells, T* to, const CellRect& to_cells,
                const Stream& stream) {
    check(cudaMemcpy2DAsync(to + to_cells.index(cells.x0, cells.y0), to_cells.width() * sizeof(T),
                            from + from_cells.index(cells.x0, cells.y0), from_cells.width() * sizeof(T),
                            cells.width() * sizeof(T), cells.height(), cudaMemcpyDefault, stream),
          "copying cells");
    stream.wait();
}

/// Has `launch(FieldTarget)` write device memory, and brings the result to `target` wherever that lies.
template <class Launch>
void write_texels(const FieldTarget& target, DeviceArray<Texel>& staging, const Stream& stream, Launch launch) {
    FieldTarget on_gpu = target;
    if (!target.on_gpu) {
        staging.reserve(target.count());
        on_gpu.texels = staging.data();
    }
    launch(on_gpu);
    staging.download({target.texels, target.on_gpu ? 0 : target.count()}, stream);
}

inline int device_attribute(cudaDeviceAttr attribute) {
    int device = 0, value = 0;
    check(cudaGetDevice(&device), "planning a launch");
    check(cudaDeviceGetAttribute(&value, attribute, device), "planning a launch");
    return value;
}

/// How many blocks of a kernel the whole device runs at once.
template <class Kernel>
int resident_blocks(Kernel kernel, int threads, std::size_t shared_bytes = 0) {
    int per_multiprocessor = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_multiprocessor, kernel, threads, shared_bytes),
          "planning a launch");
    return per_multiprocessor * device_attribute(cudaDevAttrMultiProcessorCount);
}

/// The height of tiles, from `fewest` to `most` rows, that makes their count a whole number of waves. Tall tiles waste
/// least on their halo, and short ones skip dry land best.
inline int rows_for_whole_waves(std::int64_t across, int rows, int fewest, int most, int wave) {
    const std::int64_t waves = (across * divide_up(rows, most) + wave - 1) / wave;
    return std::max(divide_up(rows, static_cast<int>(waves * wave / across)), fewest);
}

}  // namespace spillway::cuda
