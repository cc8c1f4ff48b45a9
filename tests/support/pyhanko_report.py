"""What pyHanko makes of each signature in some PDFs, offline: pyhanko_report.py ROOTS.pem FILE..."""
import json
import logging
import os
import sys

from asn1crypto import algos

# asn1crypto has no names for RSA with SHA-3; given them, pyHanko does the verifying itself.
SHA3 = {f"2.16.840.1.101.3.4.3.{arc}": f"sha3_{bits}" for arc, bits in ((14, 256), (15, 384), (16, 512))}
algos.SignedDigestAlgorithmId._map.update({oid: f"{name}_rsa" for oid, name in SHA3.items()})


def answer_for_sha3(attribute, answer):
    usual = getattr(algos.SignedDigestAlgorithm, attribute).fget

    def getter(self):
        oid = self["algorithm"].dotted
        return answer(oid) if oid in SHA3 else usual(self)

    setattr(algos.SignedDigestAlgorithm, attribute, property(getter))


answer_for_sha3("signature_algo", lambda oid: "rsassa_pkcs1v15")
answer_for_sha3("hash_algo", SHA3.get)

from pyhanko.pdf_utils.generic import Reference
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.general import load_certs_from_pemder
from pyhanko.sign.validation import validate_pdf_signature
from pyhanko_certvalidator import ValidationContext


def describe(signature, roots):
    contexts = [ValidationContext(trust_roots=roots, allow_fetching=False) for _ in range(2)]
    status = validate_pdf_signature(signature, *contexts)
    return {
        "field": signature.field_name,
        "accepted": bool(status.bottom_line),
        "intact": status.intact and status.valid,
        "trusted": status.trusted,
        "coverage": status.coverage.name,
        "modification": getattr(status.modification_level, "name", None),
        "objection": str(status.diff_result) if isinstance(status.diff_result, Exception) else None,
        "format": signature.sig_object["/SubFilter"],
        "oid": signature.signer_info["signature_algorithm"]["algorithm"].dotted,
        "attributes": sorted(attribute["type"].native for attribute in signature.signer_info["signed_attrs"]),
        "has_time": "/M" in signature.sig_object,
    }


def report(path, roots):
    try:
        with open(path, "rb") as file:
            reader = PdfFileReader(file)
            # In strict mode pyHanko refuses hybrid cross-references, as Word and Excel write them.
            if reader.xrefs.hybrid_xrefs_present:
                reader = PdfFileReader(file, strict=False)
            if reader.encrypted:
                reader.decrypt(os.environ.get("PDF_PASSWORD", ""))
                # With no signature to check, nothing would show that pyHanko cannot decrypt some of the objects.
                for number in [] if reader.embedded_signatures else range(1, reader.trailer["/Size"]):
                    reader.get_object(Reference(number, 0, reader))
            return {"signatures": [describe(each, roots) for each in reader.embedded_regular_signatures]}
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


logging.disable()
trusted = list(load_certs_from_pemder([sys.argv[1]]))
print(json.dumps([report(path, trusted) for path in sys.argv[2:]]))
