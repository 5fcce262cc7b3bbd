// The pad of a table's question or of a rule that the page does not have: a button for each reply.
// Its one value is the number of a choice. reply-pads.js says what a pad is.

import { el } from "./dom.js";
import { isWin } from "./rules.js";
import { moveRow, replyText } from "./tiles.js";

const plain = (text) => text.normalize("NFC").toLowerCase();
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

export function choicePad(game, guess, tap, offered) {
  const choices = offered.filter((reply) => !isWin(game, reply)).sort(inOrder);
  const buttons = choices.map((reply, number) => el("button", { type: "button", dir: "auto", onclick: () => tap(() => [number]) }, replyText(reply)));
  const group = el("div", { class: "choices", role: "group", "aria-label": "Replies" }, buttons);
  const begins = (text) => choices.filter((reply) => plain(reply).startsWith(plain(text)));

  /** The start of a reply will do, but 1 is not short for 10. */
  function read(text) {
    if (text === "") return [];
    const close = begins(text);
    const same = choices.includes(text) ? [text] : choices.filter((reply) => plain(reply) === plain(text).trimEnd());
    const meant = same.length > 0 || /\d$/.test(text) ? same : close;
    return meant.length === 1 ? [choices.indexOf(meant[0])] : close.length > 0 ? [] : null;
  }

  return {
    controls: [moveRow(game, guess), group],
    help: choices.length > 0 ? "Tap the reply, or type it, then Enter." : "",
    missing: "Give one of the replies.",
    size: 1,
    instant: true,
    canWin: choices.length < offered.length,
    secret: [],
    read,
    held: (reply) => (choices.includes(reply) ? [choices.indexOf(reply)] : []),
    write: ([number]) => choices[number],
    draw([chosen], _, typed) {
      const close = new Set(begins(typed));
      buttons.forEach((button, number) => {
        button.setAttribute("aria-pressed", number === chosen);
        button.classList.toggle("passed", close.size > 0 && !close.has(choices[number]));
      });
      if (typed) group.querySelector("[aria-pressed=true], :not(.passed)")?.scrollIntoView({ block: "nearest" });
    },
  };
}
