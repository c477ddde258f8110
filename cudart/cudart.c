/* cudart.c: the one global context, its lock, and how errors reach the program. */
#include "cudart/cudart.h"

#include "cudart/attach.h"
#include "cudart/device/device.h"
#include "cudart/kernels/device_side.h"
#include "cudart/kernels/output.h"

#include <stdio.h>

Cudart cudart = {.lock = PTHREAD_MUTEX_INITIALIZER, .scheduler.progress = PTHREAD_COND_INITIALIZER};

static _Thread_local unsigned lock_depth;
static _Thread_local const char *current_call; /* the outermost, while it has the lock */
static _Thread_local cudaError_t last_error;

static void start(jitcu_context *context)
{
    cudart.context = context;
    cudart.gpu = jitcu_context_gpu(context);
    device_start();
    device_side_define();
}

/* Handlers that run at exit may call the API, so the lock must be free. */
static _Noreturn void give_up(const jitcu_error *error)
{
    output_release();
    fflush(stdout);
    fprintf(stderr, "%s\n", jitcu_error_message(error));
    cudart.sticky = cudaErrorInvalidKernelImage;
    cudart_unlock();
    exit(EXIT_FAILURE);
}

void jitcu_cudart_attach(jitcu_context *context, bool warn)
{
    cudart.warns = warn;
    start(context);
}

bool cudart_enter(const char *call)
{
    if (lock_depth++ == 0) {
        pthread_mutex_lock(&cudart.lock);
        current_call = call;
    }
    if (!cudart.context) {
        jitcu_context *context;
        jitcu_context_options options = {sizeof options, .print = jitcu_cudart_print};
        jitcu_error *error = jitcu_context_create(&options, &context);
        if (error)
            give_up(error);
        start(context);
    }
    return true;
}

void cudart_leave(const bool *entered)
{
    if (*entered && --lock_depth == 0)
        pthread_mutex_unlock(&cudart.lock);
}

unsigned cudart_unlock(void)
{
    unsigned depth = lock_depth;
    lock_depth = 0;
    if (depth)
        pthread_mutex_unlock(&cudart.lock);
    return depth;
}

void cudart_relock(unsigned depth)
{
    if (depth)
        pthread_mutex_lock(&cudart.lock);
    lock_depth = depth;
}

void set_last_error(cudaError_t error)
{
    last_error = error;
}

void note_failure(cudaError_t error)
{
    last_error = error;
    if (!cudart.warns || !lock_depth || cudart.sticky)
        return;
    VEC_EACH (failure, cudart.failures)
        if (failure->call == current_call && failure->error == error)
            return;
    VEC_PUSH(NULL, cudart.failures, {current_call, error});
    fprintf(stderr, "jitcu: warning: %s failed: %s (%s)\n", current_call, cudaGetErrorString(error),
            cudaGetErrorName(error));
}

cudaError_t refuse(const char *feature)
{
    fprintf(stderr, "jitcu: not supported: %s\n", feature);
    return fail(cudaErrorNotSupported);
}

static cudaError_t cuda_code(const jitcu_error *error)
{
    switch (jitcu_error_code(error)) {
    case JITCU_OK:
        return cudaSuccess;
    case JITCU_ERROR_ARGUMENT:
    case JITCU_ERROR_SHAPE:
        return cudaErrorInvalidValue;
    case JITCU_ERROR_NOT_FOUND:
        return cudaErrorSymbolNotFound;
    case JITCU_ERROR_MEMORY:
        return cudaErrorMemoryAllocation;
    case JITCU_ERROR_RESOURCES:
        return cudaErrorLaunchOutOfResources;
    case JITCU_ERROR_COOPERATIVE:
        return cudaErrorCooperativeLaunchTooLarge;
    case JITCU_FAULT_ADDRESS:
    case JITCU_FAULT_STACK:
        return cudaErrorIllegalAddress;
    case JITCU_FAULT_MISALIGNED:
        return cudaErrorMisalignedAddress;
    case JITCU_FAULT_TRAP:
        return cudaErrorLaunchFailure;
    case JITCU_FAULT_ASSERT:
        return cudaErrorAssert;
    default:
        give_up(error);
    }
}

cudaError_t translate(jitcu_error *error)
{
    if (!error)
        return cudaSuccess;
    cudaError_t code = cuda_code(error);
    jitcu_error_free(error);
    return code;
}

cudaError_t cudaPeekAtLastError(void)
{
    return last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}
