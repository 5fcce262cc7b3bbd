// The card that lists this browser's uploads, and follows those that are still compiling.

import { el } from "../dom.js";
import { newGame } from "./address.js";
import { button, card, errorLine, guarded, note } from "./parts.js";
import { adoptUploads, cancelCompile, lookUpCompile, removeUpload, uploads } from "./uploads.js";

const POLL_MILLISECONDS = 1000;
const STATES = { running: "Compiling…", done: "Ready", failed: "Failed", cancelled: "Cancelled" };

const running = () => uploads().filter(({ state }) => state === "running");
// A server that is silent for now changes nothing in the list.
const refresh = () => Promise.allSettled(running().map(({ id }) => lookUpCompile(id)));
const describeStored = (count) =>
  count ? `This list now has every tree on the server, ${count} in all.` : "The server has no uploaded trees.";

/** With the owner's key in the address, the list takes in the trees that other browsers uploaded. */
export async function uploadList({ go }) {
  const key = /^#owner=(\w+)/.exec(location.hash)?.[1];
  const [error, found] = [errorLine(), note()];
  await refresh();
  if (key) await guarded(error, async () => (found.textContent = describeStored(await adoptUploads(key))))();
  else if (uploads().length === 0) return null;
  const list = el("ul", { class: "game-rows uploads" });
  const rows = new Map();

  function row({ id, name, rules, state, game }) {
    const action = (label, run, attributes) =>
      button(label, guarded(error, run), { "aria-label": `${label} ${name}`, ...attributes });
    const cancel = async () => {
      await cancelCompile(id);
      await lookUpCompile(id);
      draw();
    };
    const remove = async () => {
      if (game && !confirm(`Delete the tree of ${name} from the server? Links to its game will stop working.`)) return;
      await removeUpload({ id, game });
      found.textContent = "";
      draw();
    };
    // Details takes Cancel's place when a compile ends, so a second tap cannot remove the row.
    const details = action("Details", () => go({ compile: id }));
    const ways = state === "running" ? [action("Cancel", cancel), details] : [details, action("Remove", remove)];
    return el(
      "li",
      { "data-state": state },
      el("div", {}, el("h3", {}, el("bdi", {}, name)), note(`${STATES[state]} · ${rules}`)),
      el("div", { class: "row" }, state === "done" && action("Play", () => go(newGame(game)), { class: "primary" }), ways),
    );
  }

  /** Only the rows that changed are drawn again, so the keyboard keeps its place. */
  function draw() {
    const now = new Map(uploads().map((upload) => [upload.id, upload]));
    const hadFocus = list.contains(document.activeElement);
    for (const [id, shown] of rows) if (!now.has(id)) shown.remove();
    for (const [id, upload] of now) {
      const shown = rows.get(id);
      if (shown?.dataset.state === upload.state) continue;
      rows.set(id, row(upload));
      if (shown) shown.replaceWith(rows.get(id));
      else list.append(rows.get(id));
    }
    if (hadFocus && !list.contains(document.activeElement)) list.querySelector("button")?.focus();
    section.hidden = now.size === 0 && !error.textContent && !found.textContent;
  }

  async function poll() {
    if (!list.isConnected) return;
    await refresh();
    draw();
    if (running().length > 0) setTimeout(poll, POLL_MILLISECONDS);
  }

  const section = card("Your lists", key && found, error, list);
  draw();
  setTimeout(poll, POLL_MILLISECONDS);
  return section;
}
