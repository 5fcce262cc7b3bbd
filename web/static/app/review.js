// Each move of a finished game against the best one.

import { el } from "../dom.js";
import { capital, number, terms } from "../wording.js";
import { post } from "./api.js";
import { drawer, note, table } from "./parts.js";

export function reviewDrawer({ game, moves }) {
  return drawer("review", "Review the game", async () => {
    const grades = (await post("review", { game: game.id, moves, played: moves.length })).moves.map((grade, row) => byAverage(game, grade, row));
    const said = terms(game);
    const headings = [capital(said.guess), "Candidates", "Best", "Lost", "Luck"];
    // On a phone the headings are out of sight, and each cell shows its own.
    const labelled = (content, column) => [el("span", { class: "heading", "aria-hidden": true }, headings[column]), content];
    const rows = grades.map((grade) => cells(game, grade).map(labelled));
    return [table(`Each ${said.guess} with the ${said.guesses} expected from it`, headings, rows), ...legend(game, grades).map((line) => note(line))];
  });
}

/** Where the cap is at risk, a proof is about the chance to keep it. The figures here are averages. */
function byAverage(game, grade, row) {
  const marked = (advice) => ({ ...advice, proven: advice.proven && (advice.within_cap || row >= game.max_guesses) });
  return { ...grade, played: marked(grade.played), best: marked(grade.best) };
}

function legend(game, grades) {
  const figures = grades.flatMap(({ played, best }) => [played, best]);
  return [
    `Lost is the expected ${terms(game).guesses} given away against the best move.`,
    "Luck is the share of secrets that would have left more candidates, plus half the share that would have left as many. 50% is middling.",
    game.objective === "minimax" && "The most guesses that it can take are in brackets.",
    figures.some((advice) => !advice.proven) && "~ marks the best figure found, which is not proven.",
    figures.some((advice) => !advice.within_cap) && `! marks play that may overrun the cap of ${game.max_guesses}.`,
    grades.some(({ played, best }) => played.expected < best.expected) &&
      "A loss can be negative, as the best move must keep to the cap, the objective and the words that may be suggested.",
    grades.some((grade) => grade.unlisted) && "+ marks words of the guess list, as no answer fits.",
  ].filter(Boolean);
}

function rated(game, { guess, expected, guaranteed, proven, within_cap }) {
  const worst = game.objective === "minimax" ? ` (${guaranteed})` : "";
  const figure = `${expected.toFixed(3)}${proven ? "" : "~"}${worst}${within_cap ? "" : "!"}`;
  return el("span", { class: "rated" }, el("b", { class: "word", dir: "auto" }, guess), " ", el("span", { class: "muted" }, figure));
}

function lost(game, played, best) {
  const sameWorst = game.objective !== "minimax" || played.guaranteed === best.guaranteed;
  if (sameWorst && played.within_cap === best.within_cap && played.expected === best.expected) return "–";
  return `${(played.expected - best.expected).toFixed(3)}${played.proven && best.proven ? "" : "~"}`;
}

function cells(game, { before, after, unlisted, played, best, luck }) {
  return [
    rated(game, played),
    `${number(before)} → ${number(after)}${unlisted ? "+" : ""}`,
    rated(game, best),
    lost(game, played, best),
    luck === null ? "–" : `${Math.round(100 * luck)}%`,
  ];
}
