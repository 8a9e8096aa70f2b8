#include "app/window/field_feed.hpp"

#include <malloc.h>

#include "app/live/session.hpp"
#include "app/render/offscreen.hpp"
#include "engine/scene/library.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/waiting.hpp"

namespace spillway {
namespace {

BACKEND_SUITE(Feed);

/// Not the resident size, which also counts what the allocator keeps for later.
double allocated_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

TEST_P(Feed, TwoHundredChangesOfGridLeaveMemoryFlat) {
    const bool on_gpu = GetParam() == Processor::cuda;
    const OffscreenContext context;
    if (const auto obstacle = on_gpu ? interop_obstacle() : std::nullopt) GTEST_SKIP() << "No interop: " << *obstacle;
    FieldRenderer renderer;
    FieldFeed feed(renderer, on_gpu);
    Session session(Document(load_builtin_scene("tunnel", {"view.fit_detail=false"})), backend(), [] {});
    const auto change_grid = [&](int times) {
        for (int i = 0; i < times; ++i) {
            session.set_cell(i % 3 == 0 ? 0.004 : i % 3 == 1 ? 0.005 : 0.003125);
            ASSERT_TRUE(eventually([&] {
                feed.update(session.simulation(), {}, false, 0.1);
                return feed.is_settled(session.simulation(), {});
            }));
            ASSERT_EQ(feed.shown().frame.value().grid, grid_of(session.scene()));
        }
        glFinish();
    };
    const auto in_use = [on_gpu] { return on_gpu ? -static_cast<double>(free_gpu_memory()) : allocated_bytes(); };

    change_grid(21);
    const double before = in_use();
    change_grid(201);
    EXPECT_LT(in_use() - before, 20e6) << "a buffer lost at each change would come to 220 MB";
    EXPECT_EQ(feed.uses_interop(), on_gpu);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST(DistantPicture, IsThinnedUntilItIsNearAgain) {
    const OffscreenContext context;
    FieldRenderer renderer;
    FieldFeed feed(renderer, false);
    Session session(Document(load_builtin_scene("mountains", {"domain.cells=[2000,20]"})), {}, [] {});
    for (const bool is_distant : {false, true, false}) {
        ASSERT_TRUE(eventually([&] {
            feed.update(session.simulation(), {}, false, 0.1, {.is_distant = is_distant});
            return feed.is_settled(session.simulation(), {}, {.is_distant = is_distant}) && feed.shown().frame;
        }));
        EXPECT_EQ(feed.shown().frame.value().texels.stride, is_distant ? 2 : 1);
    }
}

TEST(PausedPicture, CatchesUpWithTheModel) {
    const OffscreenContext context;
    FieldRenderer renderer;
    FieldFeed feed(renderer, false);
    Session session(Document(load_builtin_scene("tunnel", {"domain.cell=0.04"})), {}, [] {});
    Simulation& simulation = session.simulation();
    const auto settles = [&] {
        feed.update(simulation, {}, false, 0.1);
        return feed.is_settled(simulation, {});
    };
    ASSERT_TRUE(eventually(settles));
    simulation.hold_at(0.1);
    session.play({.unpaced = true});
    ASSERT_TRUE(eventually([&] { return has_reached(simulation.progress().time, 0.1); }));
    ASSERT_TRUE(eventually(settles));
    EXPECT_EQ(feed.shown().frame.value().status.time, simulation.progress().time);
}

}  // namespace
}  // namespace spillway
