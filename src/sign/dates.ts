export function isoSeconds(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, "Z");
}

/** ISO 32000-2, 7.9.4. The offset is spelt out, since older readers want its apostrophes. */
export function pdfDate(date: Date): string {
  return `D:${isoSeconds(date).replace(/\D/g, "")}+00'00'`;
}

/** A PDF date in ISO 8601, keeping its offset; other text comes back as it is. */
export function isoFromPdfDate(text: string): string {
  const found = /^(?:D:)?(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?/.exec(text);
  if (!found) return text;
  const [, year, month, day, hour, minute, second = "00", utc = "", offsetHours, offsetMinutes = "00"] = found;
  const zone = offsetHours ? `${offsetHours}:${offsetMinutes}`.replace(/.00:00/, "Z") : utc;
  return `${year}-${month}-${day}T${hour}:${minute}:${second}${zone}`;
}
