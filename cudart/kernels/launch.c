/* launch.c: the ways in which the host launches a kernel. */
#include "cudart/kernels/launch.h"

#include "cudart/kernels/device_side.h"
#include "cudart/kernels/output.h"
#include "cudart/kernels/registry.h"
#include "cudart/streams/stream.h"
#include "cudart/textures/references.h"

#include <stdio.h>

/* What stands between `<<<` and `>>>`, while the arguments are evaluated. Those may launch too. */
typedef struct Configuration {
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
} Configuration;

static _Thread_local struct {
    Configuration stack[16];
    size_t depth;
} pending;

/* Returns whether the launch is to be skipped. */
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream)
{
    if (pending.depth == COUNT_OF(pending.stack))
        return fail(cudaErrorLaunchMaxDepthExceeded);
    pending.stack[pending.depth++] = (Configuration){grid, block, shared, stream};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void *stream)
{
    bool configured = pending.depth > 0;
    Configuration top = configured ? pending.stack[--pending.depth] : (Configuration){0};
    *grid = top.grid;
    *block = top.block;
    *shared = top.shared;
    *(cudaStream_t *)stream = top.stream;
    return configured ? cudaSuccess : fail(cudaErrorMissingConfiguration);
}

/* The launch itself has succeeded by the time that its kernel faults. */
static cudaError_t note_fault(jitcu_error *error)
{
    if (jitcu_error_code(error) < JITCU_FAULT_ADDRESS)
        return translate(error);
    if (cudart.fault) {
        jitcu_error_free(error);
        return cudaSuccess;
    }
    output_release();
    fflush(stdout);
    fprintf(stderr, "jitcu: %s\n", jitcu_error_message(error));
    cudart.fault = translate(error);
    return cudaSuccess;
}

static cudaError_t run_kernel(const Work *work)
{
    const KernelWork *launch = &work->kernel;
    unsigned depth = cudart_unlock();
    jitcu_error *error = launch_family(launch->function->kernel, launch->shape, launch->arguments);
    cudart_relock(depth);
    return note_fault(error);
}

/* One block holds the pointers and, after them, the values. */
static void keep_arguments(Work *work)
{
    KernelWork *launch = &work->kernel;
    const jitcu_kernel_info *info = jitcu_kernel_describe(launch->function->kernel);
    size_t table_size = round_up((info->param_count + 1) * sizeof(void *), 16);
    void **kept = must_calloc(1, table_size + info->param_bytes);
    for (size_t i = 0; i < info->param_count; i++) {
        const jitcu_param *param = jitcu_kernel_param(launch->function->kernel, i);
        char *home = (char *)kept + table_size + param->offset;
        kept[i] = memcpy(home, launch->arguments[i], param->size);
    }
    launch->arguments = kept;
}

static void release_arguments(Work *work)
{
    free(work->kernel.arguments);
}

const WorkType kernel_work = {"kernel", run_kernel, keep_arguments, release_arguments};

jitcu_launch_options launch_shape(dim3 grid, dim3 block, size_t shared)
{
    return (jitcu_launch_options){.size = sizeof(jitcu_launch_options),
                                  .grid = {grid.x, grid.y, grid.z},
                                  .block = {block.x, block.y, block.z},
                                  .shared_bytes = shared};
}

cudaError_t plan_launch(const void *stub, jitcu_launch_options shape, void **arguments, Work *work)
{
    Symbol *function;
    TRY(find_kernel(stub, &function));
    const jitcu_kernel_info *info = jitcu_kernel_describe(function->kernel);
    REQUIRE_VALUE(arguments || !info->param_count);
    TRY_JITCU(jitcu_launch_validate(function->kernel, &shape));
    TRY(references_refresh());
    work->type = cudaGraphNodeTypeKernel;
    work->may_wait = cudart.can_signal_kernels && info->may_wait;
    work->kernel = (KernelWork){function, shape, arguments};
    return cudaSuccess;
}

static cudaError_t launch(const void *stub, jitcu_launch_options shape, void **arguments,
                          cudaStream_t stream)
{
    ENTER_AS("a kernel launch");
    Work work;
    TRY(plan_launch(stub, shape, arguments, &work));
    return submit(stream, &work);
}

cudaError_t cudaLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream)
{
    return launch(stub, launch_shape(grid, block, shared), arguments, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                                        size_t shared, cudaStream_t stream)
{
    jitcu_launch_options shape = launch_shape(grid, block, shared);
    shape.cooperative = true;
    return launch(stub, shape, arguments, stream);
}

static bool is_real_cluster(const cudaLaunchAttributeValue *value)
{
    return value->clusterDim.x > 1 || value->clusterDim.y > 1 || value->clusterDim.z > 1;
}

/* The attributes that are not looked at are hints about speed. */
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *stub,
                                void **arguments)
{
    REQUIRE_VALUE(config && (config->attrs || !config->numAttrs));
    jitcu_launch_options shape =
        launch_shape(config->gridDim, config->blockDim, config->dynamicSmemBytes);
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *attribute = &config->attrs[i];
        if (attribute->id == cudaLaunchAttributeCooperative)
            shape.cooperative = attribute->val.cooperative;
        if (attribute->id == cudaLaunchAttributeClusterDimension &&
            is_real_cluster(&attribute->val))
            return refuse("thread block clusters (cudaLaunchAttributeClusterDimension)");
    }
    return launch(stub, shape, arguments, config->stream);
}
