/* cuda_pipeline.h: one thread's asynchronous copies. Each is finished when it is issued, so there
 * is nothing to commit or wait for. */
#ifndef _CUDA_PIPELINE_H_
#define _CUDA_PIPELINE_H_

#ifdef __CUDACC__
#include "device/copy.h"

/* The last `zeros` of the bytes are cleared and not read. */
__JITCU_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                            size_t zeros = 0)
{
    __jitcu_copy(to, from, bytes - zeros);
    memset((char *)to + bytes - zeros, 0, zeros);
}

/* clang-format off */
__JITCU_DEVICE void __pipeline_commit() {}
__JITCU_DEVICE void __pipeline_wait_prior(size_t) {}
/* clang-format on */
#endif

#endif
