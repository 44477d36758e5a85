// Whether consumers read an exported type, supply it, or both. A type that only results reach is an
// output, and one that only parameters reach is an input. With no use to go by, it is both.

import ts from "typescript";
import { symbolOf } from "./internals";
import type { Export } from "./load/api";
import { outline } from "./load/outline";
import { isTagged } from "./load/tags";
import type { Leniency, Request } from "./protocol";
import type { Polarity } from "./walk/suspect";
import { isConstructed, isOptional } from "./walk/types";
import { AGAINST, ALONG, combined } from "./walk/variance";
import type { Walk } from "./walk/walk";

const BOTH = ALONG | AGAINST;
const CONFIGURED = { output: ALONG, input: AGAINST, both: BOTH };

export class Roles {
  private readonly walked = new Map<ts.Symbol, number>();
  private written: Map<ts.Symbol, number> | undefined;

  constructor(
    private readonly walk: Walk,
    private readonly configured: Request["role"],
  ) {}

  /** Notes a use that the walk came upon. Says whether it is news. */
  note({ symbol }: Export, polarity: Polarity): boolean {
    const known = this.walked.get(symbol) ?? 0;
    const way = polarity === "read" ? ALONG : AGAINST;
    this.walked.set(symbol, known | way);
    return (known & way) === 0;
  }

  /** Why a consumer who uses the type this way is an unusual one, if so. */
  leniency({ symbol }: Export, polarity: Polarity): Leniency | undefined {
    const faking = this.faking(symbol);
    if (faking) {
      return polarity === "supply" ? faking : undefined;
    }
    const ways = this.configured
      ? CONFIGURED[this.configured]
      : (this.walked.get(symbol) ??
        this.writtenUses().get(symbol) ??
        this.schemaRole(symbol) ??
        BOTH);
    if (ways & (polarity === "read" ? ALONG : AGAINST)) {
      return undefined;
    }
    return polarity === "read" ? "input-read" : "output-built";
  }

  /** If only the package makes values of a type, what a consumer does who writes one out. */
  faking(symbol: ts.Symbol): Leniency | undefined {
    if (isConstructed(this.walk.from.checker, symbol)) {
      return "class-faked";
    }
    const members = symbol.flags & ts.SymbolFlags.Interface ? symbol.members?.values() : undefined;
    const demandsInternals = [...(members ?? [])].some(
      (one) => !isOptional(one) && isTagged(one.valueDeclaration, ["internal", "private"]),
    );
    return demandsInternals && !this.configured ? "output-built" : undefined;
  }

  /** `z.input<typeof Order>` says by its name what it is for. */
  private schemaRole(symbol: ts.Symbol): number | undefined {
    const written = symbol.declarations?.find(ts.isTypeAliasDeclaration)?.type.getText() ?? "";
    const helper = /^(?:\w+\.)?(?:Infer)?(infer|input|output|TypeOf)<typeof /i.exec(written)?.[1];
    return helper === undefined
      ? undefined
      : CONFIGURED[helper.toLowerCase() === "input" ? "input" : "output"];
  }

  /** The uses that the syntax shows. The walk does not see `Mode` in `mode?: Mode`, nor a base interface. */
  private writtenUses(): Map<ts.Symbol, number> {
    if (this.written) {
      return this.written;
    }
    const { from, to, variances } = this.walk;
    const uses = new Map<ts.Symbol, number>();
    const seen = new Map<ts.Symbol, number>();
    const visit = (symbol: ts.Symbol, given: number): void => {
      const way = symbol.flags & ts.SymbolFlags.Class ? ALONG : given & BOTH;
      const known = seen.get(symbol) ?? 0;
      if ((known | way) === known) {
        return;
      }
      seen.set(symbol, known | way);
      for (const declaration of (symbol.declarations ?? []).filter(
        (one) => from.side.isOwn(one) && !ts.isSourceFile(one),
      )) {
        const { references, literals } = outline(declaration);
        for (const literal of literals) {
          visit(symbolOf(literal) ?? symbol, combined(way, variances.wayTo(literal, declaration)));
        }
        for (const reference of references) {
          const [target] = from.digests.targetOf(reference);
          const isType = ts.isPartOfTypeNode(reference) || ts.isPartOfTypeNode(reference.parent);
          const isOwn = target?.declarations?.some((one) => from.side.isOwn(one));
          if (
            target &&
            target !== symbol &&
            isOwn &&
            isType &&
            target.flags & ts.SymbolFlags.Type
          ) {
            const inner = combined(way, variances.wayTo(reference, declaration)) & BOTH;
            uses.set(target, (uses.get(target) ?? 0) | inner);
            visit(target, inner);
          }
        }
      }
    };
    for (const { id, symbol, isValue } of from.exports.values()) {
      const other = to.exports.get(id);
      if (isValue && other && from.digests.of(symbol).hash !== to.digests.of(other.symbol).hash) {
        visit(symbol, ALONG);
      }
    }
    this.written = uses;
    return uses;
  }
}
