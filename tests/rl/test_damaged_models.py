import io
import random
import zipfile

import numpy as np
import pytest

import planner
import rl
from commands import plan
from rl.models import archives
from samples import BLOCKS, STORED_MODEL


def npy(values):
    buffer = io.BytesIO()
    np.save(buffer, values)
    return buffer.getvalue()


def changed(**members):
    with zipfile.ZipFile(STORED_MODEL) as archive:
        whole = {name: archive.read(name) for name in archive.namelist()}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (whole | {f"{k}.npy": v for k, v in members.items()}).items():
            if data is not None:
                archive.writestr(name, data)
    return buffer.getvalue()


HUGE = npy(np.zeros((2, 1))).replace(b"(2, 1), }" + b" " * 12, b"(2000000000000, 1), }")
DAMAGE = {
    "empty": (b"", "not a whole .npz"),
    "text": (b"hello", "not a whole .npz"),
    "one array": (npy(np.zeros(3)), "not a whole .npz"),
    "truncated": (STORED_MODEL.read_bytes()[:-40], "not a whole .npz"),
    "newer": (changed(format=npy(np.int64(2)), weights=None), "format 2"),
    "unversioned": (changed(format=None), "no `format`"),
    "missing": (changed(weights=None), "no `weights`"),
    "shape": (changed(weights=npy(np.zeros((3, 1)))), "do not fit"),
    "axes": (changed(biases=npy(np.zeros((1, 1)))), "wrong type or shape"),
    "declared size": (changed(weights=HUGE), "not a whole array"),
    "real size": (changed(weights=bytes(2**21)), "larger than 1 MB"),
    "pickle": (changed(outputs=npy(np.array([{}], dtype=object))), "not a whole array"),
    "not a number": (changed(biases=npy(np.array([np.nan]))), "not numbers"),
    "about": (changed(about=npy(np.frombuffer(b'{"rounds": 99}', np.uint8))), "`about`"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_file_gets_a_clear_error(name, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    content, words = DAMAGE[name]
    (tmp_path / "bad.npz").write_bytes(content)
    result = plan("compare", BLOCKS, "--model", tmp_path / "bad.npz")
    assert (result.code, "bad.npz" in result.err, words in result.err) == (2, True, True)


def test_no_changed_byte_goes_unnoticed(tmp_path):
    whole, digest, chance = (
        STORED_MODEL.read_bytes(),
        rl.load_model(STORED_MODEL).digest(),
        random.Random(0),
    )
    refused = 0
    for at in [*range(60), *range(-400, 0, 3), *chance.sample(range(len(whole)), 60)]:
        damaged = bytearray(whole)
        damaged[at] ^= 1 << chance.randrange(8)
        (tmp_path / "m.npz").write_bytes(damaged)
        try:
            assert rl.load_model(tmp_path / "m.npz").digest() == digest
        except planner.InputError:
            refused += 1
    assert refused > 100
