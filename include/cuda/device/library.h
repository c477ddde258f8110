/* library.h: the device library, in the order that its parts need.
 *
 * It is scalar code in the native frontend's dialect, inlined before the vectorizer runs. It rests
 * on LLVM intrinsics, on SLEEF (math/sleef.def) and on a few services of the runtime. No header
 * tests __CUDA_ARCH__: where the two sides differ, a __device__ function overloads the host's. */
#ifndef __JITCU_DEVICE_LIBRARY_H
#define __JITCU_DEVICE_LIBRARY_H

/* clang-format off */
#include "../vector_functions.h"
#include "thread.h"
#include "integer.h"
#include "packed.h"
#include "atomic.h"
#include "warp.h"
#include "memory.h"
#include "libc.h"
#include "math/exact.h"
#include "math/rounding.h"
#include "math/sleef.h"
#include "math/exponential.h"
#include "math/trigonometric.h"
#include "math/overloads.h"

/* The system's headers come after our overloads of their functions, so that `using ::sqrt` brings
 * those into std as well. nvcc includes the same ones. */
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifndef __JITCU_NATIVE__
#include <new>
#include <utility>
#endif

#include "math/classify.h"
#include "math/minmax.h"
#include "math/special.h"
/* clang-format on */

#endif
