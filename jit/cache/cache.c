/* cache.c: one file for each entry, named by its key.
 *
 * An entry is a checksum of its name and its blob, then the blob. It is written under a temporary
 * name and renamed, so a reader sees all of it or none; the checksum catches what a crash, a full
 * disk or an editor may still leave. Nothing is locked and nothing is synced.
 *
 * Keys spread evenly over SHARDS sub-folders, each with an equal share of the capacity. A hit
 * renews a file's time, and when a shard is full its oldest go. To know that without listing it,
 * each has a tally: a file to which writers append one byte for each block that they take. */
#include "jit/cache/cache.h"

#include "jit/cache/build_id.h"
#include "support/panic.h"
#include "support/vec.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { SHARDS = 16, KEY_DIGITS = 32, DISK_BLOCK = 4096, DEFAULT_MEBIBYTES = 512 };

struct Cache {
    char *folder;
    uint64_t capacity;
    CacheKey builds;
};

void cache_key_add(CacheKey *key, const void *bytes, size_t size)
{
    XXH128_hash_t both[2] = {{key->low, key->high}, XXH3_128bits(bytes, size)};
    XXH128_hash_t hash = XXH3_128bits(both, sizeof both);
    *key = (CacheKey){hash.low64, hash.high64};
}

void cache_key_add_text(CacheKey *key, const char *text)
{
    cache_key_add(key, text ? text : "", text ? strlen(text) + 1 : 0);
}

void cache_key_add_number(CacheKey *key, uint64_t number)
{
    cache_key_add(key, &number, sizeof number);
}

const char *cache_default_folder(Arena *arena)
{
    const char *chosen = getenv("JITCU_CACHE_DIR");
    if (chosen)
        return *chosen ? arena_strdup(arena, chosen) : NULL;
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && *caches == '/')
        return arena_printf(arena, "%s/jitcu", caches);
    return home && *home ? arena_printf(arena, "%s/.cache/jitcu", home) : NULL;
}

uint64_t cache_default_capacity(void)
{
    const char *text = getenv("JITCU_CACHE_SIZE");
    char *end = NULL;
    uint64_t mebibytes = text ? strtoull(text, &end, 10) : 0;
    bool valid = text && end != text && !*end && mebibytes <= UINT32_MAX;
    return (valid ? mebibytes : DEFAULT_MEBIBYTES) << 20;
}

/* The program may change its working folder while the cache is open. */
static char *absolute_path(const char *path)
{
    char *here = *path == '/' ? NULL : getcwd(NULL, 0), *joined;
    if (!here || asprintf(&joined, "%s/%s", here, path) < 0)
        joined = must_strdup(path);
    free(here);
    return joined;
}

Cache *cache_open(const char *folder, uint64_t capacity)
{
    Cache *cache = must_calloc(1, sizeof *cache);
    if (!folder || !capacity)
        return cache;
    cache->folder = absolute_path(folder);
    cache->capacity = capacity;
    build_id_add(&cache->builds, (const void *)cache_open);
    build_id_add(&cache->builds, (const void *)LLVMContextCreate);
    return cache;
}

void cache_close(Cache *cache)
{
    if (cache)
        free(cache->folder);
    free(cache);
}

bool cache_is_on(const Cache *cache)
{
    return cache->folder;
}

static CacheKey name_of(const Cache *cache, CacheKey key)
{
    cache_key_add(&key, &cache->builds, sizeof cache->builds);
    return key;
}

static CacheKey checksum_of(CacheKey name, Bytes blob)
{
    cache_key_add(&name, blob.data, blob.size);
    return name;
}

static char *shard_of(const Cache *cache, CacheKey name, Arena *arena)
{
    return arena_printf(arena, "%s/%x", cache->folder, (unsigned)(name.low % SHARDS));
}

static char *path_of(const Cache *cache, CacheKey name, Arena *arena)
{
    return arena_printf(arena, "%s/%016" PRIx64 "%016" PRIx64, shard_of(cache, name, arena),
                        name.high, name.low);
}

static bool read_exactly(int file, char *bytes, size_t size)
{
    for (ssize_t got; size; bytes += got, size -= got) {
        got = TEMP_FAILURE_RETRY(read(file, bytes, size));
        if (got <= 0)
            return false;
    }
    return true;
}

static bool write_exactly(int file, const char *bytes, size_t size)
{
    for (ssize_t put; size; bytes += put, size -= put) {
        put = TEMP_FAILURE_RETRY(write(file, bytes, size));
        if (put <= 0)
            return false;
    }
    return true;
}

/* Entries hold machine code, so another user's are not trusted. */
static bool is_plausible(const Cache *cache, const struct stat *status)
{
    return S_ISREG(status->st_mode) && (status->st_uid == geteuid() || status->st_uid == 0) &&
           (uint64_t)status->st_size >= sizeof(CacheKey) &&
           (uint64_t)status->st_size <= cache->capacity;
}

static bool read_entry(const Cache *cache, int file, CacheKey name, Arena *arena, Bytes *blob)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !is_plausible(cache, &status))
        return false;
    char *bytes = arena_alloc(arena, status.st_size);
    if (!read_exactly(file, bytes, status.st_size))
        return false;
    Bytes stored = {bytes + sizeof(CacheKey), status.st_size - sizeof(CacheKey)};
    CacheKey checksum = checksum_of(name, stored);
    if (memcmp(bytes, &checksum, sizeof checksum) != 0)
        return false;
    *blob = stored;
    return true;
}

bool cache_get(Cache *cache, CacheKey key, Arena *arena, Bytes *blob)
{
    if (!cache->folder)
        return false;
    CacheKey name = name_of(cache, key);
    int file = open(path_of(cache, name, arena), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    bool found = read_entry(cache, file, name, arena, blob);
    if (found)
        futimens(file, NULL);
    close(file);
    return found;
}

static bool make_folders(char *path)
{
    if (mkdir(path, 0700) == 0 || errno == EEXIST)
        return true;
    char *slash = strrchr(path, '/');
    if (errno != ENOENT || !slash || slash == path)
        return false;
    *slash = '\0';
    bool made = make_folders(path);
    *slash = '/';
    return made && (mkdir(path, 0700) == 0 || errno == EEXIST);
}

typedef struct Stored {
    const char *name;
    uint64_t blocks;
    struct timespec used;
} Stored;

static int newest_first(const void *first, const void *second)
{
    struct timespec a = ((const Stored *)first)->used, b = ((const Stored *)second)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec > b.tv_sec ? -1 : 1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

/* Deletes old entries, and what killed writers left, and returns the blocks that remain: at most
 * `room`. Other files are not ours, whatever folder the user has named. */
static uint64_t trim(const char *shard, uint64_t room, Arena *arena)
{
    DIR *folder = opendir(shard);
    if (!folder)
        return 0;
    VEC(Stored) files = {0};
    for (struct dirent *item; (item = readdir(folder));) {
        struct stat status;
        if (strspn(item->d_name, "0123456789abcdef") == KEY_DIGITS &&
            fstatat(dirfd(folder), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            VEC_PUSH(arena, files,
                     (Stored){arena_strdup(arena, item->d_name),
                              divide_up(status.st_size, DISK_BLOCK), status.st_mtim});
    }
    if (files.count)
        qsort(files.items, files.count, sizeof(Stored), newest_first);
    uint64_t total = 0, kept = 0;
    VEC_EACH (file, files) {
        total += file->blocks;
        if (total <= room)
            kept = total;
        else
            unlinkat(dirfd(folder), file->name, 0);
    }
    closedir(folder);
    return kept;
}

/* A full shard is trimmed by a quarter at least, so that most writes need not list it. */
static bool make_room(const char *shard, uint64_t blocks, uint64_t share, Arena *arena)
{
    int tally = open(arena_printf(arena, "%s/.tally", shard),
                     O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (tally < 0)
        return false;
    uint64_t used = lseek(tally, 0, SEEK_END);
    bool fits = (used && used <= share - blocks) ||
                ftruncate(tally, (off_t)trim(shard, share - MAX(blocks, share / 4), arena)) == 0;
    bool counted = fits && write_exactly(tally, arena_alloc(arena, blocks), blocks);
    close(tally);
    return counted;
}

static void write_entry(const char *path, CacheKey checksum, Bytes blob, Arena *arena)
{
    char *temporary = arena_printf(arena, "%s.XXXXXX", path);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0)
        return;
    bool written = write_exactly(file, (const char *)&checksum, sizeof checksum) &&
                   write_exactly(file, blob.data, blob.size);
    if (close(file) != 0 || !written || rename(temporary, path) != 0)
        unlink(temporary);
}

/* Writing past `ulimit -f` would kill the process. */
static bool may_write(uint64_t bytes)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || bytes <= limit.rlim_cur;
}

void cache_put(Cache *cache, CacheKey key, Bytes blob)
{
    uint64_t blocks = divide_up(sizeof(CacheKey) + blob.size, DISK_BLOCK);
    uint64_t share = cache->capacity / SHARDS / DISK_BLOCK;
    if (!cache->folder || blocks > share || !may_write(MAX(blocks * DISK_BLOCK, share)))
        return;
    Arena arena = {0};
    CacheKey name = name_of(cache, key);
    char *shard = shard_of(cache, name, &arena);
    if (make_folders(shard) && make_room(shard, blocks, share, &arena))
        write_entry(path_of(cache, name, &arena), checksum_of(name, blob), blob, &arena);
    arena_free(&arena);
}
