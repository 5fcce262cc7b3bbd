// A button often puts something else under the finger, which the second half of a double tap would press.
// So a shield covers the spot for a moment. Buttons inside `data-repeats` are meant to be tapped again.

import { el } from "./dom.js";

const SHIELD_MS = 400;

function shield({ target, detail, clientX, clientY }) {
  const byKeyboard = detail === 0;
  if (byKeyboard || !target.closest("button") || target.closest("[data-repeats]")) return;
  const cover = el("div", {
    class: "tap-shield",
    style: { left: `${clientX}px`, top: `${clientY}px` },
    onmousedown: (event) => event.preventDefault(), // The focus stays where the first tap sent it.
  });
  document.body.append(cover);
  setTimeout(() => cover.remove(), SHIELD_MS);
}

addEventListener("click", shield, { capture: true });
