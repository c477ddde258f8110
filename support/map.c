/* map.c: open addressing with linear probing, at most half full. */
#include "support/map.h"

#include "support/common.h"

/* The length that marks a key as a pointer, compared by address. */
#define BY_ADDRESS UINT32_MAX

typedef struct MapEntry {
    const void *key;
    void *value;
    uint32_t hash, length;
} MapEntry;

static MapEntry pointer_key(const void *key)
{
    return (MapEntry){key, NULL, (uintptr_t)key * 0x9e3779b97f4a7c15U >> 32, BY_ADDRESS};
}

/* FNV-1a: keys are mostly short names, where it beats hashes with a set-up cost. */
static MapEntry string_key(const char *key, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)key[i]) * 16777619U;
    return (MapEntry){key, NULL, hash, length};
}

static bool same_key(const MapEntry *a, const MapEntry *b)
{
    if (a->hash != b->hash || a->length != b->length)
        return false;
    return a->key == b->key || (a->length != BY_ADDRESS && memcmp(a->key, b->key, a->length) == 0);
}

/* The entry that holds the key, or the empty one where it belongs. */
static MapEntry *probe(const MapTable *table, const MapEntry *key)
{
    for (size_t i = key->hash;; i++) {
        MapEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key || same_key(entry, key))
            return entry;
    }
}

static void grow(Arena *arena, MapTable *table)
{
    MapTable old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = ARENA_ARRAY(arena, MapEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *probe(table, &old.entries[i]) = old.entries[i];
}

static void *get(const MapTable *table, MapEntry key)
{
    return table->count ? probe(table, &key)->value : NULL;
}

static void put(Arena *arena, MapTable *table, MapEntry key, void *value)
{
    if (2 * table->count >= table->capacity)
        grow(arena, table);
    MapEntry *entry = probe(table, &key);
    if (!entry->key) {
        *entry = key;
        table->count++;
    }
    entry->value = value;
}

void *map_get(const Map *map, const void *key)
{
    return get(&map->table, pointer_key(key));
}

void map_put(Arena *arena, Map *map, const void *key, void *value)
{
    put(arena, &map->table, pointer_key(key), value);
}

void *string_map_get(const StringMap *map, const char *key, size_t length)
{
    return get(&map->table, string_key(key, length));
}

void string_map_put(Arena *arena, StringMap *map, const char *key, size_t length, void *value)
{
    put(arena, &map->table, string_key(key, length), value);
}
