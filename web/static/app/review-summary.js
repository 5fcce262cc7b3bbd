// A review to share. It names no word and no count of candidates. cli/terminal/review.py writes the same text.

const SQUARES = ["⬛", "🟨", "🟩"];

/** Luck on the scale of skill, from 0 to 99. */
export const luckPoints = (luck) => (luck === null ? null : Math.min(Math.floor(100 * luck), 99));

function mean(values) {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? Math.floor(known.reduce((sum, value) => sum + value) / known.length + 0.5) : null;
}

const scores = (skill, luck) => `skill ${skill ?? "-"}, luck ${luck ?? "-"}`;

export function summary(game, grades, { over, max_guesses: cap }) {
  const squares = (reply) => [...(reply === "win" ? "2".repeat(game.length) : reply)].map((mark) => SQUARES[mark]).join("");
  const lead = ({ reply }, row) => (game.feedback === "wordle" && typeof reply === "string" ? squares(reply) : `${row + 1}.`);
  const score = `${over && grades.length <= (cap ?? Infinity) ? grades.length : "X"}${cap ? `/${cap}` : ""}`;
  return [
    `guesstree ${score}: ${scores(mean(grades.map(({ skill }) => skill)), mean(grades.map(({ luck }) => luckPoints(luck))))}`,
    ...grades.map((grade, row) => `${lead(grade, row)} ${scores(grade.skill, luckPoints(grade.luck))}`),
  ].join("\n");
}
