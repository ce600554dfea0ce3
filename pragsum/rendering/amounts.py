"""Amounts as people write them: "$62.3bn", "0.8p", "+18%"."""

from decimal import Decimal

from pragsum.rendering.printable import printable

_SIGNS = {
    "USD": "$", "GBP": "£", "EUR": "€", "INR": "₹", "AUD": "A$", "CAD": "C$", "NZD": "NZ$",
    "SGD": "S$", "HKD": "HK$", "BRL": "R$",
}  # fmt: skip
_SUFFIXES = ((1e12, "tn"), (1e9, "bn"), (1e6, "m"))
_SCALE_NAMES = {3: "thousands", 5: "lakhs", 6: "millions", 7: "crores", 9: "billions"}


def written_amount(value: float, currency: str, is_per_share: bool = False) -> str:
    """Millions and more are rounded to three digits. An amount a share stays exact."""
    minus = "-" if value < 0 else ""
    if is_per_share and currency == "GBP":
        return f"{minus}{_exact(abs(value), shift=2, least_decimals=1)}p"
    sign = _SIGNS.get(currency) or f"{printable(currency)} "
    digits = _exact(abs(value), shift=0, least_decimals=2) if is_per_share else _rounded(abs(value))
    return f"{minus}{sign}{digits}"


def written_change(value: float, prior: float | None) -> str:
    """A percentage of a loss or of nothing would mislead, and is "n/m", for not meaningful."""
    if prior is None:
        return ""
    if prior <= 0 or value < 0:
        return "n/m"
    percent = 100 * (value / prior - 1)
    return "0%" if value == prior else f"{percent:+,.{0 if abs(percent) >= 9.95 else 1}f}%"


def written_unit(currency: str | None, power: int | None) -> str:
    """As over a statement's columns: "GBP thousands"."""
    scale = "in a scale that could not be read" if power is None else _SCALE_NAMES.get(power, "")
    return f"{currency or 'an unknown currency'} {scale}".strip()


def _rounded(value: float) -> str:
    shown = float(f"{value:.3g}")
    for size, suffix in _SUFFIXES:
        if shown >= size:
            decimals = max(0, 3 - len(str(int(shown / size))))
            return f"{shown / size:,.{decimals}f}{suffix}"
    return f"{value:,.0f}"


def _exact(value: float, shift: int, least_decimals: int) -> str:
    whole, _, decimals = f"{Decimal(str(value)).scaleb(shift):,.8f}".partition(".")
    return f"{whole}.{decimals.rstrip('0'):0<{least_decimals}}"
