// Edges that nobody writes down: a method to the one that it overrides, and a type to an interface that it satisfies.
import { isCallable, isType, LABEL } from "../../extract/code/facts.js";
import type { Evaluator } from "./evaluator.js";
import { overriddenAmong } from "./overloads.js";
import { offerKey, type Site } from "./unit.js";

interface ImpliedEdge {
  from: Site;
  to: Site;
  rel: "overrides" | "implements";
  isGuess?: boolean;
}

export function* impliedEdges(evaluator: Evaluator, method: Site): Iterable<ImpliedEdge> {
  const { declaration, parent, unit } = method;
  const isProperty = declaration.kind === "attribute" && unit.language.checkedNames;
  if ((declaration.kind !== "method" && !isProperty) || declaration.key === undefined || !parent) return;
  if (declaration.static && unit.language.staticsHide) return;
  const { constructorName, structuralInterfaces } = unit.language;
  if (declaration.name === constructorName || declaration.reach !== undefined) return;
  const type = evaluator.hierarchy.extendedBy(parent);
  if (!structuralInterfaces) {
    for (const to of overriddenBy(evaluator, method, parent.declaration.bases ? parent : type)) {
      yield { from: method, to, rel: "overrides" };
    }
  } else if (isType(type.declaration) && type.declaration.kind !== "interface") {
    for (const wanted of evaluator.catalog.offered(offerKey.interfaceMethod(unit.family, declaration.name))) {
      const contract = wanted.parent as Site;
      if (!satisfies(evaluator, type, contract)) continue;
      // What an embedded foreign interface asks for could not be checked.
      const isGuess = evaluator.hierarchy.lineage(contract).leavesProject;
      yield { from: method, to: wanted, rel: "overrides", isGuess };
      if (type.unit === unit) yield { from: type, to: contract, rel: "implements", isGuess };
    }
  }
}

/** The nearest method of the same name under each base. */
function overriddenBy(evaluator: Evaluator, method: Site, holder: Site): Site[] {
  const { hierarchy } = evaluator;
  const found: Site[] = [];
  for (const base of hierarchy.lineage(holder).types.slice(1)) {
    const alike = hierarchy.ownMembers(base, method.declaration.name).filter((other) => isSameMethod(method, other));
    // Calls lead to the definition, so overrides must too.
    alike.sort((a, b) => Number(a.declaration.stub ?? false) - Number(b.declaration.stub ?? false));
    const byTypes = method.unit.language.overloads ? overriddenAmong(evaluator, method, alike) : alike[0];
    // Equal labels are proof enough, since a protocol's own types stand for whatever conforms.
    const match = byTypes ?? (method.declaration.labels ? alike[0] : undefined);
    const isHidden = (): boolean =>
      found.some((nearer) => hierarchy.lineage(hierarchy.extendedBy(nearer.parent as Site)).types.includes(base));
    if (match && !isHidden()) found.push(match);
  }
  return found;
}

function isSameMethod(method: Site, other: Site): boolean {
  if (other === method || other.declaration.key === undefined) return false;
  if (method.declaration.static !== other.declaration.static) return false;
  if (!method.unit.language.overloads) return true;
  const isSameKind = isCallable(other.declaration) === isCallable(method.declaration);
  return isSameKind && sameArity(method, other) && labelsOf(method) === labelsOf(other);
}

function labelsOf({ declaration }: Site): string | undefined {
  return declaration.labels?.join().replaceAll(LABEL.optional, "");
}

function sameArity(a: Site, b: Site): boolean {
  const [most, otherMost] = [a.declaration.arity?.[1], b.declaration.arity?.[1]];
  return most === undefined || otherMost === undefined || most === otherMost;
}

function fulfils(member: Site, wanted: Site): boolean {
  const [shape, wantedShape] = [member.declaration.shape, wanted.declaration.shape];
  const shapesAgree = shape === undefined || wantedShape === undefined || shape === wantedShape;
  return isCallable(member.declaration) && sameArity(member, wanted) && shapesAgree;
}

function satisfies({ catalog, hierarchy }: Evaluator, type: Site, contract: Site): boolean {
  const { parts } = hierarchy.lineage(catalog.touch(contract));
  // An interface that names a concrete type is a constraint, which nothing implements.
  if (parts.some((part) => part.members && part.declaration.kind !== "interface")) return false;
  return parts.every((part) =>
    [...(catalog.touch(part).members?.keys() ?? [])].every((name) => {
      const wanted = catalog.membersOf(part, name)?.[0];
      return wanted && hierarchy.members(type, name)?.some((member) => fulfils(member, wanted));
    }),
  );
}
