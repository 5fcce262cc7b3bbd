// The exported page: a tab to play the tree and a tab to explore it.
// The address holds the tab, the replies and the explored branch, as in #explore/00100/01020?branch=00000.
// Every change is an entry in the history, so a reload loses nothing and Back takes back one step.
// The entry also holds `past`, the replies to each position that Undo can go back to.

import { el, show } from "./dom.js";
import "./double-taps.js";
import { explorer } from "./explore.js";
import { play } from "./offline-play.js";
import { follow, readTree, repliesTo } from "./tree.js";
import { gameTitle } from "./wording.js";

const tree = readTree(JSON.parse(document.getElementById("tree").textContent));
const main = document.querySelector("main");
const explored = explorer(tree, (branch) => go({ branch }));
const tabs = {
  play: el("button", { type: "button", onclick: () => go({ tab: "play" }) }, "Play"),
  explore: el("button", { type: "button", onclick: () => go({ tab: "explore" }) }, "Explore"),
};
let state, player;

/** A reply may be any text. The comma of a peg reply is left as it is. */
const escaped = (reply) => encodeURIComponent(reply).replaceAll("%2C", ",");

function unescaped(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return null; // A link that was cut short leads as far as it is whole.
  }
}

function readAddress() {
  const [played, branch] = location.hash.slice(1).split("?branch=");
  const [tab, ...replies] = played.split("/");
  const past = (history.state?.past ?? []).map((earlier) => follow(tree, earlier));
  const reach = (parts) => follow(tree, parts.map(unescaped));
  return { tab: tab === "explore" ? tab : "play", position: reach(replies), branch: reach(branch?.split("/") ?? []), past };
}

function writeAddress({ tab, position, branch }) {
  const explored = branch.parent ? `?branch=${repliesTo(branch).map(escaped).join("/")}` : "";
  return `#${[tab, ...repliesTo(position).map(escaped)].join("/")}${explored}`;
}

function write(record) {
  history[record]({ past: state.past.map(repliesTo) }, "", writeAddress(state));
}

function go(change) {
  state = { ...state, ...change };
  write(writeAddress(state) === location.hash ? "replaceState" : "pushState");
  if (change.tab) draw();
}

function draw() {
  for (const name in tabs) tabs[name].setAttribute("aria-current", name === state.tab ? "page" : "false");
  const { element } = state.tab === "play" ? player : explored;
  if (!main.contains(element)) show(main, element);
  if (state.tab === "play") player.focus();
  else explored.restore(state.branch);
}

function exploreFrom(branch) {
  go({ tab: "explore", branch });
  explored.open(branch);
}

function arrive() {
  const before = state?.position;
  state = readAddress();
  if (state.position !== before) player = play(tree, state, go, exploreFrom);
  write("replaceState");
  draw();
}

const title = gameTitle(tree.game);
document.title = `${title} · guesstree`;
document.querySelector("header .game-title").textContent = title;
document.querySelector("header").append(el("nav", { class: "tabs", "aria-label": "Views" }, Object.values(tabs)));
addEventListener("popstate", arrive);
arrive();
