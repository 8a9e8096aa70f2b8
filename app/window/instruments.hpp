#pragma once

// Call these inside a Gui's frame.

#include "app/live/spotlight.hpp"
#include "app/window/twin.hpp"
#include "app/window/workspace.hpp"

namespace spillway {

/// Follow it with ImGui::End().
void begin_drawer(const PixelRect& area);

/// The drawer of plots, the read-out under the cursor, and the forces on bodies. With a `twin`, each is
/// of both runs at one simulated time.
class InstrumentDrawer {
public:
    /// Tells the session what the user is looking at, besides `inquiry`, and takes its latest answer and samples.
    void listen(Workspace& workspace, const Twin* twin, const Inquiry& inquiry);
    const Inspection& inspection() const { return inspection_; }
    const History& history() const { return history_; }

    void draw(Workspace& workspace, const Twin* twin, const PixelRect& area);
    void draw_for_page(Workspace& workspace, const Twin* twin, const PixelRect& area) const;
    void draw_read_out(const Workspace& workspace, const Twin* twin) const;
    void draw_forces(const Workspace& workspace, const FieldFrame& frame, const Twin* twin) const;
    void forget_picks() { spotlight_ = {}; }

private:
    double common_time(const Twin* twin) const;
    const Inspection& inspection_beside(const Twin* twin) const;
    void curve_menu(const std::vector<Candidate>& candidates, const std::vector<Candidate>& shown);

    History history_;
    Inquiry inquiry_;
    Inspection inspection_;
    std::string_view title_;  ///< of the chart chosen
    Spotlight spotlight_;
};

}  // namespace spillway
