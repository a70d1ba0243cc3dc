"""A model on disk: a NumPy .npz of float arrays and one JSON header. Nothing in it is executed."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from oracle_host.errors import BadInputError
from oracle_host.files.destination import writing
from oracle_host.lab.calibration import Calibration, Level
from oracle_host.lab.model import Model
from oracle_host.lab.networks.forecaster import Forecaster
from oracle_host.lab.networks.gru import BidirectionalGru
from oracle_host.lab.networks.published import Published
from oracle_host.lab.networks.transformer import Transformer

SHIPPED = Path(__file__).parent / "weights"
FORMAT_VERSION = 1
MARK = rb"(?s)\APK.{28}header\.npy"  # a zip whose first member is our header
_NETWORKS: dict[str, Any] = {
    "digits": Transformer,
    "presses": Forecaster,
    "digits-published": Published,
    "presses-published": Published,
    "digits-gru": BidirectionalGru,
    "presses-gru": BidirectionalGru,
}
_MOST_BYTES = 20_000_000
_WIDEST = 256
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, EOFError)


def path_in(folder: Path, kind: str) -> Path:
    return folder / f"{kind}.npz"


def save(model: Model, kind: str, folder: Path) -> Path:
    header = {
        "version": FORMAT_VERSION,
        "kind": kind,
        "network": vars(model.network),
        "calibrations": {
            name: [level._asdict() for level in calibration.levels]
            for name, calibration in model.calibrations.items()
        },
        "provenance": model.provenance,
    }
    path = path_in(folder, kind)
    folder.mkdir(parents=True, exist_ok=True)
    with writing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, header=json.dumps(header), **model.weights)
    return path


def load(kind: str, source: Path = SHIPPED) -> Model:
    """From a file, or from a folder that `oracle lab train` wrote."""
    path = path_in(source, kind) if source.is_dir() else source
    if not path.is_file():
        raise BadInputError(f"{path} is missing. Make weights for {kind} with oracle lab train.")
    try:
        return _read(path, kind)
    except (*_DAMAGE, MemoryError, zipfile.BadZipFile, zlib.error):
        raise BadInputError(
            f"{path} is damaged, or is not a weights file. Make one with oracle lab train."
        ) from None


def _read(path: Path, kind: str) -> Model:
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
            raise ValueError("too large")
    with np.load(path, allow_pickle=False) as arrays:
        header = json.loads(str(arrays["header"]))
        if header["version"] > FORMAT_VERSION:
            raise BadInputError(f"{path} is from a newer version of oracle. Upgrade to use it.")
        if header["kind"] != kind:
            raise BadInputError(
                f"{path} is not for {kind}. Give --weights its folder, or change --model."
            )
        weights = {name: arrays[name].astype(np.float32) for name in arrays if name != "header"}
    network = _NETWORKS[kind](**header["network"])
    if not 0 < network.width <= _WIDEST:
        raise ValueError("impossible width")
    expected = network.initial_weights(np.random.default_rng(0))
    for name, values in expected.items():
        if weights[name].shape != values.shape or not np.isfinite(weights[name]).all():
            raise ValueError(name)
    calibrations = {name: _calibration(levels) for name, levels in header["calibrations"].items()}
    return Model(network, weights, calibrations, header["provenance"])


def _calibration(records: list[dict[str, float]]) -> Calibration:
    levels = sorted(Level(**record) for record in records)  # type: ignore[arg-type]
    if levels[0].length < 1 or not np.isfinite(levels).all():
        raise ValueError("impossible calibration")
    return Calibration(tuple(levels))
