#!/bin/sh
# Usage: check.sh PYTHON VENV WHEELS [HELD], where HELD is the distribution of the wheels in VENV.
# Names the first thing that `make install` lacks, and its fix.
python=$1 venv=$2 wheels=$3 held=$4
fail() { echo "make install: $*" >&2; exit 1; }
holds() { "$python" -c "import os, sys, sysconfig; sys.exit(not ($1))"; }

[ -x "$venv/bin/python" ] && python=$venv/bin/python
command -v "$python" >/dev/null || fail "$python is missing: sudo apt install python3"
holds 'sys.version_info >= (3, 11)' ||
    fail "$("$python" -V) is too old. Name 3.11 or later: make PYTHON=python3.12"
"$python" -c 'import ensurepip' 2>/dev/null || fail "venv is missing: sudo apt install python3-venv"
holds 'os.path.exists(sysconfig.get_path("include") + "/Python.h")' ||
    fail "Python's headers are missing: sudo apt install python3-dev"
for tool in cmake cc c++; do
    command -v $tool >/dev/null || fail "$tool is missing: sudo apt install build-essential cmake"
done

if [ -n "$ROS_DISTRO" ]; then
    [ -z "$held" ] ||
        fail "ROS $ROS_DISTRO is sourced, but $venv holds the ROS wheels. Remove $venv first."
    "$python" -c 'import rclpy' 2>/dev/null ||
        fail "$python cannot import ROS $ROS_DISTRO's rclpy. Try: make PYTHON=/usr/bin/python3"
else
    case $wheels in jazzy | kilted) ;; *) fail "WHEELS is jazzy or kilted, not $wheels" ;; esac
    [ "${held:-$wheels}" = "$wheels" ] ||
        fail "$venv holds the wheels of $held. Remove it, or name another: VENV=.venv/$wheels"
    ! grep -qs 'include-system-site-packages = true' "$venv/pyvenv.cfg" ||
        fail "$venv was made for a system ROS. Source that ROS, or remove $venv."
    [ "$(uname -sm)" = "Linux x86_64" ] ||
        fail "the ROS wheels are for Linux on x86-64. Install ROS 2 Jazzy or Kilted, and source it."
    holds 'sys.version_info < (3, 14)' ||
        fail "there are no ROS wheels for $("$python" -V). Try: make PYTHON=python3.12"
fi
