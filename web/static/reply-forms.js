// The ways to type or paste a reply to each built-in rule, as in player/rules/wordle.py and counts.py.

// A typed b is black or blue, and is absent either way.
const SIGNS = { none: "bx.-_", grey: "⬛⬜", yellow: "y🟨🟡", green: "g🟩", orange: "🟧", blue: "🟦", purple: "p🟪", red: "r🟥" };
const COLOURS = new Map([
  ...Object.entries(SIGNS).flatMap(([colour, signs]) => [colour, ...signs].map((sign) => [sign, colour])),
  ["black", "grey"],
  ["white", "grey"],
]);
// High-contrast themes show orange for green, and blue for yellow. Nerdle shows purple for yellow.
const MARKS = { none: 0, grey: 0, yellow: 1, blue: 1, purple: 1, green: 2, orange: 2, 0: 0, 1: 1, 2: 2 };
const SUTOM_MARKS = { red: 2, yellow: 1, blue: 0, none: 0 };
const SQUARE = /:?(?:large_)?(black|white|yellow|blue|green|orange|purple|red)_(?:large_)?(?:square|circle):?|([^\s,])/gu;

const ONE_COUNT = /^>? ?(likeness ?[=:]? ?)?(?<count>\d+)( ?\/ ?(?<of>\d+))?( correct)?\.?$/;
const PEG_FORMS = [
  /^(?<right>\d+)[\s,]+(?<wrong>\d+)$/,
  /^(?<right>\d+) ?b[\s,]*(?<wrong>\d+) ?[wc]$/, // black and white, or bulls and cows
  /^(?<wrong>\d+) ?[wc][\s,]*(?<right>\d+) ?b$/,
  /^(?<right>\d+) ?a[\s,]*(?<wrong>\d+) ?b$/,
  /^(?<right>\d+) ?s([\s,]*(?<wrong>\d+) ?b)?$/, // strikes and balls
  /^(?<wrong>\d+) ?b[\s,]*(?<right>\d+) ?s$/,
  /^\+ ?(?<right>\d+)([\s,]*[-\u2212] ?(?<wrong>\d+))?$/,
  /^[-\u2212] ?(?<wrong>\d+)([\s,]*\+ ?(?<right>\d+))?$/,
  /^(?<right>\d\d?)[\s,]+(?<wrong>\d\d?)[\s,]+(?<absent>\d\d?)$/, // Word500's green, yellow and red
];

const isCount = (text, most) => /^(0|[1-9]\d*)$/.test(text) && Number(text) <= most;

/** Blue is absent beside red or yellow, as in Sutom. A theme with blue for yellow shows neither. */
function readColours(typed, length) {
  const colours = [...typed.matchAll(SQUARE)].map(([, name, sign]) => COLOURS.get(name ?? sign) ?? sign);
  const isSutom = colours.includes("red") || (colours.includes("yellow") && colours.includes("blue"));
  const marks = colours.map((colour) => (isSutom ? SUTOM_MARKS : MARKS)[colour]);
  return marks.length === length && !marks.includes(undefined) ? marks.join("") : null;
}

function readCount(typed, length) {
  const { count = typed, of = `${length}` } = ONE_COUNT.exec(typed)?.groups ?? {};
  return of === `${length}` && isCount(count, length) ? count : null;
}

function readPegs(typed, length) {
  const found = PEG_FORMS.map((form) => form.exec(typed)).find(Boolean);
  if (!found) return null;
  const { right = "0", wrong = "0", absent } = found.groups;
  if (absent !== undefined && Number(right) + Number(wrong) + Number(absent) !== length) return null;
  return isCount(right, length) && isCount(wrong, length - right) ? `${right},${wrong}` : null;
}

/** By rule: from text in lower case and the length of a word, to the written reply or null. */
export const READERS = { wordle: readColours, matches: readCount, jotto: readCount, pegs: readPegs };
