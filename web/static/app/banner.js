// A line above every view, about the page as a whole.

import { el } from "../dom.js";

/** Shows a line, in place of any earlier one with that name. */
export function banner(name, ...children) {
  document.querySelector(`[data-banner=${name}]`)?.remove();
  document.getElementById("banners").append(el("p", { class: "notice", "data-banner": name }, children));
}
