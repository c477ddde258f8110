/* registers.c: the JIT's estimate of a kernel's registers, within what the modeled GPU allows. */
#include "runtime/module/module.h"

/* __launch_bounds__ makes a GPU's compiler spill until the blocks that it names fit. */
static bool meets_launch_bounds(const jitcu_gpu *gpu, const JitKernel *kernel, unsigned registers)
{
    if (!kernel->max_threads)
        return true;
    unsigned without_registers = jitcu_gpu_occupancy(gpu, kernel->max_threads, 0, 0).blocks_per_sm;
    return jitcu_gpu_occupancy(gpu, kernel->max_threads, registers, 0).blocks_per_sm >=
           MIN(MAX(kernel->min_blocks, 1), without_registers);
}

unsigned jitcu_kernel_registers(jitcu_kernel *kernel)
{
    if (kernel->registers)
        return kernel->registers;
    const jitcu_gpu *gpu = kernel->module->context->gpu;
    unsigned registers = jit_kernel_registers(kernel->jit);
    registers = MIN(registers, gpu->registers_per_thread);
    while (!meets_launch_bounds(gpu, kernel->jit, registers))
        registers--;
    return kernel->registers = registers;
}
