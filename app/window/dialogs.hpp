#pragma once

#include "app/lessons/tutor.hpp"
#include "app/live/handover.hpp"
#include "app/window/file_chooser.hpp"
#include "app/window/input.hpp"

namespace spillway {

/// The one dialog that may be open, and the questions that keep files and unsaved work from being lost.
class Dialogs {
public:
    using Then = std::function<void()>;

    Dialogs(Session& session, Tutor& tutor) : session_(session), tutor_(tutor) {}

    /// Runs `then` at once if nothing is unsaved, else when the user has saved it or let it go.
    void once_work_is_safe(const Then& then);
    void open();
    void open(const std::filesystem::path& file);
    /// `then` runs only if the scene was saved.
    void save(const Then& then = [] {});
    void save_as(const Then& then = [] {});
    /// Of the lesson. `then` runs only if it was saved.
    void save_report(const Then& then = [] {});
    /// Or, while one is under way, offers to stop that.
    void run_in_batch();
    /// Call often. Returns how far the batch run has got, if there is one.
    std::string follow_batch();
    void show_help();

    bool has_batch() const { return job_.has_value(); }
    bool is_open() const { return dialog_ || session_.has_question(); }
    void draw(const FrameInput& input);

private:
    struct Answer {
        std::string_view label;
        std::string_view key;
        Then then;
    };

    struct Dialog {
        std::string title;
        float width = 0;  ///< at scale 1
        /// Draws all below the title. Once the dialog is over, returns what follows.
        std::function<Then(const FrameInput&)> draw;
    };

    /// A row of buttons, the first of them the usual one. Returns what follows from the one chosen, if any is.
    static Then offer(const std::vector<Answer>& answers, const FrameInput& input);
    void ask(std::string title, const std::string& text, const std::vector<Answer>& answers);
    void choose_file(FileChooser::Purpose purpose, const std::function<void(const std::filesystem::path&)>& use);
    void ask_about_terrain(const TerrainQuestion& question);
    void hand_over(const BatchPlan& plan, bool runs);
    bool write_report();
    void save_to(const std::filesystem::path& file, const Then& then);

    Session& session_;
    Tutor& tutor_;
    std::array<char, 120> student_{};
    std::optional<Dialog> dialog_;
    std::optional<BatchJob> job_;
    double job_seen_ = 0;  ///< wall time
};

}  // namespace spillway
