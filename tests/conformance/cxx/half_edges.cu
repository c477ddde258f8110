// cuda_fp16 where values overflow, underflow, tie or are NaN.
#include <cuda_fp16.h>

typedef __half Narrow;
typedef __half2 Pair;
#define NAMED(before, after) before##half##after
#include "narrow_edges.h"
