import errno
import os
import struct
import subprocess
import time
import tomllib
from contextlib import ExitStack, contextmanager

import pytest
import serial

from oracle.machines.crowd import SHIPPED
from oracle_host.errors import NoTableError, OracleError
from oracle_host.files.crowd import load_crowd, save_crowd
from oracle_host.files.firmware import code_files
from oracle_host.install import bootloader, fat12, image, uf2, update
from oracle_host.link import requests
from oracle_host.virtual.flash import Flash
from tests.rig.rig import DRIVE_OFFSET, NVM_OFFSET, write_uf2
from tests.support import stores
from tests.support.bench import some_presses
from tests.support.made_up import made_up_uf2
from tests.support.tiers import need_program


def of_family(data, family):
    blocks = bytearray(data)
    for at in range(28, len(blocks), 512):
        struct.pack_into("<I", blocks, at, family)
    return blocks


def with_drive_at(offset, version="10.0.3"):
    """A UF2 with the Pico SDK's binary info: a header, two pointers, a string and the drive."""
    flash = flashed(made_up_uf2(version))[:8192]
    at = 0x10000000 + 1000
    struct.pack_into("<5I", flash, 468, 0x7188EBF2, at, at + 8, 0, 0xE71AA390)
    struct.pack_into("<2I", flash, 1000, at + 8, at + 20)
    struct.pack_into("<H2s2IH2s3I", flash, 1008, 6, b"RP", 1, 2, 7, b"CP", 0, offset, 1 << 20)
    return uf2.encode({0: bytes(flash)})


@pytest.fixture
def install(oracle, tmp_path, monkeypatch):
    monkeypatch.setattr("adafruit_board_toolkit.circuitpython_serial.comports", list)
    monkeypatch.setattr("psutil.disk_partitions", lambda **_: [])
    (tmp_path / "cp.uf2").write_bytes(made_up_uf2())
    return lambda *more, **options: oracle(
        "install", "--circuitpython", tmp_path / "cp.uf2", *more, **options
    )


def flashed(data):
    flash = bytearray(b"\x5a" * (2 << 20))
    write_uf2(flash, data)
    return flash


def files_in(data, folder):
    """The drive's files, as mtools reads them."""
    folder.mkdir()
    (folder / "drive.img").write_bytes(flashed(data)[DRIVE_OFFSET:])
    subprocess.run(
        [need_program("mcopy"), "-s", "-i", "drive.img", "::", "out"], cwd=folder, check=True
    )
    paths = (path for path in (folder / "out").rglob("*") if path.is_file())
    return {f"/{path.relative_to(folder / 'out').as_posix()}": path.read_bytes() for path in paths}


def test_the_uf2_writes_whole_sectors_and_never_the_score(install, tmp_path):
    assert install("--output", tmp_path / "t.uf2").code == 0
    data = (tmp_path / "t.uf2").read_bytes()
    heads = [struct.unpack_from("<8I", data, at) for at in range(0, len(data), 512)]
    assert [head[5:] for head in heads] == [(n, len(heads), 0xE48BFF56) for n in range(len(heads))]
    assert len(heads) == 16 * len({head[3] // 4096 for head in heads})
    flash = flashed(data)
    assert set(flash[NVM_OFFSET:DRIVE_OFFSET]) == set(flash[0x160000:]) == {0x5A}


@pytest.mark.parametrize("name", ["archive.sqlite", "archive.uf2", "mine.toml", "cp.uf2", "b.uf2"])
def test_output_replaces_nothing_but_an_earlier_build(install, bench, ask, tmp_path, name):
    if name.startswith("archive"):
        ask(bench(), "pull", "--archive", tmp_path / name)
    (tmp_path / "mine.toml").write_text("GAME_LENGTH = 50", encoding="utf-8")
    (tmp_path / "b.uf2").write_bytes(made_up_uf2("9.2.2"))
    before = (tmp_path / name).read_bytes()
    assert install("-o", tmp_path / name).code == 2
    assert (tmp_path / name).read_bytes() == before


def test_output_replaces_a_build_from_another_computer(install, tmp_path):
    install("-o", tmp_path / "t.uf2")
    (tmp_path / "t.uf2").rename(tmp_path / "spare.uf2")
    assert install("-o", tmp_path / "spare.uf2").code == 0


def test_output_refuses_what_it_cannot_honour(install, tmp_path):
    for arguments, cause in (
        ([tmp_path], "is a folder"),
        ([tmp_path / "absent" / "t.uf2"], "no folder"),
        ([tmp_path / "t.uf2", "--port", "COM1"], "Leave out --port"),
        ([tmp_path / "t.uf2", "--table", "East"], "no archive"),
    ):
        outcome = install("-o", *arguments)
        assert (outcome.code, cause in outcome.err) == (2, True)


@pytest.mark.parametrize("machine", ["notebook", "veteran"])
def test_a_crowd_table_that_would_lie_idle_is_pointed_out(install, tmp_path, machine):
    save_crowd(tmp_path / "c.json", SHIPPED, {})
    (tmp_path / "s.toml").write_text(f'MACHINE = "{machine}"', encoding="utf-8")
    files = ("--crowd", tmp_path / "c.json", "--settings", tmp_path / "s.toml")
    outcome = install(*files, "-o", tmp_path / "t.uf2")
    assert (outcome.code, "Only the veteran" in outcome.err) == (0, machine == "notebook")


def test_the_drive_passes_fsck_and_holds_the_firmware(install, tmp_path):
    install("--output", tmp_path / "t.uf2")
    data = (tmp_path / "t.uf2").read_bytes()
    files = files_in(data, tmp_path / "drive")
    subprocess.run([need_program("fsck.fat"), "-n", tmp_path / "drive/drive.img"], check=True)
    assert files.pop("/log/slots.bin") == b"\x5a" * 160 * 4096
    assert files == image.drive_files({}, b"")


def test_code_that_does_not_fit_is_refused():
    assert len(fat12.build({"/a.py": bytes(92 * 4096)})) == 0x60000
    with pytest.raises(OracleError, match="only 93 fit"):
        fat12.build({"/a.py": bytes(92 * 4096 + 1)})


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            made_up_uf2(name="Raspberry Pi Pico W", board="raspberry_pi_pico_w"),
            "Pico W, and leaves too small a drive",
        ),
        (of_family(made_up_uf2(name="Raspberry Pi Pico 2"), 0xE48BFF59), "for Raspberry Pi Pico 2"),
        (of_family(uf2.encode({0: b"x"}), 0xE48BFF59), "Pico 2. Its chip is an RP2350"),
        (made_up_uf2(name="Feather", board="feather"), "is for Feather"),
        (with_drive_at(0x180000), "keeps its drive at 0x180000"),
        (made_up_uf2("8.2.10"), "is CircuitPython 8.2.10"),
        (made_up_uf2("11.0.0"), ".mpy version 6"),
        (made_up_uf2("9.0.0-alpha.1"), ".mpy version 6"),
        (uf2.encode({0: b"MicroPython"}), "not CircuitPython"),
        (made_up_uf2()[:-512], "cut short"),
        (made_up_uf2()[:-7], "cut short"),
        (b"<html>", "not a UF2"),
        (b"UF2\n" + bytes(9 << 20), "too large"),
    ],
    ids=range(13),
)
def test_a_wrong_uf2_is_refused_by_name(install, tmp_path, data, words):
    (tmp_path / "cp.uf2").write_bytes(data)
    outcome = install("--output", tmp_path / "t.uf2")
    assert outcome.code == 2 and words in outcome.err and "circuitpython.org" in outcome.err
    assert not (tmp_path / "t.uf2").exists()


@pytest.mark.parametrize(
    ("version", "untested", "flickers"),
    [("10.0.3", False, True), ("10.3.0-alpha.3", True, True), ("10.3.0-alpha.4", True, False)],
)
def test_a_version_that_is_untested_or_waits_for_a_second_reset_is_said_to(
    install, tmp_path, version, untested, flickers
):
    flash = flashed(with_drive_at(DRIVE_OFFSET, version))[:8192]
    flash += b"" if flickers else b"CIRCUITPY_SAFE_MODE_DELAY\0"
    (tmp_path / "cp.uf2").write_bytes(uf2.encode({0: bytes(flash)}))
    outcome = install("-o", tmp_path / "t.uf2", "--json")
    assert outcome.json["circuitpython"] == version and "where its drive is" not in outcome.err
    assert ("not been tested" in outcome.err, "flicker" in outcome.err) == (untested, flickers)


def test_a_file_that_does_not_say_where_its_drive_is_is_pointed_out(install, tmp_path):
    assert "where its drive is" in install("-o", tmp_path / "t.uf2").err


def test_circuitpython_is_told_not_to_wait_for_a_second_reset():
    installed = tomllib.loads(image.drive_files({}, b"")["/settings.toml"].decode())
    assert installed["CIRCUITPY_SAFE_MODE_DELAY"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_notepad_saves_them(install, tmp_path, encoding):
    text = '# café\r\nmachine = "Veteran"\r\n\r\nGAME_LENGTH = 50  # short\r\nSOUND = false\r\n'
    (tmp_path / "s.toml").write_bytes(text.encode(encoding))
    assert install("--settings", tmp_path / "s.toml", "-o", tmp_path / "t.uf2").code == 0
    data = flashed((tmp_path / "t.uf2").read_bytes())
    assert all(line in data for line in (b'MACHINE = "veteran"', b'H = "50"', b'SOUND = "off"'))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("GAME_LENGTH = 5", "from 20 to 200"),
        ("BRIGHTNES = 50", "Did you mean BRIGHTNESS"),
        ("\nMACHINE = seer", 'line 2: the value needs quotes. Write MACHINE = "seer"'),
        ("MACHINE = \u201cseer\u201d", "curly quotes, as a word processor types them. Use"),
        ("# it\u2019s quiet\r\nSOUND = \u2018off\u2019\r\n", "line 2: it has curly quotes"),
        ('MACHINE = "seer\nSOUND = "on"', 'line 1: a quote is missing. Write MACHINE = "seer"'),
        ('MACHINE = seer"', "a quote is missing"),
        ('MACHINE: "seer"', "no = sign"),
        ("MACHINE =", "has no value"),
        ('MACHINE = "seer", SOUND = "on"', "one setting a line"),
        ('MACHINE =\u00a0"seer"', "non-breaking space"),
        ("GAME LENGTH = 50", "'GAME LENGTH' is not a setting's name"),
        ("BRIGHTNESS = 50%", "from 10 to 100"),
        ('SOUND = "on"\nSOUND = "off"', "line 2: SOUND is set twice"),
        ('sound = "on"\nSOUND = "off"', "SOUND is set twice"),
        ("{\\rtf1\\ansi SOUND}", "rich text"),
        ('PIN_LEFT = "GP15"', "another part's pin too (PIN_RIGHT)"),
        ('PIN_SDA = "GP7"\nPIN_SCL = "GP6"', "cannot do I2C with PIN_SCL = GP6"),
        ('PIN_SCL = "GP7"', "PIN_SCL = GP7 cannot do I2C with PIN_SDA = GP20"),
        ('PIN_SDA = "GP4"\nPIN_SCL = "GP5"', "another part's pin too (PIN_PANEL_3)"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(install, tmp_path, text, words):
    (tmp_path / "s.toml").write_bytes(text.encode())
    outcome = install("--settings", tmp_path / "s.toml", "-o", tmp_path / "t.uf2")
    assert outcome.code == 2 and words in outcome.err


@pytest.fixture
def real(monkeypatch):
    """Tables made after this pass for real ones."""
    monkeypatch.setattr("oracle_host.virtual.stand_ins.VIRTUAL_BOARD", "raspberry_pi_pico")


@contextmanager
def boot_rom(table, folder, mishap=lambda: None):
    """Plays the Pico's bootloader: shows a drive, takes a UF2, and starts what was in it."""
    info, dropped = folder / "INFO_UF2.TXT", folder / "oracle.uf2"
    folder.mkdir(exist_ok=True)
    need_program("mcopy")

    def step():
        if table.pico.powered:
            table.run(2)
            return
        if not info.exists():
            info.write_text("UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n")
        elif (
            dropped.exists()
            and len(data := dropped.read_bytes()) >= 512
            and len(data) == 512 * struct.unpack_from("<I", data, 24)[0]
        ):
            files = files_in(data, folder / f"copy-{time.monotonic_ns()}")
            table.pico.files = files | code_files()  # the virtual table cannot run .mpy files
            dropped.unlink()
            mishap()
            table.power_on()
            info.unlink()

    with table.serving(always=step) as url:
        yield url


def test_an_update_keeps_the_score_the_games_and_the_settings(
    real, bench, install, oracle, tmp_path
):
    table = bench(stores.flash_with(40), GAME_LENGTH=30, PANEL_2="top-right rows RGB")
    score = table.score()
    (tmp_path / "s.toml").write_text('MACHINE = "seer"', encoding="utf-8")
    with boot_rom(table, tmp_path / "rp2") as url:
        outcome = install(
            "--port",
            url,
            "--drive",
            tmp_path / "rp2",
            "--settings",
            tmp_path / "s.toml",
            stdin="y\n",
        )
    assert outcome.code == 0 and "as before" in outcome.out and table.pico.resets == ["BOOTLOADER"]
    settings = requests.settings(table.link)
    assert [settings[k] for k in ("GAME_LENGTH", "PANEL_2", "MACHINE")] == [
        "30",
        "top-right rows RGB",
        "seer",
    ]
    assert table.score() == score and oracle("verify", "--json").json["games"] == 40


def test_an_update_keeps_what_was_set_over_the_link_unless_it_says_otherwise(
    real, bench, install, ask, tmp_path
):
    table = bench()
    ask(table, "set", "BRIGHTNESS=60", "NAME=Süd")
    (tmp_path / "s.toml").write_text("BRIGHTNESS = 80", encoding="utf-8")
    with boot_rom(table, tmp_path / "rp2") as url:
        options = "--drive", tmp_path / "rp2", "--settings", tmp_path / "s.toml", "--yes"
        assert install("--port", url, *options).code == 0
    table.power_cycle()
    assert {"BRIGHTNESS": "80", "NAME": "Süd"}.items() <= requests.settings(table.link).items()


def test_an_update_that_loses_the_score_says_so(real, bench, install, tmp_path):
    table = bench(stores.flash_with(2))

    def wipe():
        table.flash.cells[:] = Flash().cells

    with boot_rom(table, tmp_path / "rp2", wipe) as url:
        outcome = install("--port", url, "--drive", tmp_path / "rp2", "--yes")
    assert outcome.code == 1 and "oracle restore" in outcome.err


def test_games_under_an_older_crowd_table_still_verify(real, bench, install, oracle, ask, tmp_path):
    table, fitted = bench(MACHINE="veteran"), []
    for pattern in ("LLR", "LRRRR"):
        people = "\n".join(some_presses(40, seed) + pattern * 20 for seed in range(40))
        assert oracle("fit", "-", "-o", tmp_path / "crowd.json", stdin=people).code == 0
        fitted.append(load_crowd(tmp_path / "crowd.json"))
        with boot_rom(table, tmp_path / "rp2") as url:
            outcome = install(
                "--port", url, "--drive", tmp_path / "rp2", "--crowd", tmp_path / "crowd.json", "-y"
            )
        assert outcome.code == 0 and requests.crowd(table.link) == fitted[-1]
        table.play(some_presses(100))
    ask(table, "pull")
    verdict = oracle("verify", "--json").json
    assert len({SHIPPED, *fitted}) == 3
    assert (verdict["games"], verdict["mismatches"], verdict["unchecked"]) == (2, 0, 0)


def test_a_table_that_does_not_answer_is_installed_through_bootsel(install, monkeypatch):
    monkeypatch.setattr("oracle_host.link.discovery.usb_tables", lambda: ["loop://"])
    monkeypatch.setattr("oracle_host.link.connection.FIRST_ANSWER_SECONDS", 0.05)
    monkeypatch.setattr(update, "BOOTLOADER_SECONDS", 0)
    outcome = install()
    assert "does not answer" in outcome.err and "BOOTSEL" in outcome.err


def test_with_no_pico_it_explains_bootsel(install, monkeypatch):
    monkeypatch.setattr(update, "BOOTLOADER_SECONDS", 0)
    outcome = install()
    assert outcome.code == 3 and "BOOTSEL" in outcome.err


def test_a_pico_2_in_its_bootloader_is_refused(install, tmp_path):
    (tmp_path / "INFO_UF2.TXT").write_text("Board-ID: RP2350\n", encoding="utf-8")
    assert "Pico 2" in install("--drive", tmp_path, "--yes").err


def test_the_virtual_table_is_not_installed_on(bench, install):
    with bench().serving() as url:
        assert install("--port", url, "--yes").code == 2


@pytest.mark.parametrize("reported", [True, False])
@pytest.mark.parametrize("whole", [True, False])
def test_a_drive_that_vanishes_means_success_only_once_the_whole_file_is_sent(
    tmp_path, monkeypatch, whole, reported
):
    data, info = made_up_uf2(), tmp_path / "INFO_UF2.TXT"
    info.write_text("Board-ID: RPI-RP2", encoding="utf-8")

    def vanish(file):
        if os.fstat(file).st_size == len(data) or not whole:
            info.unlink(missing_ok=True)
            if reported:
                raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", vanish)
    if whole:
        bootloader.copy(data, tmp_path)
        assert (tmp_path / "oracle.uf2").read_bytes() == data
    else:
        with pytest.raises(OracleError, match=r"Copying to .* failed.*BOOTSEL"):
            bootloader.copy(data, tmp_path)


@pytest.fixture
def port_that_fails(monkeypatch):
    """The new table's port fails to open with each of these errors, and then is this URL."""

    def arrange(numbers, url=None):
        really_open, numbers = serial.serial_for_url, iter(numbers)

        def open_port(name, *arguments, **options):
            if number := next(numbers, None):
                raise serial.SerialException(number, os.strerror(number))
            return really_open(url, *arguments, **options)

        monkeypatch.setattr(update, "usb_tables", lambda: ["/dev/table"])
        monkeypatch.setattr(serial, "serial_for_url", open_port)

    return arrange


@pytest.mark.parametrize(
    ("number", "limit", "words", "code"),
    [
        (errno.EACCES, "PERMISSION_SECONDS", "dialout", 1),
        (errno.EBUSY, "RESTART_SECONDS", "is busy", 1),
        (errno.ENOENT, "RESTART_SECONDS", "has not answered", NoTableError.exit_code),
    ],
)
def test_a_port_that_will_not_open_after_the_copy_is_explained(
    port_that_fails, monkeypatch, number, limit, words, code
):
    port_that_fails([number])
    monkeypatch.setattr(update, limit, 0)
    with pytest.raises(OracleError, match=f"firmware was copied.*{words}") as refusal:
        update.await_table(None, set(), ExitStack())
    assert refusal.value.exit_code == code


def test_a_port_that_is_forbidden_only_as_it_appears_is_waited_for(port_that_fails, bench):
    with bench().serving() as url, ExitStack() as held:
        port_that_fails([errno.EACCES, errno.EBUSY], url)
        assert requests.status(update.await_table(None, set(), held)).installed
