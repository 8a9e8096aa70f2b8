#pragma once

#include <memory>
#include <optional>

#include "app/live/detail.hpp"
#include "app/live/history.hpp"
#include "app/live/inspection.hpp"
#include "app/live/journal.hpp"
#include "app/live/loan.hpp"
#include "app/live/pacer.hpp"

namespace spillway {

/// A scene that could not be taken up. What ran before runs on.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& message, std::string key = {})
        : std::runtime_error(message), key_(std::move(key)) {}
    /// Of the setting that is to blame, if one is.
    const std::string& key() const { return key_; }

private:
    std::string key_;
};

bool differ_only_in_view(Scene a, const Scene& b);

/// Keeps a model in step with a scene that is being edited, making a new one when it must. For one thread.
class Runner {
public:
    /// There is no model until restart().
    Runner(const Scene& scene, const Backend& backend, ModelFactory create);

    /// Throws Refusal.
    void open(const Scene& scene);
    /// Throws Refusal, or anything else if the model has broken down.
    void edit(const Scene& scene);
    void restart();
    /// Takes up the state in a checkpoint of the scene that has just been opened.
    void resume(const std::filesystem::path& checkpoint);
    void act(const Action& action);
    void set_population(Vec2 at, int direction, double value);
    const Journal& journal() const { return journal_; }
    /// After a breakdown. Edits are then only noted, for the next restart.
    void abandon_model();
    /// The same, but it can still be looked at.
    void wreck_model();
    bool has_wreck() const { return wreck_ != nullptr; }

    Model* model() const { return model_.get(); }
    /// As last taken up.
    const Scene& scene() const { return scene_; }
    /// With the cell in use.
    const Scene& running_scene() const { return running_; }

    /// `seconds` of the user's time have gone by, at `speed` times the watchable pace.
    void allow(double seconds, double speed);
    /// Slices stop at this simulated time.
    void hold_at(double time) { hold_ = time; }
    bool can_advance(bool unpaced) const;
    void advance_slice(bool unpaced, bool user_is_editing);
    void advance(Span span);
    std::vector<Samples> take_samples() { return logger_.take(); }
    /// How often a model has started from time 0.
    int starts() const { return starts_; }
    /// Cell updates by every model so far.
    double updates() const { return updates_; }
    /// Of this model while it steps, a second; 0 until it has.
    double rate() const { return stepping_seconds_ > 0 ? own_updates_ / stepping_seconds_ : 0; }

    /// Nothing if there is no model, or the loan is too small for its grid.
    std::optional<FieldFrame> capture(const Loan& loan);
    Inspection inspect(const Inquiry& inquiry);

private:
    void start_logger();
    void replace_model(const Scene& scene, std::optional<double> fitted_cell);

    Backend backend_;
    ModelFactory create_;
    Scene scene_, running_;
    std::optional<double> fitted_cell_;
    double pace_;  ///< fixed when a scene opens, so that a faster flow looks faster
    std::unique_ptr<Model> model_, wreck_;
    Scene wrecked_;  ///< the scene of wreck_
    Range relief_;
    Pacer pacer_;
    Logger logger_;
    double hold_ = Span().until;
    Journal journal_;
    int starts_ = 0;
    double updates_ = 0, own_updates_ = 0, stepping_seconds_ = 0;
};

}  // namespace spillway
