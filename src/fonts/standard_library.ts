import { lazy } from "../base/lazy.ts";
import { STANDARD_FAMILIES } from "../model/style.ts";
import type { Library } from "./font_list.ts";
import { standardFont } from "./standard_font.ts";

/** The fonts that every viewer has. They stand in for any other family. */
export const STANDARD_LIBRARY: Library = {
  declared: () => undefined,
  installed(family, { fontWeight, fontStyle, fontFeatures }) {
    const name = STANDARD_FAMILIES.includes(family) ? family : "helvetica";
    const font = lazy(() => standardFont(name, fontWeight > 500, fontStyle !== "normal", !/kern=0/.test(fontFeatures)));
    return [{ claims: () => true, font, isStandard: true }];
  },
};
