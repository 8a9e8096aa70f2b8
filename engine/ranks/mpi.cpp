// A failed MPI call ends the whole job by itself, so no status is checked here.

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <limits>
#include <list>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "engine/ranks/post.hpp"

namespace spillway {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

RankPlace find_place() {
    RankPlace place;
    MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place.ranks);
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, place.rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place.rank_on_node);
    MPI_Comm_size(node, &place.ranks_on_node);
    cpu_set_t own{};
    sched_getaffinity(0, sizeof own, &own);
    std::vector<cpu_set_t> all(place.ranks_on_node);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, node);
    MPI_Comm_free(&node);
    const auto overlaps = [&](cpu_set_t cores) {
        CPU_AND(&cores, &cores, &own);
        return CPU_COUNT(&cores) > 0;
    };
    place.ranks_on_cores = std::max(1, static_cast<int>(std::ranges::count_if(all, overlaps)));
    return place;
}

bool has_completed(MPI_Request& request) {
    int completed = 0;
    MPI_Test(&request, &completed, MPI_STATUS_IGNORE);
    return completed != 0;
}

struct Transfer {
    Message message;
    MPI_Request request = MPI_REQUEST_NULL;

    int size() const { return static_cast<int>(message.size()); }
};

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows of waiting for a request, but not of testing one
class MpiPost final : public Post {
public:
    MpiPost() {
        // MPI's survey of the hardware would open every X display, and dies if one of them is just closing.
        setenv("HWLOC_COMPONENTS", "-gl", 0);
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
        place_ = find_place();
        if (provided < MPI_THREAD_SERIALIZED) return;
        // MPI moves a long message only during its calls, which a rank that computes does not make.
        courier_ = std::jthread([this](const std::stop_token& stop) {
            while (!stop.stop_requested()) std::this_thread::sleep_for(look_in());
        });
    }

    /// A send completes once its receipt has begun, so nothing new comes after the barrier.
    ~MpiPost() override {
        courier_ = {};
        wait_until([this] { return outbox_.empty(); });
        MPI_Ibarrier(MPI_COMM_WORLD, &outbox_.emplace_back().request);
        wait_until([this] { return outbox_.empty() && arriving_.empty(); });
        MPI_Finalize();
    }

    RankPlace place() const override { return place_; }

    void send(int to, int topic, Message message) override {
        if (message.size() > std::numeric_limits<int>::max())
            throw std::runtime_error("A message between ranks would pass 2 GB, which MPI cannot send.");
        const std::scoped_lock lock(mutex_);
        last_traffic_ = Clock::now();
        if (to == place_.rank) return inboxes_[{to, topic}].push_back({std::move(message)});
        Transfer& sent = outbox_.emplace_back(Transfer{std::move(message)});
        MPI_Issend(sent.message.data(), sent.size(), MPI_BYTE, to, topic, MPI_COMM_WORLD, &sent.request);
    }

    Message receive(int from, int topic) override {
        Message message;
        wait_until([&] {
            const auto inbox = inboxes_.find({from, topic});
            if (inbox == inboxes_.end() || inbox->second.front().request != MPI_REQUEST_NULL) return false;
            message = std::move(inbox->second.front().message);
            inbox->second.pop_front();
            if (inbox->second.empty()) inboxes_.erase(inbox);
            return true;
        });
        return message;
    }

private:
    /// Takes in whatever has been sent here, and lets go of what has been delivered.
    void do_round() {
        for (;;) {
            int found = 0, size = 0;
            MPI_Message handle = MPI_MESSAGE_NULL;
            MPI_Status status;
            MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &handle, &status);
            if (found == 0) break;
            MPI_Get_count(&status, MPI_BYTE, &size);
            Transfer& coming = inboxes_[{status.MPI_SOURCE, status.MPI_TAG}].emplace_back(Transfer{Message(size)});
            MPI_Imrecv(coming.message.data(), size, MPI_BYTE, &handle, &coming.request);
            arriving_.push_back(&coming);
        }
        std::erase_if(arriving_, [](Transfer* coming) { return has_completed(coming->request); });
        outbox_.remove_if([](Transfer& sent) { return has_completed(sent.request); });
    }

    /// Returns how long to rest. Ranks send at about the same time, and each waking costs a pass some of its cache.
    Clock::duration look_in() {
        const std::scoped_lock lock(mutex_);
        do_round();
        if (!arriving_.empty()) last_traffic_ = Clock::now();
        return std::clamp<Clock::duration>((Clock::now() - last_traffic_) / 2, 100us, 10ms);
    }

    /// MPI's own waits spin for good, which would take the cores from a rank that is drawing or writing.
    template <class Condition>
    void wait_until(Condition holds) {
        for (const Clock::time_point start = Clock::now();;) {
            std::unique_lock lock(mutex_);
            do_round();
            if (holds()) return;
            const Clock::duration waited = Clock::now() - start;
            if (waited < 200us || !arriving_.empty()) continue;
            lock.unlock();
            std::this_thread::sleep_for(std::min<Clock::duration>(waited / 16, 1ms));
        }
    }

    RankPlace place_;
    std::mutex mutex_;
    std::list<Transfer> outbox_;
    std::map<std::pair<int, int>, std::deque<Transfer>> inboxes_;  ///< by sender and topic
    std::vector<Transfer*> arriving_;                              ///< those in them that are not whole yet
    Clock::time_point last_traffic_;
    std::jthread courier_;
};
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

}  // namespace

std::string mpi_version() {
    char text[MPI_MAX_LIBRARY_VERSION_STRING] = {};
    int length = 0;
    MPI_Get_library_version(text, &length);
    const std::string all = text;
    return all.substr(0, all.find_first_of(",\n"));
}

std::unique_ptr<Post> open_post() {
    return std::make_unique<MpiPost>();
}

}  // namespace spillway
