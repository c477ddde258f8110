/* errors.c: diagnostics render as a compiler's do, panics unwind, and bad images are refused. */
#include "support/diag.h"
#include "support/image.h"
#include "support/panic.h"

#include <setjmp.h>

#include <cmocka.h>

static void assert_renders(Diagnostics *diag, const char *expected)
{
    Text text = {0};
    diag_render(diag, &text);
    assert_string_equal(text.chars, expected);
    text_free(&text);
    diag_free(diag);
}

static void the_caret_allows_for_tabs_and_wide_characters(void **state)
{
    (void)state;
    Diagnostics diag = {0};
    diag_error(&diag, ((Place){"a.cu", 3, 7, "\t\xc3\xa9 = x;\nnext"}), "no '%s'", "x");
    diag_note(&diag, NOWHERE, "a note");
    assert_int_equal(diag.errors, 1);
    assert_renders(&diag, "a.cu:3:7: error: no 'x'\n\t\xc3\xa9 = x;\n\t    ^\n"
                          "jitcu: note: a note\n");
}

static void control_characters_are_not_echoed(void **state)
{
    (void)state;
    Diagnostics diag = {0};
    diag_warning(&diag, ((Place){"a.cu", 1, 1, "\033[2J"}), "odd");
    assert_renders(&diag, "a.cu:1:1: warning: odd\n?[2J\n^\n");
}

static void ask_for_too_much(void *arena)
{
    arena_array(arena, SIZE_MAX / 2, 4);
}

static void panic_after_an_inner_panic(void *arena)
{
    Panic inner;
    assert_false(panic_protect(ask_for_too_much, arena, &inner));
    panic("after %s", inner.message);
}

static void a_panic_reaches_the_innermost_guard(void **state)
{
    (void)state;
    Arena arena = {0};
    Panic outer;
    assert_false(panic_protect(panic_after_an_inner_panic, &arena, &outer));
    assert_string_equal(outer.message, "after out of memory");
}

static void an_image_opens_only_whole(void **state)
{
    (void)state;
    Arena arena = {0};
    Bytes bytes = image_wrap(&arena, (Bytes){"bitcode!!", 9}, 860);
    Image image;
    assert_null(image_open(bytes, &image));
    assert_int_equal(image.arch, 860);
    assert_int_equal(image.size, bytes.size);
    assert_int_equal(image.bitcode.size, 9);
    assert_memory_equal(image.bitcode.data, "bitcode!!", 9);
    for (size_t size = 0; size < bytes.size; size++)
        assert_non_null(image_open((Bytes){bytes.data, size}, &image));
    ((char *)bytes.data)[8] = IMAGE_VERSION + 1;
    assert_non_null(strstr(image_open(bytes, &image), "newer"));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_caret_allows_for_tabs_and_wide_characters),
        cmocka_unit_test(control_characters_are_not_echoed),
        cmocka_unit_test(a_panic_reaches_the_innermost_guard),
        cmocka_unit_test(an_image_opens_only_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
