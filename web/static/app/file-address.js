// The address of a file is all in its hash, as a phone lets a page from disk change no other part.
// It holds the tab and the replies, as in #explore/00100/01020?branch=00000. The guesses are the tree's, unless
// they are named after the question mark, where the rest of the state is too.

import { isWin } from "../rules.js";
import { getOnce, treePath } from "./api.js";

let own; // the id of the file's own game
let tree = null; // its tree, from when an address first has a move

/** A reply may be any text. The comma of a peg reply is left as it is. */
const escaped = (reply) => encodeURIComponent(reply).replaceAll("%2C", ",");

function unescaped(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return null; // A link that was cut short leads as far as it is whole.
  }
}

/** Loads what is needed to read or write an address with these moves. */
export async function prepareHash(moves) {
  own = (await getOnce("games")).default;
  if (moves.length > 0) tree ??= await getOnce(treePath(own));
}

/** The moves that the tree makes with these replies, as far as it has them. */
function treeMoves(replies) {
  const moves = [];
  let node = tree?.nodes[0];
  for (const reply of replies) {
    if (node?.guess === undefined || !(isWin(tree.game, reply) || Object.hasOwn(node.next ?? {}, reply))) break;
    moves.push([node.guess, reply]);
    node = tree.nodes[node.next?.[reply]];
  }
  return moves;
}

/** The hash as the query that the server's page would have. */
export async function readHash() {
  const [, tab, path, rest] = /^#?([^/?]*)([^?]*)\??(.*)$/.exec(location.hash);
  const [, others, branch] = /^(.*?)(?:(?:^|&)branch=(.*))?$/.exec(rest);
  const query = new URLSearchParams(others);
  const replies = path.split("/").slice(1).map(unescaped);
  const explored = branch?.split("/").map(unescaped) ?? [];
  await prepareHash([...replies, ...explored]);
  if (tab && !query.has("game")) query.set("game", own);
  if (tab && tab !== "play") query.set("view", tab);
  if (!query.has("guess")) for (const [guess] of treeMoves(replies)) query.append("guess", guess);
  for (const reply of replies) query.append("reply", reply ?? "");
  for (const reply of explored.slice(0, query.get("game") === own ? treeMoves(explored).length : undefined)) query.append("branch", reply);
  return query;
}

export function writeHash(query) {
  const [tab, guesses, replies, branch] = [query.get("view") ?? "play", ...["guess", "reply", "branch"].map((name) => query.getAll(name))];
  const implied = treeMoves(replies);
  const followsTree = guesses.every((guess, row) => guess === implied[row]?.[0]);
  const said = ["view", "reply", "branch", query.get("game") === own && "game", followsTree && "guess"];
  const rest = [`${new URLSearchParams([...query].filter(([name]) => !said.includes(name)))}`, branch.length > 0 && `branch=${branch.map(escaped).join("/")}`];
  return [`#${[tab, ...replies.map(escaped)].join("/")}`, rest.filter(Boolean).join("&")].filter(Boolean).join("?");
}
