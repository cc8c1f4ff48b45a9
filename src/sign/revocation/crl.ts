// Certificate revocation lists (RFC 5280, 5 and 6.3), complete and direct ones.
import { latin1Text, sameBytes } from "../../base/bytes.ts";
import { lazy } from "../../base/lazy.ts";
import { Asn1, splitSequence, TAG, tagged } from "../asn1.ts";
import type { Certificate } from "../keys/certificate.ts";
import { KEY_USAGE, namesOfPoint } from "../keys/extensions.ts";
import { type Name, readName } from "../keys/name.ts";
import { signatureProblem } from "../path/find_path.ts";
import { type Extension, extensionsOf, isTime, isUnderstood, type Statement } from "./statement.ts";

export interface RevocationList {
  raw: Uint8Array;
  issuer: Name;
  thisUpdate: Date;
  nextUpdate?: Date;
  /** By serial number, not yet parsed. */
  entries(): Map<string, Uint8Array>;
  extensions: Map<string, Extension>;
  signature: Certificate["signature"];
}

const [SCOPE, REASON, INVALIDITY] = ["2.5.29.28", "2.5.29.21", "2.5.29.24"];

/** A public authority's list has hundreds of thousands of entries, so only the one that is asked for is parsed. */
export function readList(raw: Uint8Array): RevocationList {
  const [message, algorithm, value] = splitSequence(raw);
  const all = splitSequence(message);
  const [, issuer, thisUpdate, ...rest] = all[0][0] === TAG.integer ? all.slice(1) : all;
  const field = (test: (tag: number) => boolean): Uint8Array | undefined => rest.find(([tag]) => test(tag));
  const [nextUpdate, entries, extensions] = [
    field(isTime),
    field((tag) => tag === TAG.sequence),
    field((tag) => tag === tagged(0)),
  ];
  return {
    raw,
    issuer: readName(Asn1.parse(issuer)),
    thisUpdate: Asn1.parse(thisUpdate).date,
    nextUpdate: nextUpdate && Asn1.parse(nextUpdate).date,
    entries: lazy(() =>
      new Map(
        (entries && entries.length > 2 ? splitSequence(entries) : []).map((
          entry,
        ) => [latin1Text(splitSequence(entry)[0]), entry]),
      )
    ),
    extensions: extensionsOf(extensions && Asn1.parse(extensions).at(0)),
    signature: { message, algorithm: Asn1.parse(algorithm), value: Asn1.parse(value).bits },
  };
}

/** Undefined unless the issuer signed the list, and it speaks for this certificate. */
export function listSays(list: RevocationList, certificate: Certificate, issuer: Certificate): Statement | undefined {
  if (list.issuer.key !== certificate.issuer.key || !isUnderstood(list.extensions, [SCOPE])) return undefined;
  if (!((issuer.keyUsage ?? 0xff) & KEY_USAGE.cRLSign) || signatureProblem(list.signature, issuer)) return undefined;
  const scope = list.extensions.get(SCOPE)?.value();
  const limits = (number: number): boolean => scope?.find(0x80 + number)?.bytes.some(Boolean) ?? false;
  const [onlyUsers, onlyAuthorities, someReasons, indirect, onlyAttributes] = [1, 2, 3, 4, 5].map(limits);
  if (indirect || onlyAttributes || (certificate.isAuthority ? onlyUsers : onlyAuthorities)) return undefined;

  const { raw, thisUpdate, nextUpdate } = list;
  const statement: Statement = { source: "a revocation list", raw, thisUpdate, nextUpdate };
  const entry = list.entries().get(latin1Text(certificate.serial));
  if (entry) return { ...statement, revoked: revocationOf(Asn1.parse(entry)) };
  // A list that is one of several proves nothing by its silence, unless it is the one that the certificate names.
  const point = scope?.find(tagged(0));
  const isNamed = !point ||
    namesOfPoint(point).some((name) => certificate.listNames?.some((own) => sameBytes(own.raw, name.raw)));
  return isNamed && !someReasons ? statement : undefined;
}

function revocationOf(entry: Asn1): Statement["revoked"] {
  const extensions = extensionsOf(entry.find(TAG.sequence));
  // 5.3.2: the key may have been in other hands before its holder said so.
  const dates = [entry.at(1).date, extensions.get(INVALIDITY)?.value().date ?? []].flat();
  return { time: new Date(Math.min(...dates.map(Number))), reason: extensions.get(REASON)?.value().bytes[0] };
}
