"""The files that users give to the tool, and get from it."""
