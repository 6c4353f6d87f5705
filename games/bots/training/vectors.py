"""The networks' inner loop, spelt out for the compiler, which leaves such short loops three times slower."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _add_row(_context: Any, sums: Any, matrix: Any, row: Any, factor: Any) -> Any:
    """`sums += factor * matrix[row]`, for float32 arrays that are fields of a record."""
    (width,) = sums.shape
    vector = ir.VectorType(ir.FloatType(), width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        target, rows = (context.make_array(signature.args[n])(context, builder, arguments[n]).data for n in (0, 1))
        source = builder.gep(rows, [builder.mul(arguments[2], ir.Constant(ir.IntType(64), width))])
        target, source = (builder.bitcast(each, vector.as_pointer()) for each in (target, source))
        first_lane = builder.insert_element(ir.Constant(vector, None), arguments[3], ir.IntType(32)(0))
        factors = builder.shuffle_vector(
            first_lane, first_lane, ir.Constant(ir.VectorType(ir.IntType(32), width), None)
        )
        product = builder.fmul(builder.load(source, align=4), factors)
        builder.store(builder.fadd(builder.load(target, align=4), product), target, align=4)
        return context.get_dummy_value()

    return types.void(sums, matrix, types.int64, types.float32), generate


add_row: Any = intrinsic(_add_row)
