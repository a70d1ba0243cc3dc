"""Printed pieces, read back from the files that are drawn."""

from io import BytesIO
from xml.etree import ElementTree

from oracle_host.artwork.pieces import pieces
from oracle_host.artwork.typeset import typeset
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import read_languages
from tests.support.tiers import need_module

need_module("pypdf", "hardware")

from pypdf import PdfReader  # noqa: E402


def exhibit(*languages, **settings):
    return Exhibit.of(settings, read_languages(languages))


def piece(name, of, address=None):
    (found,) = (each for each in pieces(of, address) if each.name == name)
    return found


def pages(name, of, address=None):
    return PdfReader(BytesIO(typeset(piece(name, of, address)).files[f"{name}.pdf"])).pages


def words_on(name, *languages, **settings):
    svg = typeset(piece(name, exhibit(*languages, **settings))).files[f"{name}.svg"]
    return ElementTree.fromstring(svg).findtext("{*}desc")
