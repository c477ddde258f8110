/* source_cache.c: an entry is a list of pieces, each a size and that many bytes:
 *
 *   Summary, then for each dependency its Stamp and path, the image, the host bitcode,
 *   then for each warning its WarningHead, file, source line and message
 *
 * The cache verifies what it reads and keeps builds apart, so entries can be trusted. */
#include "runtime/module/source_cache.h"

#include "support/file.h"

#include <sys/stat.h>

enum {
    PIECE_ALIGNMENT = 16,
    /* Some file systems keep times this coarsely, so a younger file could change unnoticed. */
    SETTLED_AFTER_SECONDS = 3,
};

typedef struct Summary {
    size_t dependency_count, warning_count;
    FrontendKind used;
} Summary;

typedef enum Evidence { BY_ABSENCE, BY_STATUS, BY_CONTENTS } Evidence;

/* How to tell whether a file is still what it was. */
typedef struct Stamp {
    Evidence evidence;
    CacheKey hash;
} Stamp;

typedef struct WarningHead {
    Severity severity;
    unsigned line, column;
} WarningHead;

/* ---- Stamps ---- */

static CacheKey hash_status(const struct stat *status)
{
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size,
                             status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                             status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    CacheKey hash = {0};
    cache_key_add(&hash, facts, sizeof facts);
    return hash;
}

static CacheKey hash_contents(const char *path)
{
    Arena arena = {0};
    Bytes contents;
    CacheKey hash = {0};
    if (file_read(&arena, path, SIZE_MAX / 2, &contents))
        cache_key_add(&hash, contents.data, contents.size);
    arena_free(&arena);
    return hash;
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Fails if the file may have changed since the frontend read it. */
static bool make_stamp(const Dependency *dependency, struct timespec started, Stamp *stamp)
{
    struct stat status;
    if (dependency->absent)
        return true;
    if (stat(dependency->path, &status) != 0 || !S_ISREG(status.st_mode) ||
        is_later(status.st_ctim, started))
        return false;
    bool settled = status.st_ctim.tv_sec + SETTLED_AFTER_SECONDS < started.tv_sec;
    stamp->evidence = settled ? BY_STATUS : BY_CONTENTS;
    stamp->hash = settled ? hash_status(&status) : hash_contents(dependency->path);
    return true;
}

static bool stamp_holds(const Stamp *stamp, const char *path)
{
    struct stat status;
    bool present = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
    if (stamp->evidence == BY_ABSENCE || !present)
        return stamp->evidence == BY_ABSENCE && !present;
    CacheKey hash = stamp->evidence == BY_STATUS ? hash_status(&status) : hash_contents(path);
    return hash.low == stamp->hash.low && hash.high == stamp->hash.high;
}

/* ---- Writing ---- */

static void put(Text *entry, const void *data, size_t size)
{
    static const char zeros[PIECE_ALIGNMENT];
    const size_t head[PIECE_ALIGNMENT / sizeof(size_t)] = {size};
    text_add_bytes(entry, head, sizeof head);
    if (size)
        text_add_bytes(entry, data, size);
    text_add_bytes(entry, zeros, round_up(size, PIECE_ALIGNMENT) - size);
}

static void put_string(Text *entry, const char *string)
{
    put(entry, string, string ? strlen(string) + 1 : 0);
}

static bool put_dependencies(Text *entry, const FrontendOutput *output, struct timespec started)
{
    VEC_EACH (dependency, output->dependencies) {
        Stamp stamp = {.evidence = BY_ABSENCE};
        if (!make_stamp(dependency, started, &stamp))
            return false;
        put(entry, &stamp, sizeof stamp);
        put_string(entry, dependency->path);
    }
    return true;
}

static void put_warning(Text *entry, const Diagnostic *warning)
{
    WarningHead head = {warning->severity, warning->place.line, warning->place.column};
    put(entry, &head, sizeof head);
    put_string(entry, warning->place.file);
    put_string(entry, warning->place.source_line);
    put_string(entry, warning->message);
}

void source_cache_put(Cache *cache, CacheKey key, const FrontendOutput *output,
                      const Diagnostics *warnings, struct timespec started)
{
    Text entry = {0};
    Summary summary = {output->dependencies.count, warnings->list.count, output->used};
    put(&entry, &summary, sizeof summary);
    if (put_dependencies(&entry, output, started)) {
        put(&entry, output->device_image.data, output->device_image.size);
        put(&entry, output->host_bitcode.data, output->host_bitcode.size);
        VEC_EACH (warning, warnings->list)
            put_warning(&entry, warning);
        cache_put(cache, key, (Bytes){entry.chars, entry.length});
    }
    text_free(&entry);
}

/* ---- Reading ---- */

/* An empty piece has no data. */
static Bytes take(const char **cursor)
{
    size_t size = *(const size_t *)*cursor;
    const char *data = *cursor + PIECE_ALIGNMENT;
    *cursor = data + round_up(size, PIECE_ALIGNMENT);
    return (Bytes){size ? data : NULL, size};
}

static bool take_dependencies(const char **cursor, size_t count, FrontendOutput *output)
{
    for (size_t i = 0; i < count; i++) {
        const Stamp *stamp = take(cursor).data;
        const char *path = take(cursor).data;
        if (!stamp_holds(stamp, path))
            return false;
        VEC_PUSH(&output->arena, output->dependencies, {path, stamp->evidence == BY_ABSENCE});
    }
    return true;
}

static void take_warning(const char **cursor, Diagnostics *warnings)
{
    const WarningHead *head = take(cursor).data;
    Place place = {.line = head->line, .column = head->column};
    place.file = take(cursor).data;
    place.source_line = take(cursor).data;
    diag_add(warnings, head->severity, place, "%s", (const char *)take(cursor).data);
}

static bool take_entry(const char *cursor, FrontendOutput *output, Diagnostics *warnings)
{
    const Summary *summary = take(&cursor).data;
    if (!take_dependencies(&cursor, summary->dependency_count, output))
        return false;
    output->used = summary->used;
    output->device_image = take(&cursor);
    output->host_bitcode = take(&cursor);
    for (size_t i = 0; i < summary->warning_count; i++)
        take_warning(&cursor, warnings);
    return true;
}

bool source_cache_get(Cache *cache, CacheKey key, FrontendOutput *output, Diagnostics *warnings)
{
    FrontendOutput found = {0};
    Bytes entry;
    if (cache_get(cache, key, &found.arena, &entry) && take_entry(entry.data, &found, warnings)) {
        *output = found;
        return true;
    }
    arena_free(&found.arena);
    return false;
}
