"""Amounts, dates, periods and rates in Korean and English text, and the faults that code can prove in them."""
