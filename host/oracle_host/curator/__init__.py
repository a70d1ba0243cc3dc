"""What a curator makes of the archive: CSV files and the report."""
