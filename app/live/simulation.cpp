#include "app/live/simulation.hpp"

#include <utility>

#include "engine/core/clock.hpp"

namespace spillway {
namespace {

constexpr double editing_lasts = 0.5;     // s after an order, in which another is likely
constexpr double headlines_period = 0.2;  // s; figures that change faster cannot be read

}  // namespace

Simulation::Simulation(const Scene& scene, const Backend& backend, std::function<void()> wake, ModelFactory create)
    : runner_(scene, backend, std::move(create)), wake_(std::move(wake)) {
    post(Restart{});
    thread_ = std::jthread([this] { work(); });
}

Simulation::~Simulation() {
    const Lock lock(mutex_);
    closing_ = true;
    rouse();
}

void Simulation::post(Order order) {
    const Lock lock(mutex_);
    ++revision_;
    if (trouble_ && trouble_->kept) return;
    // An edit holds the whole scene, so it makes the one before it needless.
    const auto is_edit = [](const Order& candidate) { return std::holds_alternative<Edit>(candidate); };
    if (is_edit(order) && !orders_.empty() && is_edit(orders_.back().first)) orders_.pop_back();
    orders_.emplace_back(std::move(order), revision_);
    rouse();
}

Revision Simulation::revision() const {
    const Lock lock(mutex_);
    return revision_;
}

void Simulation::play(const Playback& playback) {
    const Lock lock(mutex_);
    playback_ = playback;
    inspection_time_ = 0;
    rouse();
}

void Simulation::allow(double seconds) {
    const Lock lock(mutex_);
    allowed_ += seconds;
    rouse();
}

void Simulation::hold_at(double time) {
    const Lock lock(mutex_);
    if (std::exchange(hold_, time) != time) rouse();
}

std::deque<Samples> Simulation::take_samples() {
    const Lock lock(mutex_);
    return samples_.take();
}

void Simulation::inquire(const Inquiry& inquiry) {
    const Lock lock(mutex_);
    if (std::exchange(inquiry_, inquiry) == inquiry) return;
    inspection_time_ = 0;
    rouse();
}

Inspection Simulation::inspection() const {
    const Lock lock(mutex_);
    return inspection_;
}

void Simulation::inquire_at(double time, const Inquiry& inquiry) {
    const Lock lock(mutex_);
    appointment_ = {time, inquiry};
    appointed_answer_.reset();
    rouse();
}

std::optional<Inspection> Simulation::take_appointed_answer() {
    const Lock lock(mutex_);
    return std::exchange(appointed_answer_, std::nullopt);
}

void Simulation::lend(const Loan& loan) {
    const Lock lock(mutex_);
    loan_ = loan;
    rouse();
}

std::optional<Snapshot> Simulation::collect(double patience_seconds) {
    Lock lock(mutex_);
    loan_filled_.wait_for(lock, Seconds(patience_seconds), [this] { return snapshot_.has_value(); });
    return std::exchange(snapshot_, std::nullopt);
}

std::optional<Scene> Simulation::replay() {
    Lock lock(mutex_);
    std::future<std::optional<Scene>> answer = replays_wanted_.emplace_back().get_future();
    rouse();
    lock.unlock();
    return answer.get();
}

Progress Simulation::progress() const {
    const Lock lock(mutex_);
    return progress_;
}

std::optional<Trouble> Simulation::take_trouble() {
    const Lock lock(mutex_);
    if (trouble_ && trouble_->kept) progress_.revision = revision_;  // the dropped orders are dealt with
    return std::exchange(trouble_, std::nullopt);
}

void Simulation::rouse() {
    has_news_ = true;
    work_posted_.notify_one();
}

void Simulation::work() {
    Lock lock(mutex_);
    while (!closing_) {
        has_news_ = false;
        const bool lent = loan_.has_value();  // a loan made from here on may follow orders that are not yet taken
        carry_out_orders(lock);
        if (lent || (loan_ && orders_.empty())) fill_loan(lock);
        for (auto& wanted : std::exchange(replays_wanted_, {})) wanted.set_value(runner_.journal().replay());
        answer_inquiry(lock);
        keep_appointment(lock);
        if (!loan_ && !advance_slice(lock)) work_posted_.wait(lock, [this] { return has_news_; });
    }
}

bool Simulation::advance_slice(Lock& lock) {
    const Playback playback = playback_;
    const double allowed = std::exchange(allowed_, 0);
    bool advanced = false;
    runner_.hold_at(appointment_ ? std::min(hold_, appointment_->time) : hold_);
    attempt(lock, [&] {
        if (allowed > 0) runner_.allow(allowed, playback.speed);
        advanced = !playback.paused && runner_.can_advance(playback.unpaced);
        if (advanced) runner_.advance_slice(playback.unpaced, wall_time() < last_order_time_ + editing_lasts);
    });
    if (advanced && progress_.has_ended) inspection_time_ = 0;
    return advanced;
}

void Simulation::carry_out_orders(Lock& lock) {
    // Only those already here: a stream of slow edits must not keep out the steps.
    for (std::size_t left = orders_.size(); left > 0 && !orders_.empty() && !closing_; --left) {
        const std::pair<Order, Revision> next = std::move(orders_.front());
        orders_.pop_front();
        attempt(lock, [&] { carry_out(next.first); });
        progress_.revision = next.second;
        last_order_time_ = wall_time();
        headlines_time_ = inspection_time_ = 0;
    }
}

void Simulation::carry_out(const Order& order) {
    if (const auto* open = std::get_if<Open>(&order)) runner_.open(open->scene);
    if (const auto* edit = std::get_if<Edit>(&order)) runner_.edit(edit->scene);
    if (std::holds_alternative<Restart>(order)) runner_.restart();
    if (std::holds_alternative<Step>(order)) runner_.advance({.steps = 1});
    if (const auto* resume = std::get_if<Resume>(&order)) runner_.resume(resume->checkpoint);
    if (const auto* action = std::get_if<Action>(&order)) runner_.act(*action);
    if (const auto* set = std::get_if<SetPopulation>(&order))
        runner_.set_population(set->at, set->direction, set->value);
}

void Simulation::fill_loan(Lock& lock) {
    const Loan loan = *std::exchange(loan_, std::nullopt);
    const bool paused = playback_.paused;
    Snapshot snapshot{.updates = runner_.updates(), .revision = progress_.revision};
    attempt(lock, [&] {
        snapshot.frame = runner_.capture(loan);
        snapshot.is_of_wreck = runner_.has_wreck();
        if (!snapshot.frame || snapshot.is_of_wreck) return;
        if (paused || snapshot.frame->status.ended || wall_time() > headlines_time_ + headlines_period) {
            headlines_ = runner_.model()->headlines();
            results_ = std::make_shared<const std::vector<Reading>>(runner_.model()->readings());
            headlines_time_ = wall_time();
        }
        snapshot.headlines = headlines_;
        snapshot.results = results_;
    });
    snapshot_ = std::move(snapshot);
    loan_filled_.notify_one();
}

void Simulation::answer_inquiry(Lock& lock) {
    const double period = inquiry_.close_up ? 0.03 : 0.1;  // s
    if (wall_time() < inspection_time_ + period) return;
    inspection_time_ = wall_time();
    Inspection found;
    if (inquiry_ != Inquiry()) attempt(lock, [&, inquiry = inquiry_] { found = runner_.inspect(inquiry); });
    found.revision = progress_.revision;
    found.serial = inspection_.serial + 1;
    inspection_ = std::move(found);
}

void Simulation::keep_appointment(Lock& lock) {
    if (!appointment_ || !orders_.empty()) return;
    if (progress_.has_model && !progress_.has_ended && !has_reached(progress_.time, appointment_->time)) return;
    Inspection found;
    attempt(lock,
            [&, inquiry = std::exchange(appointment_, std::nullopt)->inquiry] { found = runner_.inspect(inquiry); });
    if (!appointment_) appointed_answer_ = std::move(found);
}

void Simulation::attempt(Lock& lock, const std::function<void()>& job) {
    std::optional<Trouble> trouble;
    lock.unlock();
    try {
        job();
    } catch (const Refusal& refusal) {
        trouble = {.message = refusal.what(), .kept = runner_.scene(), .key = refusal.key()};
    } catch (const Divergence& divergence) {
        runner_.wreck_model();
        trouble = {.message = divergence.what(), .divergence = divergence};
    } catch (const std::exception& error) {
        runner_.abandon_model();
        trouble = {error.what()};
    }
    lock.lock();
    progress_.has_model = runner_.model() != nullptr;
    progress_.has_wreck = runner_.has_wreck();
    progress_.starts = runner_.starts();
    if (progress_.has_model) {
        const Status status = runner_.model()->status();
        progress_.grid = grid_of(runner_.running_scene());
        progress_.time = status.time;
        progress_.rate = runner_.rate();
        progress_.has_ended = status.ended;
    }
    for (Samples& samples : runner_.take_samples()) samples_.add(std::move(samples));
    if (!trouble) return;
    inspection_time_ = 0;
    has_news_ = true;
    trouble->kept_revision = progress_.revision;
    if (trouble->kept) orders_.clear();
    if (trouble_ && trouble_->kept) {  // a refusal not yet taken must still be answered
        trouble_->message += "\n" + trouble->message;
    } else {
        trouble_ = std::move(trouble);
    }
    wake_();
}

}  // namespace spillway
