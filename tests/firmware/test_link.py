import struct
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.link import codec
from oracle_host.link import requests
from oracle_host.link.connection import BusyError, RefusedError
from tests.support.bench import letters, some_presses

frames = st.builds(
    codec.Frame, st.integers(0, 255), st.binary(min_size=4, max_size=4), st.binary(max_size=200)
)


def test_the_documented_frame():
    assert codec.Frame(codec.STATUS, b"abcd", b"").encode() == b"\nAQFhYmNku0k4iw==\n"


@given(st.binary(max_size=900), frames, st.integers(1, 64))
def test_a_frame_is_found_after_any_noise_in_any_pieces(noise, frame, piece):
    decoder, data = codec.Decoder(codec.LONGEST_REQUEST), noise + frame.encode()
    found = [decoder.feed(data[at : at + piece]) for at in range(0, len(data), piece)]
    assert vars(found[-1]) == vars(frame)


@given(frames, st.data())
def test_a_changed_byte_never_makes_a_different_frame(frame, data):
    sent = bytearray(frame.encode())
    sent[data.draw(st.integers(0, len(sent) - 1))] = data.draw(st.integers(0, 255))
    found = codec.Decoder(codec.LONGEST_REQUEST).feed(bytes(sent))
    assert found is None or vars(found) == vars(frame)


def test_no_request_however_malformed_hurts_the_table(bench):
    table, chance = bench(), Random(1)
    table.press("LRL")
    table.wait(40_000)
    kinds = [kind for kind in range(12) if kind not in (codec.BOOTLOADER, codec.SELF_TEST)]
    for _ in range(1500):
        payload = bytes(chance.choices([0, 1, 2, 3, 99, 255], k=chance.choice([0, 3, 7, 8, 47])))
        frame = codec.Frame(chance.choice(kinds), b"fuzz", payload, chance.choice([1, 1, 1, 2]))
        table.pico.cable.send(frame.encode() + chance.randbytes(chance.choice([0, 0, 400])))
        table.run(3)
    table.run(1000)
    assert table.pico.resets == [] and sum(table.score()) == 3


@pytest.mark.parametrize("host", ["stops reading", "vanishes"])
def test_play_goes_on_when_the_host(bench, host):
    table, presses = bench(), some_presses(100)
    cable = table.pico.cable
    cable.host_buffer, cable.connected = 100, host == "stops reading"
    for press in presses:
        request = struct.pack(codec.READ_REQUEST, codec.SLOTS, 0, codec.MOST_READ)
        cable.send(codec.Frame(codec.READ, b"gone", request).encode())
        table.press(press)
    cable.host_buffer, cable.connected = 65536, True
    assert letters(table.games()[0])[0] == presses


@pytest.mark.parametrize("request_", [requests.enter_bootloader, requests.start_self_test])
def test_a_visitor_is_not_interrupted_by_a_technician(bench, request_):
    table = bench()
    table.press("L")
    with pytest.raises(BusyError):
        request_(table.link)


def test_an_unknown_request_is_refused(bench):
    with pytest.raises(RefusedError, match="unknown request"):
        bench().link.ask(99)
