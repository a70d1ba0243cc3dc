"""What makes a table one museum's own: its words, colours and dimensions."""
