/* shape.c: arithmetic on shapes. Sums and constant multiples are exact in wrapping arithmetic.
 * Everything else rests on one idea, the *window*: if the first lane's low bits are known and no
 * offset carries out of them, the lanes share their high bits and their low bits are constants. */
#include "jit/simd/analyze/shape.h"

#include "support/common.h"

/* The vectorizer recomputes a wrapping address from its 32-bit source, so the way is kept short. */
enum { MAX_WRAP_STEPS = 12 };

static uint64_t low_bits(uint64_t value, unsigned count)
{
    return count >= 64 ? value : value & ((UINT64_C(1) << count) - 1);
}

static int64_t sign_extend(uint64_t value, unsigned width)
{
    return (int64_t)(value << (64 - width)) >> (64 - width);
}

static unsigned trailing_zeros(uint64_t value)
{
    return value ? __builtin_ctzll(value) : 64;
}

Shape shape_uniform(void)
{
    return (Shape){.kind = SHAPE_UNIFORM};
}

Shape shape_varying(void)
{
    return (Shape){.kind = SHAPE_VARYING};
}

Shape shape_constant(uint64_t value)
{
    return (Shape){.kind = SHAPE_UNIFORM, .known = 64, .low = value};
}

Shape shape_of_lane(unsigned lanes)
{
    Shape shape = {.kind = SHAPE_OFFSETS, .known = 32};
    FOR_LANES (lane, lanes)
        shape.offsets[lane] = lane;
    return shape;
}

static bool same_offsets(const Shape *a, const Shape *b)
{
    return memcmp(a->offsets, b->offsets, sizeof a->offsets) == 0;
}

bool shape_equal(const Shape *a, const Shape *b)
{
    return a->kind == b->kind && a->by_run == b->by_run && a->wraps == b->wraps &&
           a->known == b->known && a->low == b->low && same_offsets(a, b);
}

bool shape_is_exact(const Shape *shape)
{
    return shape->kind != SHAPE_VARYING && !shape->wraps;
}

bool shape_is_flat(const Shape *shape, Domain domain)
{
    FOR_LANES (lane, domain.lanes)
        if (shape->offsets[lane] != shape->offsets[lane - lane % domain.run])
            return false;
    return shape_is_exact(shape);
}

Extremes shape_extremes(const Shape *shape, unsigned first, unsigned count)
{
    Extremes found = {first, first};
    for (unsigned lane = first; lane < first + count; lane++) {
        if (shape->offsets[lane] < shape->offsets[found.lowest])
            found.lowest = lane;
        if (shape->offsets[lane] > shape->offsets[found.highest])
            found.highest = lane;
    }
    return found;
}

/* Gives a shape the one form that it has, so that equal shapes compare equal. */
static Shape canonical(Shape shape, Domain domain)
{
    shape.known = MIN(shape.known, domain.width);
    shape.low = low_bits(shape.low, shape.known);
    shape.by_run &= domain.run < domain.lanes && shape.known < domain.width;
    bool spread = false;
    FOR_LANES (lane, domain.lanes) {
        shape.offsets[lane] = sign_extend(shape.offsets[lane], domain.width);
        spread |= shape.offsets[lane] != 0;
    }
    if (shape.wraps > MAX_WRAP_STEPS || (shape.wraps && !spread))
        return shape_varying();
    shape.kind = spread || shape.by_run ? SHAPE_OFFSETS : SHAPE_UNIFORM;
    return shape;
}

static void keep_common_bits(Shape *shape, unsigned known, uint64_t low)
{
    shape->known = MIN(MIN(shape->known, known), trailing_zeros(shape->low ^ low));
    shape->low = low_bits(shape->low, shape->known);
}

Shape shape_by_run(Shape shape, Domain domain)
{
    if (shape.by_run)
        return shape;
    Shape split = shape;
    split.by_run = true;
    FOR_LANES (lane, domain.lanes) {
        uint64_t first = shape.offsets[lane - lane % domain.run];
        split.offsets[lane] = sign_extend(shape.offsets[lane] - first, domain.width);
        keep_common_bits(&split, shape.known, shape.low + first);
    }
    return split;
}

static void agree_on_runs(Shape *a, Shape *b, Domain domain)
{
    if (a->by_run || b->by_run) {
        *a = shape_by_run(*a, domain);
        *b = shape_by_run(*b, domain);
    }
}

Shape shape_meet(Shape a, Shape b, Domain domain)
{
    if (!shape_is_exact(&a) || !shape_is_exact(&b))
        return shape_varying();
    if (!same_offsets(&a, &b))
        a = shape_by_run(a, domain);
    agree_on_runs(&a, &b, domain);
    if (!same_offsets(&a, &b))
        return shape_varying();
    keep_common_bits(&a, b.known, b.low);
    return canonical(a, domain);
}

Shape shape_add(Shape a, Shape b, int64_t scale, Domain domain)
{
    agree_on_runs(&a, &b, domain);
    a.known = MIN(a.known, b.known + trailing_zeros(scale));
    a.low += b.low * scale;
    a.wraps = a.wraps || b.wraps ? MAX(a.wraps, b.wraps) + 1 : 0;
    FOR_LANES (lane, domain.lanes)
        a.offsets[lane] = (int64_t)(a.offsets[lane] + (uint64_t)b.offsets[lane] * scale);
    return canonical(a, domain);
}

Shape shape_multiply(Shape a, Shape b, Domain domain)
{
    if (b.kind == SHAPE_UNIFORM && b.known >= domain.width)
        return shape_add(shape_constant(0), a, (int64_t)b.low, domain);
    if (a.kind == SHAPE_UNIFORM && a.known >= domain.width)
        return shape_add(shape_constant(0), b, (int64_t)a.low, domain);
    if (!shape_is_flat(&a, domain) || !shape_is_flat(&b, domain))
        return shape_varying();
    if (a.kind == SHAPE_OFFSETS || b.kind == SHAPE_OFFSETS) {
        a = shape_by_run(a, domain);
        b = shape_by_run(b, domain);
    }
    a.known = MIN(MIN(a.known + trailing_zeros(b.low), b.known + trailing_zeros(a.low)),
                  a.known + b.known);
    a.low *= b.low;
    return canonical(a, domain);
}

/* A lane's low `bits`, with whatever its offset carries out of them. */
static uint64_t in_window(const Shape *shape, unsigned bits, unsigned lane)
{
    return low_bits(shape->low, bits) + shape->offsets[lane];
}

static bool fits_window(const Shape *shape, unsigned bits, Domain domain)
{
    if (bits < domain.width)
        FOR_LANES (lane, domain.lanes)
            if (in_window(shape, bits, lane) >> bits)
                return false;
    return !shape->wraps;
}

bool shape_cannot_wrap(const Shape *shape, Domain domain)
{
    return fits_window(shape, MIN(shape->known, domain.width - 1), domain);
}

/* The shape of lanes whose low `bits` are `lanes` and whose high bits are shared. */
static Shape from_window(const uint64_t *lanes, unsigned bits, bool by_run, Domain domain)
{
    Shape shape = {.known = bits, .low = lanes[0]};
    FOR_LANES (lane, domain.lanes)
        shape.offsets[lane] = (int64_t)(lanes[lane] - lanes[0]);
    return canonical(by_run ? shape_by_run(shape, domain) : shape, domain);
}

/* Whether a constant has no bit from `bits` up. */
static bool is_narrow_mask(const Shape *shape, unsigned bits, Domain domain)
{
    uint64_t mask = low_bits(shape->low, domain.width);
    return shape->kind == SHAPE_UNIFORM && shape->known >= domain.width &&
           low_bits(mask, bits) == mask;
}

Shape shape_bitwise(LLVMOpcode opcode, Shape a, Shape b, Domain domain)
{
    agree_on_runs(&a, &b, domain);
    Shape mask = canonical(b, domain);
    unsigned bits = MIN(MIN(a.known, b.known), domain.width);
    bool drops_high_bits = opcode == LLVMAnd && !a.wraps && is_narrow_mask(&mask, bits, domain);
    if (!drops_high_bits && !(fits_window(&a, bits, domain) && fits_window(&b, bits, domain)))
        return shape_varying();
    uint64_t lanes[MAX_LANES] = {0};
    FOR_LANES (lane, domain.lanes) {
        uint64_t x = in_window(&a, bits, lane), y = in_window(&b, bits, lane);
        lanes[lane] = low_bits(opcode == LLVMAnd ? x & y : opcode == LLVMOr ? x | y : x ^ y, bits);
    }
    if (drops_high_bits)
        return from_window(lanes, domain.width, false, domain);
    /* Clearing low bits makes them known, whatever they were. */
    if (opcode == LLVMAnd && mask.kind == SHAPE_UNIFORM && trailing_zeros(mask.low) >= bits)
        bits = MIN(trailing_zeros(mask.low), mask.known);
    return from_window(lanes, bits, a.by_run, domain);
}

Shape shape_shift_right(Shape shape, unsigned count, Domain domain)
{
    unsigned bits = MIN(shape.known, domain.width - 1);
    if (!fits_window(&shape, bits, domain))
        return shape_varying();
    uint64_t lanes[MAX_LANES] = {0};
    FOR_LANES (lane, domain.lanes)
        lanes[lane] = in_window(&shape, bits, lane) >> count;
    /* A constant without its top bit stays a constant, whichever kind of shift this is. */
    if (shape.known >= domain.width && !(low_bits(shape.low, domain.width) >> bits))
        return from_window(lanes, domain.width, false, domain);
    return from_window(lanes, bits > count ? bits - count : 0, shape.by_run, domain);
}

/* The part of a comparison that the low bits decide when the high bits tie. */
static bool compare_low_bits(LLVMIntPredicate predicate, uint64_t x, uint64_t y)
{
    switch (predicate) {
    case LLVMIntEQ:
    case LLVMIntNE:
        return x == y;
    case LLVMIntULT:
    case LLVMIntSLT:
    case LLVMIntUGE:
    case LLVMIntSGE:
        return x < y;
    default:
        return x > y;
    }
}

Shape shape_compare(LLVMIntPredicate predicate, Shape a, Shape b, Domain domain)
{
    agree_on_runs(&a, &b, domain);
    unsigned bits = MIN(MIN(a.known, b.known), domain.width - 1);
    if (!fits_window(&a, bits, domain) || !fits_window(&b, bits, domain))
        return shape_varying();
    bool first = compare_low_bits(predicate, in_window(&a, bits, 0), in_window(&b, bits, 0));
    FOR_LANES (lane, domain.lanes)
        if (compare_low_bits(predicate, in_window(&a, bits, lane), in_window(&b, bits, lane)) !=
            first)
            return shape_varying();
    return canonical((Shape){.by_run = a.by_run}, with_width(domain, 1));
}

Shape shape_truncate(Shape shape, Domain to)
{
    return shape.wraps ? shape_varying() : canonical(shape, to);
}

static Shape extend_constants(Shape shape, bool is_signed, Domain from)
{
    uint64_t lanes[MAX_LANES] = {0};
    FOR_LANES (lane, from.lanes) {
        uint64_t value = shape.low + shape.offsets[lane];
        lanes[lane] =
            is_signed ? (uint64_t)sign_extend(value, from.width) : low_bits(value, from.width);
    }
    return from_window(lanes, 64, false, with_width(from, 64));
}

/* The result is for 64 bits: truncate it to its real width. */
Shape shape_extend(Shape shape, bool is_signed, bool may_wrap, Domain from)
{
    if (shape.known >= from.width)
        return extend_constants(shape, is_signed, from);
    if (shape_cannot_wrap(&shape, from))
        return shape;
    Shape split = shape_by_run(shape, from);
    if (may_wrap && !shape_is_flat(&shape, from)) {
        shape.wraps = 1;
        return shape;
    }
    return shape_cannot_wrap(&split, from) ? canonical(split, from) : shape_varying();
}
