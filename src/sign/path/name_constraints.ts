import { quote } from "../../base/failure.ts";
import { type Certificate, certificateOf, isSelfIssued } from "../keys/certificate.ts";
import { FORM, type GeneralName } from "../keys/name.ts";

/** Every name is held against every constraint. */
const MAX_COMPARISONS = 250_000;

/** A base with a leading dot stands for the hosts beneath it, and one without for that host alone. */
function isHostWithin(host: string, base: string): boolean {
  const [given, wanted] = [host, base].map((each) => each.toLowerCase().replace(/\.$/, ""));
  return wanted === "" || (wanted.startsWith(".") ? given.endsWith(wanted) : given === wanted);
}

function isMailboxWithin(mailbox: string, base: string): boolean | undefined {
  const [at, baseAt] = [mailbox.lastIndexOf("@"), base.lastIndexOf("@")];
  if (at < 0) return undefined;
  return (baseAt <= 0 || mailbox.slice(0, at) === base.slice(0, baseAt)) &&
    isHostWithin(mailbox.slice(at + 1), base.slice(baseAt + 1));
}

function isUriWithin(uri: string, base: string): boolean | undefined {
  const host = URL.parse(uri)?.hostname;
  return host && !/^[\d.]+$|^\[/.test(host) ? isHostWithin(host, base) : undefined;
}

/** The base is an address and then its mask. */
function isAddressWithin(address: string, base: string): boolean {
  return base.length === 2 * address.length &&
    [...address].every((byte, at) =>
      ((byte.charCodeAt(0) ^ base.charCodeAt(at)) & base.charCodeAt(address.length + at)) === 0
    );
}

/** RFC 5280, 4.2.1.10. Each gives undefined for a name that cannot be judged. */
const IS_WITHIN = new Map<number, (name: string, base: string) => boolean | undefined>([
  [FORM.directory, (name, base) => name.startsWith(base)],
  [FORM.dns, (name, base) => isHostWithin(name, base) || isHostWithin(name, `.${base}`)],
  [FORM.email, isMailboxWithin],
  [FORM.uri, isUriWithin],
  [FORM.ip, isAddressWithin],
]);

function namesOf({ subject, alternativeNames = [] }: Certificate): GeneralName[] {
  return [
    ...subject.key ? [{ form: FORM.directory, value: subject.key }] : [],
    ...subject.emails.map((value) => ({ form: FORM.email, value })),
    ...alternativeNames,
  ];
}

function isAllowed({ form, value }: GeneralName, { permittedNames = [], excludedNames = [] }: Certificate): boolean {
  const [permitted, excluded] = [permittedNames, excludedNames].map((bases) =>
    bases.filter((base) => base.form === form).map((base) => IS_WITHIN.get(form)?.(value, base.value))
  );
  return (permitted.length === 0 || permitted.includes(true)) && excluded.every((within) => within === false);
}

/** RFC 5280, 6.1.3 (b) and (c). `path` runs from the signer to the root. */
export function nameProblem(path: readonly Certificate[]): string | undefined {
  let comparisons = 0;
  for (const [index, certificate] of path.entries()) {
    if (index > 0 && isSelfIssued(certificate)) continue;
    const names = namesOf(certificate);
    for (const authority of path.slice(index + 1)) {
      comparisons += names.length * ((authority.permittedNames?.length ?? 0) + (authority.excludedNames?.length ?? 0));
      if (comparisons > MAX_COMPARISONS) return "the chain has too many names and name constraints to check";
      const name = names.find((each) => !isAllowed(each, authority));
      if (!name) continue;
      const isText = name.form === FORM.email || name.form === FORM.dns || name.form === FORM.uri;
      return `${certificateOf(certificate)} has a name${isText ? `, ${quote(name.value)},` : ""} that ${
        quote(authority.subject.short)
      } may not vouch for`;
    }
  }
}
