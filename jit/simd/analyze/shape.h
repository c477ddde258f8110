/* shape.h: how a value differs from lane to lane, and the arithmetic of such shapes.
 *
 * A shape speaks of the active lanes only. One with offsets says: lane l holds the first lane's
 * value plus offsets[l], wrapping at the value's width. So the vectorizer computes the first lane
 * alone, in a scalar register, and knows at compile time where a memory access will land.
 *
 * A warp of a 16-wide block is two *runs* of 16 lanes, a row each. Where the distance between runs
 * is known only at run time, a shape is `by_run`: each run has a first lane of its own. */
#ifndef JIT_SIMD_ANALYZE_SHAPE_H
#define JIT_SIMD_ANALYZE_SHAPE_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

/* A kernel that cannot tell lanes apart may run in warps of another width (see layout.h). */
enum { MAX_LANES = 64 };

#define FOR_LANES(lane, count) for (unsigned lane = 0; lane < (count); lane++)

/* The analysis only ever moves a phi down this list. */
typedef enum ShapeKind { SHAPE_UNSEEN, SHAPE_UNIFORM, SHAPE_OFFSETS, SHAPE_VARYING } ShapeKind;

typedef struct Shape {
    ShapeKind kind;
    bool by_run;
    /* If not 0, the value comes, in this many steps, from a 32-bit index that may have wrapped
     * inside the warp, so the offsets hold only up to multiples of 2^32. That is enough for an
     * address: no object is so large that active lanes could lie on both sides of the wrap. */
    unsigned wraps;
    /* The lowest `known` bits of each first lane are `low`. */
    unsigned known;
    uint64_t low;
    LLVMValueRef cause; /* of a varying value: the instruction where it all began */
    int64_t offsets[MAX_LANES];
} Shape;

/* What arithmetic needs to know beside its operands. */
typedef struct Domain {
    unsigned width; /* of the operands, in bits */
    unsigned lanes; /* in the warp */
    unsigned run;   /* lanes in a run: a power of two, at least 8 */
} Domain;

static inline Domain with_width(Domain domain, unsigned width)
{
    domain.width = width;
    return domain;
}

Shape shape_uniform(void);
Shape shape_varying(void);
Shape shape_constant(uint64_t value);
Shape shape_of_lane(unsigned lanes);

bool shape_equal(const Shape *a, const Shape *b);
/* Uniform, or with offsets that are exact. */
bool shape_is_exact(const Shape *shape);
/* Equal within each run. */
bool shape_is_flat(const Shape *shape, Domain domain);
/* Whether no lane's offset carries out of the known bits, so that none wraps around. */
bool shape_cannot_wrap(const Shape *shape, Domain domain);

/* Of `count` lanes from `first` on, those with the least and the greatest offset. */
typedef struct Extremes {
    unsigned lowest, highest;
} Extremes;
Extremes shape_extremes(const Shape *shape, unsigned first, unsigned count);

/* Operands are uniform or have offsets. Whatever cannot be followed gives a varying shape. */
Shape shape_by_run(Shape shape, Domain domain);
Shape shape_meet(Shape a, Shape b, Domain domain);
/* a + scale * b */
Shape shape_add(Shape a, Shape b, int64_t scale, Domain domain);
Shape shape_multiply(Shape a, Shape b, Domain domain);
/* `opcode` is and, or or xor. */
Shape shape_bitwise(LLVMOpcode opcode, Shape a, Shape b, Domain domain);
Shape shape_shift_right(Shape shape, unsigned count, Domain domain);
Shape shape_compare(LLVMIntPredicate predicate, Shape a, Shape b, Domain domain);
Shape shape_truncate(Shape shape, Domain to);
Shape shape_extend(Shape shape, bool is_signed, bool may_wrap, Domain from);

#endif
