/* harness.h: a context for each test, and short ways to compile and launch in it. */
#ifndef TESTS_API_HARNESS_H
#define TESTS_API_HARNESS_H

#include "jitcu_program.h"
#include "support/common.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static inline void assert_ok(jitcu_error *error)
{
    if (error)
        fail_msg("%s", jitcu_error_message(error));
}

static inline void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

/* Frees the error. */
static inline void assert_error(jitcu_error *error, jitcu_code code, const char *part_of_message)
{
    assert_contains(jitcu_error_message(error), part_of_message);
    assert_int_equal(jitcu_error_code(error), code);
    jitcu_error_free(error);
}

static inline jitcu_context *make_context(jitcu_context_options options)
{
    jitcu_context *context;
    options.size = sizeof options;
    assert_ok(jitcu_context_create(&options, &context));
    return context;
}

static inline int open_context(void **state)
{
    *state = make_context((jitcu_context_options){0});
    return 0;
}

static inline int close_context(void **state)
{
    jitcu_context_destroy(*state);
    return 0;
}

/* Such a test finds its context in *state. */
#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)

static inline jitcu_module *compile(jitcu_context *context, const char *source)
{
    jitcu_module *module;
    assert_ok(jitcu_module_from_text(context, source, NULL, &module));
    return module;
}

static inline jitcu_kernel *first_kernel(jitcu_context *context, const char *source)
{
    return jitcu_module_kernel_at(compile(context, source), 0);
}

static inline jitcu_launch_options shape(unsigned blocks, unsigned threads)
{
    return (jitcu_launch_options){
        .size = sizeof(jitcu_launch_options), .grid = {blocks, 1, 1}, .block = {threads, 1, 1}};
}

/* For a kernel that takes a pointer, and perhaps an int after it. */
static inline jitcu_error *launch(jitcu_kernel *kernel, jitcu_launch_options options, void *pointer,
                                  int number)
{
    jitcu_arg args[] = {JITCU_ARG(pointer), JITCU_ARG(number)};
    return jitcu_launch(kernel, &options, args, jitcu_kernel_describe(kernel)->param_count);
}

/* What one thread of such a kernel leaves in the int that it is pointed to. */
static inline int result_of(jitcu_kernel *kernel)
{
    int result = 0;
    assert_ok(launch(kernel, shape(1, 1), &result, 0));
    return result;
}

#endif
