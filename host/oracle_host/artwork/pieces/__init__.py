"""Each printed piece, laid out as a sheet for one exhibit."""
