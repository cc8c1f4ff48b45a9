/** The languages whose patterns are shipped: those with a permissive licence, which each file holds. */
export const PATTERNS =
  "af be bg cy da de el-monoton en-gb en-us es et eu fi fr ga gl hr it ka la lt nb nl nn pl pt sl sq uk".split(" ");
