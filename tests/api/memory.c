/* memory.c: allocations, their bounds, and copies. */
#include "tests/api/harness.h"

static char *allocate(jitcu_context *context, size_t size)
{
    void *memory;
    assert_ok(jitcu_alloc(context, JITCU_MEMORY_DEVICE, size, &memory));
    return memory;
}

static void allocations_are_aligned_padded_and_apart(void **state)
{
    enum { COUNT = 40, PADDING = 256 };
    char *pieces[COUNT];
    size_t sizes[COUNT];
    for (size_t i = 0, size = 1; i < COUNT; i++, size += size / 2 + 1) {
        pieces[i] = allocate(*state, sizes[i] = size);
        assert_int_equal((uintptr_t)pieces[i] % 256, 0);
        memset(pieces[i], (int)i, size + PADDING);
    }
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(pieces[i][0], i);
        assert_int_equal(pieces[i][sizes[i] + PADDING - 1], i);
        assert_ok(jitcu_free(*state, pieces[i]));
    }
    assert_int_equal(jitcu_memory_used(*state), 0);
}

static void large_arrays_start_in_different_cache_sets(void **state)
{
    char *first = allocate(*state, 4 << 20), *second = allocate(*state, 4 << 20);
    assert_int_not_equal((uintptr_t)first % 4096, (uintptr_t)second % 4096);
}

static void misuse_is_refused(void **state)
{
    char *memory = allocate(*state, 100), host[200] = {0};
    void *none;
    assert_error(jitcu_copy(*state, memory + 1, host, 100), JITCU_ERROR_ARGUMENT, "of 100 bytes");
    assert_error(jitcu_copy(*state, host, memory, 101), JITCU_ERROR_ARGUMENT, "of 100 bytes");
    assert_error(jitcu_fill(*state, memory + 100, 0, 1), JITCU_ERROR_ARGUMENT, "not point into");
    assert_error(jitcu_fill(*state, NULL, 0, 1), JITCU_ERROR_ARGUMENT, "not point into");
    assert_error(jitcu_free(*state, memory + 1), JITCU_ERROR_ARGUMENT, "cannot free");
    assert_error(jitcu_free(*state, host), JITCU_ERROR_ARGUMENT, "cannot free");
    assert_ok(jitcu_free(*state, memory));
    assert_error(jitcu_free(*state, memory), JITCU_ERROR_ARGUMENT, "cannot free");
    assert_error(jitcu_copy(*state, memory, host, 1), JITCU_ERROR_ARGUMENT, "not point into");
    assert_error(jitcu_alloc(*state, JITCU_MEMORY_DEVICE, (size_t)1 << 40, &none),
                 JITCU_ERROR_MEMORY, "out of memory");
    assert_error(jitcu_alloc(*state, JITCU_MEMORY_PINNED, SIZE_MAX, &none), JITCU_ERROR_MEMORY,
                 "out of memory");
}

static void registered_memory_has_bounds(void **state)
{
    char host[64];
    jitcu_allocation found = {.size = sizeof found};
    assert_ok(jitcu_register(*state, host + 16, 32));
    assert_error(jitcu_register(*state, host, 17), JITCU_ERROR_ARGUMENT, "known already");
    assert_true(jitcu_memory_find(*state, host + 47, &found));
    assert_true(found.start == host + 16 && found.bytes == 32 &&
                found.kind == JITCU_MEMORY_REGISTERED);
    assert_false(jitcu_memory_find(*state, host + 48, &found));
    assert_error(jitcu_free(*state, host + 16), JITCU_ERROR_ARGUMENT, "cannot free");
    assert_ok(jitcu_unregister(*state, host + 16));
    assert_error(jitcu_unregister(*state, host + 16), JITCU_ERROR_ARGUMENT, "not registered");
}

static void large_copies_are_exact_and_may_overlap(void **state)
{
    const size_t size = (9 << 20) + 123;
    char *from = allocate(*state, size), *to = allocate(*state, size + 1);
    for (size_t i = 0; i < size; i++)
        from[i] = (char)(i % 251);
    assert_ok(jitcu_fill(*state, to, 7, size + 1));
    assert_ok(jitcu_copy(*state, to, from, size));
    assert_int_equal(to[size], 7);
    assert_ok(jitcu_copy(*state, to + 1, to, size));
    assert_int_equal(memcmp(to + 1, from, size), 0);
}

static void the_device_heap_has_a_limit(void **state)
{
    jitcu_kernel *kernel = first_kernel(*state, "__global__ void k(int *got) {\n"
                                                "    free(malloc(1024));\n"
                                                "    while (malloc(1024)) ++*got;\n"
                                                "}");
    jitcu_set_heap_limit(*state, 10 << 10);
    assert_int_equal(result_of(kernel), 10);
    assert_int_equal(result_of(kernel), 0);
    jitcu_context_reset(*state);
    assert_int_equal(result_of(kernel), 8 << 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(allocations_are_aligned_padded_and_apart),
        CONTEXT_TEST(large_arrays_start_in_different_cache_sets),
        CONTEXT_TEST(misuse_is_refused),
        CONTEXT_TEST(registered_memory_has_bounds),
        CONTEXT_TEST(large_copies_are_exact_and_may_overlap),
        CONTEXT_TEST(the_device_heap_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
