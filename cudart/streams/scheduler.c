/* scheduler.c: runs work in the order that CUDA promises.
 *
 * Nearly always nothing else is pending, and the thread that asks for work does it there and then.
 * That would hang a program whose callback or kernel waits for what the host does next, so such
 * work goes to a worker thread, and so does all that is ordered behind it. Either way a job stands
 * in its stream's queue while it runs, which also orders the work of several host threads. */
#include "cudart/streams/stream.h"

#include "cudart/kernels/output.h"

#include <time.h>

/* Past this many, as on a GPU, asking for more work waits for some to finish. */
enum { MAX_QUEUED = 1024 };
enum { SECONDS_AT_EXIT = 2 };

typedef struct Job {
    struct Job *next;
    const Work *work;
    uint64_t ticket;
    bool taken; /* a thread runs it, or is waiting to */
} Job;

/* A job that outlives the call that made it. */
typedef struct DeferredJob {
    Job job;
    Work work;
} DeferredJob;

static _Thread_local bool is_worker;

/* The default stream takes turns with every stream that did not opt out. */
static bool take_turns(const Stream *a, const Stream *b)
{
    if (a == cudart.legacy_stream)
        return !(b->flags & cudaStreamNonBlocking);
    return b == cudart.legacy_stream ? !(a->flags & cudaStreamNonBlocking) : a == b;
}

/* Whether work from before `ticket` still holds up the stream, or with NULL, any stream. */
static bool held_up(const Stream *stream, uint64_t ticket)
{
    VEC_EACH (busy, cudart.scheduler.busy)
        if ((*busy)->first->ticket < ticket && (!stream || take_turns(stream, *busy)))
            return true;
    return false;
}

Mark stream_end(const Stream *stream)
{
    return (Mark){stream->id, cudart.scheduler.tickets};
}

bool mark_reached(Mark mark)
{
    VEC_EACH (busy, cudart.scheduler.busy)
        if ((*busy)->id == mark.stream)
            return (*busy)->first->ticket > mark.ticket;
    return true;
}

bool stream_idle(const Stream *stream)
{
    return stream == cudart.legacy_stream ? !held_up(stream, UINT64_MAX) : !stream->first;
}

static bool may_start(const Stream *stream, const Work *work, uint64_t ticket)
{
    return !held_up(stream, ticket) &&
           (work->type != cudaGraphNodeTypeWaitEvent || mark_reached(work->event.awaited));
}

static void await_progress(void)
{
    cudart.scheduler.waiters++;
    pthread_cond_wait(&cudart.scheduler.progress, &cudart.lock);
    cudart.scheduler.waiters--;
}

static void announce_progress(void)
{
    if (cudart.scheduler.waiters)
        pthread_cond_broadcast(&cudart.scheduler.progress);
}

static void enqueue(Stream *stream, Job *job)
{
    job->ticket = ++cudart.scheduler.tickets;
    if (stream->queued++) {
        stream->last->next = job;
    } else {
        stream->first = job;
        VEC_PUSH(NULL, cudart.scheduler.busy, stream);
    }
    stream->last = job;
}

static cudaError_t run_first(Stream *stream)
{
    cudaError_t status = work_run(stream->first->work);
    stream->first = stream->first->next;
    if (--stream->queued == 0) {
        VEC_DROP(cudart.scheduler.busy, stream);
        if (!stream->handle)
            free(stream);
    }
    announce_progress();
    return status;
}

static Stream *stream_for_worker(void)
{
    VEC_EACH (busy, cudart.scheduler.busy) {
        const Job *job = (*busy)->first;
        if (!job->taken && may_start(*busy, job->work, job->ticket))
            return *busy;
    }
    return NULL;
}

static void run_deferred(Stream *stream)
{
    DeferredJob *deferred = (DeferredJob *)stream->first;
    deferred->job.taken = true;
    /* Nobody is there to be told, so the next call that waits must fail. */
    cudaError_t status = run_first(stream);
    if (!cudart.fault)
        cudart.fault = status;
    work_release(&deferred->work);
    free(deferred);
}

static _Noreturn void *serve(void *unused)
{
    (void)unused;
    is_worker = true;
    cudart_enter("queued work");
    for (;;) {
        Stream *stream = stream_for_worker();
        if (stream)
            run_deferred(stream);
        else
            await_progress();
    }
}

/* Exit tears down what workers use, so they get time to finish. A kernel may spin for ever, though.
 */
static void finish_before_exit(void)
{
    ENTER_EVEN_IF_FAULTED();
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += SECONDS_AT_EXIT;
    Scheduler *scheduler = &cudart.scheduler;
    scheduler->waiters++;
    while (scheduler->busy.count && !is_worker &&
           pthread_cond_timedwait(&scheduler->progress, &cudart.lock, &deadline) == 0)
        ;
    scheduler->waiters--;
}

/* Each stream's job may wait for another's, so every busy stream needs a worker to itself. */
static cudaError_t hire_worker_for(const Stream *stream)
{
    Scheduler *scheduler = &cudart.scheduler;
    while (scheduler->workers < scheduler->busy.count + !stream->first) {
        pthread_t thread;
        REQUIRE(pthread_create(&thread, NULL, serve, NULL) == 0, cudaErrorOperatingSystem);
        pthread_detach(thread);
        if (scheduler->workers++ == 0)
            atexit(finish_before_exit);
    }
    return cudaSuccess;
}

static cudaError_t defer(Stream *stream, const Work *work)
{
    while (stream->queued >= MAX_QUEUED && !is_worker)
        await_progress();
    TRY(hire_worker_for(stream));
    DeferredJob *deferred = must_calloc(1, sizeof *deferred);
    deferred->work = work_keep(work);
    deferred->job.work = &deferred->work;
    enqueue(stream, &deferred->job);
    announce_progress();
    return cudaSuccess;
}

cudaError_t schedule(Stream *stream, const Work *work)
{
    if (work->may_wait || !may_start(stream, work, UINT64_MAX))
        return defer(stream, work);
    return schedule_here(stream, work);
}

/* A callback that waited for the device would wait for itself. */
#define REQUIRE_OUTSIDE_CALLBACK() REQUIRE(!is_worker, cudaErrorNotPermitted)

cudaError_t schedule_here(Stream *stream, const Work *work)
{
    REQUIRE_OUTSIDE_CALLBACK();
    Job job = {.work = work, .taken = true};
    enqueue(stream, &job);
    while (!may_start(stream, work, job.ticket))
        await_progress();
    return fail(run_first(stream));
}

cudaError_t report_fault(void)
{
    output_release();
    cudart.sticky = cudart.fault;
    return fail(cudart.sticky);
}

cudaError_t wait_for_mark(Mark mark)
{
    REQUIRE_OUTSIDE_CALLBACK();
    while (!mark_reached(mark))
        await_progress();
    return report_fault();
}

static cudaError_t wait_while_held_up(const Stream *stream)
{
    REQUIRE_OUTSIDE_CALLBACK();
    uint64_t next = cudart.scheduler.tickets + 1;
    while (held_up(stream, next))
        await_progress();
    return report_fault();
}

cudaError_t wait_for_stream(const Stream *stream)
{
    return stream == cudart.legacy_stream ? wait_while_held_up(stream)
                                          : wait_for_mark(stream_end(stream));
}

cudaError_t wait_for_device(void)
{
    return wait_while_held_up(NULL);
}
