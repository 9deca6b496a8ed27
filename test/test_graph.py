"""The table of interfaces, from which the docs are made, against the running nodes."""

from rclpy.action import get_action_server_names_and_types_by_node

from benchmarks.lab import lab
from saycan_ros.ros import names
from saycan_ros.ros.host import wait_until

NODES = {interface.node for interface in names.INTERFACES}


def served(node, name):
    queries = (
        node.get_publisher_names_and_types_by_node,
        node.get_service_names_and_types_by_node,
        lambda *where: get_action_server_names_and_types_by_node(node, *where),
    )
    return {
        (name, full, kinds[0].removeprefix("saycan_ros/"))
        for query in queries
        for full, kinds in query(name, names.SIM)
        if "/_action/" not in full and not kinds[0].startswith(("rcl_", "type_description"))
        if not full.endswith((names.PING, names.SETUP))
    }


def test_each_node_serves_what_is_declared_and_no_more():
    declared = {(each.node, names.full(names.SIM, each), each.kind) for each in names.INTERFACES}
    with lab(also=NODES) as nodes:

        def found():
            every = set().union(*(served(nodes.host.node, name) for name in NODES))
            return {each for each in every if each[0] != "sim" or each in declared}

        wait_until(lambda: found() == declared, 10)
        assert found() == declared
