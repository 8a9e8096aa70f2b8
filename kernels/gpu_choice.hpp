#pragma once

namespace spillway {

/// Makes find_gpu() take this one of the machine's GPUs, modulo their count. It must come first, and the solvers must
/// run on the thread that then searches.
void prefer_gpu(int number);

}  // namespace spillway
