#include "app/live/history.hpp"

#include <algorithm>
#include <utility>

namespace spillway {

void Logger::start(Model& model, double period) {
    pending_ = {{.starts_run = true}};
    const auto sink = [this](double time, const std::vector<double>& values) {
        if (pending_.empty()) pending_.push_back({.columns = columns_});
        pending_.back().times.push_back(time);
        pending_.back().rows.push_back(values);
    };
    sampler_.emplace(period, Span().until, sink).skip_to(model.status().time);
    follow(model);
}

void Logger::follow(Model& model) {
    columns_ = model.readings();
    pending_.push_back({.columns = columns_});
    sampler_->offer(model.status().time, values_of(columns_));
}

std::vector<Samples> Logger::take() {
    return std::exchange(pending_, {});
}

void Backlog::add(Samples samples) {
    weight_ += samples.times.size() + 1;
    waiting_.push_back(std::move(samples));
    while (weight_ - (waiting_.front().times.size() + 1) > 2 * History::most_rows) {
        weight_ -= waiting_.front().times.size() + 1;
        waiting_.pop_front();
        waiting_.front().starts_run = true;  // what went before no longer joins on
    }
}

std::deque<Samples> Backlog::take() {
    weight_ = 0;
    return std::exchange(waiting_, {});
}

const History::Trace* History::find(std::string_view name) const {
    const auto found = places_.find(name);
    return found != places_.end() ? &traces_[found->second] : nullptr;
}

std::size_t History::rows_until(double time) const {
    return std::upper_bound(times_.begin(), times_.end(), time) - times_.begin();
}

void History::take_up(const std::vector<Reading>& columns) {
    const auto is_same = [](const Reading& column, const Trace& trace) { return column.name == trace.name; };
    if (std::equal(columns.begin(), columns.end(), traces_.begin(), traces_.end(), is_same)) return;
    std::vector<Trace> traces;
    traces.reserve(columns.size());
    for (const Reading& column : columns) {
        const auto known = places_.extract(column.name);
        traces.push_back(known ? std::move(traces_[known.mapped()])
                               : Trace{column.name, column.unit, std::deque(times_.size(), std::nan(""))});
    }
    traces_ = std::move(traces);
    places_.clear();
    for (std::size_t i = 0; i < traces_.size(); ++i) places_.emplace(traces_[i].name, i);
}

void History::add(const Samples& samples) {
    if (samples.starts_run) *this = {};
    take_up(samples.columns);
    for (const std::vector<double>& row : samples.rows) {
        for (std::size_t i = 0; i < traces_.size(); ++i) {
            traces_[i].values.push_back(row[i]);
            if (std::abs(row[i]) > 0) traces_[i].is_idle = false;
        }
    }
    times_.insert(times_.end(), samples.times.begin(), samples.times.end());
    const std::size_t kept =
        std::min({times_.size(), most_rows, most_values / std::max<std::size_t>(1, traces_.size())});
    const auto excess = static_cast<std::ptrdiff_t>(times_.size() - kept);
    times_.erase(times_.begin(), times_.begin() + excess);
    for (Trace& trace : traces_) trace.values.erase(trace.values.begin(), trace.values.begin() + excess);
}

}  // namespace spillway
