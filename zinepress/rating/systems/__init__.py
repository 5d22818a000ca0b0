"""The rating systems, one to a file."""

from zinepress.rating.system import System
from zinepress.rating.systems import calhamer, colonia, jdpr, sum_of_squares, vprs

SYSTEMS: dict[str, type[System]] = {
    "vprs": vprs.Vprs,
    "colonia": colonia.Colonia,
    "calhamer": calhamer.Calhamer,
    "sum-of-squares": sum_of_squares.SumOfSquares,
    "jdpr": jdpr.Jdpr,
}
