import { latin1Text, toHex } from "../../base/bytes.ts";
import { Asn1, Malformed, TAG, tagged } from "../asn1.ts";
import { FORM, type GeneralName, readGeneralName } from "./name.ts";

/** What a certificate's extensions say (RFC 5280, 4.2). One that is absent leaves its entries undefined. */
export interface Extensions {
  keyId?: Uint8Array;
  isAuthority?: boolean;
  pathLength?: number;
  /** The first eight bits. */
  keyUsage?: number;
  purposes?: { ids: string[]; critical: boolean };
  alternativeNames?: GeneralName[];
  permittedNames?: GeneralName[];
  excludedNames?: GeneralName[];
  policies?: string[];
  policyMappings?: [issuers: string, subjects: string][];
  requireExplicitPolicy?: number;
  inhibitPolicyMapping?: number;
  inhibitAnyPolicy?: number;
  /** Where to get its issuer's certificate, to ask about it, and to get its revocation list. */
  issuerUrls?: string[];
  responderUrls?: string[];
  listUrls?: string[];
  /** The names of its distribution points. */
  listNames?: Asn1[];
  /** Why no path may go through the certificate. */
  defect?: string;
}

export const KEY_USAGE = { digitalSignature: 0x80, nonRepudiation: 0x40, keyCertSign: 0x04, cRLSign: 0x02 } as const;

/** The BOOLEAN inside a sequence, which is false when left out. */
function isTrue(holder: Asn1): boolean {
  return Boolean(holder.find(TAG.boolean)?.bytes[0]);
}

/** An INTEGER from 0 up, under any tag. */
function count(item: Asn1 | undefined): number | undefined {
  if (item && !(item.bytes[0] < 0x80)) throw new Malformed();
  return item && parseInt(toHex(item.bytes), 16);
}

function subtrees(list: Asn1 | undefined): GeneralName[] | undefined {
  return list?.items.map((subtree) => {
    // 4.2.1.10: the minimum must be zero, and the maximum absent.
    if (subtree.items.slice(1).some((bound) => bound.tag !== 0x80 || count(bound))) throw new Malformed();
    return readGeneralName(subtree.at(0));
  });
}

function readNameConstraints(value: Asn1): Extensions {
  const [permittedNames, excludedNames] = [0, 1].map((number) => subtrees(value.find(tagged(number))));
  if (!permittedNames?.length && !excludedNames?.length) throw new Malformed();
  return { permittedNames, excludedNames };
}

/** The full names in a DistributionPointName. */
export function namesOfPoint(point: Asn1 | undefined): Asn1[] {
  return point?.find(tagged(0))?.items ?? [];
}

function urlsAmong(names: Asn1[]): string[] {
  return names.filter(({ tag }) => tag === 0x80 + FORM.uri).map(({ bytes }) => latin1Text(bytes));
}

function readAccess(value: Asn1): Extensions {
  const urls = (method: string): string[] =>
    urlsAmong(value.items.filter((each) => each.at(0).oid === method).map((each) => each.at(1)));
  return { responderUrls: urls("1.3.6.1.5.5.7.48.1"), issuerUrls: urls("1.3.6.1.5.5.7.48.2") };
}

function readPoints(value: Asn1): Extensions {
  const listNames = value.items.flatMap((point) => namesOfPoint(point.find(tagged(0))));
  return { listNames, listUrls: urlsAmong(listNames) };
}

const READERS = new Map<string, (value: Asn1, critical: boolean) => Extensions>([
  ["2.5.29.14", (value) => ({ keyId: value.bytes })],
  ["2.5.29.15", (value) => ({ keyUsage: value.bits[0] ?? 0 })],
  ["2.5.29.17", (value) => ({ alternativeNames: value.items.map(readGeneralName) })],
  ["2.5.29.19", (value) => ({ isAuthority: isTrue(value), pathLength: count(value.find(TAG.integer)) })],
  ["2.5.29.30", readNameConstraints],
  ["2.5.29.31", readPoints],
  ["2.5.29.32", (value) => ({ policies: value.items.map((policy) => policy.at(0).oid) })],
  ["2.5.29.33", (value) => ({ policyMappings: value.items.map((pair) => [pair.at(0).oid, pair.at(1).oid]) })],
  ["2.5.29.36", (value) => ({
    requireExplicitPolicy: count(value.find(0x80)),
    inhibitPolicyMapping: count(value.find(0x81)),
  })],
  ["2.5.29.37", (value, critical) => ({ purposes: { ids: value.items.map(({ oid }) => oid), critical } })],
  ["2.5.29.54", (value) => ({ inhibitAnyPolicy: count(value) })],
  ["1.3.6.1.5.5.7.1.1", readAccess],
  // An OCSP responder that needs no check of its own (RFC 6960, 4.2.2.2.1).
  ["1.3.6.1.5.5.7.48.1.5", () => ({})],
  // Qualified statements (RFC 3739) describe a certificate without narrowing a path.
  ["1.3.6.1.5.5.7.1.3", () => ({})],
]);

function readExtension(extension: Asn1): Extensions {
  const [id, critical] = [extension.at(0).oid, isTrue(extension)];
  const read = READERS.get(id);
  if (!read) return critical ? { defect: `is restricted by extension ${id}, which is not evaluated` } : {};
  try {
    return read(Asn1.parse(extension.at(-1).bytes), critical);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    return { defect: `has a malformed extension ${id}` };
  }
}

export function readExtensions(extensions: Asn1[]): Extensions {
  const repeated = [...Map.groupBy(extensions, (extension) => extension.at(0).oid)].find(([, all]) => all.length > 1);
  const found: Extensions = repeated ? { defect: `has extension ${repeated[0]} twice` } : {};
  for (const extension of extensions) Object.assign(found, readExtension(extension));
  return found;
}
