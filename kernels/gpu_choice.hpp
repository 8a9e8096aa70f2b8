#pragma once

// How this process uses the machine's GPUs.

#include <cstddef>

namespace spillway {

/// Makes find_gpu() take this one of the machine's GPUs, modulo their count. It must come first, and the solvers must
/// run on the thread that then searches.
void prefer_gpu(int number);

/// Says that so many small runs will go on side by side, each of which should plan for its share of the GPU.
void share_gpu(int runs);
int runs_sharing_gpu();

/// Lets the GPU copy to and from main memory directly. Returns false if it cannot, or none has been found yet.
bool pin_memory(void* memory, std::size_t bytes);
void unpin_memory(void* memory);

}  // namespace spillway
