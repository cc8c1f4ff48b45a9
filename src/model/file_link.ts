import type { Element } from "./element.ts";

/** A link into one of a document's files: the elements that the file gave, and the name after its `#`. */
export interface FileLink {
  link: Element;
  within: Element[];
  name: string;
}
