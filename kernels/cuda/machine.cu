#include <algorithm>
#include <atomic>
#include <chrono>

#include "kernels/backend.hpp"
#include "kernels/cuda/runtime.cuh"
#include "kernels/gpu_choice.hpp"

namespace spillway {
namespace {

__global__ void copy(const float4* __restrict__ from, float4* __restrict__ to, std::size_t count) {
    const std::size_t i = blockIdx.x * static_cast<std::size_t>(blockDim.x) + threadIdx.x;
    if (i < count) to[i] = from[i];
}

std::string version_text(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

int preferred_gpu = 0, runs_sharing = 1;
std::atomic<int> found_gpu = -1;

GpuSearch search() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) return {.reason = "no NVIDIA driver is installed"};
    cudaDeviceProp properties{};
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    const int device = preferred_gpu % std::max(count, 1);
    if (status == cudaSuccess) status = cudaSetDevice(device);
    if (status == cudaSuccess) status = cudaGetDeviceProperties(&properties, device);
    if (status == cudaErrorInsufficientDriver) {
        return {.reason =
                    "the driver offers CUDA " + version_text(driver) + ", but this build needs " + cuda_version()};
    }
    if (status != cudaSuccess) return {.reason = cudaGetErrorString(status)};

    const Gpu gpu{properties.name, properties.major * 10 + properties.minor, properties.multiProcessorCount,
                  properties.totalGlobalMem};
    copy<<<1, 1>>>(nullptr, nullptr, 0);
    status = cudaGetLastError();
    if (status == cudaSuccess) status = cudaDeviceSynchronize();
    if (status == cudaErrorNoKernelImageForDevice) {
        return {.reason = "this build has no code for the " + gpu.name +
                          "; configure it with -DCMAKE_CUDA_ARCHITECTURES=" + std::to_string(gpu.capability)};
    }
    if (status != cudaSuccess) return {.reason = gpu.name + ": " + cudaGetErrorString(status)};
    found_gpu = device;
    return {.gpu = gpu};
}

}  // namespace

void prefer_gpu(int number) {
    preferred_gpu = number;
}

void share_gpu(int runs) {
    runs_sharing = runs;
}

int runs_sharing_gpu() {
    return runs_sharing;
}

bool pin_memory(void* memory, std::size_t bytes) {
    if (found_gpu < 0) return false;
    cudaSetDevice(found_gpu);  // any thread may call this
    cudaHostRegister(memory, bytes, cudaHostRegisterDefault);
    return cudaGetLastError() == cudaSuccess;
}

void unpin_memory(void* memory) {
    cudaSetDevice(found_gpu);
    cudaHostUnregister(memory);
}

const GpuSearch& find_gpu() {
    static const GpuSearch result = search();
    return result;
}

std::string cuda_version() {
    return version_text(CUDART_VERSION);
}

std::size_t free_gpu_memory() {
    std::size_t free = 0;
    std::size_t total = 0;
    cuda::check(cudaMemGetInfo(&free, &total), "measuring its memory");
    return free;
}

double measure_gpu_copy_rate() {
    constexpr int threads = 256;
    constexpr int repeats = 10;
    const std::size_t count = std::min<std::size_t>(std::size_t{2} << 30, free_gpu_memory() / 4) / sizeof(float4);
    const cuda::Stream stream;
    cuda::DeviceArray<float4> from;
    cuda::DeviceArray<float4> to;
    from.assign_zeros(count, stream);
    to.assign_zeros(count, stream);
    double best = 0;
    for (int attempt = 0; attempt < 5; ++attempt) {
        stream.wait();
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < repeats; ++i) {
            copy<<<count / threads + 1, threads, 0, stream>>>(from.data(), to.data(), count);
        }
        stream.wait();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        best = std::max(best, 2.0 * repeats * count * sizeof(float4) / took.count());
    }
    return best;
}

}  // namespace spillway
