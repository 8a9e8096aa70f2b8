// The one part of a Capture that needs OpenGL.

#include <stdexcept>

#include "app/render/capture.hpp"
#include "app/render/gl.hpp"

namespace spillway {

Capture capture_pixels(const PixelRect& area, Vec2 framebuffer) {
    Capture capture{glm::max(area.size(), 1.0)};
    capture.rgb.resize(static_cast<std::size_t>(capture.size.x) * capture.size.y * sizeof(GLubyte[3]));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(static_cast<int>(area.low.x), static_cast<int>(framebuffer.y - area.high.y), capture.size.x,
                 capture.size.y, GL_RGB, GL_UNSIGNED_BYTE, capture.rgb.data());
    if (glGetError() != GL_NO_ERROR) throw std::runtime_error("The graphics driver failed to draw a picture.");
    return capture;
}

}  // namespace spillway
