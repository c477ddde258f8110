/* copy.h: copies and fills as work. Each is a box of bytes, of which a plain run is one row. */
#ifndef CUDART_MEMORY_COPY_H
#define CUDART_MEMORY_COPY_H

#include "cudart/streams/work.h"

extern const WorkType copy_work, fill_work;

struct cudaMemcpy3DParms linear_copy(void *to, const void *from, size_t size,
                                     enum cudaMemcpyKind kind);
/* Between a variable and `other`. `direction` says which way, by how a copy with the host goes. */
cudaError_t symbol_copy(enum cudaMemcpyKind direction, const void *shadow, const void *other,
                        size_t size, size_t offset, enum cudaMemcpyKind kind,
                        struct cudaMemcpy3DParms *copy);

/* These fail unless the whole box lies in memory of the kind that it should. */
cudaError_t plan_copy(const struct cudaMemcpy3DParms *copy, Work *work);
cudaError_t plan_fill(struct cudaPitchedPtr to, struct cudaExtent bytes, uint32_t value,
                      uint32_t value_size, Work *work);

#endif
