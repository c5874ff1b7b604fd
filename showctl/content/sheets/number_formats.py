"""Shows a number or date cell as its writer saw it."""

import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import lru_cache

AS_TEXT = "Type ' before it to keep your own wording."


def shown(value: object, pattern: str = "General") -> str:
    """A cell's value as a spreadsheet shows it, where `pattern` is its number format."""
    match value:
        case bool():
            return str(value)
        case int() | float():
            return _number(value, pattern.split(";")[0])
        case datetime():
            return f"{_date(value.date(), pattern)} {shown(value.time())}".removesuffix(" 0:00")
        case date():
            return _date(value, pattern)
        case time():
            return _clock(value.hour * 3600 + value.minute * 60 + value.second)
        case timedelta():
            return _clock(round(value.total_seconds()))
    return str(value)


@lru_cache(maxsize=4096, typed=True)
def read_cell(value: object, pattern: str | None) -> tuple[str, str]:
    """The text, and why it may have been typed differently. `pattern` is None if the format is unknown."""
    return shown(value, pattern or "General"), _doubt(value, pattern)


def _doubt(value: object, pattern: str | None) -> str:
    if isinstance(value, date) and (pattern is None or not {"d", "y"} <= set(pattern.casefold())):
        return f"was saved as a date, and reads '{shown(value, pattern or '')}'. {AS_TEXT}"
    if isinstance(value, float) and pattern is None and 0 < value < 1:
        return f"reads '{shown(value)}', but may be a percentage or a fraction. {AS_TEXT}"
    return ""


def _clock(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")


def _date(day: date, pattern: str) -> str:
    pattern = re.sub(r"\[.*?\]", "", pattern).casefold()
    if "mmm" not in pattern:
        return day.isoformat()
    parts = {"d": str(day.day), "mmm": f"{day:%B}", "y": str(day.year)}
    order = dict.fromkeys(re.findall(r"(?<!d)d(?!dd)|mmm|y", pattern))
    if list(order) == ["mmm", "d", "y"]:
        parts["d"] += ","
    return " ".join(parts[part] for part in order)


def _number(number: float, pattern: str) -> str:
    # Spreadsheets keep fifteen digits, which hides the noise in 0.1 + 0.2.
    plain = f"{number:.15g}"
    if pattern == "General" or "e" in plain or "n" in plain:
        return plain
    pattern = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r'"\1"', pattern)
    pattern = re.sub(r"\[.*?\]|[_*].|\\", "", pattern)
    sign, number = "-" if number < 0 else "", abs(number)
    if "?/" in pattern:
        whole, part = divmod(Fraction(number).limit_denominator(999), 1)
        return sign + (" ".join(str(each) for each in (whole, part) if each) or "0")
    match = re.fullmatch(r'((?:"[^"]*"|[^#0"])*)([#0,]+)(?:\.(0*)(#*))?((?:"[^"]*"|[^#0"])*)', pattern)
    if match is None:
        return plain
    before, digits, places, optional, after = match.groups("")
    number *= 100 if "%" in re.sub('".*?"', "", pattern) else 1
    grouping = "," if "," in digits else ""
    text = f"{number:{grouping}.{len(places + optional)}f}"
    integer, _, decimals = text.partition(".")
    decimals = decimals.rstrip("0").ljust(len(places), "0")
    text = f"{integer.zfill(digits.count('0'))}.{decimals}".rstrip(".")
    return f"{sign}{before}{text}{after}".replace('"', "")
