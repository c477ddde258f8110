/* perf_map.h: tells `perf` the names of functions that were made at run time. */
#ifndef JIT_LLVM_PERF_MAP_H
#define JIT_LLVM_PERF_MAP_H

#include "support/common.h"

/* Lists the functions of an object whose symbol `entry` now lies at `address`, calling that one
 * `title`. Does nothing unless perf started this process, or JITCU_PERF_MAP is set. */
void perf_map_add(Bytes object, const char *entry, const void *address, const char *title);

#endif
