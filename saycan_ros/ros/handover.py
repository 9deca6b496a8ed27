"""Files that are made for nodes to read as they start."""

import hashlib
import os
import stat
import tempfile
from pathlib import Path

from saycan_ros.core.errors import BadInputError


def hand_over(text: str, suffix: str) -> Path:
    """Write atomically, where only this user can. Fast DDS starts open if its file is unsound."""
    folder = Path(tempfile.gettempdir(), f"saycan_ros-{os.getuid()}")
    path = folder / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}{suffix}"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.lstat()
        if (
            not stat.S_ISDIR(status.st_mode)
            or status.st_uid != os.getuid()
            or status.st_mode & 0o22
        ):
            raise BadInputError(f"{folder} is not a private folder: remove it, or set TMPDIR")
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(text)
        Path(draft.name).replace(path)
    except OSError as error:
        raise BadInputError(f"cannot write in {folder}: {error}") from error
    return path
