"""pyHanko's verdict on long-term signatures, offline: pyhanko_long_term.py ROOTS.pem LEVEL=FILE..."""
import json
import logging
import sys

from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.general import load_certs_from_pemder
from pyhanko.sign.validation import (
    RevocationInfoValidationType,
    validate_pdf_ltv_signature,
    validate_pdf_signature,
    validate_pdf_timestamp,
)
from pyhanko_certvalidator import ValidationContext

KINDS = {"LT": RevocationInfoValidationType.PADES_LT, "LTA": RevocationInfoValidationType.PADES_LTA}


def verdict(level, path, roots):
    def context():
        return ValidationContext(trust_roots=roots, allow_fetching=False)

    with open(path, "rb") as file:
        reader = PdfFileReader(file)
        for each in reader.embedded_timestamp_signatures:
            status = validate_pdf_timestamp(each, context())
            if not (status.intact and status.valid and status.trusted):
                return f"{each.field_name}: {status.summary()}"
        for each in reader.embedded_regular_signatures:
            if level in KINDS:
                settings = {"trust_roots": roots, "revocation_mode": "hard-fail", "crls": [], "ocsps": []}
                status = validate_pdf_ltv_signature(each, KINDS[level], settings, context())
            else:
                status = validate_pdf_signature(each, context(), context())
            stamp = status.timestamp_validity
            if not status.bottom_line or (level != "B" and not (stamp and stamp.trusted)):
                return f"{each.field_name}: {status.summary()}"
    return "valid"


def report(argument, roots):
    try:
        return verdict(*argument.split("="), roots)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


logging.disable()
trusted = list(load_certs_from_pemder([sys.argv[1]]))
print(json.dumps({argument: report(argument, trusted) for argument in sys.argv[2:]}))
