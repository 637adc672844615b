// Gives a screen reader the screen's words and controls, and tells it the news.
import { button, element, showEach } from "./elements.js";

/**
 * @typedef {object} Words
 * @property {string[]} lines
 * @property {string[]} field A line for each row.
 * @property {string[]} buttons
 * @property {string} news What to say aloud.
 */

/** So that a move is drawn first, and an animation is not described at every step. */
const DELAY_MS = 80;

/**
 * @param {import("./events.js").Send} send
 * @param {() => string} ask For the `Words`, as JSON.
 * @returns {() => void} Tells it that the screen may have changed.
 */
export function reader(send, ask) {
  let waiting = 0;
  const paragraph = () => document.createElement("p");

  function control() {
    const made = button((name) => send((host) => host.spoken_button(name)));
    made.tabIndex = -1; // Tab must not stop on what cannot be seen
    return made;
  }

  function show() {
    waiting = 0;
    const json = ask();
    if (!json) return;
    const words = /** @type {Words} */ (JSON.parse(json));
    showEach("lines", words.lines, paragraph);
    showEach("field", words.field, paragraph);
    showEach("controls", words.buttons, control);
    element("field").hidden = !words.field.length;
    if (words.news) element("news").textContent = words.news;
  }

  return () => void (waiting ||= window.setTimeout(show, DELAY_MS));
}
