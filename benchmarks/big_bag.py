"""The time and memory of `saycan report`, on 2 GB bags that are made by repeating a small one.

python -m benchmarks.big_bag BAG
"""

import argparse
import itertools
import os
import subprocess
import tempfile
import time
from pathlib import Path

from mcap.reader import make_reader
from mcap.writer import CompressionType, Writer

from benchmarks.lab import SAYCAN

SIZE = 2_000_000_000
KINDS = {
    "our topics alone": (0, True),
    "among 1280x720 images": (20, True),
    "among images, with no index": (20, False),
}
"""How many images follow each message, and whether the recorder was able to finish."""


def grow(messages, path, images, finished):
    """Uncompressed and in chunks of 768 kB, as `ros2 bag record` writes by default."""
    with path.open("wb") as file:
        writer, pixels = Writer(file, 768 * 1024, CompressionType.NONE), os.urandom(1280 * 720 * 3)
        writer.start("ros2")
        channels = {}
        for schema, channel, _ in messages:
            if channel.topic not in channels:
                kind = writer.register_schema(schema.name, schema.encoding, schema.data)
                channels[channel.topic] = writer.register_channel(channel.topic, "cdr", kind)
        kind = writer.register_schema("sensor_msgs/msg/Image", "ros2msg", b"")
        camera = writer.register_channel("/camera/image_raw", "cdr", kind)
        for time_ns, (_, channel, message) in enumerate(itertools.cycle(messages)):
            writer.add_message(channels[channel.topic], time_ns, message.data, time_ns)
            for _ in range(images * channel.topic.endswith("record")):
                writer.add_message(camera, time_ns, pixels, time_ns)
            if file.tell() > SIZE:
                break
        if finished:
            writer.finish()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("bag", type=Path)
    with next(parser.parse_args().bag.glob("*.mcap")).open("rb") as file:
        messages = list(make_reader(file).iter_messages())
    for name, (images, finished) in KINDS.items():
        with tempfile.TemporaryDirectory() as folder:
            grow(messages, path := Path(folder, "big.mcap"), images, finished)
            began_s = time.monotonic()
            report = subprocess.Popen([SAYCAN, "report", path], cwd=folder)
            _, status, usage = os.wait4(report.pid, 0)
            print(
                f"{name}: {time.monotonic() - began_s:.1f} s, {usage.ru_maxrss // 1000} MB, status "
                f"{status}; a page of {Path(folder, 'big.mcap.html').stat().st_size / 1e6:.0f} MB"
            )


if __name__ == "__main__":
    main()
