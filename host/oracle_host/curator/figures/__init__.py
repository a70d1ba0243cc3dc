"""The report's numbers. Nothing here knows how they are drawn or worded."""
