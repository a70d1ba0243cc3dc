"""The classical measures of randomness. docs/measures.md defines each one."""
