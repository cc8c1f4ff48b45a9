// Certificate chains, each with what RFC 5280 makes of it. `objection` is undefined for one that holds.
import { der, oid, sequence, smallInteger, tagged } from "../../src/sign/asn1.ts";
import { bytesOf } from "./revisions.ts";
import { extension, makeSigner, nameOf, purposes } from "./signers.ts";

export const root = makeSigner("Root", { authority: true });

/** From the top down: each level is a list of extensions, or options. */
function chain(...levels) {
  return levels.reduce((issuer, level, index) => {
    const authority = index < levels.length - 1;
    const { name = authority ? `CA${index + 1}` : "Leaf", ...options } = Array.isArray(level)
      ? { extensions: level }
      : level;
    return makeSigner(name, { issuer, authority, ...options });
  }, root);
}

const ANY = 0;
const policyId = (number) => oid(number === ANY ? "2.5.29.32.0" : `1.2.3.${number}`);
const policies = (...numbers) => extension("2.5.29.32", sequence(...numbers.map((each) => sequence(policyId(each)))));
const maps = (from, to) => extension("2.5.29.33", sequence(sequence(policyId(from), policyId(to))));
const requires = (after, critical) => extension("2.5.29.36", sequence(der(0x80, Uint8Array.of(after))), critical);
const REQUIRES_UNMAPPED = extension("2.5.29.36", sequence(der(0x80, Uint8Array.of(0)), der(0x81, Uint8Array.of(0))));
const NO_ANY = extension("2.5.29.54", smallInteger(0));

const [email, dns, uri] = [0x81, 0x82, 0x86].map((tag) => (text) => der(tag, bytesOf(text)));
const ip = (...bytes) => der(0x87, Uint8Array.from(bytes));
const [permits, excludes] = [0, 1].map((number) => (...bases) =>
  extension("2.5.29.30", sequence(der(tagged(number), ...bases.map((base) => sequence(base)))))
);
const alias = (...names) => extension("2.5.29.17", sequence(...names), false);
const within = (company, ...more) => ({ subject: nameOf(["2.5.4.10", company], ["2.5.4.3", "Leaf"], ...more) });
const ACME = der(tagged(4), nameOf(["2.5.4.10", "Acme"]));
const TEN = ip(10, 0, 0, 0, 255, 0, 0, 0);

const [POLICY, NAME] = [/"CA1" requires a certificate policy/, /that "CA1" may not vouch for/];
const [LENGTH, PURPOSE] = [/longer than "CA1" allows/, /not for signing documents/];

export const PATHS = {
  "a new key under a path length of 0": [chain({ pathLength: 0 }, { name: "CA1" }, [])],
  "two new keys under a path length of 1": [chain({ pathLength: 1 }, { name: "CA1" }, [], { name: "CA3" }, [])],
  "a root's new key": [chain({ name: "Root" }, [])],
  "an authority after a new key": [chain({ pathLength: 0 }, { name: "CA1" }, [], []), LENGTH],
  "a path length that a lower one tries to widen": [chain({ pathLength: 1 }, { pathLength: 5 }, [], []), LENGTH],
  "a new key that is no authority": [chain([], { name: "CA1", authority: false, usage: 6 }, []), /may not issue/],

  "a required policy that is missing": [chain([policies(1), requires(0, false)], []), POLICY],
  "a required policy that is there": [chain([policies(1, 2), requires(0)], [policies(2)])],
  "a required policy that differs": [chain([policies(1), requires(0)], [policies(2)]), POLICY],
  "a required policy with a gap": [chain([policies(1), requires(0)], [], [policies(1)]), POLICY],
  "policies that differ where none is required": [chain([policies(1)], [policies(2)])],
  "a requirement that the chain reaches": [chain([requires(2)], [], []), POLICY],
  "a requirement that it does not reach": [chain([requires(3)], [], [])],
  "a requirement that a new key does not bring nearer": [chain([requires(2)], { name: "CA1" }, [])],
  "anyPolicy": [chain([policies(ANY), requires(0)], [policies(ANY)], [policies(3)])],
  "anyPolicy where it is inhibited": [chain([policies(1), requires(0), NO_ANY], [policies(ANY)]), POLICY],
  "inhibited anyPolicy in a new key": [
    chain([policies(1), requires(0), NO_ANY], { name: "CA1", extensions: [policies(ANY)] }, [policies(1)]),
  ],
  "a mapped policy": [chain([policies(1), maps(1, 2), requires(0)], [policies(2)])],
  "a policy that was mapped away": [chain([policies(1), maps(1, 2), requires(0)], [policies(1)]), POLICY],
  "an inhibited mapping": [chain([policies(1), REQUIRES_UNMAPPED], [policies(1), maps(1, 2)], [policies(2)]), POLICY],
  "a mapping of anyPolicy": [chain([policies(ANY), maps(ANY, 2), requires(0)], [policies(2)]), /maps anyPolicy/],

  "a permitted subject, in another case": [chain([permits(ACME)], within(" ACME"))],
  "a subject that is not permitted": [chain([permits(ACME)], within("Acme Two")), NAME],
  "an excluded subject": [chain([excludes(ACME)], within("Acme")), NAME],
  "a new key outside the permitted subjects": [chain([permits(ACME)], { name: "CA1" }, within("Acme"))],
  "a signer named as its constrained issuer": [chain([permits(ACME)], { name: "CA1" }), NAME],
  "a permitted mailbox": [chain([permits(email("acme.test"))], [alias(email("ann@ACME.test"), dns("x.test"))])],
  "a mailbox on a host beneath": [chain([permits(email("acme.test"))], [alias(email("ann@x.acme.test"))]), NAME],
  "a mailbox in the subject": [
    chain([permits(email("acme.test"))], within("Acme", ["1.2.840.113549.1.9.1", "ann@other.test"])),
    NAME,
  ],
  "a permitted host": [chain([permits(dns("acme.test"))], [alias(dns("www.acme.test"))])],
  "a host that only ends alike": [chain([permits(dns("acme.test"))], [alias(dns("notacme.test"))]), NAME],
  "a permission that a lower one tries to widen": [
    chain([permits(dns("acme.test"))], [permits(dns("test"))], [alias(dns("other.test"))]),
    NAME,
  ],
  "an excluded URI": [chain([excludes(uri(".acme.test"))], [alias(uri("https://x.acme.test:8/a"))]), NAME],
  "a permitted address": [chain([permits(TEN)], [alias(ip(10, 1, 2, 3))])],
  "an address that is not permitted": [chain([permits(TEN)], [alias(ip(11, 1, 2, 3))]), NAME],

  "an extension given twice": [chain([policies(1), policies(2)]), /extension 2.5.29.32 twice/],
  "a negative constraint": [chain([requires(0xff)], []), /malformed extension 2.5.29.36/],
};

/** OpenSSL has no purpose for documents, so it cannot judge these. */
export const PURPOSES = {
  "a web server": [chain([purposes([1, 2], false)]), /it is limited to serverAuth, clientAuth/],
  "a web client": [chain([purposes([2])]), PURPOSE],
  "a timestamp authority": [chain([purposes([8])]), PURPOSE],
  "an unknown purpose": [chain([purposes(["1.2.3.4"])]), PURPOSE],
  "mail and a web client": [chain([purposes([2, 4])])],
  "any purpose": [chain([purposes([1, "2.5.29.37.0"])])],
  "documents, by two identifiers": [chain([purposes(["1.2.840.113583.1.1.5"])], [purposes([36])])],
  "a signer under an authority for web servers": [chain([purposes([1, 2])], [], []), /"CA1" above it is limited/],
  "documents under an authority for mail": [chain([purposes([4])], [purposes([36])]), PURPOSE],
};
