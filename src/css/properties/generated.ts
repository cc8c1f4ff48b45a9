// Generated content, counters and lists.
import type { CounterChange, CounterStyle } from "../../model/computed_style.ts";
import { contentList, counterName, counterStyle } from "../values/content.ts";
import { image, imageOrNone } from "../values/image.ts";
import { integer, integerFrom } from "../values/numbers.ts";
import {
  after,
  anyOrder,
  customIdent,
  keyword,
  map,
  named,
  noneOr,
  oneOf,
  optional,
  type Reader,
  repeated,
  separated,
  sequence,
  string,
} from "../values/reader.ts";
import { longhand, longhands, type Properties, type Settings } from "./property.ts";

function counterChanges(usual: number): Reader<CounterChange[]> {
  return noneOr(
    repeated(map(sequence(counterName, optional(integer)), ([name, value]): CounterChange => [name, value ?? usual])),
  );
}

const listStyleType: Reader<CounterStyle> = oneOf(
  counterStyle,
  map(string, (text) => ({ system: "string", symbols: [text] })),
);
const listStylePosition = keyword("inside", "outside");

/** CSS Lists 3, 3.6: `none` goes to whichever of the image and the type is not otherwise set. */
const listStyle = map(
  anyOrder({ none: keyword("none"), again: keyword("none"), position: listStylePosition, image, type: listStyleType }),
  ({ none, again, position, image, type }): Settings | undefined =>
    [none, again, image, type].filter(Boolean).length > 2
      ? undefined
      : { listStylePosition: position, listStyleImage: image, listStyleType: type ?? none },
);

export const GENERATED: Properties = {
  ...longhands({
    // What follows a slash is for speech.
    content: oneOf(
      keyword("normal", "none"),
      map(sequence(contentList, optional(after("/", contentList))), ([parts]) => parts),
    ),
    quotes: oneOf(keyword("auto"), noneOr(repeated(sequence(string, string)))),
    counterReset: counterChanges(0),
    counterIncrement: counterChanges(1),
    counterSet: counterChanges(0),
    listStyleType,
    listStylePosition,
    listStyleImage: imageOrNone,
    stringSet: noneOr(separated(sequence(customIdent(), contentList))),
    bookmarkLevel: oneOf(keyword("none"), integerFrom(1)),
    bookmarkLabel: contentList,
    bookmarkState: keyword("open", "closed"),
  }),
  "-nextpdf-box": longhand("isMarker", named({ marker: true })),
  "list-style": { keys: ["listStyleType", "listStylePosition", "listStyleImage"], read: listStyle },
};
