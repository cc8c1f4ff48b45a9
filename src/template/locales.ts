import { Failure, quote } from "../base/failure.ts";
import { unshield } from "../model/shield.ts";

/** What a document says of itself. `locale` governs every filter, and `language` only `money`. */
export interface Locales {
  locale?: string;
  language?: string;
}

/** Intl would fall back on the machine's own language for one that it does not know. */
export function knownLocale(typed: unknown): string {
  const tag = unshield(String(typed)).trim().replaceAll("_", "-");
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(tag);
    if (known) return known;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Failure(`${quote(tag)} is not a known language or locale, such as en, de or fr-CH`);
}

/** Making a formatter takes a hundred times as long as using one. */
function remembering<Options, Format>(
  Formatter: new (locale: string, options: Options) => Format,
): (locale: unknown, options: Options) => Format {
  const made = new Map<string, Format>();
  return (locale, options) => {
    const key = `${locale} ${JSON.stringify(options)}`;
    if (!made.has(key)) made.set(key, new Formatter(knownLocale(locale), options));
    return made.get(key)!;
  };
}

export const numberFormat = remembering<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dateFormats = remembering<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);

/** Always Gregorian, as the numbers beside its names are. It is given a wall clock's time as if that were UTC. */
export function dateFormat(locale: unknown, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return dateFormats(locale, { ...options, calendar: "gregory", timeZone: "UTC" });
}

/** Polish and Russian, among others, inflect a month that stands beside a day. */
export function monthName(locale: unknown, month: number, width: "long" | "short", besideDay: boolean): string {
  const date = Date.UTC(2001, month - 1);
  const parts = besideDay ? dateFormat(locale, { month: width, day: "numeric" }).formatToParts(date) : [];
  const inflected = parts.find(({ type, value }) => type === "month" && /\p{L}/u.test(value));
  return inflected?.value ?? dateFormat(locale, { month: width }).format(date);
}
