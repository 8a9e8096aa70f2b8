#pragma once

#include <utility>

#include "app/live/document.hpp"
#include "app/live/simulation.hpp"
#include "app/live/sliders.hpp"
#include "app/live/terrain_question.hpp"
#include "engine/scene/scene_reader.hpp"

namespace spillway {

struct Notice {
    /// Only information fades by itself.
    enum class Kind : std::uint8_t { information, outcome, error };
    Kind kind = Kind::information;
    std::string text;
    double time = 0;  ///< on the wall clock
};

/// A scene file, a checkpoint, or a terrain file, which opens on a grid that can be watched. Throws InputError.
Document open_document(const std::filesystem::path& file, const std::vector<std::string>& overrides = {},
                       const SceneCheck& check = {});

/// All that a user can do to an experiment, without any screen. An edit goes to the document and on to the
/// simulation. Nothing here throws for bad input: it leaves a notice, and the work as it was.
class Session {
public:
    Session(const Document& document, const Backend& backend, std::function<void()> wake,
            ModelFactory create = create_model);

    const Document& document() const { return document_; }
    const Scene& scene() const { return document_.scene(); }
    const ModelType& type() const { return type_of(scene()); }
    const Backend& backend() const { return backend_; }
    Simulation& simulation() { return simulation_; }
    /// Changes whenever another scene takes this one's place, or this one gets another model or size.
    int openings() const { return openings_; }
    /// Changes whenever the user opens a scene.
    int arrivals() const { return arrivals_; }

    /// Call often: takes back what the simulation has refused.
    void attend();

    /// A terrain that needs a key leaves a question and no notice: at once, or when its heights have been read.
    bool open_file(const std::filesystem::path& file, const TerrainAnswers& answers = {});
    bool has_question() const { return question_.has_value(); }
    std::optional<TerrainQuestion> take_question() { return std::exchange(question_, std::nullopt); }
    bool open_builtin(const std::string& name);
    /// Another version of the same work, such as a page of a lesson. Throws InputError if it cannot fit.
    void turn_to(const Document& document);
    bool save_as(const std::filesystem::path& file, const std::function<Scene()>& instead = {});
    /// The scene on the grid in use, which a file must reopen on.
    Scene scene_to_save() const;

    // Parts of a gesture, which finish() makes one step of the history.
    void paint(const Brush& brush, const Stroke& stroke);
    void set(const std::string& key, double value);
    /// Changes the scene as it was before the gesture. Returns why the result cannot run, if so, and leaves no notice.
    std::optional<std::string> edit(const std::function<void(Scene&)>& change);
    void finish();
    void cancel();

    /// "KEY=VALUE", as one step of the history.
    void assign(std::string_view assignment);
    /// Nothing leaves it to the machine.
    void set_cell(std::optional<double> cell);
    void undo();
    void redo();
    void look_at(std::size_t field);
    /// Of the field in view. Nothing leaves it to the model.
    void set_colour_range(std::optional<double> range);
    const std::vector<Slider>& sliders() const { return sliders_; }

    const Playback& playback() const { return playback_; }
    void play(const Playback& playback);
    void step();

    /// While the flow lies diverged. Any change of the scene starts it again.
    const std::optional<Divergence>& divergence() const { return divergence_; }
    void restore_safeguards();

    const std::optional<Notice>& notice() const { return notice_; }
    void notify(Notice::Kind kind, std::string text);
    void dismiss_notice() { notice_.reset(); }

private:
    bool attempt(const std::function<void()>& work);
    void propose(Scene scene);
    void take_up_document();
    void read_sliders();
    void renew_sliders();
    void send_scene();
    void post_scene();

    Backend backend_;
    Document document_;
    /// Documents that were replaced, each with the order that did it, until the simulation has taken that up.
    std::deque<std::pair<Document, Revision>> replaced_;
    /// Of the terrain that was opened last, until the simulation has taken it up.
    std::optional<std::pair<std::filesystem::path, TerrainAnswers>> terrain_on_trial_;
    std::optional<TerrainQuestion> question_;
    int openings_ = 0, arrivals_ = 0;
    std::size_t opened_model_ = 0;
    Vec2 opened_size_{0};
    std::vector<Slider> sliders_;
    std::vector<std::optional<double>> colour_ranges_;  ///< by field, as the user left them
    Playback playback_;
    std::optional<Notice> notice_;
    std::optional<Divergence> divergence_;
    Scene diverged_;
    Simulation simulation_;
};

/// Throws SettingError if the scene's grid is fixed and too large.
void check_can_open(const Scene& scene, const Backend& backend);

}  // namespace spillway
