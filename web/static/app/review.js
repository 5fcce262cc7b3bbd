// Each move of a finished game against the best one.

import { el } from "../dom.js";
import { capital, number, percent, terms } from "../wording.js";
import { post } from "./api.js";
import { drawer, note, table } from "./parts.js";

export function reviewDrawer({ game, line, position }) {
  return drawer("review", "Review the game", async () => {
    const grades = (await post("review", line)).moves;
    const said = terms(game);
    const headings = [capital(said.guess), "Candidates", "Best", "Lost", "Luck"];
    // On a phone the headings are out of sight, and each cell shows its own.
    const labelled = (content, column) => [el("span", { class: "heading", "aria-hidden": true }, headings[column]), content];
    const rows = grades.map((grade) => cells(game, grade).map(labelled));
    return [table(`Each ${said.guess} with the ${said.guesses} expected from it`, headings, rows), ...legend(game, grades, position.max_guesses).map((text) => note(text))];
  });
}

const isRisky = (advice) => advice.guaranteed !== null && !advice.within_cap;

function legend(game, grades, cap) {
  const figures = grades.flatMap(({ played, best }) => [played, best]).filter(({ expected }) => expected !== null);
  return [
    `Lost is the expected ${terms(game).guesses} given away against the best move.`,
    "Luck is the share of secrets that would have left more candidates, plus half the share that would have left as many. 50% is middling.",
    game.objective === "minimax" && "The most guesses that it can take are in brackets.",
    figures.some((advice) => !advice.proven) && "~ marks the best figure found, which is not proven.",
    grades.some(({ lost }) => lost === null) && "? marks what is not known, as the search did not establish it.",
    figures.some(isRisky) && `! marks play that may overrun the cap of ${cap}.`,
    grades.some((grade) => grade.by_chance) && "The chance to keep it follows the !, and is then what the best move and the loss go by.",
    grades.some(({ lost }) => lost < 0) &&
      "A loss can be negative, as the best move must keep to the cap, the objective and the words that may be suggested.",
    grades.some((grade) => grade.unlisted) && "+ marks words of the guess list, as no answer fits.",
  ].filter(Boolean);
}

/** While the cap is at risk, a proof is about the chance to keep it. */
function figure(game, advice, byChance) {
  if (advice.expected === null) return "?";
  const [worst, doubt] = [game.objective === "minimax" ? ` (${advice.guaranteed})` : "", advice.proven ? "" : "~"];
  if (byChance && isRisky(advice)) return `${advice.expected.toFixed(3)}${worst}! ${percent(advice.chance)}${doubt}`;
  return `${advice.expected.toFixed(3)}${doubt}${worst}${isRisky(advice) ? "!" : ""}`;
}

function cells(game, { before, after, unlisted, played, best, luck, lost, by_chance: byChance }) {
  const rated = (advice) =>
    el("span", { class: "rated" }, el("b", { class: "word", dir: "auto" }, advice.guess), " ", el("span", { class: "muted" }, figure(game, advice, byChance)));
  const loss = () => `${byChance ? `${(100 * lost).toFixed(1)}%` : lost.toFixed(3)}${played.proven && best.proven ? "" : "~"}`;
  return [
    rated(played),
    `${number(before)} → ${number(after)}${unlisted ? "+" : ""}`,
    rated(best),
    lost === null ? "?" : lost === 0 ? "–" : loss(),
    luck === null ? "–" : `${Math.round(100 * luck)}%`,
  ];
}
