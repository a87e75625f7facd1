"""Citations, the authority library, and receipts."""
