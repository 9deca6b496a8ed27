"""Builds the recognisers that a node's or a command's settings ask for."""

from collections.abc import Sequence

from saycan_ros.core.errors import BadInputError
from saycan_ros.perception.naming import Recogniser
from saycan_ros.perception.taught import Taught, tidy_name
from saycan_ros.settings.files import data_folder, user_path


def taught_in(setting: str, simulated: bool = False) -> Taught:
    """`auto` keeps a simulator's names apart from the real ones."""
    usual = data_folder() / f"names{'-sim' * simulated}.safetensors"
    return Taught(usual if setting == "auto" else user_path(setting))


def recognisers_for(taught: Taught, detector: str, vocabulary: Sequence[str]) -> list[Recogniser]:
    """Loads every network that it will need, so that the first frame does not wait for that."""
    recognisers: list[Recogniser] = [taught]
    if taught.read():
        _ = taught.encoder
    if detector:
        from saycan_ros.perception.networks.detector import Detector

        recognisers.append(Detector(detector, [tidy_name(word) for word in vocabulary]))
    elif vocabulary:
        raise BadInputError("a vocabulary is for a detector, and none is chosen")
    return recognisers
