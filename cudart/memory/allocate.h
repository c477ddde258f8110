/* allocate.h: memory as the program is given it. */
#ifndef CUDART_MEMORY_ALLOCATE_H
#define CUDART_MEMORY_ALLOCATE_H

#include "cudart/cudart.h"

cudaError_t allocate(jitcu_memory_kind kind, size_t size, void **pointer);
/* Whether `pointer` is one that cudaFree takes. */
bool is_freeable(const void *pointer);
/* Frees it now, whatever may still be running. */
cudaError_t deallocate(void *pointer);
/* For calls that free: waits for all work, as they do on a GPU. */
cudaError_t wait_before_freeing(void);

#endif
