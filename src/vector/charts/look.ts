// What a chart takes from its document, unless its own `config` says otherwise.
import type { Spec } from "./data.ts";

export interface ChartLook {
  family: string;
  accent: string;
  language: string | undefined;
  /** Of the page's text, in pixels. */
  width: number;
}

const [MUTED, RULE] = ["#59616b", "#d5d9de"];
const AFTER_ACCENT = [
  "#e08a1e",
  "#3d9a8b",
  "#c8504f",
  "#8a6bb1",
  "#7fa843",
  "#6baed6",
  "#9c755f",
  "#d981b0",
  "#8c939b",
];

export function configOf({ family, accent, language = "en" }: ChartLook): Spec {
  return {
    font: family,
    background: "transparent",
    padding: 2,
    mark: { color: accent },
    range: { category: [accent, ...AFTER_ACCENT] },
    view: { stroke: null },
    axis: { labelColor: MUTED, labelFontSize: 11, domainColor: MUTED, tickColor: MUTED, gridColor: RULE },
    legend: { labelFontSize: 11 },
    locale: localeOf(language),
  };
}

/** In the form that D3 takes. */
function localeOf(language: string): Spec {
  const parts = new Intl.NumberFormat(language).formatToParts(1234567.5);
  const sign = (type: string): string | undefined => parts.find((part) => part.type === type)?.value;
  const names = (count: number, dateAt: (at: number) => number, options: Intl.DateTimeFormatOptions): string[] => {
    const { format } = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC", calendar: "gregory" });
    return Array.from({ length: count }, (_, at) => format(dateAt(at)));
  };
  // 2023 began on a Sunday.
  const days = (weekday: "long" | "short"): string[] => names(7, (at) => Date.UTC(2023, 0, at + 1), { weekday });
  const months = (month: "long" | "short"): string[] => names(12, (at) => Date.UTC(2023, at), { month });
  return {
    number: { decimal: sign("decimal"), thousands: sign("group"), grouping: [3], currency: ["$", ""] },
    time: {
      dateTime: "%x, %X",
      date: "%Y-%m-%d",
      time: "%H:%M:%S",
      periods: ["AM", "PM"],
      days: days("long"),
      shortDays: days("short"),
      months: months("long"),
      shortMonths: months("short"),
    },
  };
}

/** A single plot with no size of its own is as wide as the text, axes and legend included. */
export function sized(spec: Spec, { width }: ChartLook): Spec {
  const isSplit = ["row", "column", "facet"].some((channel) => channel in Object(spec.encoding));
  if (isSplit || !(spec.mark || spec.layer) || (spec.width ?? "container") !== "container") return spec;
  const isRound = "theta" in Object(spec.encoding);
  if (isRound && !spec.width) return { width: 220, height: 220, ...spec };
  // Rows of labels need the height that Vega-Lite gives them.
  const { y } = Object(spec.encoding);
  const hasRows = y?.field && !y.aggregate && !y.bin && !y.timeUnit && !/^(quantitative|temporal)$/.test(y.type);
  const height = (spec.height ?? "container") !== "container"
    ? spec.height
    : hasRows
    ? undefined
    : Math.round(width / 3);
  return { autosize: { type: "fit-x", contains: "padding" }, ...spec, width, height };
}
