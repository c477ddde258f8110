/* device_side.h: the runtime API as kernels see it. */
#ifndef CUDART_KERNELS_DEVICE_SIDE_H
#define CUDART_KERNELS_DEVICE_SIDE_H

#include "cudart/cudart.h"

/* Lets the context's device code call it. */
void device_side_define(void);

/* Runs a kernel and all that it launches. The caller does not hold the lock. */
jitcu_error *launch_family(jitcu_kernel *kernel, jitcu_launch_options shape,
                           void *const *arguments);

#endif
