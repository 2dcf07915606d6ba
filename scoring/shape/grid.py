"""A shape's outline, and the cells of the grid that it fills.

The target gives the kind of shape. The pose is the target's own unless a guess is given.
"""

from math import ceil, cos, radians, sin, sqrt, tau
from operator import and_, or_

from scoring.shape.records import Pose, ShapeTarget

GRID_SIZE = 64
STAR_INNER_RADIUS = 0.45  # of the outer

# A row of the grid is an integer with a bit for each column. A shape may hang over the board by
# its radius, half a board at most, so rows and columns are drawn with a margin and cut afterwards.
_MARGIN = GRID_SIZE // 2 + 1
_DRAWN_SIZE = GRID_SIZE + 2 * _MARGIN
_COLUMNS_LEFT_OF = [
    (1 << min(max(column - _MARGIN, 0), GRID_SIZE)) - 1 for column in range(_DRAWN_SIZE)
]
_ORIGIN = _MARGIN - 0.5  # puts the centers of cells on whole numbers


def folded_rotation(rotation: float, sides: int) -> float:
    """The least clockwise turn that looks the same, so that like turns fill the very same cells."""
    if not sides:
        return 0
    period = 360 / sides
    # 100.1 − 90 is not quite 10.1 in floats, and −1e-20 folds to the period itself.
    return round(rotation % period, 9) % period


def vertices(target: ShapeTarget, pose: Pose | None = None) -> list[tuple[float, float]]:
    """The corners as (x, y) on the board, clockwise. A circle has none."""
    pose = pose or target
    x, y, radius = pose.x, pose.y, pose.radius
    radii = [radius, radius * STAR_INNER_RADIUS] if target.kind == "star" else [radius]
    radii *= target.sides
    first = radians(folded_rotation(pose.rotation, target.sides))
    corners = []
    for index, reach in enumerate(radii):
        angle = first + tau * index / len(radii)
        corners.append((x + reach * sin(angle), y - reach * cos(angle)))
    return corners


def cells(target: ShapeTarget, pose: Pose | None = None) -> set[tuple[int, int]]:
    """Each (column, row) whose center is inside the shape, counted from 0 at the top left."""
    rows = enumerate(_filled_rows(target, pose or target))
    return {
        (column, row) for row, bits in rows for column in range(GRID_SIZE) if bits >> column & 1
    }


def overlap(target: ShapeTarget, guess: Pose) -> float:
    """Cells in both over cells in either."""
    target_rows, guess_rows = _filled_rows(target, target), _filled_rows(target, guess)
    in_both = sum(map(int.bit_count, map(and_, target_rows, guess_rows)))
    in_either = sum(map(int.bit_count, map(or_, target_rows, guess_rows)))
    return in_both / in_either


def _filled_rows(target: ShapeTarget, pose: Pose) -> list[int]:
    rows = _circle_rows(pose) if target.kind == "circle" else _outline_rows(vertices(target, pose))
    return rows[_MARGIN : _MARGIN + GRID_SIZE]


def _circle_rows(pose: Pose) -> list[int]:
    x, y = pose.x * GRID_SIZE + _ORIGIN, pose.y * GRID_SIZE + _ORIGIN
    radius = pose.radius * GRID_SIZE
    rows = [0] * _DRAWN_SIZE
    for row in range(ceil(y - radius), ceil(y + radius)):
        # At the very top, float error can leave the difference just below zero.
        reach = sqrt(abs(radius * radius - (row - y) * (row - y)))
        rows[row] = _COLUMNS_LEFT_OF[ceil(x + reach)] ^ _COLUMNS_LEFT_OF[ceil(x - reach)]
    return rows


def _outline_rows(corners: list[tuple[float, float]]) -> list[int]:
    """Each edge flips the cells to its left, which leaves those inside flipped an odd number."""
    rows = [0] * _DRAWN_SIZE
    points = [(x * GRID_SIZE + _ORIGIN, y * GRID_SIZE + _ORIGIN) for x, y in corners]
    x0, y0 = points[-1]
    for x1, y1 in points:
        if y0 != y1:
            slope = (x1 - x0) / (y1 - y0)
            for row in range(ceil(y0), ceil(y1)) or range(ceil(y1), ceil(y0)):
                rows[row] ^= _COLUMNS_LEFT_OF[ceil(x0 + (row - y0) * slope)]
        x0, y0 = x1, y1
    return rows
