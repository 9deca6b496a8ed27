"""The simulator under the real drivers' names, so that the real stack has something to drive.

It is not installed with the package: the product's own simulator can never take these names.
"""

from saycan_ros.ros import names
from saycan_ros.ros.host import run_node
from saycan_ros.ros.nodes.sim import SimNode

if __name__ == "__main__":
    names.driver = lambda _, name: name
    run_node("sim", SimNode, namespace=f"{names.SIM}/mock")
