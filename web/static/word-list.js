// Long lists, shown a page at a time.

import { el } from "./dom.js";
import { number } from "./wording.js";

/** Draws the first `first` items into `holder`, and gives the button that draws more. */
export function paged(holder, items, first, draw) {
  let shown = 0;
  const more = el("button", { type: "button", class: "more", onclick: showMore });
  function add(count) {
    const added = items.slice(shown, shown + count).map(draw);
    holder.append(...added);
    shown += added.length;
    more.hidden = shown === items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    return added;
  }
  function showMore() {
    const [next] = add(Math.min(Math.max(4 * shown, 50), 1000));
    // The button has moved or gone, so the keyboard carries on from the first new item.
    const target = next.querySelector("button") ?? next;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus();
  }
  add(first);
  return more;
}

export function wordList(words, first) {
  const list = el("ul", { class: "word-list" });
  return el("div", {}, list, paged(list, words, first, (word) => el("li", { dir: "auto" }, word)));
}

export const withoutSlurs = (game, words) => words.filter((word) => !game.slurs.includes(word));

/** The candidates that are no slurs, or all of them if only slurs are left. */
export function fitToShow(game, candidates) {
  const words = withoutSlurs(game, candidates);
  return words.length > 0 ? words : candidates;
}

/** Words to name in a sentence, with one phrase for those of the `count` that are left out. */
export const andTheRest = (words, count) => (count > words.length ? [...words, `${number(count - words.length)} not shown`] : words);

export function candidateList(game, candidates, first) {
  const words = fitToShow(game, candidates);
  const rest = words.length < candidates.length && el("p", { class: "muted" }, `${number(candidates.length - words.length)} not shown.`);
  return el("div", {}, wordList(words, first), rest);
}
