import {
  fromLiteral,
  type Literal,
  PDFArray,
  PDFDict,
  PDFName,
  PDFNull,
  PDFNumber,
  type PDFObject,
  PDFRawStream,
} from "./objects.ts";
import { decodeText, nameText, stringBytes } from "./text_strings.ts";

// Each getter follows references, and gives undefined for an entry that is missing, null or of another type.

/** A dictionary, a stream (meaning its dictionary), or anything else, which has no entries. */
type Owner = PDFObject | undefined;

const names = new Map<string, PDFName>();

/** pdf-lib runs a regular expression over a name each time that it is asked for one. */
function nameOf(key: string): PDFName {
  let name = names.get(key);
  if (!name) names.set(key, name = PDFName.of(key));
  return name;
}

export function dictOf(owner: Owner): PDFDict | undefined {
  return owner instanceof PDFRawStream ? owner.dict : owner instanceof PDFDict ? owner : undefined;
}

/** The entry as written, so perhaps a reference. */
export function getRaw(owner: Owner, key: string): PDFObject | undefined {
  return dictOf(owner)?.get(nameOf(key));
}

export function get(owner: Owner, key: string): PDFObject | undefined {
  const value = dictOf(owner)?.lookup(nameOf(key));
  return value === PDFNull ? undefined : value;
}

export function getDict(owner: Owner, key: string): PDFDict | undefined {
  const value = get(owner, key);
  return value instanceof PDFDict ? value : undefined;
}

export function getArray(owner: Owner, key: string): PDFArray | undefined {
  const value = get(owner, key);
  return value instanceof PDFArray ? value : undefined;
}

export function getStream(owner: Owner, key: string): PDFRawStream | undefined {
  const value = get(owner, key);
  return value instanceof PDFRawStream ? value : undefined;
}

export function getNumber(owner: Owner, key: string): number | undefined {
  const value = get(owner, key);
  return value instanceof PDFNumber ? value.asNumber() : undefined;
}

export function getName(owner: Owner, key: string): string | undefined {
  const value = get(owner, key);
  return value instanceof PDFName ? nameText(value) : undefined;
}

export function getText(owner: Owner, key: string): string | undefined {
  return textOf(get(owner, key));
}

/** An array's items, resolved. A lone value counts as a list of one, as /Contents, /Filter and /K allow. */
export function getList(owner: Owner, key: string): PDFObject[] {
  const value = get(owner, key);
  if (!(value instanceof PDFArray)) return value ? [value] : [];
  return Array.from({ length: value.size() }, (_, index) => value.lookup(index) ?? PDFNull);
}

/** As `getList`, but with references left as they are. */
export function getRawList(owner: Owner, key: string): PDFObject[] {
  return getArray(owner, key)?.asArray() ?? [getRaw(owner, key) ?? []].flat();
}

export function getNumbers(owner: Owner, key: string): number[] | undefined {
  const items = getList(owner, key);
  const numbers = items.filter((item) => item instanceof PDFNumber).map((item) => item.asNumber());
  return items.length > 0 && numbers.length === items.length ? numbers : undefined;
}

export type Rectangle = [left: number, bottom: number, right: number, top: number];

/** A rectangle may be written from any two opposite corners. */
export function getRectangle(owner: Owner, key: string): Rectangle | undefined {
  const numbers = getNumbers(owner, key);
  if (numbers?.length !== 4) return undefined;
  const [x1, y1, x2, y2] = numbers;
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

/** The text of a string or a name. */
export function textOf(object: PDFObject | undefined): string | undefined {
  if (object instanceof PDFName) return nameText(object);
  const bytes = stringBytes(object);
  return bytes && decodeText(bytes);
}

/** Sets an entry; undefined removes it. */
export function put(dict: PDFDict, key: string, value: Literal): void {
  if (value === undefined) dict.delete(nameOf(key));
  else dict.set(nameOf(key), fromLiteral(dict.context, value));
}

/** Adds to the array at `key`, wherever that is stored, making it if there is none. */
export function pushTo(dict: PDFDict, key: string, item: PDFObject): void {
  const array = getArray(dict, key);
  if (array) array.push(item);
  else put(dict, key, [item]);
}
