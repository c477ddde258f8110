// cuda_bf16 where values overflow, underflow, tie or are NaN.
#include <cuda_bf16.h>

typedef __nv_bfloat16 Narrow;
typedef __nv_bfloat162 Pair;
#define NAMED(before, after) before##bfloat16##after
#include "narrow_edges.h"
