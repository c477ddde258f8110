/* cache.c: whatever happens to its folder, the cache gives the right blob or none. */
#include "tests/unit/jit/fixture.h"

#include "support/file.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CAPACITY = 4 << 20, BLOB_SIZE = 60000, NOBODY = 65534 };

typedef struct Store {
    Arena arena;
    char *folder;
    Cache *cache;
} Store;

static int open_store(void **state)
{
    Store *store = *state = calloc(1, sizeof *store);
    store->folder = folder_create_temporary(&store->arena);
    store->cache = cache_open(store->folder, CAPACITY);
    return 0;
}

static int close_store(void **state)
{
    Store *store = *state;
    cache_close(store->cache);
    chmod(store->folder, 0700);
    folder_remove(store->folder);
    arena_free(&store->arena);
    free(store);
    return 0;
}

static CacheKey key_for(unsigned number)
{
    CacheKey key = {0};
    cache_key_add_number(&key, number);
    return key;
}

static void put(Store *store, unsigned number)
{
    char blob[BLOB_SIZE];
    memset(blob, (int)number, sizeof blob);
    cache_put(store->cache, key_for(number), (Bytes){blob, sizeof blob});
}

typedef enum Outcome { MISSING, RIGHT, WRONG } Outcome;

static Outcome get(Store *store, unsigned number)
{
    char wanted[BLOB_SIZE];
    memset(wanted, (int)number, sizeof wanted);
    Arena arena = {0};
    Bytes blob;
    Outcome outcome = MISSING;
    if (cache_get(store->cache, key_for(number), &arena, &blob))
        outcome =
            blob.size == sizeof wanted && !memcmp(blob.data, wanted, blob.size) ? RIGHT : WRONG;
    arena_free(&arena);
    return outcome;
}

typedef VEC(const char *) Paths;

static Paths files_of(Store *store)
{
    Paths paths = {0};
    glob_t found;
    glob(arena_printf(&store->arena, "%s/*/*", store->folder), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        VEC_PUSH(&store->arena, paths, arena_strdup(&store->arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

/* Runs `body` in a child process, which succeeds if that returns true. */
static pid_t start(Store *store, bool (*body)(Store *))
{
    pid_t child = fork();
    if (!child)
        _exit(!body(store));
    return child;
}

static int status_of(pid_t child)
{
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

static void keys_delimit_their_parts(void **state)
{
    (void)state;
    CacheKey first = {0}, second = {0};
    cache_key_add(&first, "ab", 2);
    cache_key_add(&first, "c", 1);
    cache_key_add(&second, "a", 1);
    cache_key_add(&second, "bc", 2);
    assert_memory_not_equal(&first, &second, sizeof first);
}

static void a_damaged_entry_is_a_miss_and_is_replaced(void **state)
{
    static const off_t lengths[] = {0, 7, 16, BLOB_SIZE / 2, 2 * BLOB_SIZE};
    Store *store = *state;
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        put(store, 1);
        assert_int_equal(get(store, 1), RIGHT);
        assert_int_equal(truncate(files_of(store).items[0], lengths[i]), 0);
        assert_int_equal(get(store, 1), MISSING);
    }
    put(store, 1);
    FILE *file = fopen(files_of(store).items[0], "r+");
    fseek(file, 1000, SEEK_SET);
    fputc('x', file);
    fclose(file);
    assert_int_equal(get(store, 1), MISSING);
}

static void an_entry_under_another_name_is_a_miss(void **state)
{
    Store *store = *state;
    put(store, 1);
    put(store, 2);
    Paths files = files_of(store);
    assert_int_equal(rename(files.items[0], files.items[1]), 0);
    assert_int_equal(get(store, 1), MISSING);
    assert_int_equal(get(store, 2), MISSING);
}

static bool fill_and_read(Store *store)
{
    for (unsigned turn = 0; turn < 200; turn++) {
        put(store, turn % 3);
        if (get(store, turn % 3) != RIGHT)
            return false;
    }
    return true;
}

static void two_processes_may_fill_it_at_once(void **state)
{
    pid_t first = start(*state, fill_and_read), second = start(*state, fill_and_read);
    assert_int_equal(status_of(first), 0);
    assert_int_equal(status_of(second), 0);
}

static bool write_until_killed(Store *store)
{
    alarm(10);
    for (;;)
        put(store, 1);
    return false;
}

static void a_killed_writer_leaves_the_entry_whole(void **state)
{
    put(*state, 1);
    for (unsigned turn = 0; turn < 20; turn++) {
        pid_t writer = start(*state, write_until_killed);
        usleep(1000 + 137 * turn);
        kill(writer, SIGKILL);
        assert_true(WIFSIGNALED(status_of(writer)));
        assert_int_equal(get(*state, 1), RIGHT);
    }
}

static bool write_without_permission(Store *store)
{
    if (geteuid() == 0 && setuid(NOBODY) != 0)
        return false;
    put(store, 1);
    return get(store, 1) == MISSING;
}

static void a_read_only_folder_only_forgets(void **state)
{
    Store *store = *state;
    chmod(store->folder, 0555);
    assert_int_equal(status_of(start(store, write_without_permission)), 0);
    assert_int_equal(files_of(store).count, 0);
}

static bool write_without_room(Store *store)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){BLOB_SIZE / 2, BLOB_SIZE / 2});
    put(store, 1);
    return get(store, 1) == MISSING;
}

static void a_lack_of_room_leaves_no_partial_file(void **state)
{
    assert_int_equal(status_of(start(*state, write_without_room)), 0);
    assert_int_equal(files_of(*state).count, 0);
}

static void its_size_is_capped_and_the_newest_stays(void **state)
{
    Store *store = *state;
    put(store, 0);
    const char *foreign = arena_printf(&store->arena, "%s/notes.txt",
                                       path_folder(&store->arena, files_of(store).items[0]));
    assert_true(file_write(foreign, (Bytes){"mine", 4}));
    for (unsigned number = 1; number < 4 * CAPACITY / BLOB_SIZE; number++) {
        put(store, number);
        assert_int_equal(get(store, number), RIGHT);
    }
    assert_in_range(files_of(store).count * BLOB_SIZE, CAPACITY / 2, CAPACITY);
    assert_true(file_exists(foreign));
}

static bool compiles_from_disk(Store *store, const char *cpu, uint32_t threads)
{
    Fixture *fixture = calloc(1, sizeof *fixture);
    fixture->jit = jit_create(&(JitOptions){cpu, store->folder}, &fixture->diag);
    load(fixture, "define ptx_kernel void @k(ptr %out) {\n"
                  "  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()\n"
                  "  store i32 %width, ptr %out\n"
                  "  ret void\n"
                  "}");
    const JitKernel *kernel = kernel_named(fixture, "k");
    JitCode *code = compile(fixture, kernel, variant_for(threads));
    uint32_t width = 0;
    run_code(kernel, code, threads, &(uint32_t *){&width});
    assert_int_equal(width, threads);
    bool cached = code->cached;
    jit_code_free(code);
    fixture_close(&(void *){fixture});
    return cached;
}

static void machine_code_is_kept_for_each_variant_and_cpu(void **state)
{
    assert_false(compiles_from_disk(*state, NULL, 32));
    assert_true(compiles_from_disk(*state, NULL, 32));
    assert_false(compiles_from_disk(*state, NULL, 64));
    assert_false(compiles_from_disk(*state, "x86-64-v2", 32));
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, open_store, close_store)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(keys_delimit_their_parts),
        STORE_TEST(a_damaged_entry_is_a_miss_and_is_replaced),
        STORE_TEST(an_entry_under_another_name_is_a_miss),
        STORE_TEST(two_processes_may_fill_it_at_once),
        STORE_TEST(a_killed_writer_leaves_the_entry_whole),
        STORE_TEST(a_read_only_folder_only_forgets),
        STORE_TEST(a_lack_of_room_leaves_no_partial_file),
        STORE_TEST(its_size_is_capped_and_the_newest_stays),
        STORE_TEST(machine_code_is_kept_for_each_variant_and_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
