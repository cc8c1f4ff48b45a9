// Where each field lies in UN/CEFACT's Cross Industry Invoice (EN 16931-3-3), in the order of its schema.
import type { Binding, Content } from "./binding.ts";

const UNCEFACT = "urn:un:unece:uncefact:data:standard";
export const CII_NAMESPACE = `${UNCEFACT}:CrossIndustryInvoice:100`;
export const EN_16931 = "urn:cen.eu:en16931:2017";

const prefixed = (name: string): string => name.includes(":") ? name : `ram:${name}`;
const group = (name: string, ...children: Binding[]): Binding => ({ name: prefixed(name), children });
const each = (key: string, binding: Binding): Binding => ({ ...binding, each: key });
const fixed = (name: string, constant: string): Binding => ({ name: prefixed(name), text: { constant } });

function value(name: string, key: string, attributes?: Record<string, Content>): Binding {
  return { name: prefixed(name), text: { key }, attributes };
}

function date(name: string, key: string, prefix = "udt"): Binding {
  const attributes = { format: { constant: "102" } };
  return group(name, { name: `${prefix}:DateTimeString`, text: { key, isDate: true }, attributes });
}

function identifier(name: string, key: string): Binding {
  return value(name, `${key}.id`, { schemeID: { key: `${key}.scheme` } });
}

function reference(name: string, key: string): Binding {
  return group(`${name}ReferencedDocument`, value("IssuerAssignedID", `references.${key}`));
}

function taxRegistration(key: string, scheme: string): Binding {
  const id = value("ID", key, { schemeID: { constant: scheme } });
  return { ...group("SpecifiedTaxRegistration", id), toldBy: id };
}

function party(role: string, key: string): Binding {
  const own = (name: string, field: string): Binding => value(name, `${key}.${field}`);
  return group(
    `${role}TradeParty`,
    own("ID", "id"),
    identifier("GlobalID", `${key}.global_id`),
    own("Name", "name"),
    own("Description", "legal_info"),
    group(
      "SpecifiedLegalOrganization",
      value("ID", `${key}.legal_id`, { schemeID: { key: `${key}.legal_scheme` } }),
      own("TradingBusinessName", "trading_name"),
    ),
    group(
      "DefinedTradeContact",
      own("PersonName", "contact.name"),
      group("TelephoneUniversalCommunication", own("CompleteNumber", "contact.phone")),
      group("EmailURIUniversalCommunication", own("URIID", "contact.email")),
    ),
    group(
      "PostalTradeAddress",
      own("PostcodeCode", "postcode"),
      own("LineOne", "street"),
      own("LineTwo", "street2"),
      own("LineThree", "street3"),
      own("CityName", "city"),
      own("CountryID", "country"),
      own("CountrySubDivisionName", "region"),
    ),
    group("URIUniversalCommunication", identifier("URIID", `${key}.electronic_address`)),
    taxRegistration(`${key}.vat_id`, "VA"),
    taxRegistration(`${key}.tax_number`, "FC"),
  );
}

const indicator = (isCharge: boolean): Binding => group("ChargeIndicator", fixed("udt:Indicator", `${isCharge}`));
const period = group(
  "BillingSpecifiedPeriod",
  date("StartDateTime", "period.start"),
  date("EndDateTime", "period.end"),
);
const tax = [
  fixed("TypeCode", "VAT"),
  value("CategoryCode", "vat_category"),
  value("RateApplicablePercent", "vat_rate"),
];
const quantity = (name: string, key: string): Binding => value(name, key, { unitCode: { key: "unit" } });

const adjustments = ["allowances", "charges"].map((key): Binding => {
  const toldBy = indicator(key === "charges");
  const element = group(
    "SpecifiedTradeAllowanceCharge",
    toldBy,
    value("CalculationPercent", "percent"),
    value("BasisAmount", "base"),
    value("ActualAmount", "amount"),
    value("ReasonCode", "reason_code"),
    value("Reason", "reason"),
    group("CategoryTradeTax", ...tax),
  );
  return { ...each(key, element), toldBy };
});

const line = group(
  "IncludedSupplyChainTradeLineItem",
  group("AssociatedDocumentLineDocument", value("LineID", "id"), group("IncludedNote", value("Content", "note"))),
  group(
    "SpecifiedTradeProduct",
    identifier("GlobalID", "global_id"),
    value("SellerAssignedID", "seller_id"),
    value("BuyerAssignedID", "buyer_id"),
    value("Name", "name"),
    value("Description", "description"),
    each("attributes", group("ApplicableProductCharacteristic", value("Description", "name"), value("Value", "value"))),
    group("OriginTradeCountry", value("ID", "origin")),
  ),
  group(
    "SpecifiedLineTradeAgreement",
    group("BuyerOrderReferencedDocument", value("LineID", "order_line")),
    group(
      "GrossPriceProductTradePrice",
      value("ChargeAmount", "list_price"),
      quantity("BasisQuantity", "list_per"),
      group("AppliedTradeAllowanceCharge", indicator(false), value("ActualAmount", "price_discount")),
    ),
    group("NetPriceProductTradePrice", value("ChargeAmount", "price"), quantity("BasisQuantity", "per")),
  ),
  group("SpecifiedLineTradeDelivery", quantity("BilledQuantity", "quantity")),
  group(
    "SpecifiedLineTradeSettlement",
    group("ApplicableTradeTax", ...tax),
    period,
    ...adjustments,
    group("SpecifiedTradeSettlementLineMonetarySummation", value("LineTotalAmount", "total")),
    group("ReceivableSpecifiedTradeAccountingAccount", value("ID", "account")),
  ),
);

const tender = fixed("TypeCode", "50");

const agreement = group(
  "ApplicableHeaderTradeAgreement",
  value("BuyerReference", "references.buyer"),
  party("Seller", "seller"),
  party("Buyer", "buyer"),
  party("SellerTaxRepresentative", "tax_representative"),
  reference("SellerOrder", "sales_order"),
  reference("BuyerOrder", "order"),
  reference("Contract", "contract"),
  { ...group("AdditionalReferencedDocument", value("IssuerAssignedID", "references.tender"), tender), toldBy: tender },
  // The schema demands a name, for which EN 16931 has no field.
  group("SpecifiedProcuringProject", value("ID", "references.project"), fixed("Name", "Project reference")),
);

const delivery = group(
  "ApplicableHeaderTradeDelivery",
  party("ShipTo", "delivery"),
  group("ActualDeliverySupplyChainEvent", date("OccurrenceDateTime", "delivery.date")),
  reference("DespatchAdvice", "despatch_advice"),
  reference("ReceivingAdvice", "receiving_advice"),
);

const paymentMeans = group(
  "SpecifiedTradeSettlementPaymentMeans",
  value("TypeCode", "payment.means"),
  group(
    "ApplicableTradeSettlementFinancialCard",
    value("ID", "payment.card"),
    value("CardholderName", "payment.card_holder"),
  ),
  group("PayerPartyDebtorFinancialAccount", value("IBANID", "payment.debited_iban")),
  group(
    "PayeePartyCreditorFinancialAccount",
    value("IBANID", "payment.iban"),
    value("AccountName", "payment.account_name"),
    value("ProprietaryID", "payment.account"),
  ),
  group("PayeeSpecifiedCreditorFinancialInstitution", value("BICID", "payment.bic")),
);

const vatGroup = group(
  "ApplicableTradeTax",
  value("CalculatedAmount", "amount"),
  fixed("TypeCode", "VAT"),
  value("ExemptionReason", "reason"),
  value("BasisAmount", "base"),
  value("CategoryCode", "category"),
  value("ExemptionReasonCode", "code"),
  value("DueDateTypeCode", "due"),
  value("RateApplicablePercent", "rate"),
);

const totals = group(
  "SpecifiedTradeSettlementHeaderMonetarySummation",
  value("LineTotalAmount", "totals.lines"),
  value("ChargeTotalAmount", "totals.charges"),
  value("AllowanceTotalAmount", "totals.allowances"),
  value("TaxBasisTotalAmount", "totals.net"),
  each("vat_totals", value("TaxTotalAmount", "amount", { currencyID: { key: "currency" } })),
  value("RoundingAmount", "totals.rounding"),
  value("GrandTotalAmount", "totals.gross"),
  value("TotalPrepaidAmount", "totals.paid"),
  value("DuePayableAmount", "totals.due"),
);

const settlement = group(
  "ApplicableHeaderTradeSettlement",
  value("CreditorReferenceID", "payment.creditor_id"),
  value("PaymentReference", "payment.reference"),
  value("TaxCurrencyCode", "vat_currency"),
  value("InvoiceCurrencyCode", "currency"),
  party("Payee", "payee"),
  paymentMeans,
  each("vat", vatGroup),
  period,
  ...adjustments,
  group(
    "SpecifiedTradePaymentTerms",
    value("Description", "payment.terms"),
    date("DueDateDateTime", "due_date"),
    value("DirectDebitMandateID", "payment.mandate"),
  ),
  totals,
  each(
    "preceding",
    group(
      "InvoiceReferencedDocument",
      value("IssuerAssignedID", "number"),
      date("FormattedIssueDateTime", "date", "qdt"),
    ),
  ),
  group("ReceivableSpecifiedTradeAccountingAccount", value("ID", "references.account")),
);

export const CII: Binding = {
  ...group(
    "rsm:CrossIndustryInvoice",
    group(
      "rsm:ExchangedDocumentContext",
      group("BusinessProcessSpecifiedDocumentContextParameter", value("ID", "process")),
      group("GuidelineSpecifiedDocumentContextParameter", value("ID", "profile")),
    ),
    group(
      "rsm:ExchangedDocument",
      value("ID", "number"),
      value("TypeCode", "type"),
      date("IssueDateTime", "date"),
      each("notes", group("IncludedNote", value("Content", "text"), value("SubjectCode", "subject"))),
    ),
    group("rsm:SupplyChainTradeTransaction", each("lines", line), agreement, { ...delivery, always: true }, settlement),
  ),
  attributes: {
    "xmlns:rsm": { constant: CII_NAMESPACE },
    "xmlns:ram": { constant: `${UNCEFACT}:ReusableAggregateBusinessInformationEntity:100` },
    "xmlns:qdt": { constant: `${UNCEFACT}:QualifiedDataType:100` },
    "xmlns:udt": { constant: `${UNCEFACT}:UnqualifiedDataType:100` },
  },
};
