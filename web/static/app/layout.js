// Which words the candidate graph joins, and where it puts them.

import "../vendor/d3-dispatch.min.js";
import "../vendor/d3-quadtree.min.js";
import "../vendor/d3-timer.min.js";
import "../vendor/d3-force.min.js";

const { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } = globalThis.d3;

/** Letters in common, with repeats matched one to one. */
function shared(word, other) {
  const left = [...other];
  let found = 0;
  for (const letter of word) {
    const place = left.indexOf(letter);
    if (place < 0) continue;
    left[place] = null;
    found += 1;
  }
  return found;
}

/** A link for each two words that share two letters or more. Each is given as its letters. */
export function joinWords(words) {
  return words.flatMap((word, from) =>
    words.slice(0, from).map((other, to) => ({ from, to, weight: shared(word, other) })).filter(({ weight }) => weight >= 2),
  );
}

/** A point in the frame for each word. `before` maps words to their points a turn ago, so that the shape carries over. */
export function layOut(words, links, { width, height, marginX, marginY }, before) {
  const nodes = words.map((word) => {
    const point = before?.get(word);
    return point ? { x: point.x - width / 2, y: point.y - height / 2 } : {};
  });
  const pull = ({ weight }) => (weight - 1) ** 3;
  const load = words.map(() => 0);
  for (const link of links) for (const end of [link.from, link.to]) load[end] += pull(link);
  const springs = forceLink(links.map((link) => ({ ...link, source: link.from, target: link.to })))
    .distance(({ weight }) => 160 / weight)
    .strength((link) => pull(link) / Math.max(load[link.from], load[link.to]));
  forceSimulation(nodes)
    .stop()
    .alphaDecay(0.04)
    .force("links", springs)
    .force("apart", forceManyBody().strength(-90))
    .force("x", forceX().strength(0.08))
    .force("y", forceY().strength(0.08))
    .tick(120);

  // Stretch the result over the frame, then make room for the labels.
  const fill = Math.min(1, 0.4 + words.length / 14);
  const fit = () => {
    stretch(nodes, "x", width, (width - 2 * marginX) * fill);
    stretch(nodes, "y", height, (height - 2 * marginY) * fill);
  };
  fit();
  const room = Math.min(marginX, 0.42 * Math.sqrt((width * height) / words.length));
  forceSimulation(nodes.map((node) => Object.assign(node, { vx: 0, vy: 0 }))).stop().force("room", forceCollide(room)).tick(40);
  fit();
  return new Map(words.map((word, index) => [word, { x: nodes[index].x, y: nodes[index].y }]));
}

function stretch(nodes, axis, size, span) {
  const values = nodes.map((node) => node[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  for (const node of nodes) node[axis] = size / 2 + (high > low ? ((node[axis] - low) / (high - low) - 0.5) * span : 0);
}
