"""The Windows zip under Wine, used as a technician would. `make test-windows` runs these."""

import json
import os
import shutil
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import stores
from tests.support.bench import some_presses
from tests.support.made_up import made_up_uf2
from tests.support.tiers import need_path, need_program
from tools.windows.build import install_for_windows
from tools.windows.files.program import launcher

ZIP = need_path("ORACLE_WINDOWS_ZIP", "the zip, as `make test-windows` does")
need_program("wine")
CHECKOUT = Path(__file__).parents[2]
PULL, PLAY = "Pull games and open report.cmd", "Play the virtual table.cmd"
SCHEDULE = "Schedule the nightly pull.cmd"
NO_TABLE = ("--port", "COM99")  # Wine lacks a function that searching USB needs
# The host's tests of what differs on Windows: files, paths, consoles, locks and sockets.
HOST_TESTS = (
    "tests/cli/test_wrong_turns.py",
    "tests/curator/test_export.py",
    "tests/releases/test_releases.py",
    "tests/sequences",
    "tests/virtual/browser/test_command.py",
    "tests/install/test_install.py",
    "tests/technician/test_pull.py",
)
# Those among them that need a library which the zip leaves out.
NOT_IN_THE_ZIP = (
    "can_be_fitted or (layout_options and fit) or older_crowd_table or (advice and train)"
)


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Laptop:
    def __init__(self, root):
        self.stick = root / "Clé USB (R&D musée)"
        self.folder, self.data = self.stick / "oracle é", self.stick / "Aaronson Oracle data"
        self.opened_log = root / "opened.txt"
        # Stands in for the browser and Notepad.
        (root / "open.cmd").write_text(f'@echo %1>>"{on_windows(self.opened_log)}"\r\n')
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(root),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(root / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "BROWSER": on_windows(root / "open.cmd"),
            "PYTHONHOME": "C:\\Another Python",
        }

    def extract(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        with zipfile.ZipFile(ZIP) as packed:
            packed.extractall(self.folder)

    def command(self, name, *arguments):
        words = (self.folder / name, *arguments)
        return ["wine", *(on_windows(word) if isinstance(word, Path) else word for word in words)]

    def run(self, name, *arguments, cwd=None, seconds=300):
        """Both streams together. A Windows program writes cp1252 into a pipe."""
        return subprocess.run(
            self.command(name, *arguments),
            cwd=cwd or self.stick,
            env=self.variables,
            input="\n",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="cp1252",
            errors="replace",
            timeout=seconds,
        )

    @contextmanager
    def running(self, name, *arguments):
        """Yields its lines of output, and ends it as closing its window would."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(self.command(name, *arguments), env=self.variables, **pipes) as job:
            job.stdin.close()  # so that a `pause` after a failure does not wait for ever
            try:
                yield (line.decode("cp1252").strip() for line in job.stdout)
            finally:
                self.switch_off()
                self.switch_on()

    def switch_on(self):
        """Started apart, Wine's own programs do not hold the pipes of the first command open."""
        Path(self.variables["WINEPREFIX"]).mkdir(exist_ok=True)
        for command in (["wineserver", "--persistent"], ["winecfg", "-v", "win10"]):
            subprocess.run(command, env=self.variables, stderr=subprocess.DEVNULL, check=True)

    def switch_off(self):
        """Ends the programs of this Wine folder only."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.variables)

    def opened(self):
        return self.opened_log.read_text(encoding="latin-1") if self.opened_log.exists() else ""


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    laptop = Laptop(tmp_path_factory.mktemp("laptop"))
    laptop.extract()
    laptop.switch_on()
    yield laptop
    laptop.switch_off()
    shutil.rmtree(laptop.variables["WINEPREFIX"])


@pytest.fixture
def laptop(prepared):
    shutil.rmtree(prepared.data, ignore_errors=True)
    prepared.opened_log.unlink(missing_ok=True)
    return prepared


@pytest.fixture
def port(bench):
    with bench(stores.flash_with(30)).serving() as url:
        yield url


def test_a_double_click_pulls_and_opens_the_report_and_the_archive_outlives_an_update(laptop, port):
    outcome = laptop.run(PULL, "--port", port)
    assert outcome.returncode == 0, outcome.stdout
    assert all(words in outcome.stdout for words in ("Health", "30 new games", "All is well"))
    assert "report.html" in laptop.opened()
    assert "<svg" in (laptop.data / "report.html").read_text(encoding="utf-8")
    laptop.extract()
    assert json.loads(laptop.run("oracle.cmd", "verify", "--json").stdout)["games"] == 30


def test_with_no_table_the_reason_stays_on_the_screen(laptop):
    outcome = laptop.run(PULL, *NO_TABLE)
    assert outcome.returncode == 3 and not laptop.opened()
    assert outcome.stdout.index("No table at") < outcome.stdout.index("Press any key")


def test_a_double_click_inside_the_zip_says_to_extract_it(laptop):
    alone = shutil.copy(laptop.folder / PULL, laptop.stick)
    assert "Extract All" in laptop.run(alone).stdout


def test_the_virtual_table_opens_answers_and_keeps_its_folder_to_itself(laptop):
    with laptop.running(PLAY) as lines:
        page, port = (next(lines).split()[1] for _ in range(2))
        status = laptop.run("oracle.cmd", "status", "--port", port, "--json")
        assert json.loads(status.stdout)["virtual"] and page in laptop.opened()
        second = laptop.run(PLAY)
        assert "Another `oracle play`" in second.stdout and "Press any key" in second.stdout
    with laptop.running(PLAY, "--no-browser") as lines:
        assert next(lines).startswith("Page: ")


def test_a_name_that_the_console_cannot_show_stops_nothing(laptop, port):
    asked = laptop.run("program/python.exe", "-c", "import sys; print(sys.stdout.encoding)")
    assert asked.stdout.strip() == "cp1252"
    archive, folder = laptop.stick / "東京 é.sqlite", laptop.stick / "Łódź é"
    assert laptop.run("oracle.cmd", "pull", "--port", port, "--archive", archive).returncode == 0
    outcome = laptop.run(
        "oracle.cmd", "export", folder, "--archive", archive, "--timezone", "Asia/Tokyo"
    )
    assert outcome.returncode == 0 and "é" in outcome.stdout, outcome.stdout
    assert (folder / "games.csv").exists()


@pytest.mark.parametrize("name", ["games.csv", "presses.csv"])
def test_an_export_that_is_open_in_another_program_is_named_and_left_whole(laptop, port, name):
    laptop.run("oracle.cmd", "pull", "--port", port)
    folder = laptop.data / "export"
    # No game is that old, so these files differ from the ones that would replace them.
    assert laptop.run("oracle.cmd", "export", folder, "--until", "2001-01-01").returncode == 0
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    hold_open = (
        "import sys, time; f = open(sys.argv[1]); print('open', flush=True); time.sleep(600)"
    )
    with laptop.running("program/python.exe", "-c", hold_open, folder / name) as lines:
        assert next(lines) == "open"
        outcome = laptop.run("oracle.cmd", "export", folder)
    assert outcome.returncode == 1 and name in outcome.stdout
    assert "another program" in outcome.stdout
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


def test_it_builds_the_same_firmware_as_this_computer(laptop, oracle, tmp_path):
    (tmp_path / "cp.uf2").write_bytes(made_up_uf2())
    command = ("install", "--circuitpython", tmp_path / "cp.uf2", "-o")
    assert laptop.run("oracle.cmd", *command, tmp_path / "windows.uf2").returncode == 0
    assert oracle(*command, tmp_path / "here.uf2").code == 0
    assert (tmp_path / "windows.uf2").read_bytes() == (tmp_path / "here.uf2").read_bytes()


def test_it_writes_the_web_page_without_npm(laptop):
    outcome = laptop.run("oracle.cmd", "web", "-o", laptop.stick / "page.html")
    assert outcome.returncode == 0, outcome.stdout
    assert (laptop.stick / "page.html").stat().st_size > 200_000


def test_the_nightly_job_alerts_only_when_something_is_wrong(laptop, port):
    assert laptop.run("program/nightly.cmd", "--port", port).returncode == 0
    assert "30 new games" in (laptop.data / "nightly.log").read_text(encoding="utf-8")
    assert not laptop.opened()
    assert laptop.run("program/nightly.cmd", *NO_TABLE).returncode == 3
    assert "needs attention" in laptop.opened()


def test_the_scheduled_task_outlives_an_update_and_says_when_the_zip_is_gone(laptop, port):
    outcome = laptop.run(SCHEDULE, "--port", port)
    assert outcome.returncode == 0 and "22:00" in outcome.stdout, outcome.stdout
    drive = Path(laptop.variables["WINEPREFIX"], "drive_c")
    assert list(drive.glob("windows/system32/[Tt]asks/Aaronson Oracle"))
    (described,) = drive.glob("users/*/**/aaronson-oracle/task.xml")
    task = ElementTree.parse(described)
    assert task.findtext(".//{*}StartWhenAvailable") == "true"
    # Wine keeps tasks but never starts them, so this starts the command line as Windows would.
    line = f"{task.findtext('.//{*}Command')} {task.findtext('.//{*}Arguments')}"
    start = ("-c", "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1]))", line)
    newer, hidden = laptop.stick / "oracle é 2", laptop.stick / "a" / "b"
    try:
        laptop.folder.rename(newer)
        outcome = laptop.run(newer / "program/python.exe", *start)
        assert outcome.returncode == 0, outcome.stdout
        assert "30 new games" in (laptop.data / "nightly.log").read_text(encoding="utf-8")
        hidden.parent.mkdir()
        newer = newer.rename(hidden)
        assert laptop.run(newer / "program/python.exe", *start).returncode == 1
        assert b"No games were pulled" in described.with_name(launcher.ALERT).read_bytes()
    finally:
        newer.rename(laptop.folder)


@pytest.mark.parametrize("command", ["score", "fit -o crowd.json", "lab judge", "lab measure"])
def test_a_researchers_command_works_or_says_what_is_left_out(laptop, command):
    people = laptop.stick / "people.txt"
    people.write_text("\n".join(some_presses(100, seed) for seed in range(40)), encoding="utf-8")
    outcome = laptop.run("oracle.cmd", *command.split(), people)
    assert outcome.returncode == 0 or "the Windows zip leaves out" in outcome.stdout, outcome.stdout


def plain(text):
    """A wheel's folder spells each dot and hyphen of its name as an underscore."""
    return text.lower().replace("_", "-").replace(".", "-")


def test_every_package_in_it_has_its_licence(laptop):
    text = plain((laptop.folder / "Licences.txt").read_text(encoding="utf-8"))
    for record in laptop.folder.glob("program/Lib/site-packages/*.dist-info"):
        assert plain(" ".join(record.stem.rsplit("-", 1))) in text
    assert "python software foundation license" in text and "libsqlite" in text


@pytest.fixture(scope="module")
def test_libraries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libraries")
    install_for_windows(folder, "pytest", "hypothesis")
    return folder


@pytest.mark.parametrize("tests", HOST_TESTS)
def test_the_hosts_own_tests_pass_on_the_zips_python(laptop, test_libraries, tests):
    start = Path(__file__).with_name("pytest_under_wine.py")
    options = ("-q", "--tb=short", "-p", "no:cacheprovider", "--basetemp", laptop.stick / "tests")
    arguments = (start, test_libraries, *options, "-k", f"not ({NOT_IN_THE_ZIP})", tests)
    outcome = laptop.run("program/python.exe", *arguments, cwd=CHECKOUT, seconds=3000)
    print(outcome.stdout)
    assert outcome.returncode == 0
