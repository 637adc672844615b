"""Holds the GLSL that makes dots look like a monitor.

The dots' texture holds light rather than sRGB values (gamma is taken as 2), so a dot that straddles
two pixels is as bright as one that does not. That, and scanlines shaped like a cosine, keep the
picture even at any scale.

The CRT is three passes, as software OpenGL can afford only one texture read for each pixel of the
window: GLOW and PHOSPHOR work on small textures, and only TUBE runs at full size.

The sources name no version. They keep to what GLSL 1.40 and GLSL ES 3.00 have in common.
"""

from apple2ui.hosts.monitor.geometry import CURVATURE
from apple2ui.machine.video import HEIGHT, WIDTH

ES_VERSION = "#version 300 es\nprecision highp float;\nprecision highp sampler2D;"

VERTEX = """
uniform vec4 window;  // the viewport's top left corner and size, in dots
in vec2 corner;
out vec2 place;

void main() {
    place = window.xy + corner * window.zw;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}
"""

_COMMON = f"""
const vec2 CURVATURE = vec2{CURVATURE};
const vec2 HALF_PICTURE = vec2({WIDTH / 2}, {HEIGHT / 2});
uniform sampler2D source;
uniform vec2 texel;  // one over the size of the source, in dots
in vec2 place;
out vec4 color;
"""

_LINES = """
uniform vec2 scale;  // pixels to a dot
uniform float scanlines;

// Flat inside a dot, and blending only in the pixel where two dots meet.
float sharp(float at, float pixels) {
    float seam = floor(at + 0.5);
    return seam + clamp((at - seam) * pixels, -0.5, 0.5);
}

// Brightest in the middle of a line of dots. The cubic is a cheap half cosine.
float beam(float line) {
    float off = abs(fract(line) * 2.0 - 1.0);
    return 1.0 - scanlines * off * off * (3.0 - 2.0 * off);
}
"""

FLAT = f"""{_COMMON}{_LINES}
void main() {{
    vec2 at = vec2(sharp(place.x, scale.x), sharp(place.y, scale.y));
    color = vec4(sqrt(texture(source, at * texel).rgb * beam(place.y)), 1.0);
}}
"""

# Drawn at a quarter size. Each tap falls between four dots, and so averages them.
GLOW = f"""{_COMMON}
void main() {{
    vec3 light = vec3(0.0);
    float total = 0.0;
    for (float y = -5.0; y <= 5.0; y += 2.0) {{
        for (float x = -5.0; x <= 5.0; x += 2.0) {{
            float weight = exp(-(x * x + y * y) / 22.0);
            light += weight * texture(source, (place + vec2(x, y)) * texel).rgb;
            total += weight;
        }}
    }}
    color = vec4(light / total, 1.0);
}}
"""

# Drawn two texels to a dot across, so that a dot has a flat top and soft sides. That is also
# one texel to each dot of double hi-res.
PHOSPHOR = f"""{_COMMON}
const float CORNER = 5.0;
uniform sampler2D glow;
uniform vec3 raster;  // the light of a line with nothing on it

void main() {{
    vec2 offset = place - 0.5 / texel;
    ivec2 nearest = ivec2(place * texel * vec2(textureSize(source, 0)));
    vec3 light = texelFetch(source, nearest, 0).rgb + raster;
    // Where most dots around are lit, as in inverse text, more glow would fill in the strokes.
    vec3 haze = texture(glow, place * texel).rgb;
    light += 0.16 * haze / (1.0 + 14.0 * max(haze.r, max(haze.g, haze.b)));
    light *= 1.0 - 0.17 * dot(offset / HALF_PICTURE, offset / HALF_PICTURE);

    float outside = length(max(abs(offset) - 0.5 / texel + CORNER + 1.5, 0.0)) - CORNER;
    color = vec4(sqrt(light) * clamp(0.5 - outside, 0.0, 1.0), 1.0);
}}
"""

TUBE = f"""{_COMMON}{_LINES}
void main() {{
    // `place` is from the centre here.
    vec2 bend = CURVATURE / (HALF_PICTURE.yx * HALF_PICTURE.yx);
    vec2 at = place * (1.0 + bend * place.yx * place.yx);
    vec3 lit = texture(source, vec2(at.x, sharp(at.y, scale.y)) * texel + 0.5).rgb;
    // The gain gives back some of the light that the scanlines take.
    color = vec4(lit * ((1.0 + 0.3 * scanlines) * beam(at.y)), 1.0);
}}
"""
