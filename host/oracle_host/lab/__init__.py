"""How people fail at randomness. The table and its commands do not depend on the lab."""
