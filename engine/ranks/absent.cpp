// Stands in for mpi.cpp in a build without MPI.

#include "engine/ranks/post.hpp"

namespace spillway {

std::string mpi_version() {
    return {};
}

std::unique_ptr<Post> open_post() {
    return nullptr;
}

}  // namespace spillway
