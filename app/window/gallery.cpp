#include "app/window/gallery.hpp"

#include <algorithm>

#include "app/window/layout.hpp"
#include "app/window/widgets.hpp"
#include "engine/core/embedded.hpp"
#include "engine/scene/library.hpp"

namespace spillway {

std::span<const EmbeddedFile> thumbnail_files();

namespace {

constexpr std::size_t lessons_page = 2, files_page = 3;

std::size_t page_of(const Scene& scene) {
    if (!scene.pages.empty()) return lessons_page;
    return type_of(scene).fields().front().backdrop == Backdrop::terrain ? 1 : 0;
}

void load_thumbnail(std::string_view png, const gl::Texture& texture) {
    const Capture picture = capture_of(png);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, picture.size.x, picture.size.y, 0, GL_RGB, GL_UNSIGNED_BYTE,
                 picture.rgb.data());
}

}  // namespace

std::vector<SceneEntry> menu_scenes() {
    std::vector<SceneEntry> entries;
    for (const std::string& name : builtin_scenes()) {
        const Scene scene = load_builtin_scene(name);
        const std::string model(scene.pages.empty() ? type_of(scene).name() : "lesson");
        const auto kin = std::find_if(entries.rbegin(), entries.rend(),
                                      [&](const SceneEntry& entry) { return entry.model == model; });
        entries.insert(kin == entries.rend() ? entries.end() : kin.base(),
                       {name, scene.title, scene.description, model, page_of(scene)});
    }
    return entries;
}

void Gallery::open(const Scene& current) {
    if (scenes_.empty()) {
        scenes_ = menu_scenes();
        for (const EmbeddedFile& file : thumbnail_files())
            load_thumbnail(file.contents, thumbnails_[std::filesystem::path(file.name).stem()]);
    }
    stranded_ = stranded_work(state_folder());
    recent_ = recent_files(state_folder());
    page_ = stranded_.empty() ? page_of(current) : files_page;
}

void Gallery::draw(Workspace& workspace) {
    const std::vector<ui::Option> pages{{"Flow and heat", "Lattice Boltzmann"},
                                        {"Floods", "Water on terrain"},
                                        {"Lessons", "A course in the method"},
                                        {"Recent", "Your own files"}};
    page_ = ui::options("page", pages, page_).value_or(page_);
    ImGui::SetCursorPosY(scaled(pages_height));
    if (page_ == files_page) return list_files(workspace);
    const int across =
        std::max(1, static_cast<int>((ImGui::GetContentRegionAvail().x + scaled(padding)) / scaled(card_width)));
    int place = 0;
    for (const SceneEntry& entry : scenes_) {
        if (entry.page != page_) continue;
        const int row = place / across;
        ImGui::SetCursorPos(im(Vec2(scaled(padding), scaled(pages_height)) +
                               Vec2(place % across, row) * Vec2(scaled(card_width), scaled(card_height))));
        if (!draw_card(place++, entry)) continue;
        workspace.dialogs.once_work_is_safe([&workspace, name = entry.name] { workspace.session.open_builtin(name); });
        ImGui::CloseCurrentPopup();
    }
}

bool Gallery::draw_card(int id, const SceneEntry& entry) {
    const bool clicked = ui::hit_area(id, {scaled(card_width), scaled(card_height)});
    const PixelRect card{vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (ImGui::IsItemHovered()) list.AddRectFilled(im(card.low), im(card.high), theme::hovered, scaled(padding));
    const Vec2 corner = card.low + static_cast<double>(scaled(padding));
    const Vec2 size = glm::round((card.size().x - 2 * scaled(padding)) * Vec2(1, 0.625));
    if (const auto thumbnail = thumbnails_.find(entry.name); thumbnail != thumbnails_.end()) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui holds a texture's name in a pointer.
        list.AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{thumbnail->second}), im(corner), im(corner + size),
                      {0, 1}, {1, 0});
    }
    list.PushClipRect(im(card.low), im(card.high), true);
    const Font face = text_size(Font::body, entry.title).x < size.x ? Font::body : Font::small;
    draw_text(list, face, theme::text, corner + Vec2(0, size.y + scaled(14)), {0, 0.5}, entry.title);
    list.PopClipRect();
    ui::tooltip(entry.description);
    return clicked;
}

void Gallery::list_files(Workspace& workspace) {
    const float height = scaled(WindowLayout::scene_row_height);
    int id = 0;
    for (const StrandedWork& work : stranded_) {
        const std::string label = (work.title.empty() ? "Untitled" : work.title) + ", unsaved";
        const std::string detail = "Edited " + work.date() +
                                   " in a window that did not close properly. It becomes a file in the current folder.";
        if (!ui::list_item(id++, label, false, detail, height)) continue;
        try {
            workspace.dialogs.open(recover(work.file, std::filesystem::current_path()));
        } catch (const std::runtime_error& error) {
            workspace.session.notify(Notice::Kind::error, error.what());
        }
        ImGui::CloseCurrentPopup();
    }
    for (const std::filesystem::path& file : recent_) {
        if (!ui::list_item(id++, file.filename().string(), false, file.parent_path().string(), height)) continue;
        workspace.dialogs.open(file);
        ImGui::CloseCurrentPopup();
    }
    if (id == 0) ui::paragraph("  Scenes that you open or save are listed here.", theme::quiet);
}

}  // namespace spillway
