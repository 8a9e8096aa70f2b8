#include "app/window/field_feed.hpp"

namespace spillway {

FieldFeed::FieldFeed(FieldRenderer& renderer, bool interop) : renderer_(renderer), interop_(interop) {
    constexpr int within_gpu = 4096, through_host = 2560;  // texels along a side that a frame has time for
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest_side_);
    longest_side_ = std::min(longest_side_, interop ? within_gpu : through_host);
}

bool FieldFeed::is_stale(const Simulation& simulation, const Box& visible, Extras extras) const {
    if (!shown_.frame || shown_.revision != simulation.revision() || extras != shown_extras_) return true;
    const Progress progress = simulation.progress();
    if (shown_.is_of_wreck != progress.has_wreck) return true;
    // A run is a frame ahead of its picture when it pauses.
    if (progress.has_model && progress.time != shown_.frame->status.time) return true;
    const FieldTarget wanted = plan_texels(shown_.frame->grid, visible, longest_side_of_field(longest_side_, extras));
    return wanted.region != shown_.frame->texels.region || wanted.stride != shown_.frame->texels.stride;
}

bool FieldFeed::is_settled(const Simulation& simulation, const Box& visible, Extras extras) const {
    const Progress progress = simulation.progress();
    if (lent_ || progress.revision != simulation.revision()) return false;
    return !(progress.has_model || progress.has_wreck) || !is_stale(simulation, visible, extras);
}

void FieldFeed::update(Simulation& simulation, const Box& visible, bool running, double patience, Extras extras) {
    if (lent_) collect(simulation, 0);
    const Progress progress = simulation.progress();
    if (!lent_ && (progress.has_model || progress.has_wreck) && (running || is_stale(simulation, visible, extras))) {
        const std::size_t capacity = capacity_for(*progress.grid, longest_side_, extras);
        Texel* texels = prepare(buffers_[back_], capacity);
        simulation.lend({texels, capacity, interop_, visible, longest_side_, extras});
        lent_extras_ = extras;
        lent_ = true;
    }
    if (lent_) collect(simulation, patience);
}

Texel* FieldFeed::prepare(Buffer& buffer, std::size_t capacity) {
    const bool resized = std::exchange(buffer.capacity, capacity) != capacity;
    if (interop_) {
        try {
            if (resized) buffer.shared.emplace(capacity);
            return buffer.shared->map();
        } catch (const std::runtime_error& error) {
            give_up_interop(error);
        }
    }
    if (buffer.host.size() != capacity) buffer.host = std::vector<Texel>(capacity);
    return buffer.host.data();
}

void FieldFeed::collect(Simulation& simulation, double patience) {
    std::optional<Snapshot> snapshot = simulation.collect(patience);
    if (!snapshot) return;
    lent_ = false;
    Buffer& buffer = buffers_[back_];
    try {
        if (buffer.shared) buffer.shared->unmap();
    } catch (const std::runtime_error& error) {
        give_up_interop(error);
        return;
    }
    if (!snapshot->frame) return;
    upload(*snapshot->frame, buffer.shared ? buffer.shared->name() : 0);
    shown_ = std::move(*snapshot);
    shown_extras_ = lent_extras_;
    back_ = 1 - back_;
}

void FieldFeed::upload(const FieldFrame& frame, GLuint buffer) {
    renderer_.upload(frame.texels, buffer);
    const auto upload_extra = [&](GridTexture& texture, const FieldTarget& target) {
        texture.upload(target, buffer, target.texels - frame.texels.texels);
    };
    if (frame.motion) {
        upload_extra(extra_textures_.ux, frame.motion->ux);
        upload_extra(extra_textures_.uy, frame.motion->uy);
    }
    if (frame.water) upload_extra(extra_textures_.depth, frame.water->depth);
    ++extra_textures_.uploads;
}

void FieldFeed::give_up_interop(const std::runtime_error& error) {
    interop_ = false;
    interop_failure_ = error.what();
    for (Buffer& buffer : buffers_) buffer.shared.reset();
}

}  // namespace spillway
