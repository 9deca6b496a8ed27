"""Labels that put points in groups."""

import cv2
import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from saycan_ros.core.geometry import Array
from saycan_ros.perception.view import Indices


def components(links: Indices, count: int) -> Indices:
    graph = csr_matrix((np.ones(links.shape[1]), tuple(links)), (count, count))
    return np.asarray(connected_components(graph, directed=False)[1], np.intp)


def patches(points: Array, cell_m: float) -> Indices:
    """A label for each point, from 0 up. Points that adjoin, seen from above, share theirs."""
    x, y = ((points[:, axis] - points[:, axis].min()) // cell_m for axis in (0, 1))
    rows, columns = x.astype(np.intp), y.astype(np.intp)
    grid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    grid[rows, columns] = 1
    return np.asarray(cv2.connectedComponents(grid)[1][rows, columns] - 1, np.intp)


def grouped(labels: Indices) -> list[Indices]:
    """Where each label from 0 up occurs."""
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
