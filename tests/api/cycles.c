/* cycles.c: compiling, launching and freeing, over and over, must leave nothing behind.
 * usage: api-cycles [COUNT]    Every second cycle has a compile error. */
#include "tests/api/harness.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

enum {
    WARM_UP = 20,
    CYCLES_PER_CONTEXT = 10,
    ALLOWED_GROWTH_KB = 2048,
    ALLOWED_HEAP_GROWTH_KB = 32
};

static int cycle_count = 60;

static long resident_kb(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtol(strchr(line, ' '), NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

static long heap_kb(void)
{
    return (long)(mallinfo2().uordblks / 1024);
}

static void cycle(jitcu_context *context, int number)
{
    char source[256];
    snprintf(source, sizeof source,
             "__device__ int offset%d = %d; __global__ void k%d(int *x) { *x = %s%d; }", number,
             number, number, number % 2 ? "undeclared" : "offset", number);
    /* The native frontend alone, since `auto` would start clang for each error. */
    jitcu_compile_options options = {sizeof options, .frontend = JITCU_FRONTEND_NATIVE};
    jitcu_module *module;
    jitcu_error *error = jitcu_module_from_text(context, source, &options, &module);
    if (number % 2) {
        assert_error(error, JITCU_ERROR_COMPILE, "undeclared");
        return;
    }
    assert_ok(error);
    assert_int_equal(result_of(jitcu_module_kernel_at(module, 0)), number);
    jitcu_module_free(module);
}

/* Half of the work is in one lasting context, and half in short-lived ones. */
static void run_cycles(jitcu_context *lasting, int first, int count)
{
    for (int start = first; start < first + count; start += CYCLES_PER_CONTEXT) {
        jitcu_context *passing = NULL;
        if (start / CYCLES_PER_CONTEXT % 2)
            passing = make_context((jitcu_context_options){0});
        for (int i = 0; i < CYCLES_PER_CONTEXT; i++)
            cycle(passing ? passing : lasting, start + i);
        jitcu_context_destroy(passing);
    }
}

static void memory_stays_flat(void **state)
{
    run_cycles(*state, 0, WARM_UP);
    long resident = resident_kb(), heap = heap_kb();
    run_cycles(*state, WARM_UP, cycle_count);
    print_message("%d cycles: resident %ld -> %ld KB, heap %ld -> %ld KB\n", cycle_count, resident,
                  resident_kb(), heap, heap_kb());
#ifndef __SANITIZE_ADDRESS__ /* which holds on to freed memory, and looks for leaks itself */
    assert_true(resident_kb() - resident < ALLOWED_GROWTH_KB);
    assert_true(heap_kb() - heap < ALLOWED_HEAP_GROWTH_KB);
#endif
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cycle_count = (int)strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {CONTEXT_TEST(memory_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
