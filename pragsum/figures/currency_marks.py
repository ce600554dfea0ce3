"""The codes and symbols of currencies, which need no language."""

import re

_CODES = (
    "USD EUR GBP CHF AUD CAD NZD SGD HKD JPY CNY INR ZAR SEK NOK DKK PLN CZK HUF RON BRL MXN CLP "
    "COP PEN ARS ILS KRW TWD MYR THB IDR PHP AED SAR QAR EGP NGN KES MAD TND XOF XAF RUB ISK GEL"
)
MARKS = {
    "£": "GBP", "€": "EUR", "₹": "INR", "US$": "USD", "U.S.$": "USD", "$US": "USD", "A$": "AUD",
    "AU$": "AUD", "AUS$": "AUD", "$A": "AUD", "C$": "CAD", "CA$": "CAD", "CDN$": "CAD",
    "Cdn$": "CAD", "NZ$": "NZD", "$NZ": "NZD", "S$": "SGD", "HK$": "HKD", "NT$": "TWD",
    "R$": "BRL", "RMB": "CNY", "RM": "MYR", "NIS": "ILS",
} | {code: code for code in _CODES.split()}  # fmt: skip
ANY_MARK = "|".join(map(re.escape, sorted(MARKS, key=len, reverse=True)))
# A code may have a scale's letter on either side, as "TEUR" and "USDm" have.
MARK = re.compile(rf"(?:(?<![A-Za-z])[TKkMm]?|(?=[£€]))({ANY_MARK})(?!(?<=[A-Z])[A-LN-Za-jln-z])")
# Also a symbol that several currencies share.
MARK_OR_SYMBOL = re.compile(rf"{MARK.pattern}|[$¥]")
