import { toValue } from "liquidjs";
import { quote } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { unshield } from "../model/shield.ts";
import { exactDigits, requireNumber } from "./amounts.ts";
import { argumentsOf, type Filters } from "./liquid_filters.ts";
import { type Locales, numberFormat } from "./locales.ts";

const MOST_DECIMALS = 100;

const currencies = lazy(() => new Set(Intl.supportedValuesOf("currency")));

/** In German, `1234.5 | number: 2` is 1.234,50 and `1234.5 | money: "EUR"` is 1.234,50 €. */
export function numberFilters(locales: () => Locales): Filters {
  const format = (value: unknown, locale: unknown, options: Intl.NumberFormatOptions): string =>
    numberFormat(locale, { ...options, signDisplay: "negative" }).format(exactDigits(value));
  return {
    number(value, ...args): string {
      const { decimals, locale } = argumentsOf("number", args, ["decimals", "locale"]);
      return format(value, locale ?? locales().locale ?? "en", withDecimals(decimals ?? 0));
    },
    money(value, ...args): string {
      const { currency, locale, decimals } = argumentsOf("money", args, ["currency", "locale", "decimals"]);
      return format(value, locale ?? locales().locale ?? locales().language ?? "en", {
        style: "currency",
        currency: currencyOf(currency),
        ...decimals !== undefined && withDecimals(decimals),
      });
    },
  };
}

function withDecimals(decimals: unknown): Intl.NumberFormatOptions {
  const places = requireNumber(decimals).toNumber();
  if (!(places >= 0 && places <= MOST_DECIMALS)) throw new Error(`decimals must be from 0 to ${MOST_DECIMALS}`);
  return { minimumFractionDigits: places, maximumFractionDigits: places };
}

function currencyOf(typed: unknown): string {
  if (typed === undefined) throw new Error('money needs a currency, as in | money: "EUR"');
  const code = unshield(String(toValue(typed))).trim();
  if (currencies().has(code.toUpperCase())) return code;
  throw new Error(`${quote(code)} is not a currency code such as EUR, USD or JPY`);
}
