"""The machines on trial: against recorded people, against each other, and refitted."""
