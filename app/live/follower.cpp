#include "app/live/follower.hpp"

namespace spillway {

Follower::Follower(Session& session, Scene copy, std::function<void()> wake)
    : session_(session),
      scene_(std::move(copy)),
      pieces_(pieces_of(scene_)),
      simulation_(scene_, session.backend(), std::move(wake), create_model) {
    simulation_.hold_at(0);
    simulation_.play({.unpaced = true});
    own_start_ = simulation_.revision();
    session.simulation().hold_at(0);
    session.simulation().post(Simulation::Restart{});
    leader_start_ = session.simulation().revision();
}

void Follower::follow(const Snapshot& picture, const Inspection& inspection) {
    if (const std::optional<Trouble> trouble = simulation_.take_trouble()) {
        session_.notify(Notice::Kind::error, "The copy has stopped. " + trouble->message);
    }
    for (const Samples& samples : simulation_.take_samples()) history_.add(samples);
    follow_view();
    follow_restart();

    const Progress own = simulation_.progress();
    if (!starts_seen_ || own.revision < own_start_) return;
    if (inspection.revision >= leader_start_) pair_with(inspection);
    if (picture.frame && picture.revision >= leader_start_) goal_ = std::max(goal_, picture.frame->status.time);
    simulation_.hold_at(goal_);
    // The leader may be a few frames ahead, and no more if the copy is the slower.
    const Playback& playback = session_.playback();
    const double pace =
        std::min(type_of(scene_).watchable_pace(scene_), session_.type().watchable_pace(session_.scene()));
    const double lead = pace * (playback.unpaced ? 1 : 0.15 * playback.speed);
    session_.simulation().hold_at(own.has_model && !own.has_ended ? own.time + lead : Span().until);
}

/// By name, since the leader may have been given another model.
void Follower::follow_view() {
    const std::optional<std::size_t> field =
        find_field(type_of(scene_), session_.type().fields()[session_.scene().view.field].name);
    if (!field || *field == scene_.view.field) return;
    scene_.view.field = *field;
    simulation_.post(Simulation::Edit{scene_});
}

void Follower::follow_restart() {
    const Progress leader = session_.simulation().progress();
    if (leader.revision < leader_start_) return;
    if (std::exchange(starts_seen_, leader.starts).value_or(leader.starts) == leader.starts) return;
    leader_start_ = leader.revision;
    goal_ = 0;
    waiting_.reset();
    session_.simulation().hold_at(0);
    simulation_.hold_at(0);
    simulation_.inquire_at(0, {});  // in place of an appointment in the last run
    simulation_.post(Simulation::Restart{});
    own_start_ = simulation_.revision();
}

void Follower::pair_with(const Inspection& inspection) {
    if (std::optional<Inspection> answer = simulation_.take_appointed_answer(); answer && waiting_) {
        const bool view_has_changed =
            answer->status && answer->field != waiting_->field && find_field(type_of(scene_), waiting_->field);
        if (!view_has_changed) answers_ = {std::move(*waiting_), std::move(*answer)};
        waiting_.reset();
    }
    if (waiting_ || std::exchange(serial_seen_, inspection.serial) == inspection.serial) return;
    if (!inspection.status) {
        answers_ = {};
    } else if (inspection.status->time >= goal_) {  // or else the copy may be past it already
        waiting_ = inspection;
        goal_ = inspection.status->time;
        simulation_.inquire_at(goal_, {.point = inspection.inquiry.point, .profiles = inspection.inquiry.profiles});
    }
}

bool Follower::is_behind() const {
    const Progress own = simulation_.progress();
    return waiting_ || (own.has_model && !own.has_ended && !has_reached(own.time, goal_));
}

double Follower::common_time(const History& leader) const {
    const Progress own = simulation_.progress();
    if (own.revision >= own_start_ && (!own.has_model || own.has_ended)) return Span().until;
    const auto end_of = [](const History& history) { return history.times().empty() ? 0 : history.times().back(); };
    return std::min(end_of(leader), end_of(history_));
}

}  // namespace spillway
