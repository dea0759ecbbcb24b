"""Names for the kinds of array that the solver passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
