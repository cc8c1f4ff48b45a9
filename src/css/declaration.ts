import { quote } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { recent } from "../base/recent.ts";
import type { CssImage } from "../model/computed_style.ts";
import { type AttributeGetter, usesAttributes, withAttributes } from "./attr.ts";
import { propertyNamed } from "./properties/mod.ts";
import { isNeutral, NOT_ON_PAPER, OF_SVG, VENDOR_PREFIX } from "./properties/passed_over.ts";
import type { Property, Settings } from "./properties/property.ts";
import { FIXED_SURROUNDINGS } from "./surroundings.ts";
import { plainSource, type Source, within } from "./syntax/source.ts";
import { isWorthKeeping, type Statement, tokensOf } from "./syntax/statements.ts";
import { isDelim, isKeyword, serialise, someToken, type Token, tokenise } from "./syntax/tokens.ts";
import { type Context, keyword, readAll, type Surroundings, WIDE_KEYWORDS } from "./values/reader.ts";
import { isWellFormed, substitute, usesVariables, type Variables } from "./variables.ts";

export type WideKeyword = typeof WIDE_KEYWORDS[number];

/** What a value comes to: a keyword that every property takes, or settings, which may wait for the element. */
export type Meaning = WideKeyword | Settings | ((surroundings: Surroundings) => Settings);

export interface Declaration {
  /** In lower case, unless it is a custom property's. */
  name: string;
  value: Token[];
  isImportant: boolean;
  /** Undefined for a custom property, and for one that we lack. */
  property: Property | undefined;
  source: Source;
  offset: number;
  /** `pending` where it waits for variables; undefined where the value is invalid. */
  meaning(): Meaning | "pending" | undefined;
  usesAttributes: boolean;
  /** By the text that substitution gave. */
  substituted?: Map<string, Meaning | undefined>;
}

/** CSS Quirks, 3.1 and 3.2. */
const QUIRKY =
  /^(?:(?:m(?:in|ax)-)?(?:width|height)|top|right|bottom|left|(?:margin|padding)(?:-(?:top|right|bottom|left))?|border(?:-(?:top|right|bottom|left))?-(?:width|color)|border-spacing|background-(?:color|position)|color|clip|font-size|(?:letter|word)-spacing|text-indent|vertical-align)$/;
/** An escape could spell any of them. */
const MAY_NAME_FILE = /url|src|image|\\/i;
const NOWHERE = plainSource("");
const recentDeclarations = recent<Declaration | undefined>(2000);
const wideKeyword = keyword(...WIDE_KEYWORDS);

export function isCustom(name: string): boolean {
  return name.startsWith("--");
}

/** Those of a block, without the rules nested in it. */
export function declarationsOf(statements: Statement[], source: Source): Declaration[] {
  return statements.filter(({ block }) => !block).flatMap((statement) => {
    const { text, offset } = statement;
    const declaration = declarationOf(statement, source);
    // `*zoom: 1` is meant to be invalid, in all but old browsers.
    if (!declaration && text[0] !== "*") source.warn(offset, `${quote(text.trim())} is not a declaration`);
    return declaration ?? [];
  });
}

/** A value that names no file means the same in every sheet, so the documents of a run read it once. */
function declarationOf(statement: Statement, source: Source): Declaration | undefined {
  const { text, offset } = statement;
  if (!isWorthKeeping(statement, source) || MAY_NAME_FILE.test(text)) {
    return declarationFrom(tokensOf(statement, source), source, offset);
  }
  const { quirks } = source;
  const read = (): Declaration | undefined => declarationFrom(tokensOf(statement, source), { ...NOWHERE, quirks }, 0);
  const known = recentDeclarations(`${quirks} ${text}`, read);
  return known && { ...known, source, offset };
}

export function declarationFrom(tokens: Token[], source: Source, offset: number): Declaration | undefined {
  const [first, colon] = tokens;
  if (first?.kind !== "ident" || !isDelim(colon, ":")) return undefined;
  const isImportant = isDelim(tokens.at(-2), "!") && isKeyword(tokens.at(-1), "important");
  const name = isCustom(first.text) ? first.text : first.lower;
  const value = tokens.slice(2, isImportant ? -2 : undefined);
  return declared({ name, isImportant, property: propertyNamed(name), source, offset }, value);
}

function declared(head: Omit<Declaration, "value" | "meaning" | "usesAttributes">, value: Token[]): Declaration {
  const meaning = lazy(() => {
    const waits = isCustom(head.name) || declaration.usesAttributes || usesVariables(value);
    return !waits ? meaningOf(value, declaration) : isWellFormed(value) ? "pending" : undefined;
  });
  const declaration: Declaration = { ...head, value, meaning, usesAttributes: usesAttributes(value) };
  return declaration;
}

/** The declaration as it stands for one element. As with variables, a value that turns out invalid is `unset`. */
export function forElement(declaration: Declaration, attribute: AttributeGetter): Declaration {
  const { name, isImportant, property, source, offset, value } = declaration;
  const head = { name, isImportant, property, source, offset };
  const tokens = withAttributes(value, attribute);
  const own = tokens && declared(head, tokens);
  if (own && (!property || own.meaning())) return own;
  if (own) complainOf(declaration, value);
  return declared(head, tokenise(isCustom(name) ? "initial" : "unset"));
}

function meaningOf(tokens: Token[], { name, property, source, offset }: Declaration): Meaning | undefined {
  let isRelative = false;
  const context: Context = {
    surroundings: () => (isRelative = true, FIXED_SURROUNDINGS),
    image: (url): CssImage => source.image(offset, url),
    quirks: source.quirks && QUIRKY.test(name),
  };
  const wide = readAll(wideKeyword, tokens, context);
  const settings = wide ? undefined : property && readAll(property.read, tokens, context);
  if (!settings || !isRelative) return wide ?? settings;
  return (surroundings) => readAll(property!.read, tokens, { ...context, surroundings: () => surroundings }) ?? {};
}

/** The value with its variables in place. */
export function valueUnder(declaration: Declaration, variables: Variables): Token[] | undefined {
  const { value, source, offset } = declaration;
  return usesVariables(value) ? within(source, offset, () => substitute(value, variables)) : value;
}

/** CSS Variables 1, 3.1: a value that is invalid once substituted is `unset`. */
export function meaningUnder(declaration: Declaration, variables: Variables, complaints: (() => void)[]): Meaning {
  const meaning = declaration.meaning()!;
  if (meaning !== "pending") return meaning;
  const tokens = valueUnder(declaration, variables);
  if (!tokens?.length) return "unset";
  const known = declaration.substituted ??= new Map();
  const key = serialise(tokens);
  if (!known.has(key)) known.set(key, meaningOf(tokens, declaration));
  if (!known.get(key)) complaints.push(() => complainOf(declaration, tokens));
  return known.get(key) ?? "unset";
}

/** Warns of a declaration that has no effect, unless it was not meant to have one here. */
export function complainOf({ name, property, source, offset }: Declaration, value: Token[]): void {
  const text = serialise(value);
  const isForOthers = (!isCustom(name) && VENDOR_PREFIX.test(name)) || /\\[09]$|^progid:/i.test(text) ||
    someToken(value, ({ kind, lower }) => (kind === "ident" || kind === "function") && /^-[a-z]+-/.test(lower));
  if (isForOthers || NOT_ON_PAPER.test(name)) return;
  if (property || isCustom(name)) source.warn(offset, `the value ${quote(text)} of ${name} is not supported`);
  else if (!OF_SVG.test(name) && !isNeutral(name, text.toLowerCase())) {
    source.warn(offset, `the property ${quote(name)} is not supported`);
  }
}
