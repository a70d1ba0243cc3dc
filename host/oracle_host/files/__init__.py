"""The files that users give to the tool, and get from it."""

from oracle_host.files.atomic import replacing as replacing
