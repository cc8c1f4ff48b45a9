/** What can be done to an existing PDF. */
export const OPERATION_NAMES = [
  "text",
  "image",
  "html",
  "stamp",
  "watermark",
  "replace",
  "highlight",
  "strike",
  "comment",
  "link",
  "field",
  "bookmarks",
  "page_labels",
  "metadata",
  "attach",
  "crop",
  "flatten",
  "sanitize",
] as const;

export type OperationName = typeof OPERATION_NAMES[number];
