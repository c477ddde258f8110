/* gpu.c: the GPU table and occupancy, on the figures that textbooks work through. */
#include "jitcu_gpu.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

TEST(names_are_matched_loosely)
{
    assert_string_equal(jitcu_gpu_find(NULL)->arch, "sm_90");
    assert_string_equal(jitcu_gpu_find("H100")->arch, "sm_90");
    assert_string_equal(jitcu_gpu_find("GeForce RTX 3080")->arch, "sm_86");
    assert_string_equal(jitcu_gpu_find("gtx-280")->arch, "sm_13");
    assert_string_equal(jitcu_gpu_find("sm_75")->name, "t4");
    assert_null(jitcu_gpu_find("sm_9"));
    assert_null(jitcu_gpu_find(""));
}

TEST(square_blocks_on_the_first_cuda_gpu)
{
    const jitcu_gpu *gpu = jitcu_gpu_find("sm_10");
    jitcu_occupancy small = jitcu_gpu_occupancy(gpu, 8 * 8, 10, 0);
    assert_int_equal(small.blocks_per_sm, 8);
    assert_int_equal(small.warps_per_sm * 32, 512);
    assert_string_equal(small.limiter, "blocks");
    assert_int_equal(jitcu_gpu_occupancy(gpu, 16 * 16, 10, 0).warps_per_sm * 32, 768);
    assert_int_equal(jitcu_gpu_occupancy(gpu, 32 * 32, 10, 0).blocks_per_sm, 0);
}

TEST(one_more_register_costs_a_block)
{
    jitcu_occupancy occupancy = jitcu_gpu_occupancy(jitcu_gpu_find("sm_10"), 256, 11, 0);
    assert_int_equal(occupancy.blocks_per_sm, 2);
    assert_string_equal(occupancy.limiter, "registers");
}

TEST(the_best_block_is_the_largest_that_fills_an_sm)
{
    assert_int_equal(jitcu_gpu_best_block(jitcu_gpu_find("sm_90"), 0, 32, 0), 1024);
    assert_int_equal(jitcu_gpu_best_block(jitcu_gpu_find("sm_86"), 0, 32, 0), 768);
    assert_int_equal(jitcu_gpu_best_block(jitcu_gpu_find("sm_90"), 300, 32, 0), 256);
    assert_int_equal(jitcu_gpu_best_block(jitcu_gpu_find("sm_90"), 0, 32, 1 << 20), 0);
}

TEST(peak_rates_match_the_data_sheet)
{
    const jitcu_gpu *gpu = jitcu_gpu_find("gtx280");
    assert_int_equal(jitcu_gpu_peak_flops(gpu) / 1e9, 933);
    assert_int_equal(jitcu_gpu_peak_bandwidth(gpu) / 1e9, 141);
}

TEST(occupancy_equals_the_recorded_table)
{
    FILE *table = fopen(TESTS_FOLDER "/analysis/h100/occupancy.csv", "r");
    assert_non_null(table);
    char row[100];
    assert_non_null(fgets(row, sizeof row, table));
    unsigned rows = 0;
    for (; fgets(row, sizeof row, table); rows++) {
        const jitcu_gpu *gpu = jitcu_gpu_find(strtok(row, ","));
        unsigned long value[4]; /* block, registers, shared bytes, blocks per SM */
        for (int i = 0; i < 4; i++)
            value[i] = strtoul(strtok(NULL, ","), NULL, 10);
        assert_int_equal(jitcu_gpu_occupancy(gpu, value[0], value[1], value[2]).blocks_per_sm,
                         value[3]);
    }
    fclose(table);
    assert_int_equal(rows, 406);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_matched_loosely),
        cmocka_unit_test(square_blocks_on_the_first_cuda_gpu),
        cmocka_unit_test(one_more_register_costs_a_block),
        cmocka_unit_test(the_best_block_is_the_largest_that_fills_an_sm),
        cmocka_unit_test(peak_rates_match_the_data_sheet),
        cmocka_unit_test(occupancy_equals_the_recorded_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
