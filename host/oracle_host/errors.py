"""Failures that a user can act on. Each becomes one line on stderr: the cause, then the cure."""


class OracleError(Exception):
    exit_code = 1


class BadInputError(OracleError):
    exit_code = 2


class NoTableError(OracleError):
    exit_code = 3


UNHEALTHY_EXIT_CODE = 4
