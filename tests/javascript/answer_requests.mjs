// Answers the requests on standard input through `localApi`, as a list of JSON.

import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

const { engine, modules, games, requests } = JSON.parse(readFileSync(0, "utf8"));
const { localApi } = await import(pathToFileURL(engine));
const wasm = Object.fromEntries(Object.entries(modules).map(([name, path]) => [name, () => readFile(path)]));
const api = localApi({ loadGame: async (id) => games[id], wasm });

function refusal({ message, code, shown, row, board, stack }) {
  return code ? { error: message, code, shown, row, board } : { fault: stack };
}

const answers = [];
for (const [path, body] of requests) answers.push(await api.call(path, body ?? undefined).catch(refusal));
process.stdout.write(JSON.stringify(answers));
