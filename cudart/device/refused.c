/* refused.c: calls that programs link against but only make on request. Each says so if it is.
 * C lets a definition ignore arguments only by not declaring them, so these go by an asm label. */
#include "cudart/cudart.h"

#define REFUSED(name, reason)                              \
    EXPORT cudaError_t refuse_##name(void) __asm__(#name); \
    cudaError_t refuse_##name(void)                        \
    {                                                      \
        return refuse(#name " (" reason ")");              \
    }

REFUSED(cudaIpcGetMemHandle, "sharing between processes")
REFUSED(cudaIpcOpenMemHandle, "sharing between processes")
REFUSED(cudaIpcCloseMemHandle, "sharing between processes")
REFUSED(cudaIpcGetEventHandle, "sharing between processes")
REFUSED(cudaIpcOpenEventHandle, "sharing between processes")
