// The server words its errors for the command line too. Here an option becomes the name of its field,
// and a reply written as in 01002 is left out, since the page shows it as tiles.

export const LABELS = {
  list: "Word list (text, CSV, JSON or .xlsx), or table (CSV)",
  guesses: "Other legal guesses",
  exclude: "Past answers to leave out",
  suggest: "Only words to suggest",
  avoid: "Words not to suggest",
  max_guesses: "Most guesses allowed",
  first: "Opener",
  time_limit: "Seconds to search",
  length: "Word length",
  language: "Language code",
  column: "Column of the words",
  header: "First line",
  weighted: "Words have weights",
  weight_column: "Column of the weights",
  decimal: "Decimal mark",
  encoding: "Encoding",
  fold_accents: "Ignore accents",
  letters: "Kind of letter",
  digraphs: "Pairs that are one letter",
  colours: "Colours of the pegs",
  known: "Known at the start",
};

const PHRASES = [
  // Refused moves.
  [/^in row (\d+), (board \d+): .+ cannot get the reply [\d,]+:/, "row $1, $2 cannot get that reply:"],
  [/^in row (\d+), .+ cannot get the reply [\d,]+:/, "row $1 cannot get that reply:"],
  [/(as the secret it would give .+) the reply \S+, not \S+$/, "$1 another reply"],
  // Phrases that read badly with only the option's name exchanged.
  [" give --header or --no-header", " say which under --header"],
  [" give --language tr, or --language en", " set --language to tr or en"],
  [/ give (--language|--decimal) /g, " set $1 to "],
  [/ give its encoding, as in --encoding /g, " set --encoding, for example to "],
  [/; --language (\w+) merges them/g, "; set --language to $1 to merge them"],
  [" give --max-guesses N", " set --max-guesses"],
  [" give --letters ", " set --letters to "],
  [", or --letters points to", ", or to points to"],
  [/ --letters (?=points|graphemes|jamo)/g, " --letters set to "],
  [" NAME or NUMBER, or --column all", ": a name, a number or all"],
  [" NAME or NUMBER", ": a name or a number"],
  [/ give --encoding/g, " set --encoding"],
];
// Quoted text is the user's own, and is matched first so that it stays as it is.
const OPTION = /(?<!\w)'[^']*'|"[^"]*"|(?<= )--([a-z-]+)|^(max_guesses|time_limit|length|weighted|header)(?= must| is for)/g;

/** A message as the page shows it, and the fields that it asks for. */
export function reword(message) {
  const fields = [];
  const phrased = PHRASES.reduce((text, [from, to]) => text.replace(from, to), message);
  const text = phrased.replace(OPTION, (whole, flag, bare) => {
    const name = (flag ?? bare)?.replaceAll("-", "_");
    if (!Object.hasOwn(LABELS, name)) return whole;
    fields.push(name);
    return `“${LABELS[name]}”`;
  });
  return { text: text.replace(/^[a-z]/, (letter) => letter.toUpperCase()), fields };
}
