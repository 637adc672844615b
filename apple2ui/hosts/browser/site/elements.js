// Finds the page's elements, and keeps lists of them in step with lists of words.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Setting the same words again would make a screen reader repeat them.
 * @param {Element} target @param {string} words */
export function setWords(target, words) {
  if (target.textContent !== words) target.textContent = words;
}

/** Give an element one child for each of some words. Those that stay keep a reader's place.
 * @param {string} id @param {string[]} words @param {() => HTMLElement} make */
export function showEach(id, words, make) {
  const parent = element(id);
  while (parent.children.length > words.length) parent.lastElementChild?.remove();
  while (parent.children.length < words.length) parent.append(make());
  words.forEach((its, number) => setWords(parent.children[number], its));
}

/** @param {(words: string) => void} press Told what the button then says. */
export function button(press) {
  const made = document.createElement("button");
  made.onclick = () => press(made.textContent ?? "");
  return made;
}
