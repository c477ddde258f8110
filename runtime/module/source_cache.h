/* source_cache.h: keeps a frontend's output and warnings for as long as no file that shaped them
 * changes, appears or disappears. These functions may panic. */
#ifndef RUNTIME_MODULE_SOURCE_CACHE_H
#define RUNTIME_MODULE_SOURCE_CACHE_H

#include "frontend/frontend.h"
#include "jit/cache/cache.h"

#include <time.h>

/* Leaves `output` and `warnings` alone unless it returns true. */
bool source_cache_get(Cache *cache, CacheKey key, FrontendOutput *output, Diagnostics *warnings);

/* `started` is when the frontend began to read, by CLOCK_REALTIME_COARSE, which stamps files. */
void source_cache_put(Cache *cache, CacheKey key, const FrontendOutput *output,
                      const Diagnostics *warnings, struct timespec started);

#endif
