// Puts dots on the canvas: through the shaders that Python sends, or else plainly.

/**
 * @typedef {[number, number, number, number]} Rectangle
 * @typedef {object} Pass
 * @property {string} shader
 * @property {Rectangle} viewport
 * @property {Record<string, number[]>} uniforms
 * @property {string[]} reads The names of textures.
 * @property {string | null} writes With null, the canvas.
 * @typedef {object} Look
 * @property {number[][]} palette
 * @property {Rectangle} picture In the canvas, from its bottom left.
 * @property {Rectangle} place Of the dots in their texture.
 * @property {Record<string, [number, number]>} textures Their sizes.
 * @property {string} version
 * @property {string} vertex
 * @property {Pass[]} passes
 * @typedef {(dots: Uint8Array) => void} Show
 */

/** @param {Look} look @returns {(dots: Uint8Array) => ImageData} */
function colouring({ palette, place: [, , width, height] }) {
  const colours = new Uint32Array(new Uint8Array(palette.flatMap((rgb) => [...rgb, 255])).buffer);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  return (dots) => {
    for (let at = 0; at < dots.length; at++) pixels[at] = colours[dots[at]];
    return image;
  };
}

/** @param {HTMLCanvasElement} canvas @returns {(look: Look) => Show} */
export function plainMonitor(canvas) {
  const screen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const source = document.createElement("canvas");
  return (look) => {
    const colour = colouring(look);
    const [left, bottom, width, height] = look.picture;
    [, , source.width, source.height] = look.place;
    screen.clearRect(0, 0, canvas.width, canvas.height);
    return (dots) => {
      source.getContext("2d")?.putImageData(colour(dots), 0, 0);
      screen.imageSmoothingEnabled = width < source.width;
      screen.drawImage(source, left, canvas.height - bottom - height, width, height);
    };
  };
}

/** @param {WebGL2RenderingContext} gl @returns {(look: Look) => Show} */
export function shadedMonitor(gl) {
  /** @type {Record<string, WebGLProgram>} */
  const programs = {};
  /** @type {Record<string, WebGLTexture>} */
  const textures = {};
  const framebuffer = gl.createFramebuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);

  /** @param {Look} look @param {string} fragment */
  function compile({ version, vertex }, fragment) {
    const program = gl.createProgram();
    for (const [stage, source] of new Map([
      [+gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, version + source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.bindAttribLocation(program, 0, "corner");
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "glow"), 1);
    return program;
  }

  /** @param {string} name @param {[number, number]} size */
  function clear(name, [width, height]) {
    gl.bindTexture(gl.TEXTURE_2D, (textures[name] ??= gl.createTexture()));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  }

  /** @param {Pass} pass */
  function run({ shader, viewport, uniforms, reads, writes }) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, writes ? framebuffer : null);
    if (writes) {
      gl.framebufferTexture2D(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0,
        gl.TEXTURE_2D,
        textures[writes],
        0,
      );
    }
    for (const [unit, name] of reads.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, textures[name]);
    }
    gl.useProgram(programs[shader]);
    for (const [name, parts] of Object.entries(uniforms)) {
      const set = [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][parts.length - 1];
      set.call(gl, gl.getUniformLocation(programs[shader], name), parts);
    }
    gl.viewport(...viewport);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  return (look) => {
    const colour = colouring(look);
    for (const [name, size] of Object.entries(look.textures)) clear(name, size);
    for (const { shader } of look.passes) programs[shader] ??= compile(look, shader);
    return (dots) => {
      gl.bindTexture(gl.TEXTURE_2D, textures.dots);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        ...look.place,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        colour(dots).data,
      );
      look.passes.forEach(run);
    };
  };
}
