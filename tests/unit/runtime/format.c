/* format.c: device printf's formatting, against the C library's. */
#include "runtime/services/format.h"

#include <setjmp.h>
#include <stdint.h>

#include <cmocka.h>

static void assert_formats(const char *format, const void *arguments, int count,
                           const char *expected)
{
    Text text = {0};
    assert_int_equal(format_packed(&text, format, arguments), count);
    assert_string_equal(text.chars, expected);
    text_free(&text);
}

static void arguments_are_aligned_to_their_size(void **state)
{
    (void)state;
    const struct {
        int a;
        double b;
        int c, d;
        long long e;
        const char *f;
    } arguments = {-1, 2.5, 'x', 70000, 1LL << 40, "text"};
    assert_formats("%d %.2f %c %hd %llx %-6s|", &arguments, 6,
                   "-1 2.50 x 4464 10000000000 text  |");
}

static void width_and_precision_may_be_arguments(void **state)
{
    (void)state;
    const struct {
        int width, precision;
        const char *text;
    } arguments = {-5, 2, (const char[]){'a', 'b'}};
    assert_formats("%*.*s|", &arguments, 3, "ab   |");
}

static void what_is_no_conversion_is_printed(void **state)
{
    (void)state;
    assert_formats("100%% %n %y %", NULL, 0, "100% %n %y %");
}

static void missing_values_do_no_harm(void **state)
{
    (void)state;
    assert_formats("%d %s %++++++++++++++++d", NULL, 3, "0 (null) +0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_aligned_to_their_size),
        cmocka_unit_test(width_and_precision_may_be_arguments),
        cmocka_unit_test(what_is_no_conversion_is_printed),
        cmocka_unit_test(missing_values_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
