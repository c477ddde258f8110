/* device_side.c: kernels that launch kernels, and the other calls that device code may make.
 *
 * A child grid runs to its end inside the call that launches it, which is one of the orders that
 * CUDA allows whatever the stream. So streams and events have nothing left to order, and only tail
 * launches wait, until the grid that made them has finished. */
#include "cudart/kernels/device_side.h"

#include "cudart/graphs/graph.h"
#include "cudart/kernels/launch.h"

typedef struct Child {
    jitcu_kernel *kernel;
    jitcu_launch_options shape;
    void *arguments; /* from cudaGetParameterBuffer */
} Child;

/* The tail launches of one grid. Its threads add to it under the lock. */
typedef VEC(Child) Tail;

/* The threads that one worker runs share this, where a GPU has one for each. */
static _Thread_local cudaError_t last_error;

static cudaError_t remember(cudaError_t error)
{
    if (error)
        last_error = error;
    return error;
}

static jitcu_error *run_child(Child child);

/* Continues after a grid that ended with `error`. */
static jitcu_error *run_tail(Tail *tail, jitcu_error *error)
{
    VEC_EACH (child, *tail)
        if (!error)
            error = run_child(*child);
    VEC_FREE(*tail);
    return error;
}

static jitcu_error *run_child(Child child)
{
    Tail tail = {0};
    child.shape.user = &tail;
    jitcu_error *error = jitcu_launch_packed(child.kernel, &child.shape, child.arguments);
    jitcu_error_free(jitcu_free(cudart.context, child.arguments));
    return run_tail(&tail, error);
}

jitcu_error *launch_family(jitcu_kernel *kernel, jitcu_launch_options shape, void *const *arguments)
{
    Tail tail = {0};
    shape.user = &tail;
    return run_tail(&tail, jitcu_launch_pointers(kernel, &shape, arguments));
}

static cudaError_t device_malloc(void **pointer, size_t size)
{
    return remember(translate(jitcu_alloc(cudart.context, JITCU_MEMORY_DEVICE, size, pointer)));
}

static cudaError_t device_free(void *pointer)
{
    return remember(translate(jitcu_free(cudart.context, pointer)));
}

/* All allocations are aligned for any argument. */
static void *parameter_buffer(size_t alignment, size_t size)
{
    void *buffer;
    device_malloc(&buffer, MAX(size, alignment));
    return buffer;
}

static cudaError_t check_child(Child *child)
{
    if (!child->kernel)
        return cudaErrorInvalidDeviceFunction;
    cudaError_t refusal = translate(jitcu_launch_validate(child->kernel, &child->shape));
    return refusal ? cudaErrorInvalidConfiguration : cudaSuccess;
}

static cudaError_t launch_device(const void *kernel, void *arguments, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z, unsigned block_x,
                                 unsigned block_y, unsigned block_z, unsigned shared,
                                 cudaStream_t stream)
{
    dim3 grid = {grid_x, grid_y, grid_z}, block = {block_x, block_y, block_z};
    Child child = {jitcu_context_kernel_at(cudart.context, kernel),
                   launch_shape(grid, block, shared), arguments};
    cudaError_t refusal = check_child(&child);
    if (refusal) {
        device_free(arguments);
        return remember(refusal);
    }
    if (stream != cudaStreamTailLaunch)
        return remember(translate(run_child(child)));
    ENTER_EVEN_IF_FAULTED();
    Tail *tail = jitcu_launch_user();
    VEC_PUSH(NULL, *tail, child);
    return cudaSuccess;
}

static cudaError_t copy_async(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    if (kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return remember(cudaErrorInvalidMemcpyDirection);
    return remember(translate(jitcu_copy(cudart.context, to, from, size)));
}

static cudaError_t fill_async(void *to, int byte, size_t size)
{
    return remember(translate(jitcu_fill(cudart.context, to, byte, size)));
}

/* Any value will do for a handle, as long as it is not that of the tail. */
static cudaError_t make_handle(void **handle, unsigned flags, unsigned required)
{
    if (!handle || flags != required)
        return remember(cudaErrorInvalidValue);
    *handle = cudaStreamFireAndForget;
    return cudaSuccess;
}

static cudaError_t create_stream(void **handle, unsigned flags)
{
    return make_handle(handle, flags, cudaStreamNonBlocking);
}

static cudaError_t create_event(void **handle, unsigned flags)
{
    return make_handle(handle, flags, cudaEventDisableTiming);
}

static cudaError_t already_in_order(void)
{
    return cudaSuccess;
}

static cudaError_t peek_at_last_error(void)
{
    return last_error;
}

static cudaError_t get_last_error(void)
{
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

#define SERVICE(name, function) {#name, (jitcu_function)(function)}
#define AS_ON_THE_HOST(name) SERVICE(name, name)

static const struct {
    const char *name;
    jitcu_function function;
} services[] = {
    SERVICE(cudaGetParameterBuffer, parameter_buffer),
    SERVICE(__jitcu_launch_device, launch_device),
    SERVICE(cudaMalloc, device_malloc),
    SERVICE(cudaFree, device_free),
    SERVICE(cudaMemcpyAsync, copy_async),
    SERVICE(cudaMemsetAsync, fill_async),
    SERVICE(cudaStreamCreateWithFlags, create_stream),
    SERVICE(cudaEventCreateWithFlags, create_event),
    SERVICE(cudaStreamDestroy, already_in_order),
    SERVICE(cudaEventDestroy, already_in_order),
    SERVICE(cudaEventRecord, already_in_order),
    SERVICE(cudaStreamWaitEvent, already_in_order),
    SERVICE(cudaDeviceSynchronize, already_in_order),
    SERVICE(cudaPeekAtLastError, peek_at_last_error),
    SERVICE(cudaGetLastError, get_last_error),
    SERVICE(cudaGraphSetConditional, condition_set),
    AS_ON_THE_HOST(cudaGetErrorName),
    AS_ON_THE_HOST(cudaGetErrorString),
    AS_ON_THE_HOST(cudaRuntimeGetVersion),
    AS_ON_THE_HOST(cudaGetDevice),
    AS_ON_THE_HOST(cudaGetDeviceCount),
    AS_ON_THE_HOST(cudaDeviceGetAttribute),
    AS_ON_THE_HOST(cudaDeviceGetLimit),
};

void device_side_define(void)
{
    for (size_t i = 0; i < COUNT_OF(services); i++)
        translate(jitcu_context_define(cudart.context, services[i].name, services[i].function));
}
