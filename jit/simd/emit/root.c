/* root.c: sqrtf(x) and 1 / sqrtf(x), bit for bit, with half the lanes kept off the divider.
 *
 * Those start from AVX-512's estimate of the inverse root. One step of Newton's method brings both
 * the root and half its inverse within about an ulp, and exact remainders settle the last bits.
 * That it always comes out right is shown by trial: tests/accuracy/roots.cu can try every float. */
#include "jit/simd/emit/emitter.h"
#include "jit/simd/tune/tune.h"

enum { ESTIMATED_LANES = 16 };

/* With a smaller root the remainder would underflow. */
#define LEAST_ROOT 0x1p-50

/* The two floats below a power of four. Their root is all ones, and its inverse almost a tie. */
enum { TIE_MASK = 0xfffffe, TIE_BITS = 0x7ffffe };

typedef struct Root {
    Emitter *e;
    unsigned lanes; /* half the warp's */
    bool inverted;
    LLVMValueRef x, estimate, root;
} Root;

static LLVMValueRef constant(const Root *r, double value)
{
    return splat(r->e, LLVMConstReal(r->e->ir->f32, value), r->lanes);
}

static LLVMValueRef plus_product(const Root *r, LLVMValueRef c, LLVMValueRef a, LLVMValueRef b)
{
    return ir_simple_intrinsic(r->e->ir, "llvm.fma", (LLVMValueRef[]){a, b, c});
}

static LLVMValueRef minus_product(const Root *r, LLVMValueRef c, LLVMValueRef a, LLVMValueRef b)
{
    return plus_product(r, c, LLVMBuildFNeg(r->e->builder, a, ""), b);
}

static LLVMValueRef by_divider(const Root *r, LLVMValueRef x)
{
    LLVMValueRef root = ir_simple_intrinsic(r->e->ir, "llvm.sqrt", &x);
    return r->inverted ? LLVMBuildFDiv(r->e->builder, constant(r, 1), root, "") : root;
}

static LLVMValueRef estimate_inverse(const Root *r)
{
    Ir *ir = r->e->ir;
    LLVMValueRef all = LLVMConstAllOnes(LLVMIntTypeInContext(ir->context, ESTIMATED_LANES));
    LLVMValueRef pieces[MAX_REGISTERS];
    unsigned count = r->lanes / ESTIMATED_LANES;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef piece = slice(r->e, r->x, i * ESTIMATED_LANES, ESTIMATED_LANES);
        pieces[i] = ir_intrinsic(ir, "llvm.x86.avx512.rsqrt14.ps.512", NULL, 0,
                                 (LLVMValueRef[]){piece, piece, all});
    }
    return concatenate(r->e, pieces, count);
}

/* For zero, infinity and negative numbers the estimated root is NaN. */
static LLVMValueRef needs_divider(const Root *r)
{
    Emitter *e = r->e;
    LLVMBuilderRef b = e->builder;
    LLVMValueRef odd = LLVMBuildFCmp(b, LLVMRealULT, r->root, constant(r, LEAST_ROOT), "");
    if (r->inverted) {
        LLVMValueRef mask = splat(e, ir_i32(e->ir, TIE_MASK), r->lanes);
        LLVMValueRef bits =
            LLVMBuildAnd(b, LLVMBuildBitCast(b, r->x, LLVMTypeOf(mask), ""), mask, "");
        LLVMValueRef tie = splat(e, ir_i32(e->ir, TIE_BITS), r->lanes);
        odd = LLVMBuildOr(b, odd, LLVMBuildICmp(b, LLVMIntEQ, bits, tie, ""), "");
    }
    return any_lane(e, odd);
}

static LLVMValueRef by_newton(const Root *r)
{
    LLVMValueRef half = constant(r, 0.5);
    LLVMValueRef slope = LLVMBuildFMul(r->e->builder, r->estimate, half, "");
    LLVMValueRef error = minus_product(r, half, r->root, slope);
    LLVMValueRef root = plus_product(r, r->root, r->root, error);
    slope = plus_product(r, slope, slope, error);
    root = plus_product(r, root, minus_product(r, r->x, root, root), slope);
    if (!r->inverted)
        return root;
    LLVMValueRef inverse = LLVMBuildFAdd(r->e->builder, slope, slope, "");
    return plus_product(r, inverse, minus_product(r, constant(r, 1), root, inverse), inverse);
}

bool is_root_by_newton(const Emitter *e, LLVMValueRef instruction)
{
    return e->target->slow_roots && e->lanes >= 2 * ESTIMATED_LANES &&
           ir_has_metadata(instruction, BY_NEWTON) && radicand_of(instruction);
}

LLVMValueRef emit_root_by_newton(Emitter *e, LLVMValueRef instruction)
{
    Root r = {.e = e, .lanes = e->lanes / 2, .inverted = ir_opcode(instruction) == LLVMFDiv};
    LLVMValueRef x = LLVMBuildFreeze(e->builder, vector_of(e, radicand_of(instruction)), "");
    x = where_active(e, x, splat(e, LLVMConstReal(e->ir->f32, 1), e->lanes));
    LLVMValueRef halves[2] = {by_divider(&r, slice(e, x, 0, r.lanes))};

    r.x = slice(e, x, r.lanes, r.lanes);
    r.estimate = estimate_inverse(&r);
    r.root = LLVMBuildFMul(e->builder, r.x, r.estimate, "");
    Choice choice = choice_begin(e, needs_divider(&r), "odd.root");
    choice_otherwise(e, &choice, by_divider(&r, r.x));
    halves[1] = choice_end(e, &choice, by_newton(&r));
    return concatenate(e, halves, 2);
}
