/* library.h: the device library, in the order that its parts need.
 *
 * It is scalar code in the native frontend's dialect, inlined before the vectorizer runs. It rests
 * on LLVM intrinsics, on SLEEF (math/sleef.def) and on a few services of the runtime. No header
 * tests __CUDA_ARCH__: where the two sides differ, a __device__ function overloads the host's. */
#ifndef __JITCU_DEVICE_LIBRARY_H
#define __JITCU_DEVICE_LIBRARY_H

/* clang-format off */

/* nvcc includes these too. The macro makes libstdc++ pass them straight to the C library. */
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS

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
#include "math/remainder.h"
#include "math/exponential.h"
#include "math/power.h"
#include "math/hyperbolic.h"
#include "math/trigonometric.h"
#include "math/extra.h"
#include "math/error.h"
#include "math/bessel.h"
#include "math/minmax.h"
#include "math/overloads.h"

/* The C++ library comes after our overloads, so that its `using ::sqrt` takes them into std. */
#ifndef __JITCU_NATIVE__
#include <math.h>
#include <stdlib.h>
#include <new>
#include <utility>
#include "complex.h"
#endif
#include "math/classify.h"

/* clang-format on */

#endif
