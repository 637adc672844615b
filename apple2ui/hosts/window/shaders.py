"""The GLSL that makes dots look like a monitor.

Textures hold light rather than sRGB values (gamma is taken as 2), so a dot that straddles two
pixels is as bright as one that does not. That, and scanlines that are a pure cosine, keep the
picture even at any scale.
"""

from apple2ui.hosts.window.geometry import CURVATURE

VERTEX = """#version 330 core
uniform vec4 window;  // the viewport's top left corner and size, in dots
out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = window.xy + corner * window.zw;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}
"""

_COMMON = """#version 330 core
uniform sampler2D dots;
uniform vec2 size;  // of the texture, in dots
in vec2 place;
out vec4 color;

// Flat inside a dot, blending only over the last 1 / sharpness of it.
vec3 sharp(vec2 at, vec2 sharpness) {
    vec2 seam = floor(at + 0.5);
    return texture(dots, (seam + clamp((at - seam) * sharpness, -0.5, 0.5)) / size).rgb;
}

// One in the middle of a line of dots and nought between lines.
float beam(float line) {
    float off = fract(line) * 2.0 - 1.0;
    return 1.0 - smoothstep(0.0, 1.0, abs(off));
}
"""

FLAT = (
    _COMMON
    + """
uniform vec2 scale;  // pixels to a dot
uniform float scanlines;

void main() {
    vec3 light = sharp(place, scale) * (1.0 - scanlines * (1.0 - beam(place.y)));
    color = vec4(sqrt(light), 1.0);
}
"""
)

# Drawn at a quarter size. Each tap falls between four dots, and so averages them.
GLOW = (
    _COMMON
    + """
void main() {
    vec3 light = vec3(0.0);
    float total = 0.0;
    for (float y = -5.0; y <= 5.0; y += 2.0) {
        for (float x = -5.0; x <= 5.0; x += 2.0) {
            float weight = exp(-(x * x + y * y) / 22.0);
            light += weight * texture(dots, (place + vec2(x, y)) / size).rgb;
            total += weight;
        }
    }
    color = vec4(light / total, 1.0);
}
"""
)

CRT = (
    _COMMON
    + f"const vec2 CURVATURE = vec2{CURVATURE};"
    + """
const vec2 PICTURE = vec2(280.0, 192.0);
const float CORNER = 5.0;
uniform sampler2D glow;
uniform vec2 scale;
uniform float scanlines;
uniform vec3 raster;  // the light of a line with nothing on it

void main() {
    vec2 flat_ = (place - size / 2.0) / (PICTURE / 2.0);
    vec2 squared = flat_ * flat_;
    vec2 offset = flat_ * (1.0 + CURVATURE * squared.yx) * PICTURE / 2.0;
    vec2 at = offset + size / 2.0;

    vec3 light = sharp(at, vec2(min(scale.x, 1.7), scale.y)) + raster;
    light *= 1.12 * (1.0 - scanlines * (1.0 - beam(at.y)));
    light += 0.13 * texture(glow, at / size).rgb;
    light *= 1.0 - 0.17 * (squared.x + squared.y);

    float outside = length(max(abs(offset) - size / 2.0 + CORNER + 1.0, 0.0)) - CORNER;
    color = vec4(sqrt(light) * clamp(0.5 - outside, 0.0, 1.0), 1.0);
}
"""
)
