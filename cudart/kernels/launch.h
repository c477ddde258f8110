/* launch.h: launches as work. */
#ifndef CUDART_KERNELS_LAUNCH_H
#define CUDART_KERNELS_LAUNCH_H

#include "cudart/streams/work.h"

extern const WorkType kernel_work;

jitcu_launch_options launch_shape(dim3 grid, dim3 block, size_t shared);
/* Fails as the GPU would if it refuses the launch. */
cudaError_t plan_launch(const void *stub, jitcu_launch_options shape, void **arguments, Work *work);

#endif
