// Makes a phone's Back go back a screen, by keeping entries of our own in the tab's history.

/** How many of ours lie behind the present entry, itself included. */
const depthOfEntry = () => Number(history.state?.depth ?? 0);

/**
 * @param {() => void} goBack
 * @returns {(steps: number) => void} Tells it at most how many screens Back can leave.
 */
export function keepStepsBack(goBack) {
  let wanted = 0;
  let depth = depthOfEntry();
  let hash = location.hash;

  // Back skips entries that were added without a touch, so all that may be needed are added at one.
  window.addEventListener("pointerup", () => {
    hash = location.hash;
    while (depth < wanted) history.pushState({ depth: ++depth }, "");
  });
  window.addEventListener("popstate", () => {
    const hasGoneBack = depthOfEntry() < depth && location.hash === hash;
    const hadNowhereToGo = !wanted;
    [depth, hash] = [depthOfEntry(), location.hash];
    if (!hasGoneBack) return;
    if (hadNowhereToGo) history.go(-depth - 1);
    else goBack();
  });
  return (steps) => (wanted = steps);
}
