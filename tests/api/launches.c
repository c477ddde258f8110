/* launches.c: what a launch refuses, and that every block runs once, whichever variant runs it. */
#include "support/text.h"
#include "tests/api/harness.h"

static const char add_source[] =
    "__global__ void add(int *x, int n) {\n"
    "    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;\n"
    "    x[block * blockDim.x + threadIdx.x] += n + gridDim.x;\n"
    "}";

static void assert_all_equal(const int *numbers, size_t count, int expected)
{
    for (size_t i = 0; i < count; i++)
        assert_int_equal(numbers[i], expected);
}

static void arguments_are_checked(void **state)
{
    jitcu_kernel *kernel = first_kernel(*state, add_source);
    int *pointer = NULL;
    long wide = 1;
    jitcu_arg args[] = {JITCU_ARG(pointer), JITCU_ARG(wide)};
    jitcu_launch_options options = shape(1, 1);
    assert_error(jitcu_launch(kernel, &options, args, 1), JITCU_ERROR_ARGUMENT,
                 "add(int*, int) takes 2 arguments, but was given 1");
    assert_error(jitcu_launch(kernel, &options, args, 2), JITCU_ERROR_ARGUMENT,
                 "argument 2 of add(int*, int) must have 4 bytes, but has 8");
}

static void the_gpu_sets_the_limits(void **state)
{
    jitcu_kernel *kernel = first_kernel(*state, "__global__ void __launch_bounds__(128) k() {}");
    assert_error(launch(kernel, shape(0, 1), NULL, 0), JITCU_ERROR_SHAPE, "grid's x is 0");
    assert_error(launch(kernel, shape(1, 129), NULL, 0), JITCU_ERROR_SHAPE, "limit of 128");
    jitcu_launch_options options = shape(1, 128);
    options.shared_bytes = 64 << 10;
    assert_error(launch(kernel, options, NULL, 0), JITCU_ERROR_SHAPE, "limit of 49152");
    assert_error(jitcu_kernel_allow_shared(kernel, 1 << 20), JITCU_ERROR_ARGUMENT, "at most");
    assert_ok(jitcu_kernel_allow_shared(kernel, 64 << 10));
    assert_ok(launch(kernel, options, NULL, 0));
    options.cooperative = true;
    options.grid[0] = 100000;
    assert_error(launch(kernel, options, NULL, 0), JITCU_ERROR_COOPERATIVE, "at once");
}

static void every_block_runs_once(void **state)
{
    enum { X = 7, Y = 11, Z = 13, THREADS = 5, LAUNCHES = 20 };
    static int numbers[X * Y * Z * THREADS];
    jitcu_kernel *kernel = first_kernel(*state, add_source);
    jitcu_launch_options options = {sizeof options, .grid = {X, Y, Z}, .block = {THREADS}};
    for (int i = 0; i < LAUNCHES; i++)
        assert_ok(launch(kernel, options, numbers, 1));
    assert_all_equal(numbers, COUNT_OF(numbers), LAUNCHES * (1 + X));
    jitcu_kernel_stats stats = {.size = sizeof stats};
    jitcu_kernel_get_stats(kernel, &stats);
    assert_int_equal(stats.launches, LAUNCHES);
    assert_int_equal(stats.engine, JITCU_ENGINE_SIMD);
}

static void a_long_launch_changes_variant_between_blocks(void **state)
{
    enum { BLOCKS = 400 };
    static int numbers[BLOCKS];
    jitcu_kernel *kernel = first_kernel(*state, "__global__ void k(int *x, int n) {\n"
                                                "    long long start = clock64();\n"
                                                "    while (clock64() - start < 1000000) {}\n"
                                                "    x[blockIdx.x] += n;\n"
                                                "}");
    assert_ok(launch(kernel, shape(BLOCKS, 1), numbers, 3));
    assert_all_equal(numbers, BLOCKS, 3);
}

static void folded_arguments_may_change(void **state)
{
    (void)state;
    jitcu_context *context = make_context((jitcu_context_options){.optimize = JITCU_OPTIMIZE_HOT});
    jitcu_kernel *kernel = first_kernel(context, add_source);
    const int steps[][2] = {{1, 10}, {1, 20}, {2, 20}, {1, 10}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int numbers[2] = {0}, blocks = steps[i][0], n = steps[i][1];
        assert_ok(launch(kernel, shape(blocks, 1), numbers, n));
        assert_all_equal(numbers, blocks, n + blocks);
    }
    jitcu_context_destroy(context);
}

static void any_number_of_shapes_may_be_used(void **state)
{
    enum { SHAPES = 40 };
    int numbers[SHAPES] = {0};
    jitcu_kernel *kernel = first_kernel(*state, add_source);
    for (unsigned threads = 1; threads <= SHAPES; threads++)
        assert_ok(launch(kernel, shape(1, threads), numbers, 0));
    for (int i = 0; i < SHAPES; i++)
        assert_int_equal(numbers[i], SHAPES - i);
}

static void a_block_may_wait_for_an_earlier_one(void **state)
{
    jitcu_kernel *kernel = first_kernel(*state, "__global__ void k(volatile int *turn) {\n"
                                                "    while (*turn != blockIdx.x) {}\n"
                                                "    *turn = blockIdx.x + 1;\n"
                                                "}");
    /* The larger grid is more than the GPU holds at once. */
    for (unsigned blocks = 50; blocks <= 5000; blocks *= 100) {
        int turn = 0;
        assert_ok(launch(kernel, shape(blocks, 1), &turn, 0));
        assert_int_equal(turn, blocks);
    }
}

static void blocks_that_fit_the_gpu_may_wait_for_later_ones(void **state)
{
    (void)state;
    enum { BLOCKS = 40, ROUNDS = 5 };
    for (jitcu_engine engine = JITCU_ENGINE_SIMD; engine <= JITCU_ENGINE_SCALAR; engine++) {
        jitcu_context *context = make_context((jitcu_context_options){.engine = engine});
        jitcu_kernel *kernel = first_kernel(
            context, "__global__ void k(int *arrived, int rounds) {\n"
                     "    for (int round = 1; round <= rounds; round++) {\n"
                     "        if (threadIdx.x == 0) {\n"
                     "            atomicAdd(arrived, 1);\n"
                     "            while (atomicAdd(arrived, 0) < round * gridDim.x) {}\n"
                     "        }\n"
                     "        __syncthreads();\n"
                     "    }\n"
                     "}");
        int arrived = 0;
        assert_ok(launch(kernel, shape(BLOCKS, 64), &arrived, ROUNDS));
        assert_int_equal(arrived, BLOCKS * ROUNDS);
        jitcu_context_destroy(context);
    }
}

static void the_grid_synchronizes_only_if_cooperative(void **state)
{
    enum { BLOCKS = 50, THREADS = 40, COUNT = BLOCKS * THREADS };
    static int numbers[COUNT];
    jitcu_kernel *kernel =
        first_kernel(*state, "extern \"C\" __device__ void __jitcu_grid_sync();\n"
                             "__global__ void reverse(int *x, int n) {\n"
                             "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                             "    x[i] = i;\n"
                             "    __jitcu_grid_sync();\n"
                             "    int other = x[n - 1 - i];\n"
                             "    __jitcu_grid_sync();\n"
                             "    x[i] += other;\n"
                             "}");
    jitcu_launch_options options = shape(BLOCKS, THREADS);
    options.cooperative = true;
    assert_ok(launch(kernel, options, numbers, COUNT));
    assert_all_equal(numbers, COUNT, COUNT - 1);
    assert_error(launch(kernel, shape(BLOCKS, THREADS), numbers, COUNT), JITCU_FAULT_TRAP,
                 "cooperative");
}

static jitcu_kernel *descend;

static int launch_again(int *depth)
{
    jitcu_error *error = launch(descend, shape(1, 1), depth, 0);
    jitcu_code code = jitcu_error_code(error);
    jitcu_error_free(error);
    return code;
}

static void launches_nest_to_a_limit(void **state)
{
    assert_ok(jitcu_context_define(*state, "launch_again", (jitcu_function)launch_again));
    descend = first_kernel(*state, "extern \"C\" __device__ int launch_again(int *);\n"
                                   "__global__ void descend(int *depth) {\n"
                                   "    ++*depth;\n"
                                   "    if (launch_again(depth)) *depth += 1000;\n"
                                   "}");
    assert_int_equal(result_of(descend), 1025);
}

static void collect(void *user, const char *text, size_t length)
{
    text_add_bytes(user, text, length);
}

static void printf_reaches_the_hosts_sink_in_whole_lines(void **state)
{
    (void)state;
    static const char line[] = "one line of 42\n";
    Text printed = {0};
    jitcu_context *context =
        make_context((jitcu_context_options){.print = collect, .user = &printed});
    jitcu_kernel *kernel = first_kernel(
        context, "__global__ void k(char *word, int n) { printf(\"one %s of %d\\n\", word, n); }");
    assert_ok(launch(kernel, shape(20, 50), "line", 42));
    assert_int_equal(printed.length, 1000 * strlen(line));
    for (size_t at = 0; at < printed.length; at += strlen(line))
        assert_memory_equal(printed.chars + at, line, strlen(line));
    text_free(&printed);
    jitcu_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(arguments_are_checked),
        CONTEXT_TEST(the_gpu_sets_the_limits),
        CONTEXT_TEST(every_block_runs_once),
        CONTEXT_TEST(a_long_launch_changes_variant_between_blocks),
        cmocka_unit_test(folded_arguments_may_change),
        CONTEXT_TEST(any_number_of_shapes_may_be_used),
        CONTEXT_TEST(a_block_may_wait_for_an_earlier_one),
        cmocka_unit_test(blocks_that_fit_the_gpu_may_wait_for_later_ones),
        CONTEXT_TEST(the_grid_synchronizes_only_if_cooperative),
        CONTEXT_TEST(launches_nest_to_a_limit),
        cmocka_unit_test(printf_reaches_the_hosts_sink_in_whole_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
