// Loads the modules of one side, and either describes the schemas that they export or puts
// witnesses to them. See protocol.ts.

import fs from "node:fs";

import { Describer } from "./describer";
import { declarationsIn, schemasIn } from "./exported";
import { KnownFault, messageOf, within } from "./fault";
import { Loader } from "./loader";
import type { Answer, Entry, EntryAnswer, Fault, Request, TrialAnswer } from "./protocol";
import type { StandardSchema } from "./standard";
import * as trials from "./trial";

const request = JSON.parse(fs.readFileSync(0, "utf8")) as Request;
const loader = new Loader(request);
const describer = new Describer(request, loader.libraries);

async function schemasOf(file: string): Promise<Map<string, object>> {
  const exports = await loader.load(file);
  // A lazy schema is built when it is first touched.
  return within(request.seconds, () => schemasIn(exports, loader.libraries.names));
}

function faultOf(error: unknown, file: string): Fault {
  return error instanceof KnownFault
    ? error.fault
    : {
        file,
        cause: `the module's exports could not be read: ${messageOf(error)}`,
        remedy: "move the schemas to a module that only defines them",
      };
}

function isInScope(known: object, name: string): boolean {
  return request.scope === "all" || Object.hasOwn(known, name);
}

async function survey(entry: Entry): Promise<EntryAnswer> {
  const { name } = entry;
  const file = loader.fileOf(entry);
  if (file === undefined) {
    const cause = `no source was found for the entry point ${entry.file}`;
    const remedy = "give the contract the `path` of the source file";
    return { name, schemas: [], fault: { cause, remedy } };
  }
  try {
    const schemas = await schemasOf(file);
    const declarations = declarationsIn(loader.finished);
    const known = request.known[name] ?? {};
    const wanted = [...schemas].filter(([exported]) => isInScope(known, exported));
    const answers = wanted.map(([exported, schema]) => {
      const declaration = declarations.get(schema) ?? { file, declared: exported };
      const digest = Object.hasOwn(known, exported) ? known[exported] : undefined;
      return {
        name: exported,
        ...declaration,
        ...describer.answer(schema, declaration.file, digest),
      };
    });
    return { name, file, schemas: answers };
  } catch (error) {
    return { name, file, schemas: [], fault: faultOf(error, file) };
  }
}

async function runTrials(): Promise<TrialAnswer[]> {
  const loaded = new Map<string, Map<string, object> | undefined>();
  const answers: TrialAnswer[] = [];
  for (const trial of request.trials) {
    if (!loaded.has(trial.entry)) {
      const entry = request.entries.find((each) => each.name === trial.entry);
      const file = entry && loader.fileOf(entry);
      loaded.set(trial.entry, file ? await schemasOf(file).catch(() => undefined) : undefined);
    }
    const schema = loaded.get(trial.entry)?.get(trial.name) as StandardSchema | undefined;
    answers.push(
      schema
        ? await trials.run(trial, schema, request.seconds, () => describer.codeIn(schema))
        : { allowed: null, document: trial.document },
    );
  }
  return answers;
}

async function answer(): Promise<Answer> {
  const entries: EntryAnswer[] = [];
  for (const entry of request.entries.filter(({ name }) => isInScope(request.known, name))) {
    entries.push(await survey(entry));
  }
  return {
    entries,
    outlines: describer.outlines,
    trials: await runTrials(),
    files: loader.files,
    dependencies: [...loader.libraries.loaded],
    ingredients: describer.ingredients,
  };
}

// What the repository's code writes lands in the copy. It may not end this process, by asking or by
// failing in the background, nor keep it alive with a timer.
process.chdir(request.root);
const exit = process.exit.bind(process);
process.exit = (status) => {
  throw new Error(`it called process.exit(${String(status ?? 0)})`);
};
process.on("uncaughtException", () => undefined);

answer()
  .then((result) => {
    fs.writeFileSync(request.answer, JSON.stringify(result));
    exit(0);
  })
  .catch((error: unknown) => {
    fs.writeSync(2, `Error: ${messageOf(error)}\n`);
    exit(1);
  });
