/* streams.c: making, asking and waiting for streams, and the host functions that they call. */
#include "cudart/graphs/capture.h"
#include "cudart/kernels/output.h"
#include "cudart/streams/stream.h"

static void destroy_stream(void *object)
{
    Stream *stream = object;
    capture_forget(stream);
    handle_drop(stream->handle);
    stream->handle = NULL;
    if (!stream->first)
        free(stream);
}

static const HandleKind stream_kind = {destroy_stream};

Stream *stream_new(unsigned flags)
{
    Stream *stream = must_calloc(1, sizeof *stream);
    stream->handle = handle_new(&stream_kind, stream);
    stream->id = ++cudart.last_id;
    stream->flags = flags;
    stream->policy = cudaSyncPolicyAuto;
    return stream;
}

static pthread_key_t own_stream;

static void destroy_own_stream(void *handle)
{
    cudaStreamDestroy(handle);
}

static void make_own_stream_key(void)
{
    pthread_key_create(&own_stream, destroy_own_stream);
}

static Stream *per_thread_stream(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_own_stream_key);
    Stream *stream = handle_object(&stream_kind, pthread_getspecific(own_stream));
    if (!stream) {
        stream = stream_new(cudaStreamDefault);
        pthread_setspecific(own_stream, stream->handle);
    }
    return stream;
}

/* A constructor calls this, so it must not start the device. */
int __cudaUsePerThreadDefaultStream(void)
{
    cudart.null_stream_is_per_thread = true;
    return 0;
}

cudaError_t stream_find(cudaStream_t handle, Stream **stream)
{
    if (!handle)
        handle = cudart.null_stream_is_per_thread ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy)
        *stream = cudart.legacy_stream;
    else if (handle == cudaStreamPerThread)
        *stream = per_thread_stream();
    else
        *stream = handle_object(&stream_kind, handle);
    REQUIRE_HANDLE(*stream);
    return cudaSuccess;
}

cudaError_t submit(cudaStream_t handle, const Work *work)
{
    Stream *stream;
    TRY(stream_find(handle, &stream));
    if (stream->capture)
        return capture_add(stream, work);
    TRY(capture_forbid_implicit(stream));
    /* The host may reuse pageable memory as soon as the call returns. */
    if (work->type == cudaGraphNodeTypeMemcpy && work->copy.pageable)
        return schedule_here(stream, work);
    return schedule(stream, work);
}

cudaError_t submit_and_wait(cudaStream_t handle, const Work *work)
{
    Stream *stream;
    TRY(stream_find(handle, &stream));
    TRY(capture_forbid_waiting(stream));
    TRY(schedule_here(stream, work));
    return report_fault();
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *handle, unsigned flags, int priority)
{
    ENTER();
    REQUIRE_VALUE(handle && flags <= cudaStreamNonBlocking);
    Stream *stream = stream_new(flags);
    stream->priority = MAX(GREATEST_PRIORITY, MIN(priority, LEAST_PRIORITY));
    cudart.can_signal_kernels = true;
    *handle = stream->handle;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *handle, unsigned flags)
{
    return cudaStreamCreateWithPriority(handle, flags, LEAST_PRIORITY);
}

cudaError_t cudaStreamCreate(cudaStream_t *handle)
{
    return cudaStreamCreateWithFlags(handle, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t handle)
{
    ENTER();
    Stream *stream = handle_object(&stream_kind, handle);
    REQUIRE_HANDLE(stream);
    destroy_stream(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    TRY(capture_forbid_waiting(stream));
    TRY(capture_forbid_unsafe());
    return wait_for_stream(stream);
}

/* Not being ready is an answer, and does not become the last error. */
cudaError_t cudaStreamQuery(cudaStream_t handle)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    TRY(capture_forbid_waiting(stream));
    TRY(capture_forbid_unsafe());
    TRY(report_fault());
    return stream_idle(stream) ? cudaSuccess : cudaErrorNotReady;
}

cudaError_t cudaStreamGetFlags(cudaStream_t handle, unsigned *flags)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE_VALUE(flags);
    *flags = stream->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t handle, int *priority)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE_VALUE(priority);
    *priority = stream->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t handle, unsigned long long *id)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE_VALUE(id);
    *id = stream->id;
    return cudaSuccess;
}

/* The attributes are hints about speed, so keeping them is all that there is to do. */
cudaError_t cudaStreamSetAttribute(cudaStream_t handle, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE_VALUE(value);
    if (attribute == cudaStreamAttributeAccessPolicyWindow)
        stream->window = value->accessPolicyWindow;
    else if (attribute == cudaStreamAttributeSynchronizationPolicy)
        stream->policy = value->syncPolicy;
    else if (attribute == cudaStreamAttributePriority)
        stream->priority = MAX(GREATEST_PRIORITY, MIN(value->priority, LEAST_PRIORITY));
    else
        return fail(cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t handle, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE_VALUE(value);
    if (attribute == cudaStreamAttributeAccessPolicyWindow)
        value->accessPolicyWindow = stream->window;
    else if (attribute == cudaStreamAttributeSynchronizationPolicy)
        value->syncPolicy = stream->policy;
    else if (attribute == cudaStreamAttributePriority)
        value->priority = stream->priority;
    else
        return fail(cudaErrorInvalidValue);
    return cudaSuccess;
}

static cudaError_t run_host(const Work *work)
{
    const HostWork *host = &work->host;
    cudaError_t status = cudart.fault;
    output_release();
    unsigned depth = cudart_unlock();
    if (host->callback)
        host->callback(host->stream, status, host->user);
    else
        host->function(host->user);
    cudart_relock(depth);
    return cudaSuccess;
}

const WorkType host_work = {.name = "host function", .run = run_host};

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void *user)
{
    ENTER();
    REQUIRE_VALUE(function);
    Work work = {cudaGraphNodeTypeHost, true, .host = {.function = function, .user = user}};
    return submit(handle, &work);
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void *user,
                                  unsigned flags)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE_VALUE(callback && !flags);
    TRY(capture_forbid_waiting(stream));
    Work work = {cudaGraphNodeTypeHost, true,
                 .host = {.callback = callback, .stream = handle, .user = user}};
    return schedule(stream, &work);
}
