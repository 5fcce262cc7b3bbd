// A button often puts something else under the finger, which the second half of a double tap would press.
// So a shield covers the spot for a moment. Buttons inside `data-repeats` are meant to be tapped again.

import { el } from "./dom.js";

const SLOW_DOUBLE_TAP_MS = 400;
const TIME_TO_SEE_MS = 300;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function shield({ target, detail, clientX, clientY }) {
  const byKeyboard = detail === 0;
  if (byKeyboard || !target.closest("button") || target.closest("[data-repeats], nav.tabs")) return;
  const cover = el("div", {
    class: "tap-shield",
    style: { left: `${clientX}px`, top: `${clientY}px` },
    onmousedown: (event) => event.preventDefault(), // The focus stays where the first tap sent it.
  });
  document.body.append(cover);
  await pause(SLOW_DOUBLE_TAP_MS);
  // An impatient tap during a search can land just after its result is drawn.
  while (document.querySelector("main[aria-busy=true]")) await pause(50);
  await pause(TIME_TO_SEE_MS);
  cover.remove();
}

addEventListener("click", shield, { capture: true });
