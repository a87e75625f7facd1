"""The arithmetic of tables: totals, formulas, and columns that follow from others."""
