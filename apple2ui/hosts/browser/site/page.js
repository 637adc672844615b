// Gives the host what it needs of a browser, as `page.py` describes it.
import { border } from "./border.js";
import { element } from "./elements.js";
import { plainMonitor, shadedMonitor } from "./monitor.js";
import { play } from "./speaker.js";

export const ADDRESS = location.origin + location.pathname;
const VIBRATION_MILLISECONDS = 20;

/** Python lends its bytes only for the call, so each is copied by `toJs`.
 * @param {import("./events.js").Send} send
 * @param {(name: string, data: Uint8Array | undefined) => void} store */
export function makePage(send, store) {
  const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  let monitor = gl ? shadedMonitor(gl) : plainMonitor(canvas);
  /** @type {import("./monitor.js").Show} */
  let show;
  let alarm = 0;

  const page = {
    has_shaders: Boolean(gl),
    can_share: "share" in navigator,
    can_fill_screen: Boolean(document.fullscreenEnabled),
    wants_stillness: matchMedia("(prefers-reduced-motion: reduce)").matches,
    has_command_key: /Mac|iPhone|iPad/.test(navigator.userAgent),
    is_on_home_screen: matchMedia("(display-mode: standalone)").matches,
    home_screen_is_apart: "standalone" in navigator, // which only Apple's browsers have
    keeps_records: true,
    now: () => performance.now() / 1000,
    vibrate: () => void navigator.vibrate?.(VIBRATION_MILLISECONDS),
    choose_files: () => element("files").click(),
    look: (/** @type {string} */ json) => (show = monitor(JSON.parse(json))),
    show: (/** @type {any} */ dots) => show(dots.toJs()),
    border: border(send),
    play: (/** @type {any} */ samples, /** @type {number} */ rate) => play(samples.toJs(), rate),
    ask: (/** @type {string} */ question) => prompt(question) ?? "",
    store: (/** @type {string} */ name, /** @type {any} */ data) => store(name, data?.toJs()),
    /** @param {boolean} fills */
    fill_screen(fills) {
      const asking = fills
        ? document.documentElement.requestFullscreen()
        : document.exitFullscreen();
      asking.catch(reportFullscreen);
    },
    /** @param {string} text */
    copy(text) {
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .catch(() => prompt("Copy this", text));
    },
    /** @param {string} link */
    share(link) {
      navigator
        .share(link.startsWith(ADDRESS) ? { url: link } : { text: link })
        .catch((error) => error.name === "AbortError" || prompt("Copy this", link));
    },
    /** @param {string} name @param {any} data */
    download(name, data) {
      const href = URL.createObjectURL(new Blob([data.toJs()]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    /** @param {number | undefined} seconds */
    wake_in(seconds) {
      clearTimeout(alarm);
      if (seconds !== undefined)
        alarm = window.setTimeout(() => send((host) => host.wake()), Math.ceil(seconds * 1000));
    },
  };

  function reportFullscreen() {
    send((host) => host.fullscreen(Boolean(document.fullscreenElement)));
  }

  /** Tell the host how large the canvas is, which also clears it. */
  function fit() {
    const { width, height } = canvas.getBoundingClientRect();
    [canvas.width, canvas.height] = [width, height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    send((host) => host.resize(width, height, devicePixelRatio));
  }

  function followGlass() {
    new ResizeObserver(fit).observe(canvas);
    document.addEventListener("fullscreenchange", reportFullscreen);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      if (gl) monitor = shadedMonitor(gl);
      fit();
    });
    // An iPhone lays its keyboard over the page, where other phones shorten the page.
    visualViewport?.addEventListener("resize", ({ target }) => {
      const { height, scale } = /** @type {VisualViewport} */ (target);
      document.documentElement.style.maxHeight = scale === 1 ? `${height}px` : "";
    });
    element("fill").onclick = () => page.fill_screen(!document.fullscreenElement);
    element("fill").hidden = !page.can_fill_screen;
  }

  return { page, followGlass };
}
