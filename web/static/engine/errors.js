// The errors of player/errors.py. Each is an Error with a `code`, and a message of one line that names the cause.

import { failure } from "../kernel/machine.js";

export { failure };
export const badInput = (message) => failure("bad_input", message);
export const isBadInput = (error) => ["bad_input", "bad_reply", "rule_needed"].includes(error.code);

export const RULE_NEEDED = "that needs the game's rule, and only its tree is here; use guesstree play";
export const ruleNeeded = () => failure("rule_needed", RULE_NEEDED);

/** The first `most` code points. */
export const cut = (text, most) => [...text].slice(0, most).join("");

/** One sign as Python's `ascii` writes it. */
export function escaped(sign) {
  const code = sign.codePointAt(0);
  const [prefix, digits] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return { "\t": "\\t", "\n": "\\n", "\r": "\\r" }[sign] ?? `\\${prefix}${code.toString(16).padStart(digits, "0")}`;
}

/** The start of a text in quotes, as Python's `repr` writes it. */
export function quoted(text, most = Infinity) {
  const start = cut(text, most);
  const quote = start.includes("'") && !start.includes('"') ? '"' : "'";
  const plain = start.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
  return quote + plain.replace(/(?! )[\p{C}\p{Z}]/gu, escaped) + quote;
}
