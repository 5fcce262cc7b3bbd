// The candidates as a graph that shrinks turn by turn.

import { el, svg } from "../dom.js";
import { spell } from "../letters.js";
import { isSpelt } from "../rules.js";
import { moveRow } from "../tiles.js";
import { counted, isolated, number } from "../wording.js";
import { post } from "./api.js";
import { joinWords, layOut } from "./layout.js";
import { button, card, field, note } from "./parts.js";
import { isHidden } from "./steps.js";

const MOST_WORDS = 250;
const LETTER_WIDTH = 7.4;
const LINE_HEIGHT = 15;
const GLIDE_MILLISECONDS = 450;
const NEIGHBOURS_NAMED = 12;

const thickness = (weight) => Math.min(0.6 + 1.1 * (weight - 2), 6);

export async function graphView(page) {
  const drawn = await graph(page);
  if (!isHidden(page) || page.state.moves.length === 0) return drawn;
  const cover = card("The graph shows the words that are left", el("div", {}, button("Show it anyway", () => cover.replaceWith(drawn))));
  return cover;
}

async function graph({ state, game }) {
  if (!isSpelt(game)) throw new Error("The graph joins words by their letters, which this game does not score.");
  if (state.boards) throw new Error("The graph is for a game on one board.");
  const { turns } = await post("candidates", { game: game.id, moves: state.moves, played: state.moves.length, limit: MOST_WORDS });
  const picture = svg("svg", { class: "word-graph", role: "img" });
  const caption = el("p", { class: "turn-caption", "aria-live": "polite" });
  const [move, legend, neighbours] = [el("div", { class: "last-move" }), el("div", { class: "legend" }), note()];
  const select = el("select", { onchange: () => highlight(select.value) });
  const slider = el("input", { type: "range", min: "0", max: `${turns.length - 1}`, step: "1", oninput: () => draw() });
  slider.value = turns.length - 1;
  slider.disabled = turns.length === 1;
  const layouts = new Map();
  let scene = null;
  let width = 0;

  function draw() {
    const turn = Number(slider.value);
    const { words, count: all } = turns[turn];
    const frame = { width, height: Math.min(560, Math.max(420, width * 0.6)), marginX: (game.length * LETTER_WIDTH) / 2 + 12, marginY: 26 };
    if (!layouts.has(turn)) {
      const links = joinWords(words.map((word) => spell(game, word)));
      layouts.set(turn, { links, points: layOut(words, links, frame, scene?.points) });
    }
    const when = turn === 0 ? "At the start" : `After guess ${turn}`;
    const sample = words.length < all ? ` Showing a sample of ${number(words.length)}.` : "";
    caption.replaceChildren(el("b", {}, `${when}: ${counted(all, "candidate")}.`), sample);
    slider.setAttribute("aria-valuetext", when);
    picture.setAttribute("aria-label", `Graph of ${counted(words.length, "word")}`);
    picture.setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
    move.replaceChildren(turn > 0 ? moveRow(game, ...state.moves[turn - 1]) : "");
    scene = paint(picture, words, layouts.get(turn), scene, highlight);
    legend.replaceChildren(...scene.weights.map(legendEntry));
    const chosen = select.value;
    select.replaceChildren(el("option", { value: "" }, "none"), ...words.toSorted().map((word) => el("option", { value: word }, word)));
    highlight(words.includes(chosen) ? chosen : "");
  }

  function highlight(word) {
    select.value = word;
    const near = scene.highlight(word);
    const named = near.slice(0, NEIGHBOURS_NAMED).map(([other, weight]) => `${isolated(other)} (${weight})`);
    const closest = near.length > 0 ? `, most of all ${named.join(", ")}` : "";
    neighbours.textContent = word ? `${isolated(word)} is joined to ${counted(near.length, "word")}${closest}.` : "";
  }

  const holder = el("div", {}, picture);
  new ResizeObserver(() => {
    if (!holder.isConnected || holder.clientWidth === width) return;
    width = holder.clientWidth;
    layouts.clear();
    requestAnimationFrame(draw);
  }).observe(holder);
  return card(
    "The candidates, turn by turn",
    note("Words are joined where they share two or more letters. ", turns.length === 1 && "Play a guess, and come back to see the graph shrink."),
    el("div", { class: "scrubber" }, field("Turn", slider), field("Highlight a word", select)),
    el("div", { class: "row spread" }, caption, move),
    holder,
    legend,
    neighbours,
  );
}

function legendEntry(weight) {
  const line = svg("path", { d: "M2 5H26", "stroke-width": thickness(weight) });
  return el("span", { class: "muted" }, svg("svg", { width: 28, height: 10, "aria-hidden": "true" }, line), ` ${weight} letters`);
}

/** The words whose labels fit without covering each other. */
function labelled(words, points) {
  const placed = [];
  for (const word of words) {
    const { x, y } = points.get(word);
    const covers = (other) => Math.abs(points.get(other).x - x) < [...word].length * LETTER_WIDTH + 4 && Math.abs(points.get(other).y - y) < LINE_HEIGHT;
    if (!placed.some(covers)) placed.push(word);
  }
  return new Set(placed);
}

/** Draws one turn, gliding from the scene before. There can be 30,000 links, so each weight is one path. */
function paint(picture, words, { links, points }, before, onPick) {
  const weights = [...new Set(links.map(({ weight }) => weight))].sort((a, b) => a - b);
  const bundle = (some) =>
    weights.map((weight) => {
      const own = some.filter((link) => link.weight === weight);
      const opacity = Math.min(0.7, (2.6 * (weight - 1) ** 1.5) / Math.sqrt(some.length + 1), 8 / Math.sqrt(own.length + 1));
      return { own, path: svg("path", { "data-weight": weight, "stroke-width": thickness(weight), "stroke-opacity": opacity }) };
    });
  const named = labelled(words, points);
  const nodes = words.map((word) => {
    const onclick = (event) => {
      event.stopPropagation();
      onPick(word);
    };
    const dot = svg("circle", { r: words.length > 60 ? 3 : 6 });
    const label = svg("text", { y: words.length > 60 ? -6 : -11 }, word);
    return svg("g", { class: named.has(word) ? "vertex" : "vertex unnamed", onclick }, dot, label);
  });
  const [all, lit] = [bundle(links), svg("g", { class: "lit" })];
  let picked = [];
  let places = words.map((word) => points.get(word));
  const trace = (bundles) => {
    const at = places.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
    for (const { own, path } of bundles) path.setAttribute("d", own.map(({ from, to }) => `M${at[from]}L${at[to]}`).join(""));
    nodes.forEach((node, index) => node.setAttribute("transform", `translate(${at[index]})`));
  };
  picture.replaceChildren(svg("g", { class: "links" }, all.map(({ path }) => path)), lit, ...nodes);
  picture.onclick = () => onPick("");

  const glides = before && links.length < 3000 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const start = performance.now();
  (function step() {
    const eased = glides ? 1 - (1 - Math.min(1, (performance.now() - start) / GLIDE_MILLISECONDS)) ** 3 : 1;
    places = words.map((word) => {
      const to = points.get(word);
      const from = before?.points.get(word) ?? to;
      return { x: from.x + (to.x - from.x) * eased, y: from.y + (to.y - from.y) * eased };
    });
    trace([...all, ...picked]);
    if (eased < 1 && lit.isConnected) requestAnimationFrame(step);
  })();

  /** Lights up a word's links, and returns its neighbours with their weights, heaviest first. */
  function highlight(word) {
    const index = words.indexOf(word);
    const own = links.filter(({ from, to }) => from === index || to === index);
    const near = new Map(own.map(({ from, to, weight }) => [words[from + to - index], weight]));
    picked = bundle(own);
    lit.replaceChildren(...picked.map(({ path }) => path));
    trace(picked);
    picture.classList.toggle("picking", index >= 0);
    nodes.forEach((node, each) => {
      node.classList.toggle("picked", each === index);
      node.classList.toggle("near", near.has(words[each]));
    });
    return [...near].sort((a, b) => b[1] - a[1]);
  }
  return { points, weights, highlight };
}
