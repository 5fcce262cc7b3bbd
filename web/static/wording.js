// Numbers, rules and claims, as the pages say them.

const FEEDBACK = { wordle: "Wordle colours", matches: "Matching positions", jotto: "Jotto counts", pegs: "Mastermind pegs" };
const GAMES = { wordle: "Wordle", matches: "Guess the Word", jotto: "Jotto", pegs: "Mastermind" };
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

export const number = (value) => value.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const guesses = (count) => counted(count, "guess", "guesses");

/** Only an impossible thing is 0%, and only a certain one 100%. */
export function percent(share) {
  if (share <= 0 || share >= 1) return share <= 0 ? "0%" : "100%";
  if (share < 0.001) return "<0.1%";
  return share > 0.999 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

/** A word for use in a sentence. One written right to left would otherwise reorder the words and numbers beside it. */
export const isolated = (word) => (RIGHT_TO_LEFT.test(word) ? `\u2068${word}\u2069` : word);

export function describeRules(game) {
  return [
    FEEDBACK[game.feedback],
    game.mode !== "normal" && `${game.mode} mode`,
    game.finish === "identify" && "ends once the secret is identified",
    game.max_guesses && `at most ${guesses(game.max_guesses)}`,
    (game.weights || game.weighted) && "weighted answers",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The game and its mode, for a title. */
export function gameTitle(game) {
  const size = counted(game.length, game.feedback === "pegs" ? "peg" : "letter");
  return `${GAMES[game.feedback]}, ${size}, ${game.mode} mode`;
}

/** The trees that a proof or a bound speaks of: `scope` ends a label, and `rivals` follows "No". */
function proofScope(game, result) {
  const opening = result.opening?.length ? result.opening : [result.first];
  const fixed = result.forced_first ? ` for this ${opening.length > 1 ? "opening" : "opener"}` : "";
  const words = game.restricted ? " among the words that may be suggested" : "";
  const cap = game.max_guesses ? ` within ${guesses(game.max_guesses)}` : "";
  const opens = result.forced_first ? ` that opens with ${opening.map(isolated).join(" then ")}` : "";
  return { scope: fixed + words, rivals: `tree${cap}${opens}${words && `,${words},`}` };
}

/** What a tree claims, as a label and a sentence. `game.restricted` says that some words may not be suggested. */
export function describeProof(game, result) {
  const { scope, rivals } = proofScope(game, result);
  const minimax = game.objective === "minimax";
  const total = game.weights || game.weighted ? "weighted total" : "total";
  if (result.proven) {
    const claim = minimax ? `has a smaller worst case, or the same one with a smaller ${total}` : `has a smaller ${total}`;
    return [`Proven optimal${scope}`, `No ${rivals} ${claim}.`];
  }
  const least = `a ${total} below ${number(result.lower_bound)}`;
  const bound = minimax ? `a worst case below ${result.worst_lower_bound}, and none this shallow has ${least}` : least;
  return ["Not proven optimal", `No ${rivals} has ${bound}.`];
}
