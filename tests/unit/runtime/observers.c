/* observers.c: the profiler and the checker as an embedding host uses them. */
#include "jitcu_check.h"
#include "jitcu_profile.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

static const char source[] = "__global__ void spread(int *out)\n"
                             "{\n"
                             "    out[8 * threadIdx.x] = 1;\n"
                             "}\n";

static jitcu_context *open_context(jitcu_mode mode)
{
    jitcu_context_options options = {.size = sizeof options, .cache_dir = "", .mode = mode};
    jitcu_context *context;
    assert_null(jitcu_context_create(&options, &context));
    return context;
}

/* Launches one warp, and frees the module, which the results must outlive. */
static void spread(jitcu_context *context, void *out)
{
    jitcu_module *module;
    assert_null(jitcu_module_from_text(context, source, NULL, &module));
    jitcu_launch_options shape = {.size = sizeof shape, .grid = {1}, .block = {32}};
    jitcu_arg argument = JITCU_ARG(out);
    assert_null(jitcu_launch(jitcu_module_kernel_at(module, 0), &shape, &argument, 1));
    jitcu_module_free(module);
}

TEST(counts_add_up_over_modules)
{
    _Alignas(32) int out[256] = {0};
    jitcu_context *context = open_context(JITCU_MODE_PROFILE);
    spread(context, out);
    spread(context, out);
    const jitcu_kernel_profile *kernel = jitcu_profile_kernel(context, 0);
    assert_int_equal(kernel->launches, 2);
    assert_int_equal(kernel->counters->traffic[JITCU_GLOBAL_STORE].cost, 64);
    assert_null(jitcu_profile_kernel(context, 1));
    assert_null(jitcu_check_finding(context, 0));
    jitcu_context_destroy(context);
}

TEST(a_hosts_buffer_must_be_registered)
{
    int out[256] = {0};
    jitcu_context *context = open_context(JITCU_MODE_CHECK);
    spread(context, out);
    assert_string_equal(jitcu_check_finding(context, 0)->kind, "host-pointer");
    assert_int_equal(out[0], 0);

    assert_null(jitcu_register(context, out, sizeof out / 2));
    spread(context, out);
    assert_string_equal(jitcu_check_finding(context, 1)->kind, "out-of-bounds");
    assert_int_equal(jitcu_check_finding(context, 1)->count, 16);
    assert_int_equal(out[120], 1);
    assert_int_equal(out[128], 0);
    assert_null(jitcu_profile_kernel(context, 0));
    jitcu_context_destroy(context);
}

TEST(a_context_can_end_with_memory_live_and_in_quarantine)
{
    jitcu_context *context = open_context(JITCU_MODE_CHECK);
    void *kept, *freed;
    jitcu_check_caller("host.c", 7);
    assert_null(jitcu_alloc(context, JITCU_MEMORY_DEVICE, 1024, &kept));
    assert_null(jitcu_alloc(context, JITCU_MEMORY_DEVICE, 1 << 22, &freed));
    assert_null(jitcu_free(context, freed));
    spread(context, kept);
    jitcu_check_leaks(context);
    assert_int_equal(jitcu_check_finding(context, 0)->step.place.line, 7);
    assert_null(jitcu_check_finding(context, 1));
    jitcu_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_add_up_over_modules),
        cmocka_unit_test(a_hosts_buffer_must_be_registered),
        cmocka_unit_test(a_context_can_end_with_memory_live_and_in_quarantine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
