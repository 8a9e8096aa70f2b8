#pragma once

#include <map>

#include "app/live/keepsakes.hpp"
#include "app/render/gl.hpp"
#include "app/window/workspace.hpp"

namespace spillway {

struct SceneEntry {
    std::string name, title, description, model;
    std::size_t page = 0;  ///< of the gallery: flow and heat, floods, or lessons
};

/// The built-in scenes as the gallery lists them: those of one model together, the default first.
std::vector<SceneEntry> menu_scenes();

/// The built-in scenes as pictures, and the user's recent and recovered files.
class Gallery {
public:
    // Lengths at scale 1. The row of pages comes first.
    static constexpr int columns = 4;
    static constexpr float card_width = 208, card_height = 160, pages_height = 40, padding = 6;

    /// Call when its popup opens.
    void open(const Scene& current);
    /// Fills the popup, and closes it once something is chosen.
    void draw(Workspace& workspace);

private:
    bool draw_card(int id, const SceneEntry& entry);
    void list_files(Workspace& workspace);

    std::vector<SceneEntry> scenes_;
    std::map<std::string, gl::Texture> thumbnails_;
    std::vector<StrandedWork> stranded_;
    std::vector<std::filesystem::path> recent_;
    std::size_t page_ = 0;
};

}  // namespace spillway
