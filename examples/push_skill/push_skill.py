"""A skill that hands its motion to a policy: push a bowl, too wide to grasp, to a zone."""

from saycan_ros.core.goal import relation
from saycan_ros.core.moves import Delegate
from saycan_ros.core.skill import ZONE, Param, Skill

POLICY_ACTION = "/push_policy/propose_motion"

PUSH = Skill(
    name="push",
    words="push the {bowl} to the {zone}",
    params=(Param("bowl", accepts=lambda thing: thing.shape == "bowl"), Param("zone", ZONE)),
    needs=(relation("seen", "bowl"), relation("on", "bowl", "table"), relation("hand_empty")),
    effects=(relation("at", "bowl", "zone"),),
    moves=lambda step: [Delegate(POLICY_ACTION, thing=step.args[0])],
)
