/* build_id.h: tells one build of a loaded library from another. */
#ifndef JIT_CACHE_BUILD_ID_H
#define JIT_CACHE_BUILD_ID_H

#include "jit/cache/cache.h"

/* Adds to the key the identity of the library or executable that holds `address`. */
void build_id_add(CacheKey *key, const void *address);

#endif
