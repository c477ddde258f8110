/* ptxas.h: a kernel's true register count, from NVIDIA's assembler if the user has one. */
#ifndef TOOLS_JITCU_GPU_PTXAS_H
#define TOOLS_JITCU_GPU_PTXAS_H

#include "jitcu_gpu.h"
#include "support/common.h"

/* Prints any failure and exits. */
unsigned ptxas_registers(const char *ptxas, const jitcu_gpu *gpu, jitcu_module *module,
                         const jitcu_kernel *kernel);

#endif
