// Asks for the secret of a two-player game. No message repeats it, since the other player may be looking.

import { el } from "../dom.js";
import { isSpelt } from "../rules.js";
import { post } from "./api.js";
import { errorLine, form, guarded, note, wordInput } from "./parts.js";
import { keepSecret } from "./secrets.js";

/** The secret as the game stores it. In mid-game it must fit the replies so far. */
async function accepted(game, moves, typed) {
  const { secret, is_answer: isAnswer } = await post("score", { game: game.id, secret: typed }).catch((error) => {
    const kind = isSpelt(game) ? `words of length ${game.length}` : "secrets";
    throw error.status === 400 ? new Error(`That is not one of this game's ${kind}. Choose another.`) : error;
  });
  // Such a game ends when one answer is left, which would be another word.
  if (game.finish === "identify" && !isAnswer) throw new Error("That word can be guessed, but is not on the list of answers. Choose another.");
  for (const [row, [guess, reply]] of moves.entries()) {
    const scored = await post("score", { game: game.id, secret, guess });
    if (scored.reply !== reply) throw new Error(`That secret does not fit the reply in row ${row + 1}.`);
  }
  return secret;
}

function secretField(game, { candidates, remaining }) {
  const attributes = { "aria-label": "Secret", required: "", "data-focus": "" };
  if (game.feedback === "table" && candidates.length === remaining) {
    return el("select", attributes, el("option", { value: "" }, "choose one"), candidates.map((name) => el("option", { value: name }, name)));
  }
  // A password field switches off the input methods that other scripts are typed with.
  const isPlain = isSpelt(game) && /^[ -~]*$/.test(game.symbols.join(""));
  const hidden = isPlain || !CSS.supports("-webkit-text-security", "disc") ? { type: "password" } : { class: "masked" };
  return wordInput({ ...hidden, placeholder: "secret", ...attributes });
}

export function secretPanel({ state, game, position, moves, go }) {
  const input = secretField(game, position);
  const problem = errorLine();
  const submit = guarded(problem, async () => {
    const typed = input.value;
    input.value = ""; // A slip in hidden text cannot be found and mended.
    keepSecret(state, await accepted(game, moves, typed));
    await go({});
  });
  const symbols = game.feedback === "pegs" ? `, from ${game.symbols.join(" ")},` : "";
  return el(
    "div",
    { class: "stack turn" },
    el("h2", {}, moves.length > 0 ? "Enter the secret again" : "Choose a secret"),
    note(
      moves.length > 0
        ? "A link never holds the secret, and this browser does not have it."
        : `${isSpelt(game) ? `Type a secret of length ${game.length}${symbols}` : "Give a secret"} while the other player looks away.`,
    ),
    problem,
    form({ class: "inline" }, submit, input, el("button", { class: "primary" }, "Hide it")),
  );
}
