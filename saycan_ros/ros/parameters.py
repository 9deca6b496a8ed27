"""Declares a node's parameters to ROS from their one declaration."""

import sys

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor

from saycan_ros.ros import names
from saycan_ros.ros.host import Host
from saycan_ros.settings.overrides import refuse_ignored
from saycan_ros.settings.profile import Profile, load_profile
from saycan_ros.settings.schema import Model, validated

BUILT_IN = ("use_sim_time", "start_type_description_service")


def declare(host: Host, model: type[Model]) -> Model:
    node = host.node
    refuse_ignored(sys.argv, node.get_fully_qualified_name())
    given = {
        name: parameter.value
        for name, parameter in node.get_parameters_by_prefix("").items()
        if name not in BUILT_IN and not name.startswith("qos_overrides")
    }
    values = validated(model, given, f"the {node.get_name()} node's parameters")
    for name, schema in model.model_json_schema()["properties"].items():
        descriptor = ParameterDescriptor(description=schema["description"], read_only=True)
        low, high = schema.get("minimum", schema.get("exclusiveMinimum")), schema.get("maximum")
        if high is not None and schema["type"] == "integer":
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high, step=1)]
        elif high is not None:
            limits = FloatingPointRange(from_value=float(low), to_value=float(high))
            descriptor.floating_point_range = [limits]
        if name in given:
            node.undeclare_parameter(name)
        node.declare_parameter(name, getattr(values, name), descriptor, ignore_override=True)
    return values


def profile_for(host: Host, robot: str) -> Profile:
    profile = load_profile(robot)
    return profile.simulated() if names.is_simulated(host.namespace) else profile
