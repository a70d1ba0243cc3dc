"""The classical measures of randomness. docs/measures.md defines each one."""

from oracle_host.lab.measures.catalogue import measure_batch

__all__ = ["measure_batch"]
