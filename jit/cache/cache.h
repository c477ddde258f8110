/* cache.h: a disposable store of blobs on disk, shared by all threads and processes.
 * An entry is written by rename and verified when read. Nothing here fails: a folder that is
 * missing, full, read-only or damaged only makes the cache forget. */
#ifndef JIT_CACHE_CACHE_H
#define JIT_CACHE_CACHE_H

#include "support/arena.h"
#include "support/common.h"

typedef struct Cache Cache;

/* A hash of everything that shapes an entry. Start from zero, and add the kind of entry first.
 * The builds of jitcu and of LLVM need not be added: the cache keeps theirs apart. */
typedef struct CacheKey {
    uint64_t low, high;
} CacheKey;

/* Each addition is delimited: "ab", "c" and "a", "bc" give different keys. */
void cache_key_add(CacheKey *key, const void *bytes, size_t size);
void cache_key_add_text(CacheKey *key, const char *text); /* accepts NULL */
void cache_key_add_number(CacheKey *key, uint64_t number);

/* JITCU_CACHE_DIR, else jitcu under XDG_CACHE_HOME or ~/.cache. NULL if there is none, or if
 * JITCU_CACHE_DIR is empty. */
const char *cache_default_folder(Arena *arena);
/* JITCU_CACHE_SIZE, in MiB, else 512 MiB. */
uint64_t cache_default_capacity(void);

/* With a NULL folder the cache holds nothing. Past `capacity` bytes, the least used entries go. */
Cache *cache_open(const char *folder, uint64_t capacity);
void cache_close(Cache *cache);
bool cache_is_on(const Cache *cache);

/* The blob is 16-byte aligned and lives in the arena. */
bool cache_get(Cache *cache, CacheKey key, Arena *arena, Bytes *blob);
void cache_put(Cache *cache, CacheKey key, Bytes blob);

#endif
