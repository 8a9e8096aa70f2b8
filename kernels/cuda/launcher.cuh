#pragma once

// From Hopper on, a kernel may start while the one before it drains.

#include "kernels/cuda/runtime.cuh"
#include "kernels/cuda/values.cuh"
#include "kernels/gpu_choice.hpp"

namespace spillway::cuda {

/// A Launcher's kernels must call this before they touch what an earlier one may.
SPILLWAY_RULE void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

class Launcher {
public:
    /// `sample` is any kernel of the same source file.
    template <class Kernel>
    Launcher(cudaStream_t stream, Kernel sample) : stream_(stream) {
        // Code that was compiled for an older card does not wait, even on a newer one.
        cudaFuncAttributes attributes{};
        check(cudaFuncGetAttributes(&attributes, sample), "planning a launch");
        overlaps_ = attributes.ptxVersion >= 90;
        if (runs_sharing_gpu() > 1) overlaps_ = false;  // a kernel that waits would take the room of another run's
    }

    bool overlaps() const { return overlaps_; }

    template <class... Parameters, class... Arguments>
    void operator()(void (*kernel)(Parameters...), std::size_t blocks, int threads, std::size_t shared_bytes,
                    const Arguments&... arguments) const {
        cudaLaunchAttribute overlap{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
        overlap.val.programmaticStreamSerializationAllowed = 1;
        const cudaLaunchConfig_t config{dim3(blocks), dim3(threads), shared_bytes,
                                        stream_,      &overlap,      overlaps_ ? 1U : 0U};
        check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a step");
    }

private:
    cudaStream_t stream_;
    bool overlaps_ = false;
};

}  // namespace spillway::cuda
