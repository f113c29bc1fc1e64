"""Turn the pinned AllenNLP wheels and our patches into the source tree that the package ships."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import patch_ng

HERE = Path(__file__).resolve().parent
STAGED = HERE / "staged"
PINS = HERE / "requirements.txt"
LEFT_OUT = HERE / "left-out.txt"
PATCHES = sorted(HERE.glob("patches/*.patch"))
PACKAGES = ("allennlp", "allennlp_models")


def stage() -> None:
    """Build `staged/`, unless it was built from these pins and patches already."""
    inputs = (Path(__file__), PINS, LEFT_OUT, *PATCHES)
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    stamp = STAGED / "inputs.sha256"
    if stamp.exists() and stamp.read_text() == digest:
        return
    draft = HERE / "staged.partial"
    shutil.rmtree(draft, ignore_errors=True)
    _unpack(draft)
    _leave_out(draft)
    for path in PATCHES:
        patch = patch_ng.fromfile(str(path))
        if not (patch and patch.apply(root=str(draft))):
            raise RuntimeError(f"{path.name} does not apply")
    _add_notices(draft)
    (draft / stamp.name).write_text(digest)
    shutil.rmtree(STAGED, ignore_errors=True)
    draft.rename(STAGED)


def _unpack(folder: Path) -> None:
    options = ["--quiet", "--no-deps", "--no-compile", "--require-hashes"]
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install"]
    subprocess.run([*pip, *options, "--target", str(folder), "-r", str(PINS)], check=True)


def _leave_out(folder: Path) -> None:
    unwanted = {folder / "bin"}
    for line in LEFT_OUT.read_text().splitlines():
        if line.startswith("!"):
            unwanted -= set(folder.glob(line[1:]))
        elif line and not line.startswith("#"):
            unwanted |= set(folder.glob(line))
    for path in unwanted:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _add_notices(folder: Path) -> None:
    """Apache-2.0 asks that the licence and a notice of changes travel with the code."""
    changes = ""
    for path in PATCHES:
        lines = path.read_text().splitlines()
        changed = [line.removeprefix("+++ b/") for line in lines if line.startswith("+++ b/")]
        changes += f"- {lines[0]}: {', '.join(changed)}\n"
    notice = (
        "This is release 2.10.1 by the Allen Institute for Artificial Intelligence, under the\n"
        "licence beside this file. The wlcoref-allen project has changed it as follows.\n\n"
        f"{changes}\n{LEFT_OUT.read_text()}"
    )
    for package in PACKAGES:
        (metadata,) = folder.glob(f"{package}-*.dist-info")
        shutil.copy(metadata / "LICENSE", folder / package)
        (folder / package / "NOTICE").write_text(notice)
        shutil.rmtree(metadata)


if __name__ == "__main__":
    stage()
