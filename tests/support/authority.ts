// A certificate authority with its timestamp authority and OCSP responder, all OpenSSL's, on a port of this machine.
import { join } from "node:path";
import { judge } from "./judges.ts";
import { folderWith } from "./program.ts";

function configuration(url) {
  const authority = (name) =>
    `[${name}]
    database = ${name}.index
    new_certs_dir = .
    rand_serial = yes
    certificate = ${name}.pem
    private_key = ${name}.key
    default_md = sha256
    default_days = 30
    default_crl_days = 7
    policy = any
    unique_subject = no`;
  const pointers = (name) =>
    `crlDistributionPoints = URI:${url}/${name}.crl
    authorityKeyIdentifier = keyid
    authorityInfoAccess = caIssuers;URI:${url}/${name}.cer${name === "issuing" ? `, OCSP;URI:${url}/ocsp` : ""}`;
  return `${authority("root")}\n${authority("issuing")}
    [any]
    commonName = supplied
    [for_issuing]
    basicConstraints = critical, CA:true
    keyUsage = critical, keyCertSign, cRLSign
    ${pointers("root")}
    [for_signer]
    keyUsage = critical, digitalSignature, nonRepudiation
    ${pointers("issuing")}
    [for_clock]
    keyUsage = critical, digitalSignature
    extendedKeyUsage = critical, timeStamping
    ${pointers("issuing")}
    [for_responder]
    keyUsage = critical, digitalSignature
    extendedKeyUsage = OCSPSigning
    noCheck = ignored
    [tsa]
    default_tsa = stamping
    [stamping]
    serial = tsa.serial
    signer_digest = sha256
    default_policy = 1.2.3.4
    digests = sha256
    ess_cert_id_alg = sha256`.replace(/^ +/gm, "");
}

/**
 * Its folder has NAME.pem and NAME.key for root, issuing, signer, revoked, clock, expired and stranger. `behave` maps the
 * first part of a path to what answers in its place, given the request's bytes; `asked` lists those parts.
 */
export async function startAuthority() {
  const cwd = folderWith({ "root.index": "", "issuing.index": "", "tsa.serial": "01" });
  const openssl = async (line, stdin) => (await judge("openssl", line.split(" "), { cwd, stdin })).bytes;
  const answers = {
    "tsa": (query, by = "clock") =>
      openssl(
        `ts -reply -config ca.cnf -queryfile /dev/stdin -signer ${by}.pem -inkey ${by}.key -chain issuing.pem`,
        query,
      ),
    "ocsp": (query, by = "responder") =>
      openssl(
        `ocsp -index issuing.index -CA issuing.pem -rsigner ${by}.pem -rkey ${by}.key -ndays 1 -reqin - -respout -`,
        query,
      ),
    ...Object.fromEntries(["root", "issuing"].flatMap((name) => [
      [`${name}.crl`, () => Deno.readFileSync(join(cwd, `${name}.crl`))],
      [`${name}.cer`, () => openssl(`x509 -in ${name}.pem -outform DER`)],
    ])),
  };
  const authority = { cwd, openssl, answers, behave: {}, asked: [] };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const part = new URL(request.url).pathname.split("/")[1];
    authority.asked.push(part);
    const answer = await (authority.behave[part] ?? answers[part])(await request.bytes());
    const type = { tsa: "application/timestamp-reply", ocsp: "application/ocsp-response" }[part] ??
      "application/octet-stream";
    return answer instanceof Response ? answer : new Response(answer, { headers: { "content-type": type } });
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  Deno.writeTextFileSync(join(cwd, "ca.cnf"), configuration(url));

  const fresh = (name) =>
    `req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -subj /CN=${name}`;
  const issue = async (name, by, kind, more = "") => {
    await openssl(`${fresh(name)} -out ${name}.csr`);
    await openssl(
      `ca -batch -notext -config ca.cnf -name ${by} -extensions for_${kind} -in ${name}.csr -out ${name}.pem${more}`,
    );
  };
  await openssl(`${fresh("root")} -x509 -days 90 -addext keyUsage=critical,keyCertSign,cRLSign -out root.pem`);
  await openssl(`${fresh("stranger")} -x509 -addext extendedKeyUsage=critical,timeStamping -out stranger.pem`);
  await issue("issuing", "root", "issuing", " -days 60");
  for (const name of ["signer", "revoked"]) await issue(name, "issuing", "signer");
  await issue("clock", "issuing", "clock", " -days 45");
  await issue("expired", "issuing", "clock", " -startdate 20200101000000Z -enddate 20210101000000Z");
  await issue("responder", "issuing", "responder");
  await openssl("ca -config ca.cnf -name issuing -revoke revoked.pem -crl_reason keyCompromise");
  for (const name of ["root", "issuing"]) {
    await openssl(`ca -config ca.cnf -name ${name} -gencrl -out ${name}.crl.pem`);
    await openssl(`crl -in ${name}.crl.pem -outform DER -out ${name}.crl`);
  }
  return Object.assign(authority, { url, [Symbol.asyncDispose]: () => server.shutdown() });
}
