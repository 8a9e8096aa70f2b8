#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "engine/model.hpp"

namespace spillway {

/// Readings of consecutive times, under the same names.
struct Samples {
    bool starts_run = false;
    std::vector<Reading> columns;
    std::vector<double> times;
    std::vector<std::vector<double>> rows;
};

/// Samples a live model evenly in its own time. For the simulation's thread.
class Logger {
public:
    /// `period` is in simulated seconds.
    void start(Model& model, double period);
    /// After an edit, which may have added instruments.
    void follow(Model& model);

    Sampler* sampler() { return sampler_ ? &*sampler_ : nullptr; }
    std::vector<Samples> take();

private:
    std::optional<Sampler> sampler_;
    std::vector<Reading> columns_;
    std::vector<Samples> pending_;
};

/// Samples on their way to a History. However long nobody takes them, it holds little more than that would keep.
class Backlog {
public:
    void add(Samples samples);
    std::deque<Samples> take();

private:
    std::deque<Samples> waiting_;
    std::size_t weight_ = 0;  ///< their rows, and one for each
};

/// The latest readings of a run, by name.
class History {
public:
    /// Very many results shorten the record, so that none has to be left out.
    static constexpr std::size_t most_rows = 16384, most_values = 256 * most_rows;

    struct Trace {
        std::string name;
        std::string_view unit;
        std::deque<double> values;  ///< one for each time; NaN where there was none
        bool is_idle = true;        ///< it has never left 0
    };

    void add(const Samples& samples);

    const std::deque<double>& times() const { return times_; }
    const std::vector<Trace>& traces() const { return traces_; }
    const Trace* find(std::string_view name) const;
    /// How many of the times are no later than this one.
    std::size_t rows_until(double time) const;

private:
    void take_up(const std::vector<Reading>& columns);

    std::deque<double> times_;
    std::vector<Trace> traces_;
    std::map<std::string, std::size_t, std::less<>> places_;  ///< in traces_
};

}  // namespace spillway
