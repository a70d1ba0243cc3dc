"""The console: its cut pieces, the parts that are bought, and the order they go together in."""
