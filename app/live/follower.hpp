#pragma once

#include "app/live/items.hpp"
#include "app/live/session.hpp"

namespace spillway {

/// Runs a copy of the scene in step with the session's, the leader, and reads both at the same simulated times.
class Follower {
public:
    /// Restarts the session, so that both have the same past. The session's hold is left for its owner to lift.
    Follower(Session& session, Scene copy, std::function<void()> wake);

    /// Once a frame, with the latest that is known of the leader. The copy runs up to the time of its `picture`.
    void follow(const Snapshot& picture, const Inspection& inspection);
    /// Whether it has yet to reach that time, or to answer.
    bool is_behind() const;

    const Scene& scene() const { return scene_; }
    const std::vector<Piece>& pieces() const { return pieces_; }
    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }

    const History& history() const { return history_; }
    /// Up to which this history and the leader's can be compared. A copy that has stopped holds nothing back.
    double common_time(const History& leader) const;
    /// The leader's and the copy's answers to one inquiry, at one time.
    const Inspection& leader_inspection() const { return answers_[0]; }
    const Inspection& inspection() const { return answers_[1]; }

private:
    void follow_view();
    void follow_restart();
    void pair_with(const Inspection& inspection);

    Session& session_;
    Scene scene_;
    std::vector<Piece> pieces_;
    Simulation simulation_;
    History history_;
    Revision leader_start_ = 0, own_start_ = 0;  ///< whatever reflects these orders is of the present run
    std::optional<int> starts_seen_;
    double goal_ = 0;                    ///< the simulated time that the copy may run to
    std::optional<Inspection> waiting_;  ///< the leader's, until the copy has answered too
    std::uint64_t serial_seen_ = 0;
    std::array<Inspection, 2> answers_;
};

}  // namespace spillway
