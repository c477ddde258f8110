/* map.h: hash tables from pointers, or from strings, to pointers. A zeroed one is empty.
 * A table lives in the arena that it is filled with and keeps its keys by reference.
 * An absent key reads as NULL, so storing NULL removes one. There is no iteration, since an order
 * that depends on addresses would make the compiler's output differ from run to run. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include "support/arena.h"

typedef struct MapTable {
    struct MapEntry *entries;
    size_t count, capacity;
} MapTable;

typedef struct Map {
    MapTable table;
} Map;

typedef struct StringMap {
    MapTable table;
} StringMap;

void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, void *value);

/* A key is `length` bytes of any value. */
void *string_map_get(const StringMap *map, const char *key, size_t length);
void string_map_put(Arena *arena, StringMap *map, const char *key, size_t length, void *value);

#endif
