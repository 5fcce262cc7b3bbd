// Reads a list of cases as JSON, and prints what web/static/kernel/kernel.js answers to each.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { openKernel } from "../../../web/static/kernel/kernel.js";

const folder = new URL("../../../web/static/kernel/", import.meta.url);
const kernels = new Map();
const results = [];
for (const { modules, position: plain, letters, replies, call, first, work, groups } of JSON.parse(readFileSync(0))) {
  const wasm = Object.fromEntries(modules.map((name) => [name, () => readFile(new URL(name, folder))]));
  if (!kernels.has(`${modules}`)) kernels.set(`${modules}`, openKernel(wasm));
  const kernel = kernels.get(`${modules}`);
  const position = {
    ...plain,
    withheld: new Set(plain.withheld),
    spell: (word) => letters[word] ?? word,
    reply: (guess, secret) => replies[guess][secret],
  };
  const calls = {
    advise: () => kernel.advise(position, { first, work }),
    measure: () => kernel.measure(position),
    boards: () => kernel.boards(position, groups, position.left, position.withheld, work),
  };
  results.push(await calls[call]().catch((error) => error.code ?? Promise.reject(error)));
}
console.log(JSON.stringify(results));
