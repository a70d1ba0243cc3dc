"""The controller board: its schematic, its layout, and the files that a board maker needs."""
