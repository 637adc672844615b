// Shows the notice and the buttons that the host asks for. Whatever it says stays text.
import { button, element, setWords, showEach } from "./elements.js";
import { keepStepsBack } from "./history.js";

/**
 * @typedef {object} ThumbKey
 * @property {string} word
 * @property {string} name Of the key that it stands for.
 * @property {[left: number, top: number, width: number, height: number]} at
 * @typedef {object} Border
 * @property {string} notice
 * @property {boolean} hasWarning Whether there is a notice that will not pass.
 * @property {string} advice Words that wait for an answer.
 * @property {string[]} answers
 * @property {boolean} isTouched
 * @property {boolean} isTyping
 * @property {number} stepsBack
 * @property {string[]} buttons For a mouse.
 * @property {ThumbKey[]} keys
 */

/** @param {import("./events.js").Send} send @returns {(json: string) => void} */
export function border(send) {
  let isTyping = false;
  const typing = element("typing");
  const noteStepsBack = keepStepsBack(() => send((host) => host.back()));

  // Spare ones are hidden and not removed, or a finger that is on one would never be heard to lift.
  /** @param {ThumbKey[]} keys */
  function showKeys(keys) {
    const row = element("keys");
    for (let number = row.children.length; number < keys.length; number++) {
      const key = row.appendChild(document.createElement("button"));
      key.append(document.createElement("span"), document.createElement("small"));
      key.onclick = () => send((host) => host.thumb_key(number));
    }
    row.querySelectorAll("button").forEach((key, number) => {
      key.hidden = number >= keys.length;
      if (key.hidden) return;
      const { word, name, at } = keys[number];
      [key.children[0].textContent, key.children[1].textContent] = [word, name];
      key.classList.toggle("sign", word.length === 1);
      const [left, top, width, height] = at.map((pixels) => `${pixels}px`);
      Object.assign(key.style, { left, top, width, height });
    });
  }

  // A phone shows its keyboard only in answer to a touch.
  window.addEventListener("pointerup", () => isTyping && typing.focus());
  window.addEventListener("contextmenu", (event) => event.preventDefault());

  return (json) => {
    const shown = /** @type {Border} */ (JSON.parse(json));
    setWords(element("notice"), shown.notice);
    element("advice").hidden = !shown.advice;
    setWords(element("advice-words"), shown.advice);
    showEach("answers", shown.answers, () =>
      button((label) => send((host) => host.answer_advice(label))),
    );
    document.body.classList.toggle("touched", shown.isTouched);
    document.body.classList.toggle("warned", shown.hasWarning);
    showEach("buttons", shown.buttons, () => button((label) => send((host) => host.button(label))));
    showKeys(shown.keys);
    noteStepsBack(shown.stepsBack);
    isTyping = shown.isTyping;
    if (!isTyping) typing.blur();
  };
}
