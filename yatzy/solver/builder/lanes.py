"""Sixteen floats as one value in compiled code, so that sixteen states are solved at once.

LLVM maps them to whatever vector registers the processor has. Offsets count numbers from the
start of a contiguous array, and are not checked.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import njit, types
from numba.extending import intrinsic, models, register_model

from yatzy.solver.arrays import Floats
from yatzy.solver.builder.plans import LANES

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)

Lanes = Any
"""Exists only inside compiled functions."""


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)  # type: ignore[no-untyped-call]


_lanes = _LanesType()
_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile to run outside the interpreter's lock. The function can't allocate arrays.

    With numba's memory manager on, each inner call would count references to its arrays.
    """
    options: dict[str, Any] = {"nogil": True, "_nrt": False, "forceinline": True}
    return cast(_Function, njit(**options)(function))


def _instruction(definition: Callable[..., Any]) -> Callable[..., Lanes]:
    return intrinsic(definition)


def empty_vectors(count: int) -> Floats:
    """Aligned, as a vector that straddles two cache lines costs two loads."""
    space = np.empty((count + 1) * LANES, np.float32)
    skipped = -space.ctypes.data // space.itemsize % LANES
    return space[skipped : skipped + count * LANES]


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [offset])


def _vector_of(builder: Any, numbers: list[Any]) -> Any:
    vector = ir.Constant(_VECTOR, ir.Undefined)
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, _INDEX(lane))
    return vector


@_instruction
def load(_typing: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = _address(context, builder, array, *values)
        return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return _lanes(array, types.intp), emit


@_instruction
def store(_typing: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        address = _address(context, builder, array, *values[:2])
        builder.store(values[2], builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return types.void(array, types.intp, _lanes), emit


@_instruction
def gather(_typing: Any, array: Any, offset: Any, indices: Any, first: Any) -> Any:
    """Lane i is `array[offset + indices[first + i]]`. The indices are unsigned."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        numbers = _address(context, builder, array, *values[:2])
        places = _address(context, builder, indices, *values[2:])
        found = (builder.load(builder.gep(places, [_INDEX(lane)])) for lane in range(LANES))
        wide = (builder.zext(place, values[1].type) for place in found)
        return _vector_of(builder, [builder.load(builder.gep(numbers, [at])) for at in wide])

    return _lanes(array, types.intp, indices, types.intp), emit


@_instruction
def spread(_typing: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _vector_of(builder, [values[0]] * LANES)

    return _lanes(types.float32), emit


@_instruction
def multiply_add(_typing: Any, left: Any, right: Any, more: Any) -> Any:
    """Rounds only once, on a processor that can."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        product = builder.fmul(*values[:2], flags=["contract"])
        return builder.fadd(product, values[2], flags=["contract"])

    return _lanes(_lanes, _lanes, _lanes), emit


def _lane_by_lane(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(_typing: Any, left: Any, right: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return operation(builder, *values)

        return _lanes(_lanes, _lanes), emit

    return _instruction(typed)


add = _lane_by_lane(lambda builder, left, right: builder.fadd(left, right))
multiply = _lane_by_lane(lambda builder, left, right: builder.fmul(left, right))
larger = _lane_by_lane(
    lambda builder, left, right: builder.select(builder.fcmp_ordered(">", left, right), left, right)
)
either = _lane_by_lane(
    lambda builder, left, right: builder.select(
        builder.fcmp_ordered(">", left, _VECTOR([float("-inf")] * LANES)), left, right
    )
)
"""The left value, unless that is minus infinity."""
