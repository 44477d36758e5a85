// Decides which packages a change can have touched, loads them, and compares each in both directions.

import fs from "node:fs";
import { aliasDoubts, strippedDoubts, syntaxDoubts } from "./doubts";
import { ambientFiles } from "./load/ambient";
import { Api } from "./load/api";
import { Digests } from "./load/digests";
import { consulted, Files, isDeclarationFile } from "./load/files";
import { Side } from "./load/side";
import { withoutTwins } from "./load/twins";
import { Losses } from "./losses";
import type { Answer, Package, PackageAnswer, Request } from "./protocol";
import { Scope } from "./scope";

type Pair<Type> = [before: Type, after: Type];

interface Compared {
  answer: PackageAnswer;
  /** The exports through which a break may reach the package's dependents. An addition cannot. */
  risky: Set<string>;
}

const both = <From, To>(
  [before, after]: Pair<From>,
  make: (one: From, index: number) => To,
): Pair<To> => [make(before, 0), make(after, 1)];

function comparePackage(
  request: Request,
  scope: Scope,
  apis: Pair<Api>,
  copies: string[],
): Compared {
  const [before, after] = apis;
  const { name } = after.description;
  const unparsed = syntaxDoubts(apis);
  const lost = new Losses(before, after, "break", request.role).find();
  const losses = [lost, new Losses(after, before, "widening", request.role).find(lost.facts)];
  // The compiler's guess at a file that it cannot parse proves nothing.
  const counts = ({ place }: { place: { file: string } }): boolean =>
    !unparsed.some((doubt) => doubt.place.file === place.file) &&
    !apis.some((api) => api.belongsToPeer(place.file));
  const reached = new Set([...apis.flatMap((api) => api.reachedFiles()), ...copies]);
  const unreached = scope.changesOf(name).filter((file) => !reached.has(file));
  const unseen = [...strippedDoubts(before, after), ...aliasDoubts(after, scope, unreached)];
  const answer = {
    name,
    unreached: unreached.filter((file) => isDeclarationFile(file) && scope.showsAChange(file)),
    touched: losses.some(({ changed }) => changed.length > 0),
    facts: losses.flatMap(({ facts }) => facts).filter(counts),
    doubts: [...unparsed, ...unseen, ...losses.flatMap(({ doubts }) => doubts).filter(counts)],
  };
  const breaks = answer.facts.some(
    ({ direction, leniency }) => direction === "break" && leniency !== "internal",
  );
  return {
    answer,
    risky: new Set(breaks ? lost.changed.map((one) => one.name.split(".")[0]) : []),
  };
}

/** Loads the packages into one program for each side, since they share most of their files. */
function compareAll(
  request: Request,
  scope: Scope,
  files: Pair<Files>,
  given: Pair<Package>[],
): Compared[] {
  const originals = given.map((pair) => withoutTwins(files, pair));
  const packages = originals.map((one) => one.sides as Pair<Package>);
  const entries = packages.flat().flatMap((one) => one.entries);
  const workspaces = both([request.before, request.after], (side, index) =>
    side.packages.map(
      (one) => packages.find((pair) => pair[index].name === one.name)?.[index] ?? one,
    ),
  );
  const sides = Side.pair(
    ...both(workspaces, (workspace, index) => {
      const ambient = packages.flatMap((pair) =>
        ambientFiles(files[index], workspace, pair[index]),
      );
      return new Side(files[index], workspace, entries, ambient);
    }),
  );
  const digests = both(sides, (side, index) => new Digests(side, sides[1 - index]));
  return packages.map((pair, at) =>
    comparePackage(
      request,
      scope,
      both(pair, (one, index) => new Api(sides[index], digests[index], one, pair[1 - index])),
      originals[at].copies,
    ),
  );
}

export function answer(request: Request): Answer {
  const pack = fs.openSync(request.pack, "r");
  const files = both(
    [request.before, request.after],
    (side) => new Files(side.root, pack, { ...request.common, ...side.files }, side.isOnDisk),
  );
  const packages = request.compare.map((name) =>
    both(
      [request.before, request.after],
      (side) =>
        side.packages.find((one) => one.name === name) ?? {
          name,
          folder: "",
          entries: [],
          peers: [],
        },
    ),
  );
  const scope = new Scope(request, ...files);
  const answers: PackageAnswer[] = [];
  let waiting = packages;
  let round = packages.filter((pair) => scope.hasChanged(...pair));
  while (round.length > 0) {
    const compared = compareAll(request, scope, files, round);
    answers.push(...compared.map((one) => one.answer));
    waiting = waiting.filter((pair) => !round.includes(pair));
    round = waiting.filter(([, user]) =>
      compared.some(
        ({ risky, answer: { name } }) =>
          (risky.size > 0 && scope.uses(user, name, risky)) || scope.reachesInto(user, name),
      ),
    );
  }
  return { packages: answers, consulted: [...consulted] };
}
