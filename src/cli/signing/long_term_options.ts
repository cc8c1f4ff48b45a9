import type { Option } from "../command.ts";
import type { Invocation } from "../invocation.ts";

export const REVOCATION_OPTION: Record<string, Option> = {
  revocation: { value: "FILE", multiple: true, help: "A revocation list or an OCSP reply; may be repeated" },
};

export const LONG_TERM_OPTIONS: Record<string, Option> = {
  tsa: { value: "URL", help: "The timestamp authority, in place of tsa_url; needs nextpdf-net" },
  ltv: { help: "Embed the chains and their revocation data, under a document timestamp" },
  trust: { value: "FILE", multiple: true, help: "Roots that the chains must reach, in place of trust_roots" },
  ...REVOCATION_OPTION,
};

/** The authority and the roots go by way of the configuration, since no tool takes an address from its caller. */
export function longTermArguments(cli: Invocation): Record<string, unknown> {
  if (cli.has("tsa")) cli.configure("--tsa", { tsa_url: cli.value("tsa") });
  if (cli.has("trust")) cli.configure("--trust", { trust_roots: cli.values("trust") });
  return { ltv: cli.has("ltv") || undefined, revocation: cli.has("revocation") ? cli.values("revocation") : undefined };
}
