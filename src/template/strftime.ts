// Liquid's date formats. Its own code reads a date through the machine's time zone, and is an hour out, or a day, around
// a change of that zone's clocks.
import { dateFormat, monthName } from "./locales.ts";

type Time = Temporal.ZonedDateTime;

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
const DIRECTIVE = /%([-_0^#:]*)(\d{0,3})[EO]?(.)/g;

/** A directive's value, and the width and the character that it is padded with. */
type Field = [read: (time: Time, flags: string, width: number) => string | number, width?: number, padding?: string];

const hour12 = ({ hour }: Time): number => hour % 12 || 12;
const text = (read: (time: Time) => string): Field => [read, 0, " "];
const pattern = (format: string): Field => text((time) => strftime(time, format));
const offset = (time: Time, flags: string): string =>
  time.offset.slice(0, 6).replace(":", flags.includes(":") ? ":" : "");
/** The days before the year's first Sunday (7) or Monday (1) are week 0. */
const week = (
  first: number,
): Field => [(time) => Math.floor((time.dayOfYear + 6 - (time.dayOfWeek + 7 - first) % 7) / 7), 2];

const FIELDS: Record<string, Field | undefined> = {
  "Y": [(time) => time.year, 4],
  "C": [(time) => Math.floor(time.year / 100), 2],
  "y": [(time) => time.year % 100, 2],
  "G": [(time) => time.yearOfWeek!, 4],
  "g": [(time) => time.yearOfWeek! % 100, 2],
  "m": [(time) => time.month, 2],
  "B": text((time) => MONTHS[time.month - 1]),
  "b": text((time) => MONTHS[time.month - 1].slice(0, 3)),
  "h": [(time) => strftime(time, "%b")],
  "V": [(time) => time.weekOfYear!, 2],
  "U": week(7),
  "W": week(1),
  "j": [(time) => time.dayOfYear, 3],
  "d": [(time) => time.day, 2],
  "e": [(time) => time.day, 2, " "],
  "q": [({ day }) => day >= 11 && day <= 13 ? "th" : ["th", "st", "nd", "rd"][day % 10] ?? "th"],
  "A": text((time) => WEEKDAYS[time.dayOfWeek - 1]),
  "a": text((time) => WEEKDAYS[time.dayOfWeek - 1].slice(0, 3)),
  "u": [(time) => time.dayOfWeek],
  "w": [(time) => time.dayOfWeek % 7],
  "H": [(time) => time.hour, 2],
  "k": [(time) => time.hour, 2, " "],
  "I": [hour12, 2],
  "l": [hour12, 2, " "],
  "p": text((time) => time.hour < 12 ? "AM" : "PM"),
  "P": text((time) => time.hour < 12 ? "am" : "pm"),
  "M": [(time) => time.minute, 2],
  "S": [(time) => time.second, 2],
  "L": [(time) => time.millisecond, 3],
  "N": [(time, _, width) => strftime(time, "%L").padEnd(width || 9, "0").slice(0, width || 9)],
  "s": [(time) => Math.floor(time.epochMilliseconds / 1000)],
  "z": [offset],
  "Z": [(time, flags) => /^[-+]/.test(time.timeZoneId) ? offset(time, flags) : time.timeZoneId],
  "D": pattern("%m/%d/%y"),
  "F": pattern("%Y-%m-%d"),
  "R": pattern("%H:%M"),
  "T": pattern("%H:%M:%S"),
  "r": pattern("%I:%M:%S %p"),
  "c": pattern("%x, %X"),
  "x": [(time) => strftime(time, "%-m/%-d/%-Y")],
  "X": [(time) => strftime(time, "%-I:%M:%S %p")],
  "n": [() => "\n"],
  "t": [() => "\t"],
  "%": [() => "%"],
};

const CLOCK = { timeStyle: "medium" } as const;
const DAY = { year: "numeric", month: "2-digit", day: "2-digit" } as const;

/** The directives that a locale changes. */
const LOCAL_FIELDS: Record<string, ((time: Time, locale: unknown, hasDay: boolean) => string) | undefined> = {
  "B": (time, locale, hasDay) => monthName(locale, time.month, "long", hasDay),
  "b": (time, locale, hasDay) => monthName(locale, time.month, "short", hasDay),
  "h": (time, locale, hasDay) => monthName(locale, time.month, "short", hasDay),
  "A": (time, locale) => inLocale(time, locale, { weekday: "long" }),
  "a": (time, locale) => inLocale(time, locale, { weekday: "short" }),
  "x": (time, locale) => inLocale(time, locale, DAY),
  "X": (time, locale) => inLocale(time, locale, CLOCK),
  "c": (time, locale) => inLocale(time, locale, { dateStyle: "medium", ...CLOCK }),
};

export function inLocale(time: Time, locale: unknown, options: Intl.DateTimeFormatOptions): string {
  return dateFormat(locale, options).format(time.epochMilliseconds + time.offsetNanoseconds / 1e6);
}

export function strftime(time: Time, format: string, locale?: unknown): string {
  const hasDay = /%[-_0]?[de]/.test(format);
  return format.replace(DIRECTIVE, (typed, flags: string, digits: string, name: string) => {
    const [read, width = 0, padding = "0"] = FIELDS[name] ?? [];
    if (!read) return typed;
    const local = locale === undefined ? undefined : LOCAL_FIELDS[name]?.(time, locale, hasDay);
    const value = inCase(local ?? String(read(time, flags, Number(digits))), flags);
    if (flags.includes("-")) return value;
    const fill = flags.includes("_") ? " " : flags.includes("0") ? "0" : padding;
    const sign = fill === "0" && value.startsWith("-") ? "-" : "";
    return sign + value.slice(sign.length).padStart((Number(digits) || width) - sign.length, fill);
  });
}

/** `^` asks for capitals, and `#` for the other case. */
function inCase(value: string, flags: string): string {
  if (!/[\^#]/.test(flags)) return value;
  return flags.includes("^") || /[a-z]/.test(value) ? value.toUpperCase() : value.toLowerCase();
}
