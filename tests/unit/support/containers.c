/* containers.c: arenas, arrays, maps and texts keep what they are given as they grow. */
#include "support/common.h"
#include "support/map.h"
#include "support/text.h"
#include "support/vec.h"

#include <setjmp.h>

#include <cmocka.h>

enum { MANY = 5000 };

static void arena_pieces_are_zeroed_aligned_and_apart(void **state)
{
    (void)state;
    Arena arena = {0};
    unsigned char *pieces[200];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        pieces[i] = arena_alloc(&arena, i * i + 1);
        assert_int_equal((uintptr_t)pieces[i] % _Alignof(max_align_t), 0);
        assert_int_equal(pieces[i][0] | pieces[i][i * i], 0);
        memset(pieces[i], (int)i, i * i + 1);
    }
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        assert_int_equal(pieces[i][0], i);
        assert_int_equal(pieces[i][i * i], i);
    }
    arena_free(&arena);
    assert_int_equal(arena.total, 0);
}

static void arena_strings_are_terminated(void **state)
{
    (void)state;
    Arena arena = {0};
    assert_string_equal(arena_strndup(&arena, "kernel", 4), "kern");
    assert_string_equal(arena_strndup(&arena, NULL, 0), "");
    assert_int_equal(strlen(arena_printf(&arena, "%*d", MANY, 7)), MANY);
    arena_free(&arena);
}

static void an_array_may_push_its_own_item(void **state)
{
    (void)state;
    VEC(int) numbers = {0};
    VEC_PUSH(NULL, numbers, 0);
    for (int i = 1; i < MANY; i++)
        VEC_PUSH(NULL, numbers, VEC_LAST(numbers) + 1);
    int expected = 0;
    VEC_EACH (number, numbers)
        assert_int_equal(*number, expected++);
    assert_int_equal(expected, MANY);
    assert_int_equal(VEC_POP(numbers), MANY - 1);
    VEC_FREE(numbers);
    VEC_EACH (number, numbers)
        fail();
}

static void a_map_finds_replaces_and_removes(void **state)
{
    (void)state;
    Arena arena = {0};
    Map map = {0};
    static char keys[MANY + 1];
    assert_null(map_get(&map, keys));
    for (int i = 0; i < MANY; i++)
        map_put(&arena, &map, &keys[i], &keys[i + 1]);
    for (int i = 0; i < MANY; i += 2)
        map_put(&arena, &map, &keys[i], NULL);
    for (int i = 0; i <= MANY; i++)
        assert_ptr_equal(map_get(&map, &keys[i]), i % 2 ? &keys[i + 1] : NULL);
    arena_free(&arena);
}

static void string_keys_are_compared_by_their_bytes(void **state)
{
    (void)state;
    Arena arena = {0};
    StringMap map = {0};
    int first, second;
    string_map_put(&arena, &map, "a\0b", 3, &first);
    string_map_put(&arena, &map, "a\0c", 3, &second);
    assert_ptr_equal(string_map_get(&map, (char[]){'a', 0, 'b', 'x'}, 3), &first);
    assert_ptr_equal(string_map_get(&map, "a\0c", 3), &second);
    assert_null(string_map_get(&map, "a", 1));
    arena_free(&arena);
}

static void a_text_grows_and_can_be_taken(void **state)
{
    (void)state;
    Text text = {0};
    char *empty = text_take(&text);
    assert_string_equal(empty, "");
    free(empty);
    for (int i = 0; i < MANY; i++)
        text_printf(&text, "%04d", i);
    text_add_char(&text, '.');
    assert_int_equal(text.length, 4 * MANY + 1);
    char *taken = text_take(&text);
    assert_true(starts_with(taken, "00000001") && ends_with(taken, "4999."));
    assert_null(text.chars);
    free(taken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_pieces_are_zeroed_aligned_and_apart),
        cmocka_unit_test(arena_strings_are_terminated),
        cmocka_unit_test(an_array_may_push_its_own_item),
        cmocka_unit_test(a_map_finds_replaces_and_removes),
        cmocka_unit_test(string_keys_are_compared_by_their_bytes),
        cmocka_unit_test(a_text_grows_and_can_be_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
