/* output.h: what kernels have printed, and the host has not yet seen. */
#ifndef CUDART_KERNELS_OUTPUT_H
#define CUDART_KERNELS_OUTPUT_H

/* Writes it to stdout. */
void output_release(void);

#endif
