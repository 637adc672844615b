// Shows the notice and the buttons that the host asks for. Whatever it says stays text.
import { keepStepsBack } from "./history.js";

/**
 * @typedef {object} ThumbKey
 * @property {string} word
 * @property {string} name Of the key that it stands for.
 * @property {[left: number, top: number, width: number, height: number]} at
 * @typedef {object} Border
 * @property {string} notice
 * @property {boolean} hasWarning Whether there is a notice that will not pass.
 * @property {boolean} isTouched
 * @property {boolean} isTyping
 * @property {number} stepsBack
 * @property {string[]} buttons For a mouse.
 * @property {ThumbKey[]} keys
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {import("./input.js").Send} send @returns {(json: string) => void} */
export function border(send) {
  let isTyping = false;
  const typing = element("typing");
  const noteStepsBack = keepStepsBack(() => send("back"));

  /** @param {string[]} labels */
  function showButtons(labels) {
    for (const label of element("buttons").children.length ? [] : labels) {
      const button = element("buttons").appendChild(document.createElement("button"));
      button.textContent = label;
      button.onclick = () => send("button", label);
    }
  }

  // Spare ones are hidden and not removed, or a finger that is on one would never be heard to lift.
  /** @param {ThumbKey[]} keys */
  function showKeys(keys) {
    const row = element("keys");
    for (let number = row.children.length; number < keys.length; number++) {
      const button = row.appendChild(document.createElement("button"));
      button.append(document.createElement("span"), document.createElement("small"));
      button.onclick = () => send("thumb_key", number);
    }
    row.querySelectorAll("button").forEach((button, number) => {
      button.hidden = number >= keys.length;
      if (button.hidden) return;
      const { word, name, at } = keys[number];
      [button.children[0].textContent, button.children[1].textContent] = [word, name];
      button.classList.toggle("sign", word.length === 1);
      const [left, top, width, height] = at.map((pixels) => `${pixels}px`);
      Object.assign(button.style, { left, top, width, height });
    });
  }

  // A phone shows its keyboard only in answer to a touch.
  window.addEventListener("pointerup", () => isTyping && typing.focus());
  // A button that took the focus would take SPACE and RETURN from the game.
  window.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  window.addEventListener("contextmenu", (event) => event.preventDefault());

  return (json) => {
    const shown = /** @type {Border} */ (JSON.parse(json));
    if (element("notice").textContent !== shown.notice)
      element("notice").textContent = shown.notice;
    document.body.classList.toggle("touched", shown.isTouched);
    document.body.classList.toggle("warned", shown.hasWarning);
    showButtons(shown.buttons);
    showKeys(shown.keys);
    noteStepsBack(shown.stepsBack);
    isTyping = shown.isTyping;
    if (!isTyping) typing.blur();
  };
}
