"""Looking after a table: pulling its games, restoring its score, checking its health."""
