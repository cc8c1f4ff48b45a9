/** The private-use area holds the bullets of the Symbol and Wingdings fonts. */
const BULLET = /^(?:[•◦▪▫■□●○◆◇‣⁃∙▶►➢➤✓✔☐☑☒・※\uf020-\uf0ff] ?|[-–—*·∗] |o (?=\p{Lu}))(?=\S)/u;
const NUMBER =
  /^(?:\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})\) |(?:\d{1,3}|[a-z]|[ivx]{1,5})\. |\[\d{1,3}\] |[①-⑳] ?|（\p{Nd}{1,3}） ?|\p{Nd}{1,3}[．、](?!\p{Nd}) ?)(?=\S)/u;

export interface ListMarker {
  /** With the space after it. */
  text: string;
  ordered: boolean;
}

export function listMarkerOf(line: string): ListMarker | undefined {
  const bullet = BULLET.exec(line), marker = bullet ?? NUMBER.exec(line);
  return marker ? { text: marker[0], ordered: !bullet } : undefined;
}
