// Custom properties (CSS Variables 1), substituted only when something asks for them.
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { isCall, isDelim, requireShallow, someToken, type Token } from "./syntax/tokens.ts";

/** An `@property` rule. */
export interface Registration {
  inherits: boolean;
  initial: Token[] | undefined;
}

/** The custom properties of one style. */
export interface Variables {
  /** What it declares itself, as written. */
  own: Map<string, Token[]>;
  parent: Variables | undefined;
  registered: Map<string, Registration>;
  computed?: Map<string, Token[] | undefined>;
}

/** The properties that are being worked out, the outermost first. */
type Trail = { name: string; of: Variables; isCyclic: boolean }[];

export function usesVariables(tokens: Token[]): boolean {
  return someToken(tokens, (token) => isCall(token, "var") || isCall(token, "env"));
}

/** Whether it could be a custom property's value, or one that waits for variables. */
export function isWellFormed(tokens: Token[]): boolean {
  const isFaulty = (token: Token): boolean => {
    if (!isCall(token, "var")) return token.kind === "bad";
    const [name, comma] = token.children;
    const stray = token.children.some((each) => isDelim(each, "!") || isDelim(each, ";"));
    return name?.kind !== "ident" || !name.text.startsWith("--") || (comma && !isDelim(comma, ",")) || stray;
  };
  return !tokens.some((token) => isDelim(token, "!")) && !someToken(tokens, isFaulty);
}

/** Undefined where a variable has neither a value nor a fallback. */
export function substitute(tokens: Token[], variables: Variables, trail: Trail = []): Token[] | undefined {
  const result: Token[] = [];
  for (const token of tokens) {
    if (isCall(token, "var") || isCall(token, "env")) {
      const comma = token.children.findIndex((each) => isDelim(each, ","));
      const value = (token.lower === "var" ? valueOf(token.children[0].text, variables, trail) : undefined) ??
        (comma < 0 ? undefined : substitute(token.children.slice(comma + 1), variables, trail));
      if (!value) return undefined;
      value.forEach((each, at) => result.push(at ? each : { ...each, spaced: token.spaced }));
    } else if (token.children.length) {
      const children = substitute(token.children, variables, trail);
      if (!children) return undefined;
      result.push({ ...token, children });
    } else result.push(token);
    if (result.length > LIMITS.valueTokens) break;
  }
  if (sizeOf(result, 0) > LIMITS.valueTokens) {
    throw new Failure(`variables make a value longer than the limit of ${LIMITS.valueTokens} tokens`);
  }
  return result;
}

function sizeOf(tokens: Token[], depth: number): number {
  requireShallow(depth);
  let size = tokens.length;
  for (let at = 0; at < tokens.length && size <= LIMITS.valueTokens; at++) {
    if (tokens[at].children.length) size += sizeOf(tokens[at].children, depth + 1);
  }
  return size;
}

function valueOf(name: string, variables: Variables, trail: Trail): Token[] | undefined {
  const computed = variables.computed ??= new Map();
  if (computed.has(name)) return computed.get(name);
  const start = trail.findIndex((step) => step.name === name && step.of === variables);
  if (start >= 0) {
    for (const step of trail.slice(start)) step.isCyclic = true;
    return undefined;
  }
  const { inherits = true, initial } = variables.registered.get(name) ?? {};
  const own = variables.own.get(name);
  const word = !own ? "unset" : own.length === 1 && own[0].kind === "ident" ? own[0].lower : "";
  let value: Token[] | undefined;
  if (word === "inherit" || (word === "unset" && inherits)) {
    value = variables.parent && valueOf(name, variables.parent, trail);
  } else if (word !== "initial" && word !== "unset") {
    const step = { name, of: variables, isCyclic: false };
    requireShallow(trail.length + 1);
    value = substitute(own!, variables, [...trail, step]);
    if (step.isCyclic) value = undefined;
  }
  computed.set(name, value ??= initial);
  return value;
}
