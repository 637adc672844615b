// Passes the keyboard, the mouse, fingers and pads to the host.

import { element } from "./elements.js";

/** @typedef {import("./events.js").Send} Send */

const PIXELS_A_NOTCH = 60;
const SOMETHING_TO_RUB_OUT = " ".repeat(40);

/** @param {Send} send */
export function followKeyboard(send) {
  const typing = /** @type {HTMLInputElement} */ (element("typing"));
  const giveBackTheKeys = () => document.activeElement === typing || element("machine").focus();

  window.addEventListener("keydown", (event) => {
    // Windows reports AltGr, which is for typing, as Ctrl and Alt together.
    const isCommand = event.metaKey || event.ctrlKey || (event.altKey && event.key.length > 1);
    const isForAButton =
      event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
    if ((isCommand && !event.getModifierState("AltGraph")) || isForAButton || event.isComposing)
      return;
    if (send((host) => host.key_down(event.key, event.code, event.shiftKey, event.repeat))) {
      event.preventDefault();
      giveBackTheKeys();
    }
  });
  window.addEventListener("keyup", (event) => send((host) => host.key_up(event.code)));
  // A button that kept the focus would take SPACE and RETURN from the game.
  window.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button")) giveBackTheKeys();
  });

  // Android names no keys, and only edits the box.
  let typed = "";
  const clear = () => (typed = typing.value = SOMETHING_TO_RUB_OUT);
  typing.addEventListener("focus", clear);
  typing.addEventListener("compositionend", () => setTimeout(clear));
  typing.addEventListener("input", (event) => {
    const [before, after] = [[...typed], [...(typed = typing.value)]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (const key of [...before.slice(same).map(() => "Backspace"), ...after.slice(same)]) {
      send((host) => host.key_down(key, "", false, false));
      send((host) => host.key_up(""));
    }
    if (!(/** @type {InputEvent} */ (event).isComposing)) clear();
  });
}

/** @param {Send} send @param {HTMLElement} glass The canvas, with whatever keys lie over it. */
export function followPointer(send, glass) {
  /** @param {MouseEvent} event @returns {[x: number, y: number]} */
  function place({ clientX, clientY }) {
    const { left, top } = glass.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  // A second button makes no pointerdown, so the mouse needs the older events.
  glass.addEventListener("mousedown", (event) => {
    if (event.button === 1) event.preventDefault(); // or it would scroll
    if (event.target instanceof HTMLCanvasElement)
      send((host) => host.mouse(...place(event), event.button, true, event.ctrlKey));
  });
  window.addEventListener("mouseup", (event) =>
    send((host) => host.mouse(...place(event), event.button, false, event.ctrlKey)),
  );

  // The host judges each touch, by the event's own time. No click may follow one as well.
  glass.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  glass.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // or a mouse's events would follow
    send((host) => host.finger_down(event.pointerId, ...place(event), event.timeStamp / 1000));
  });
  glass.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") return send((host) => host.point(...place(event)));
    const path = [...(event.getCoalescedEvents?.() ?? []), event];
    send((host) => host.finger_move(event.pointerId, ...path.flatMap(place)));
  });
  glass.addEventListener("pointerup", (event) => {
    if (event.pointerType !== "mouse")
      send((host) => host.finger_up(event.pointerId, ...place(event), event.timeStamp / 1000));
  });
  glass.addEventListener("pointercancel", (event) =>
    send((host) => host.finger_cancel(event.pointerId)),
  );

  let turned = 0;
  glass.addEventListener(
    "wheel",
    (event) => {
      turned += event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / PIXELS_A_NOTCH;
      const notches = Math.trunc(turned);
      turned -= notches;
      if (notches) send((host) => host.wheel(Math.sign(notches)));
    },
    { passive: true },
  );
}

/** A pad must be asked, so that goes on only while there is one. @param {Send} send */
export function followPads(send) {
  /** @type {Map<number, {steering: string, buttons: boolean[]}>} */
  const seen = new Map();
  let asking = 0;

  function ask() {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const pad of pads) {
      const buttons = pad.buttons.map((button) => button.pressed);
      const [up, down, left, right] = [12, 13, 14, 15].map((number) =>
        Number(buttons[number] ?? 0),
      );
      const [x, y] = [0, 1].map((axis) => Math.round((pad.axes[axis] ?? 0) * 50) / 50);
      const steering = /** @type {const} */ ([x, y, right - left, down - up]);
      const before = seen.get(pad.index);
      seen.set(pad.index, { steering: String(steering), buttons });
      if (String(steering) !== before?.steering) send((host) => host.pad_steer(...steering));
      buttons.forEach(
        (isDown, number) =>
          isDown && !before?.buttons[number] && send((host) => host.pad_button(number)),
      );
    }
    asking = pads.length && requestAnimationFrame(ask);
  }

  window.addEventListener("gamepadconnected", () => asking || ask());
  window.addEventListener("gamepaddisconnected", () => send((host) => host.pad_unplugged()));
  if ("getGamepads" in navigator) ask();
}
