"""Calendar periods as the Civil Act counts them (민법 제160조)."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta


def last_day_of(first_day: date, months: int = 0, days: int = 0) -> date:
    """The last day of a period whose first counted day is `first_day`.

    It is the day before the matching day of the last month, or that month's last day where it has no matching day.
    """
    matching = first_day + relativedelta(months=months)
    return matching + timedelta(days - (matching.day == first_day.day))
