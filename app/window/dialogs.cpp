#include "app/window/dialogs.hpp"

#include <fmt/core.h>

#include "app/lessons/report.hpp"
#include "app/live/keepsakes.hpp"
#include "app/window/commands.hpp"
#include "app/window/widgets.hpp"
#include "engine/core/files.hpp"

namespace spillway {

namespace fs = std::filesystem;

namespace {

void nothing() {}

void list_shortcuts() {
    constexpr std::pair<const char*, const char*> mouse[] = {{"Paint", "Drag"},
                                                             {"The brush's inverse", "Right drag"},
                                                             {"A straight line", "Shift+drag"},
                                                             {"Take back this stroke", "Esc"},
                                                             {"Zoom", "Wheel"},
                                                             {"Pan", "Ctrl+drag, middle drag"},
                                                             {"Type a slider's value", "Click it"}};
    constexpr int columns = 3;
    const std::size_t rows = (std::size(mouse) + commands().size() + columns - 1) / columns;
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {scaled(16), 0});
    if (ImGui::BeginTable("shortcuts", columns, ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
        std::size_t listed = 0;
        const auto list = [&](std::string_view what, std::string_view how) {
            if (listed++ % rows == 0) ImGui::TableNextColumn();
            ui::row(what, how);
        };
        for (const auto& [what, how] : mouse) list(what, how);
        for (const Command& entry : commands()) list(entry.label, entry.key);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

/// Buttons for its choices, of which the chosen one lets go again, or else a box to type in.
void fill_in(const TerrainQuestion::Blank& blank, std::string& answer, bool takes_keyboard) {
    ui::space(6);
    ui::paragraph("terrain." + blank.key);
    if (blank.choices.empty()) {
        constexpr std::size_t room_to_type = 4096;  // for a coordinate system in WKT
        std::string typed = answer;
        typed.resize(answer.size() + room_to_type);
        if (takes_keyboard && !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-1);
        if (ImGui::InputText(("##" + blank.key).c_str(), typed.data(), typed.size(), ImGuiInputTextFlags_AutoSelectAll))
            answer = typed.substr(0, typed.find('\0'));
    } else {
        std::vector<ui::Option> options;
        for (const std::string& choice : blank.choices) options.push_back({choice});
        const std::size_t chosen =
            std::find(blank.choices.begin(), blank.choices.end(), answer) - blank.choices.begin();
        if (const auto clicked = ui::options(blank.key.c_str(), options, chosen))
            answer = *clicked == chosen ? "" : blank.choices[*clicked];
    }
    ui::paragraph(blank.help, theme::quiet, Font::small);
}

}  // namespace

void Dialogs::once_work_is_safe(const Then& then) {
    if (tutor_.is_teaching() && !tutor_.is_being_written()) {
        if (!tutor_.has_unreported_work()) return then();
        return ask("Save a report of your work?", "Your answers and changes in this lesson are kept only in a report.",
                   {{"Save", "Enter", [this, then] { save_report(then); }},
                    {"Discard", "D", then},
                    {"Cancel", "Esc", nothing}});
    }
    if (!session_.document().has_unsaved_changes()) return then();
    ask("Save your changes?", "The scene has changes that are not saved.",
        {{"Save", "Enter", [this, then] { save(then); }}, {"Discard", "D", then}, {"Cancel", "Esc", nothing}});
}

void Dialogs::open() {
    choose_file(FileChooser::Purpose::open, [this](const fs::path& file) { open(file); });
}

void Dialogs::open(const fs::path& file) {
    once_work_is_safe([this, file] { session_.open_file(file); });
}

void Dialogs::ask_about_terrain(const TerrainQuestion& question) {
    TerrainAnswers refused = question.answers;
    for (const TerrainQuestion::Blank& blank : question.blanks) refused.try_emplace(blank.key);
    auto draw = [this, question, refused, answers = refused](const FrameInput& input) mutable {
        ui::paragraph(question.cause);
        for (const TerrainQuestion::Blank& blank : question.blanks)
            fill_in(blank, answers[blank.key], &blank == question.blanks.data());
        const Then try_again = [this, file = question.file, answers] { session_.open_file(file, answers); };
        return offer({{"Open", "Enter", answers != refused ? try_again : nullptr}, {"Cancel", "Esc", nothing}}, input);
    };
    dialog_ = {"This terrain needs a setting", 560, std::move(draw)};
}

void Dialogs::save(const Then& then) {
    if (tutor_.is_teaching() && !tutor_.is_being_written()) return save_report(then);
    const std::optional<fs::path> file = session_.document().file();
    file ? save_to(*file, then) : save_as(then);
}

void Dialogs::save_as(const Then& then) {
    choose_file(FileChooser::Purpose::save, [this, then](const fs::path& file) { save_to(file, then); });
}

void Dialogs::save_to(const fs::path& file, const Then& then) {
    const auto write = [this, file, then] {
        if (session_.save_as(file, [this] { return tutor_.scene_to_save(); })) then();
    };
    const std::optional<std::string> loss = session_.document().loss_by_saving(file);
    if (!loss) return write();
    ask("Replace the file?", *loss,
        {{"Another name", "Enter", [this, then] { save_as(then); }},
         {"Replace", "R", write},
         {"Cancel", "Esc", nothing}});
}

void Dialogs::save_report(const Then& then) {
    dialog_ = {"Save a report", 460, [this, then](const FrameInput& input) {
                   ui::paragraph("Your answers, plots and scenes go into one HTML file in the current folder.");
                   ui::paragraph("Your name", theme::quiet, Font::small);
                   if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
                   ImGui::SetNextItemWidth(-1);
                   ImGui::InputText("##student", student_.data(), student_.size());
                   const Then write = [this, then] {
                       if (write_report()) then();
                   };
                   return offer({{"Save", "Enter", write}, {"Cancel", "Esc", nothing}}, input);
               }};
}

bool Dialogs::write_report() {
    try {
        const fs::path file =
            unused_file(fs::current_path(), fmt::format("{} {}", tutor_.lesson().title, student_.data()), ".html");
        replace_file(file, lesson_report(tutor_.lesson(), tutor_.sheets(), student_.data()));
        tutor_.mark_reported();
        session_.notify(Notice::Kind::information, "Saved " + file.string());
        return true;
    } catch (const std::runtime_error& error) {
        session_.notify(Notice::Kind::error, error.what());
        return false;
    }
}

void Dialogs::show_help() {
    dialog_ = {"Mouse and keys", 1020, [](const FrameInput& input) -> Then {
                   list_shortcuts();
                   return input.pressed("F1") ? nothing : offer({{"Close", "Esc", nothing}}, input);
               }};
}

void Dialogs::ask(std::string title, const std::string& text, const std::vector<Answer>& answers) {
    dialog_ = {std::move(title), 460, [text, answers](const FrameInput& input) {
                   ui::paragraph(text);
                   return offer(answers, input);
               }};
}

void Dialogs::choose_file(FileChooser::Purpose purpose, const std::function<void(const fs::path&)>& use) {
    const bool saving = purpose == FileChooser::Purpose::save;
    std::error_code ignored;
    const fs::path start = session_.document().file().value_or(fs::current_path(ignored) /
                                                               (file_stem_for(session_.scene().title) + ".toml"));
    auto draw = [chooser = FileChooser(purpose, start.parent_path(), saving ? start.filename() : ""), saving,
                 use](const FrameInput& input) mutable -> Then {
        std::optional<fs::path> file = chooser.draw();
        bool accepted = false;
        const Then answer = offer(
            {{saving ? "Save" : "Open", "", [&accepted] { accepted = true; }}, {"Cancel", "Esc", nothing}}, input);
        if (answer) answer();
        if (answer && !accepted) return nothing;
        if (accepted) file = chooser.accept();
        return file ? Then([use, file] { use(*file); }) : nullptr;
    };
    dialog_ = {saving ? "Save the scene" : "Open a scene", 560, std::move(draw)};
}

Dialogs::Then Dialogs::offer(const std::vector<Answer>& answers, const FrameInput& input) {
    const float width = scaled(answers.size() > 2 ? 124 : 100);
    const float gap = scaled(8);
    ui::space(10);
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x + gap - static_cast<float>(answers.size()) * (width + gap));
    Then chosen;
    for (std::size_t i = answers.size(); i-- > 0;) {
        const Answer& answer = answers[i];
        const ui::Look look = !answer.then ? ui::Look::disabled : i == 0 ? ui::Look::selected : ui::Look::raised;
        if (ui::button(static_cast<int>(i), answer.label, look, width) || input.pressed(answer.key))
            chosen = answer.then;
        ui::tooltip(answer.key);
        if (i > 0) ImGui::SameLine(0, gap);
    }
    return chosen;
}

void Dialogs::draw(const FrameInput& input) {
    if (!dialog_) {
        const std::optional<TerrainQuestion> question = session_.take_question();
        if (!question) return;
        ask_about_terrain(*question);
    }
    // The key that opened a dialog is no answer to it.
    const bool fresh = !ImGui::IsPopupOpen("dialog");
    if (fresh) ImGui::OpenPopup("dialog");
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = std::min(scaled(dialog_->width), screen.x);
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5, 0.5});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
    constexpr auto flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;
    if (!ImGui::BeginPopupModal("dialog", nullptr, flags)) return;
    ImGui::PushTextWrapPos(0);
    ui::paragraph(dialog_->title, theme::text, Font::title);
    ui::space(4);
    const Then then = dialog_->draw(fresh ? FrameInput{} : input);
    ImGui::PopTextWrapPos();
    if (then) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (!then) return;
    dialog_.reset();
    then();
}

}  // namespace spillway
