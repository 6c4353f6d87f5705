"""The few operations that are spelt out for LLVM, since numba leaves them several times slower."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_FLOAT, _WORD = ir.FloatType(), ir.IntType(64)


class _Sum:
    """A sum of a matrix's rows that stays in registers."""

    def __init__(self, builder: Any, matrix: Any, width: int, start: Any) -> None:
        self.builder, self.matrix, self.width, self.type = builder, matrix, width, ir.VectorType(_FLOAT, width)
        self.total = cgutils.alloca_once_value(builder, self._load(start))

    def _load(self, address: Any) -> Any:
        return self.builder.load(self.builder.bitcast(address, self.type.as_pointer()), align=4)

    def add(self, row: Any, factor: Any) -> None:
        builder, lane = self.builder, ir.IntType(32)
        first = builder.insert_element(ir.Constant(self.type, None), factor, lane(0))
        factors = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(lane, self.width), None))
        weights = self._load(builder.gep(self.matrix, [builder.mul(row, _WORD(self.width))]))
        builder.store(builder.fadd(builder.load(self.total), builder.fmul(weights, factors)), self.total)

    def store(self, address: Any) -> None:
        target = self.builder.bitcast(address, self.type.as_pointer())
        self.builder.store(self.builder.load(self.total), target, align=4)


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any, count: int) -> list[Any]:
    return [context.make_array(signature.args[n])(context, builder, arguments[n]).data for n in range(count)]


def _sum_rows(_: Any, target: Any, start: Any, matrix: Any, rows: Any, factors: Any, first: Any, end: Any) -> Any:
    """`target = start + factors[first:end] @ matrix[rows[first:end]]`, for arrays that are fields of a record."""
    (width,) = target.shape

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result, begun, weights, indexes, values = _addresses(context, builder, signature, arguments, 5)
        total = _Sum(builder, weights, width, begun)
        with cgutils.for_range(builder, arguments[6], start=arguments[5]) as loop:
            total.add(*(builder.load(builder.gep(each, [loop.index])) for each in (indexes, values)))
        total.store(result)
        return context.get_dummy_value()

    return types.void(target, start, matrix, rows, factors, types.int64, types.int64), generate


def _apply_layer(_: Any, target: Any, matrix: Any, signals: Any) -> Any:
    """`target = matrix[-1] + maximum(signals, 0) @ matrix[:-1]`. Only the rows of positive signals are read."""
    (width,), (count,) = target.shape, signals.shape
    step = min(count, 64)
    chunk, bits = ir.VectorType(_FLOAT, step), ir.IntType(step)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result, weights, values = _addresses(context, builder, signature, arguments, 3)
        total = _Sum(builder, weights, width, builder.gep(weights, [_WORD(count * width)]))
        for first in range(0, count, step):
            some = builder.load(builder.bitcast(builder.gep(values, [_WORD(first)]), chunk.as_pointer()), align=4)
            positive = builder.bitcast(builder.fcmp_ordered(">", some, ir.Constant(chunk, None)), bits)
            mask = builder.zext(positive, _WORD)
            left = cgutils.alloca_once_value(builder, mask)
            with cgutils.for_range(builder, builder.ctpop(mask)):
                rest = builder.load(left)
                row = builder.add(builder.cttz(rest, cgutils.true_bit), _WORD(first))
                total.add(row, builder.load(builder.gep(values, [row])))
                builder.store(builder.and_(rest, builder.sub(rest, _WORD(1))), left)
        total.store(result)
        return context.get_dummy_value()

    return types.void(target, matrix, signals), generate


def _copy(_: Any, target: Any, source: Any) -> Any:
    """Copy one record over another."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, _WORD(1), target.size)
        return context.get_dummy_value()

    return (types.void(target, source), generate) if target == source else None


def _count_bits(_: Any, _word: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, words: builder.ctpop(words[0])


sum_rows: Any = intrinsic(_sum_rows)
apply_layer: Any = intrinsic(_apply_layer)
copy: Any = intrinsic(_copy)
count_bits: Any = intrinsic(_count_bits)
