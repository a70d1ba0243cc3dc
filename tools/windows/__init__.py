"""The zip that runs on Windows with nothing installed. See docs/installing.md."""
