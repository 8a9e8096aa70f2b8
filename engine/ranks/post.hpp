#pragma once

// All that Spillway asks of MPI. Only mpi.cpp includes its header.

#include <memory>
#include <string>

#include "engine/ranks/message.hpp"

namespace spillway {

/// Where a process stands among those that were launched together.
struct RankPlace {
    int rank = 0, ranks = 1;
    int rank_on_node = 0, ranks_on_node = 1;
    int ranks_on_cores = 1;  ///< that may run on any core of this one's, itself included
};

/// Carries messages between ranks, also while they compute. Those of one sender and topic arrive in order.
class Post {
public:
    static constexpr int topics = 32768;  ///< all that MPI promises

    /// Waits for every other rank to close its own.
    virtual ~Post() = default;

    virtual RankPlace place() const = 0;
    /// Returns at once.
    virtual void send(int to, int topic, Message message) = 0;
    virtual Message receive(int from, int topic) = 0;
};

/// "Open MPI v4.1.4", or empty in a build without MPI.
std::string mpi_version();

/// Once in a process, and only under a launcher. Null in a build without MPI.
std::unique_ptr<Post> open_post();

}  // namespace spillway
