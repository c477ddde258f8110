/* sm_32_atomic_functions.h: programs include this name for what is in cuda_runtime.h. */
#include "cuda_runtime.h"
