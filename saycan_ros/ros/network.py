"""Keeps a node on its own host, or on that host and one named peer. See docs/two-machines.md."""

import contextlib
import fcntl
import importlib.metadata
import ipaddress
import logging
import os
import re
import shutil
import socket
import time
from pathlib import Path

from saycan_ros.core.errors import BadInputError
from saycan_ros.ros.handover import hand_over

_LOG = logging.getLogger(__name__)
_SHARED_MEMORY = Path("/dev/shm")
_SEGMENT_BYTES = 8 * 2**20  # a 1280x720 colour and depth pair is 4.6 MB
_PROFILE_VARIABLE = "FASTDDS_DEFAULT_PROFILES_FILE"
_OLD_PROFILE_VARIABLE = "FASTRTPS_DEFAULT_PROFILES_FILE"
_OPT_OUT = "set SAYCAN_NETWORK=own to take charge of the network yourself"

# Each of these, if inherited, could reach another host or replace the profile.
_NEUTRAL = {
    "FASTDDS_BUILTIN_TRANSPORTS": "DEFAULT",
    "FASTDDS_ENVIRONMENT_FILE": "",
    "RMW_FASTRTPS_USE_QOS_FROM_XML": "0",
    "ROS2_EASY_MODE": "",
    "ROS_DISCOVERY_SERVER": "",
    "ROS_LOCALHOST_ONLY": "",
    "ROS_SUPER_CLIENT": "false",
    "SKIP_DEFAULT_XML_FILE": "1",
}

# rmw_fastrtps appends a small shared-memory transport and a UDP one on every interface. Ours
# come first and take the ports, which leaves that UDP transport able only to send.
_TRANSPORTS = {
    "images": f"<type>SHM</type><segment_size>{_SEGMENT_BYTES}</segment_size>",
    "loopback": "<type>UDPv4</type>"
    "<interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>",
}
_PROFILE = """<?xml version="1.0" encoding="UTF-8"?>
<profiles xmlns="http://www.eprosima.com">
  {descriptors}
  <participant profile_name="saycan_ros" is_default_profile="true">
    <rtps>
      {transports}
      <builtin>
        <discovery_config>
          <leaseDuration><sec>4</sec><nanosec>800000000</nanosec></leaseDuration>
          <leaseAnnouncement><sec>1</sec><nanosec>500000000</nanosec></leaseAnnouncement>
        </discovery_config>
      </builtin>
    </rtps>
  </participant>
  <data_writer profile_name="saycan_ros_writer" is_default_profile="true">
    <times><{resend}><sec>0</sec><nanosec>200000000</nanosec></{resend}></times>
  </data_writer>
</profiles>
"""


def network_environment(peer: str = "") -> dict[str, str]:
    """Return the variables to set before `rclpy.init`. `peer` is the other host, if there is one.

    Writes the Fast DDS profile that they name, and frees the shared memory of killed nodes.
    """
    discovery = {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": _address_of(peer) if peer else "",
    }
    _free_dead_segments()
    if os.environ.get("SAYCAN_NETWORK") == "own":
        _LOG.warning("SAYCAN_NETWORK=own: other hosts may be able to reach this node")
        return {name: os.environ.get(name) or value for name, value in discovery.items()}

    middleware = os.environ.get("RMW_IMPLEMENTATION") or "rmw_fastrtps_cpp"
    if not middleware.startswith("rmw_fastrtps_"):
        raise BadInputError(
            f"RMW_IMPLEMENTATION is {middleware}, and only Fast DDS can be closed to other hosts: "
            f"unset it, or {_OPT_OUT}"
        )
    profile = hand_over(_profile_text(loopback_only=not peer), ".xml")
    for name in (_PROFILE_VARIABLE, _OLD_PROFILE_VARIABLE, "ROS_DISCOVERY_SERVER"):
        theirs = os.environ.get(name)
        if theirs and Path(theirs).parent != profile.parent:
            _LOG.warning("ignoring %s=%s; to use it, %s", name, theirs, _OPT_OUT)
    profiles = {
        _PROFILE_VARIABLE: str(profile),
        _OLD_PROFILE_VARIABLE: "" if _has_fast_dds_3() else str(profile),
    }
    return _NEUTRAL | discovery | profiles | {"RMW_IMPLEMENTATION": middleware}


def _has_fast_dds_3() -> bool:
    """Kilted, with rclpy 9, brought Fast DDS 3, which renamed a variable and an XML tag."""
    return int(importlib.metadata.version("rclpy").split(".")[0]) >= 9


def _address_of(peer: str) -> str:
    if not re.fullmatch(r"[\w.-]+", peer):
        raise BadInputError(f"peer {peer!r} is not one IPv4 address or host name")
    try:
        # The resolver would take a mistyped "10.0.5" for 10.0.0.5.
        numeric = re.fullmatch(r"[\d.]+", peer)
        address = ipaddress.IPv4Address(peer if numeric else socket.gethostbyname(peer))
    except (OSError, ValueError) as error:
        raise BadInputError(f"peer {peer!r} has no IPv4 address: {error}") from error
    if address.is_loopback or address.is_multicast or address.is_unspecified or address.is_reserved:
        raise BadInputError(f"peer {peer!r} is {address}, which is not another machine's address")
    return str(address)


def _profile_text(*, loopback_only: bool) -> str:
    # A container's 64 MB would not hold a large segment for every node.
    roomy = _SHARED_MEMORY.is_dir() and shutil.disk_usage(_SHARED_MEMORY).free > 16 * _SEGMENT_BYTES
    names = ["images"] * roomy + ["loopback"] * loopback_only
    # How soon a lost message is sent again; the default is 3 s.
    resend = "heartbeat_period" if _has_fast_dds_3() else "heartbeatPeriod"
    if not names:
        return _PROFILE.format(descriptors="", transports="", resend=resend)
    ids = {name: f"<transport_id>{name}</transport_id>" for name in names}
    descriptors = "".join(
        f"<transport_descriptor>{ids[name]}{_TRANSPORTS[name]}</transport_descriptor>"
        for name in names
    )
    return _PROFILE.format(
        descriptors=f"<transport_descriptors>{descriptors}</transport_descriptors>",
        transports=f"<userTransports>{''.join(ids.values())}</userTransports>",
        resend=resend,
    )


def _free_dead_segments() -> None:
    """Remove this user's Fast DDS segments whose owner, who holds a lock on NAME_el, has died."""
    for lock in _SHARED_MEMORY.glob("fast*_el"):
        if not re.fullmatch(r"fast(rtps|dds)_[0-9a-f]{16}_el", lock.name):
            continue
        with contextlib.suppress(OSError), lock.open("rb") as file:
            status = os.fstat(file.fileno())
            # A new lock file is not locked yet.
            if status.st_uid == os.getuid() and time.time() - status.st_mtime > 2:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                lock.with_name(lock.name.removesuffix("_el")).unlink(missing_ok=True)
                lock.unlink()
