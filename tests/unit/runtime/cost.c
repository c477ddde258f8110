/* cost.c: the rules for one request, on the patterns that tell them apart. */
#include "runtime/profile/cost.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* The cost on a GPU when each lane takes the element that `index`, an expression of `lane`, gives.
 */
#define COST(rule, gpu, is_store, width, index)                              \
    ({                                                                       \
        uint64_t address[WARP_SIZE];                                         \
        for (uint64_t lane = 0; lane < WARP_SIZE; lane++)                    \
            address[lane] = (uint64_t)(index) * (width);                     \
        rule(jitcu_gpu_find(gpu), (Request){address, ~0u, width, is_store}); \
    })
#define GLOBAL(gpu, width, index) COST(cost_of_global, gpu, false, width, index)
#define SHARED_LOAD(gpu, width, index) COST(cost_of_shared, gpu, false, width, index).actual
#define SHARED_STORE(gpu, width, index) COST(cost_of_shared, gpu, true, width, index).actual

TEST(sectors_ignore_the_order_of_lanes)
{
    assert_int_equal(GLOBAL("sm_90", 4, lane * 7 % 32).actual, 4);
    assert_int_equal(GLOBAL("sm_90", 4, lane + 1).actual, 5);
    assert_int_equal(GLOBAL("sm_90", 4, lane + 1).ideal, 4);
    assert_int_equal(GLOBAL("sm_90", 4, 9).ideal, 1);
}

TEST(wide_loads_pair_up_but_stores_do_not)
{
    assert_int_equal(SHARED_LOAD("sm_90", 8, lane / 2), 1);
    assert_int_equal(SHARED_LOAD("sm_90", 8, lane / 4 * 2 + lane % 2), 1);
    assert_int_equal(SHARED_LOAD("sm_90", 8, lane % 16), 2);
    assert_int_equal(SHARED_LOAD("sm_90", 16, 0), 2);
    assert_int_equal(SHARED_LOAD("sm_90", 16, lane % 8), 4);
    assert_int_equal(SHARED_STORE("sm_90", 16, 0), 4);
}

TEST(an_idle_partner_counts_as_a_match)
{
    uint64_t address[WARP_SIZE];
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        address[lane] = lane / 2 * 8 + lane % 2 * 1024;
    Request even_lanes = {address, 0x55555555, 8, false};
    assert_int_equal(cost_of_shared(jitcu_gpu_find("sm_90"), even_lanes).actual, 1);
}

TEST(sm_10_coalesces_only_aligned_words_in_order)
{
    assert_int_equal(GLOBAL("sm_10", 4, lane).transactions, 2);
    assert_int_equal(GLOBAL("sm_10", 16, lane).transactions, 4);
    assert_int_equal(GLOBAL("sm_10", 4, lane ^ 1).transactions, 32);
    assert_int_equal(GLOBAL("sm_10", 4, lane + 1).transactions, 32);
    assert_int_equal(GLOBAL("sm_10", 2, lane).transactions, 32);
}

/* Shifted by a word, one half-warp fits 128 bytes, and the other takes 64 and 32. */
TEST(sm_13_shrinks_each_segment_to_what_is_used)
{
    assert_int_equal(GLOBAL("sm_13", 4, lane ^ 1).transactions, 2);
    assert_int_equal(GLOBAL("sm_13", 4, lane + 1).transactions, 3);
    assert_int_equal(GLOBAL("sm_13", 4, lane + 1).actual * SECTOR_BYTES, 128 + 64 + 32);
}

TEST(tesla_has_sixteen_banks_and_one_broadcast)
{
    assert_int_equal(SHARED_LOAD("sm_13", 4, lane), 2);
    assert_int_equal(SHARED_LOAD("sm_13", 4, lane * 16), 32);
    assert_int_equal(SHARED_LOAD("sm_13", 4, 5), 2);
    assert_int_equal(SHARED_LOAD("sm_13", 1, lane), 8);
    assert_int_equal(SHARED_LOAD("sm_90", 1, lane), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sectors_ignore_the_order_of_lanes),
        cmocka_unit_test(wide_loads_pair_up_but_stores_do_not),
        cmocka_unit_test(an_idle_partner_counts_as_a_match),
        cmocka_unit_test(sm_10_coalesces_only_aligned_words_in_order),
        cmocka_unit_test(sm_13_shrinks_each_segment_to_what_is_used),
        cmocka_unit_test(tesla_has_sixteen_banks_and_one_broadcast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
