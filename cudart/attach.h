/* attach.h: lets a host choose the context that the CUDA runtime API works on. */
#ifndef CUDART_ATTACH_H
#define CUDART_ATTACH_H

#include "jitcu.h"

/* Must come before any CUDA call, and the context must last as long as the process.
 * Without it, the first call makes a context with the default options. With `warn`, each way in
 * which a call fails is also reported once on stderr. */
__attribute__((visibility("default"))) void jitcu_cudart_attach(jitcu_context *context, bool warn);

/* For such a context's `print` option: holds kernels' text until the host waits for the device. */
__attribute__((visibility("default"))) void jitcu_cudart_print(void *unused, const char *text,
                                                               size_t length);

#endif
