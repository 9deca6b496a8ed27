"""Where the pictures of a running simulator go: a page on this machine, or a video file."""

import contextlib
import io
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from saycan_ros.core.errors import BadInputError

RATE, MOST_GIF_FRAMES, HOLD_MS = 10, 900, 2500


class LivePage:
    """A motion JPEG, which any browser shows, on the loopback and at an address hard to guess."""

    def __init__(self) -> None:
        self._jpeg, path, page = b"", f"/{secrets.token_urlsafe(8)}", self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path != path:
                    self.send_error(404)
                    return
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with contextlib.suppress(ConnectionError):
                    while page._server.fileno() >= 0:
                        if jpeg := page._jpeg:
                            head = f"Content-Type: image/jpeg\r\nContent-Length: {len(jpeg)}"
                            self.wfile.write(f"--frame\r\n{head}\r\n\r\n".encode() + jpeg + b"\r\n")
                        time.sleep(1 / RATE)

            def log_message(self, *_: object) -> None: ...

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}{path}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def show(self, picture: Image.Image) -> None:
        picture.save(content := io.BytesIO(), "JPEG", quality=85)
        self._jpeg = content.getvalue()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class Video:
    """Takes RATE pictures a second. A GIF is held in memory, so it ends at MOST_GIF_FRAMES."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in (".gif", ".mp4"):
            raise BadInputError(f"{path}: a video's name must end in .mp4 or .gif")
        if path.exists() or not path.parent.is_dir():
            raise BadInputError(f"{path} exists, or its folder does not; give a new file")
        self._path, self._frames = path, list[Image.Image]()
        self._writer: cv2.VideoWriter | None = None

    def show(self, picture: Image.Image) -> None:
        if self._path.suffix.lower() == ".mp4":
            codec, name = cv2.VideoWriter.fourcc(*"mp4v"), str(self._path.absolute())
            self._writer = self._writer or cv2.VideoWriter(name, codec, RATE, picture.size)
            self._writer.write(np.asarray(picture)[..., ::-1].copy())
        elif len(self._frames) < MOST_GIF_FRAMES:
            self._frames.append(picture)

    def close(self) -> None:
        if self._writer:
            self._writer.release()
        elif self._frames:
            # One palette for all, so that only what moves is stored again.
            sample = np.vstack([np.asarray(f) for f in self._frames[:: len(self._frames) // 8 + 1]])
            palette = Image.fromarray(sample).quantize(255, Image.Quantize.MAXCOVERAGE)
            first, *rest = (
                f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self._frames
            )
            times_ms = [1000 // RATE] * len(rest) + [HOLD_MS]
            first.save(self._path, save_all=True, append_images=rest, duration=times_ms, loop=0)
