import { toValue } from "liquidjs";
import { quote } from "../base/failure.ts";
import { unshield } from "../model/shield.ts";
import { argumentsOf, type Filters } from "./liquid_filters.ts";
import { LocalValue } from "./local_values.ts";
import { knownLocale, type Locales } from "./locales.ts";
import { inLocale, strftime } from "./strftime.ts";

const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const DAY_FIRST = /^(\d\d?)(?:st|nd|rd|th|\.)?(?: of)?[ -]([a-z]{3})[a-z]*\.?,?[ -](\d{4})$/i;
const MONTH_FIRST = /^([a-z]{3})[a-z]*\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const WITH_TIME =
  /^(.*?)(?:(?:T|,? | at )(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)(?: ?([ap])m)? ?(?:Z|UTC|GMT)?(?:([-+]\d\d):?(\d\d)?)?)?$/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
/** Fewer digits are a spreadsheet's day number or 20240301; more are milliseconds. */
const UNIX_SECONDS = /^\d{9,10}$/;

const DEFAULT_FORMAT = "%A, %B %-e, %Y at %-l:%M %P %z";
const STYLES = ["short", "medium", "long", "full"] as const;

/** Liquid's date filters, none of which knows the machine's time zone or language. */
export function dateFilters(now: Date, locales: () => Locales): Filters {
  const date = (value: unknown, format: unknown, zone?: unknown, locale?: unknown): string => {
    const text = value instanceof LocalValue ? value.plainSpelling : textOf(value);
    if (!text) return "";
    const time = inZone(/^(now|today)$/.test(text) ? now.toISOString() : isoDate(text, textOf(value)), textOf(zone));
    const pattern = format !== undefined ? textOf(format) : locale ? "long" : DEFAULT_FORMAT;
    const dateStyle = STYLES.find((style) => style === pattern);
    return dateStyle ? inLocale(time, locale ?? "en", { dateStyle }) : strftime(time, pattern, locale);
  };
  const inWords = (month: string) => (value: unknown, type?: unknown, style?: unknown): string =>
    date(value, type !== "ordinal" ? `%d ${month} %Y` : style === "US" ? `${month} %-d%q, %Y` : `%-d%q ${month} %Y`);
  return {
    date(value, ...args): string {
      const { format, zone, locale } = argumentsOf("date", args, ["format", "zone", "locale"]);
      if (locale !== undefined) return date(value, format, zone, knownLocale(locale));
      return isLocale(textOf(zone))
        ? date(value, format, undefined, knownLocale(zone))
        : date(value, format, zone, locales().locale);
    },
    date_to_string: inWords("%b"),
    date_to_long_string: inWords("%B"),
    date_to_rfc822: (value) => date(value, "%a, %d %b %Y %H:%M:%S %z"),
    date_to_xmlschema: (value) => date(value, "%Y-%m-%dT%H:%M:%S%:z"),
  };
}

/** So that a locale can stand in the zone's place. A few zones, such as cet and gb, look like one. */
function isLocale(text: string): boolean {
  if (!/^[a-z]{2,3}([-_][A-Za-z\d]{2,8})*$/.test(text)) return false;
  try {
    inZone("2000-01-01T00:00Z", text);
    return false;
  } catch {
    return true;
  }
}

function textOf(value: unknown): string {
  return unshield(String(toValue(value) ?? ""));
}

/** `zone` is a name such as Asia/Tokyo, or minutes behind UTC, as JavaScript counts them. Without one, the date's own. */
function inZone(iso: string, zone: string): Temporal.ZonedDateTime {
  const instant = Temporal.Instant.fromEpochMilliseconds(Date.parse(iso));
  try {
    return instant.toZonedDateTimeISO(
      /^-?\d+$/.test(zone) ? offsetOf(-zone) : zone || iso.replace("Z", "+00:00").slice(-6),
    );
  } catch {
    throw new Error(`${quote(zone)} is not a time zone such as Europe/Berlin`);
  }
}

function offsetOf(minutes: number): string {
  const parts = [Math.floor(Math.abs(minutes) / 60), Math.abs(minutes) % 60];
  return (minutes < 0 ? "-" : "+") + parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/**
 * A date as ISO 8601 with its time zone. JavaScript would take 01/03/2024 for January, 30 February for March, and a
 * date without a zone for local time.
 */
export function isoDate(spelling: string, typed: string = spelling): string {
  const text = spelling.trim();
  if (UNIX_SECONDS.test(text)) return new Date(Number(text) * 1000).toISOString();
  const [, date = "", typedHour = "0", rest = ":00", half, zoneHours = "+00", zoneMinutes = "00"] =
    text.replace(WEEKDAY, "").match(WITH_TIME) ?? [];
  const hour = half ? String(Number(typedHour) % 12 + (/p/i.test(half) ? 12 : 0)) : typedHour;
  const day = partsOf(date).map((part) => part.padStart(2, "0")).join("-");
  const iso = `${day}T${hour.padStart(2, "0")}${rest}${zoneHours}:${zoneMinutes}`;
  if (isNaN(Date.parse(iso)) || !new Date(day).toISOString().startsWith(day)) {
    throw new Error(`${quote(typed)} is not an unambiguous date such as 2026-03-31 or 31 March 2026${adviceOn(text)}`);
  }
  return iso;
}

function adviceOn(text: string): string {
  if (/^\d{5}(\.\d+)?$/.test(text)) return "; if it is a spreadsheet's day number, format its column as dates";
  if (/^\d\d?[-/.]\d\d?[-/.]\d\d\b/.test(text)) return "; write its year in full, and give --input-locale";
  if (!/^\d\d?\D+(\d\d?\D+)?\d{4}\b/.test(text)) return "";
  return "; --input-locale names the language that it is written in, such as de, en-GB or en-US";
}

/** Year, month and day; none where the order is not certain. */
function partsOf(date: string): string[] {
  const month = (name: string): string => String(MONTHS.indexOf(name.toLowerCase()) + 1);
  const [dayFirst, monthFirst] = [date.match(DAY_FIRST), date.match(MONTH_FIRST)];
  if (dayFirst) return [dayFirst[3], month(dayFirst[2]), dayFirst[1]];
  if (monthFirst) return [monthFirst[3], month(monthFirst[1]), monthFirst[2]];
  return date.match(YEAR_FIRST)?.slice(1) ?? [];
}
