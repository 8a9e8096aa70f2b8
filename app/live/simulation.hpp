#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <variant>

#include "app/live/inspection.hpp"
#include "app/live/runner.hpp"
#include "engine/flow/divergence.hpp"

namespace spillway {

struct Playback {
    bool paused = false;
    bool unpaced = false;
    double speed = 1;  ///< times the watchable pace
};

/// Counts the orders given to a Simulation.
using Revision = std::uint64_t;

/// What comes back with a loan.
struct Snapshot {
    std::optional<FieldFrame> frame;  ///< none if the loan was too small for the grid, or there is no model
    std::vector<Reading> headlines;
    std::shared_ptr<const std::vector<Reading>> results;  ///< all, of the same moment as the headlines; may be null
    double updates = 0;                                   ///< cell updates so far
    Revision revision = 0;                                ///< the last order that it reflects
    bool is_of_wreck = false;
};

/// What the thread has made of its orders.
struct Progress {
    Revision revision = 0;
    std::optional<Grid> grid;  ///< of the latest model
    bool has_model = false, has_ended = false;
    bool has_wreck = false;  ///< instead of a model: a flow that has diverged, to be looked at
    double time = 0;         ///< simulated, s
    int starts = 0;          ///< of runs from time 0
    double rate = 0;         ///< cell updates a second while it steps
};

struct Trouble {
    std::string message;
    /// If a scene was refused, the one that runs on. Otherwise the model has broken down, and waits for a restart.
    std::optional<Scene> kept;
    Revision kept_revision = 0;  ///< the last order that was carried out
    std::optional<Divergence> divergence;
    std::string key;  ///< of the setting that a refusal blames, if any
};

/// The thread that owns the model. It takes orders between short slices of steps, and no call here waits for a step.
class Simulation {
public:
    struct Open {
        Scene scene;
    };
    struct Edit {
        Scene scene;
    };
    struct Restart {};
    struct Resume {
        std::filesystem::path checkpoint;
    };
    struct Step {};
    struct SetPopulation {
        Vec2 at;
        int direction;
        double value;
    };
    using Order = std::variant<Open, Edit, Restart, Resume, Step, Action, SetPopulation>;

    /// The thread calls `wake` when there is trouble to take.
    Simulation(const Scene& scene, const Backend& backend, std::function<void()> wake, ModelFactory create);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Orders after a refused one rest on it, so they are dropped until take_trouble().
    void post(Order order);
    /// Of the last order posted.
    Revision revision() const;

    void play(const Playback& playback);
    /// Lets paced playback go on by `seconds` of the user's time.
    void allow(double seconds);

    /// Playback waits at this simulated time.
    void hold_at(double time);

    /// The instruments' readings since the last call.
    std::deque<Samples> take_samples();
    /// It is answered a few times a second, and at once when it changes.
    void inquire(const Inquiry& inquiry);
    Inspection inspection() const;
    /// Playback stops at this simulated time for long enough to answer. It replaces any earlier appointment.
    void inquire_at(double time, const Inquiry& inquiry);
    std::optional<Inspection> take_appointed_answer();

    /// The memory is filled once the orders so far are carried out, and is the thread's until collect() succeeds.
    void lend(const Loan& loan);
    std::optional<Snapshot> collect(double patience_seconds);

    /// The journal's. Alone among these calls, it waits for the slice of steps or the order under way.
    std::optional<Scene> replay();

    Progress progress() const;
    std::optional<Trouble> take_trouble();

private:
    using Lock = std::unique_lock<std::mutex>;

    struct Appointment {
        double time;
        Inquiry inquiry;
    };

    /// Call with the lock held.
    void rouse();
    void work();
    /// Returns whether any steps were due.
    bool advance_slice(Lock& lock);
    void carry_out_orders(Lock& lock);
    void carry_out(const Order& order);
    void fill_loan(Lock& lock);
    void answer_inquiry(Lock& lock);
    void keep_appointment(Lock& lock);
    /// Runs `job` unlocked, and turns what it throws into trouble.
    void attempt(Lock& lock, const std::function<void()>& job);

    // The thread's own.
    Runner runner_;
    std::function<void()> wake_;
    std::vector<Reading> headlines_;
    std::shared_ptr<const std::vector<Reading>> results_;
    double headlines_time_ = 0, last_order_time_ = 0;  ///< wall time

    mutable std::mutex mutex_;  ///< guards all below
    std::condition_variable work_posted_, loan_filled_;
    std::deque<std::pair<Order, Revision>> orders_;
    Revision revision_ = 0;
    Playback playback_;
    double allowed_ = 0;  ///< s
    double hold_ = Span().until;
    Backlog samples_;
    Inquiry inquiry_;
    Inspection inspection_;
    double inspection_time_ = 0;  ///< wall time; 0 once it is out of date
    std::optional<Appointment> appointment_;
    std::optional<Inspection> appointed_answer_;
    std::optional<Loan> loan_;
    std::optional<Snapshot> snapshot_;
    Progress progress_;
    std::optional<Trouble> trouble_;
    std::vector<std::promise<std::optional<Scene>>> replays_wanted_;
    bool has_news_ = false, closing_ = false;
    std::jthread thread_;
};

}  // namespace spillway
