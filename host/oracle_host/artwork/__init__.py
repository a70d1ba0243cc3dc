"""What the table looks like, for the cut files, the printed overlay and the virtual table."""
