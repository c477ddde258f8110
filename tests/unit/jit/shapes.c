/* shapes.c: whatever a shape claims must be true of the lanes. Random expressions are worked out
 * twice, on shapes and on real lanes that start near the places where integers wrap. */
#include "jit/simd/analyze/shape.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

enum { LANES = 32, TRIALS = 20000, STEPS = 6 };

typedef struct Sample {
    Shape shape;
    uint32_t lanes[LANES];
} Sample;

static uint32_t draw(unsigned short *seed, uint32_t limit)
{
    return (uint32_t)jrand48(seed) % limit;
}

static uint32_t interesting(unsigned short *seed)
{
    static const uint32_t edges[] = {0, 32, 256, 0x80000000U};
    uint32_t near = edges[draw(seed, 4)] + draw(seed, 80) - 40;
    return draw(seed, 2) ? near : near << draw(seed, 8);
}

static Sample leaf(unsigned short *seed, Domain domain)
{
    uint32_t value = interesting(seed), kind = draw(seed, 4);
    Sample sample = {.shape = kind == 0 ? shape_of_lane(LANES) : shape_constant(value)};
    if (kind > 1) {
        sample.shape.known = draw(seed, 9);
        sample.shape.low &= (1U << sample.shape.known) - 1;
    }
    if (kind == 3)
        sample.shape = shape_truncate(shape_by_run(sample.shape, domain), domain);
    uint32_t pitch = kind == 3 ? draw(seed, 1000) << sample.shape.known : 0;
    FOR_LANES (lane, LANES)
        sample.lanes[lane] = kind == 0 ? lane : value + lane / domain.run * pitch;
    return sample;
}

static void assert_describes(const Shape *shape, const uint64_t *lanes, Domain domain)
{
    uint64_t all = UINT64_MAX >> (64 - domain.width);
    uint64_t known = shape->known < 64 ? ((UINT64_C(1) << shape->known) - 1) & all : all;
    FOR_LANES (lane, shape->kind == SHAPE_VARYING ? 0U : LANES) {
        uint64_t first = lanes[shape->by_run ? lane - lane % domain.run : 0];
        assert_int_equal(
            (lanes[lane] - first - shape->offsets[lane]) & (shape->wraps ? UINT32_MAX : all), 0);
        assert_int_equal(first & known, shape->low & known);
    }
}

static Sample combine(unsigned short *seed, const Sample *a, const Sample *b, Domain domain)
{
    unsigned operation = draw(seed, 8), count = draw(seed, 32);
    Shape x = a->shape, y = b->shape;
    Shape shapes[] = {
        shape_add(x, y, 1, domain),          shape_add(x, y, -1, domain),
        shape_multiply(x, y, domain),        shape_bitwise(LLVMAnd, x, y, domain),
        shape_bitwise(LLVMOr, x, y, domain), shape_bitwise(LLVMXor, x, y, domain),
        shape_shift_right(x, count, domain), shape_shift_right(x, count, domain),
    };
    Sample result = {.shape = shapes[operation]};
    FOR_LANES (lane, LANES) {
        uint32_t p = a->lanes[lane], q = b->lanes[lane];
        uint32_t values[] = {p + q, p - q, p * q,      p & q,
                             p | q, p ^ q, p >> count, (int32_t)p >> count};
        result.lanes[lane] = values[operation];
    }
    return result;
}

static void check_uses(const Sample *a, const Sample *b, Domain domain)
{
    uint64_t same[LANES], extended[LANES], less[LANES], at_most[LANES];
    FOR_LANES (lane, LANES) {
        same[lane] = a->lanes[lane];
        extended[lane] = (uint64_t)(int32_t)a->lanes[lane];
        less[lane] = (int32_t)a->lanes[lane] < (int32_t)b->lanes[lane];
        at_most[lane] = a->lanes[lane] <= b->lanes[lane];
    }
    Shape shapes[] = {
        shape_extend(a->shape, false, false, domain),
        shape_extend(a->shape, true, true, domain),
        shape_compare(LLVMIntSLT, a->shape, b->shape, domain),
        shape_compare(LLVMIntULE, a->shape, b->shape, domain),
        shape_meet(a->shape, b->shape, domain),
    };
    assert_describes(&a->shape, same, domain);
    assert_describes(&shapes[0], same, with_width(domain, 64));
    assert_describes(&shapes[1], extended, with_width(domain, 64));
    assert_describes(&shapes[2], less, with_width(domain, 1));
    assert_describes(&shapes[3], at_most, with_width(domain, 1));
    assert_describes(&shapes[4], same, domain);
}

static void shapes_are_true_of_the_lanes(void **state)
{
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    unsigned with_offsets = 0;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        Domain domain = {.width = 32, .lanes = LANES, .run = 8U << draw(seed, 2)};
        Sample sample = leaf(seed, domain), earlier = sample;
        for (unsigned step = 0; step < STEPS; step++) {
            Sample other = draw(seed, 4) ? leaf(seed, domain) : earlier;
            earlier = sample;
            sample = combine(seed, &sample, &other, domain);
            if (sample.shape.kind == SHAPE_VARYING)
                break;
            check_uses(&sample, &other, domain);
            with_offsets += sample.shape.kind == SHAPE_OFFSETS;
        }
    }
    /* Calling everything varying would be true too. */
    assert_true(with_offsets > TRIALS / 2);
}

static void a_thread_index_splits_into_warp_and_lane(void **state)
{
    (void)state;
    Domain domain = {.width = 32, .lanes = LANES, .run = LANES};
    Shape warp = shape_multiply(shape_uniform(), shape_constant(LANES), domain);
    Shape thread = shape_add(warp, shape_of_lane(LANES), 1, domain);
    Shape lane = shape_bitwise(LLVMAnd, thread, shape_constant(LANES - 1), domain);
    Shape plain = shape_of_lane(LANES);
    assert_true(shape_equal(&lane, &plain));
    assert_int_equal(shape_shift_right(thread, 5, domain).kind, SHAPE_UNIFORM);
    assert_int_equal(shape_compare(LLVMIntULT, thread, shape_constant(64), domain).kind,
                     SHAPE_UNIFORM);
    assert_int_equal(shape_compare(LLVMIntULT, thread, shape_constant(65), domain).kind,
                     SHAPE_VARYING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_true_of_the_lanes),
        cmocka_unit_test(a_thread_index_splits_into_warp_and_lane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
