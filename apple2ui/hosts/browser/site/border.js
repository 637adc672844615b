// Shows the notice and the buttons that the host asks for. Whatever it says stays text.

/** @typedef {[label: string, isOn: boolean | null][]} Buttons */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {import("./input.js").Send} send @returns {(json: string) => void} */
export function border(send) {
  let isTyping = false;
  const typing = element("typing");

  /** @param {string} id @param {Buttons} buttons */
  function fill(id, buttons) {
    const row = element(id);
    if (row.dataset.shown === JSON.stringify(buttons)) return;
    row.dataset.shown = JSON.stringify(buttons);
    row.replaceChildren(
      ...buttons.map(([label, isOn]) => {
        const button = document.createElement("button");
        button.textContent = label;
        button.ariaPressed = isOn === null ? null : String(isOn);
        button.onpointerdown = (event) => {
          if (event.pointerType !== "mouse") send("use_finger", true);
          send("button", label, true);
        };
        button.onkeydown = ({ key }) => {
          if (key === " " || key === "Enter")
            [true, false].forEach((is) => send("button", label, is));
        };
        return button;
      }),
    );
  }

  for (const ending of ["pointerup", "pointercancel"]) {
    window.addEventListener(ending, ({ target }) => {
      if (target !== element("screen")) send("button", "", false);
      if (isTyping) typing.focus(); // a phone shows its keyboard only in answer to a touch
    });
  }
  // A button that took the focus would take SPACE and RETURN from the game.
  window.addEventListener("mousedown", (event) => {
    if (event.target instanceof HTMLButtonElement) event.preventDefault();
  });
  window.addEventListener("contextmenu", (event) => event.preventDefault());

  return (json) => {
    const shown = JSON.parse(json);
    if (element("notice").textContent !== shown.notice)
      element("notice").textContent = shown.notice;
    fill("keys", shown.keys);
    fill("buttons", shown.buttons);
    isTyping = shown.typing;
    if (!isTyping) typing.blur();
  };
}
