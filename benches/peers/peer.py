"""Runs a Python library on a maze, and prints its numeric result and the elapsed seconds.

    peer.py NAME FILE

NAME is a key of PEERS, and FILE holds packed digits or a PNG. The time includes loading FILE,
but not interpreter start-up or imports.
"""

import resource
import sys
import time
from pathlib import Path

import dijkstra3d
import numpy as np
import pyastar2d
from graphillion import GraphSet
from PIL import Image
from scipy import ndimage, sparse

Image.MAX_IMAGE_PIXELS = None
START = (1, 1)
GRAPHILLION_MAX_BYTES = 4 << 30


def load_floor(path):
    """Returns the maze at `path` as a boolean array that is true for floor."""
    if path.suffix == ".png":
        return np.asarray(Image.open(path)) != 0
    text = path.read_bytes()
    line_length = text.index(b"\n") + 1
    return np.frombuffer(text, np.uint8).reshape(-1, line_length)[:, :-1] == ord("0")


def get_goal(floor):
    """Returns the row and column of the bottom right cell inside the frame."""
    return floor.shape[0] - 2, floor.shape[1] - 2


def to_flat_index(floor, cell):
    """Returns the row-major index in `floor` of `cell`, which is a row and a column."""
    row, col = cell
    return row * floor.shape[1] + col


def build_weights(floor):
    """Returns the cost of entering each cell: 1 for floor and infinity for wall."""
    return np.where(floor, np.float32(1), np.float32("inf"))


def count_moves(route):
    """Returns the number of moves in `route`, or -1 if it is None."""
    return -1 if route is None else len(route) - 1


def find_max_finite(distances):
    """Returns the largest of `distances`, ignoring unreachable cells."""
    return distances[np.isfinite(distances)].max()


def find_edges(floor):
    """Returns the pairs of adjacent floor cells, as two arrays of row-major indices."""
    cells, cols = floor.ravel(), floor.shape[1]
    horizontal, vertical = (np.flatnonzero(cells[:-offset] & cells[offset:]) for offset in (1, cols))
    return np.concatenate([horizontal, vertical]), np.concatenate([horizontal + 1, vertical + cols])


def find_max_distance_with_scipy(floor):
    """Returns the maximum distance from START to a reachable cell."""
    sources, targets = find_edges(floor)
    graph = sparse.csr_array((np.ones(len(sources)), (sources, targets)), (floor.size, floor.size))
    return find_max_finite(sparse.csgraph.dijkstra(graph, directed=False, indices=to_flat_index(floor, START)))


def count_routes_with_graphillion(floor):
    """Returns the number of simple paths from START to the goal."""
    resource.setrlimit(resource.RLIMIT_AS, (GRAPHILLION_MAX_BYTES, GRAPHILLION_MAX_BYTES))
    sources, targets = find_edges(floor)
    GraphSet.set_universe(list(zip(sources.tolist(), targets.tolist())))
    return GraphSet.paths(to_flat_index(floor, START), to_flat_index(floor, get_goal(floor))).len()


# dijkstra3d works in Fortran order, so passing the transpose avoids a copy.
PEERS = {
    "dijkstra3d": lambda floor: count_moves(
        dijkstra3d.binary_dijkstra(floor.T, START, get_goal(floor)[::-1], connectivity=4, background_color=0)
    ),
    "dijkstra3d-astar": lambda floor: count_moves(
        dijkstra3d.dijkstra(build_weights(floor).T, START, get_goal(floor)[::-1], connectivity=4, compass=True)
    ),
    "dijkstra3d-farthest": lambda floor: find_max_finite(
        dijkstra3d.distance_field(build_weights(floor).T, START, connectivity=4)
    ),
    "graphillion": count_routes_with_graphillion,
    "pyastar2d": lambda floor: count_moves(pyastar2d.astar_path(build_weights(floor), START, get_goal(floor))),
    "scipy-farthest": find_max_distance_with_scipy,
    "scipy-regions": lambda floor: ndimage.label(floor)[1],
}

start_time = time.perf_counter()
result = PEERS[sys.argv[1]](load_floor(Path(sys.argv[2])))
print(result, time.perf_counter() - start_time)
