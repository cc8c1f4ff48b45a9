/** A PDF date (ISO 32000-2, 7.9.4) in ISO 8601; any other text as it is. */
export function isoDate(text: string): string {
  const parts = /^(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:(Z)[\d']*|([+-]\d\d)'?(\d\d)?'?)?$/.exec(text);
  if (!parts) return text;
  const [, year, month = "01", day = "01", hour = "00", minute = "00", second = "00", utc, hours, minutes = "00"] =
    parts;
  return `${year}-${month}-${day}T${hour}:${minute}:${second}${utc ?? (hours ? `${hours}:${minutes}` : "")}`;
}
