import type { HiddenText } from "../model/page_content.ts";
import type { Changes } from "./changes.ts";

export interface Revision extends Partial<Changes> {
  revision: number;
  /** The file's length up to its end. */
  bytes: number;
  producer?: string;
  modified?: string;
  text?: { page: number; removed: string[]; added: string[] }[];
  /** Why it could not be compared. */
  problem?: string;
}

export type Unseen = { page: number } & Pick<HiddenText, "reason" | "text">;
