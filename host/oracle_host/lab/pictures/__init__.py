"""The classifier's pictures. As on the table, blue is the person and amber the machine."""
