#pragma once

// The processes that an MPI launcher has started. Rank 0 leads: it alone runs the command, with its model, files and
// messages. The others only carry out its orders.

#include <map>

#include "engine/ranks/post.hpp"

namespace spillway {

class Slab;

/// This process's; that of a lone one unless there is a Team of several.
RankPlace rank_place();

class Team {
public:
    /// Reads its arguments, and appends its result to the reply.
    using Procedure = void (*)(MessageReader& arguments, Message& reply);

    struct Order {
        int rank;
        Message message;  ///< a procedure's number, and then its arguments
    };

    /// Topics from this one on are free for the slabs.
    static constexpr int first_free_topic = 2;

    /// Joins the other ranks, if there are any. The leader throws InputError if this build cannot.
    Team();
    /// The leader's dismisses the others.
    ~Team();
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;

    /// There is one at a time, and this is for a process that has several ranks in it.
    static Team& present();

    /// Numbers a procedure. It must be called as the program starts, which it does in one order on every rank.
    static int enrol(Procedure procedure);

    bool leads() const { return place_.rank == 0; }
    const RankPlace& place() const { return place_; }

    /// For the other ranks: until they are dismissed. A signal to stop is passed on to the leader.
    void serve();

    /// Ranks work at the same time, and each takes its orders in turn. Returns the replies. If any rank fails, this
    /// throws its error, then and from then on.
    std::vector<Message> carry_out(std::vector<Order> orders);

    Post& post() { return *post_; }
    /// Those that this rank holds, by number.
    std::map<int, std::unique_ptr<Slab>>& slabs() { return slabs_; }
    /// Returns the first of `count` numbers that no slab has had.
    int number_slabs(int count);

private:
    Message obey(const Message& order) const;

    RankPlace place_;
    std::unique_ptr<Post> post_;
    std::map<int, std::unique_ptr<Slab>> slabs_;
    int slabs_numbered_ = 0;
    std::string failure_;
};

/// The start of a reply. The result follows, or else the error's text.
struct Receipt {
    bool has_failed = false;
    bool is_asked_to_stop = false;
};

/// Ctrl-C, a scheduler's, and one that mpirun passes on without then killing the ranks.
std::span<const int> stop_signals();

}  // namespace spillway
