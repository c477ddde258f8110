/* work.c: the table of all types of work. Each is defined beside the calls that ask for it. */
#include "cudart/streams/work.h"

#include "cudart/graphs/graph.h"
#include "cudart/kernels/launch.h"
#include "cudart/memory/copy.h"
#include "cudart/memory/pools.h"
#include "cudart/streams/stream.h"

static cudaError_t run_nothing(const Work *work)
{
    (void)work;
    return cudaSuccess;
}

static const WorkType empty_work = {.name = "empty", .run = run_nothing};
/* The scheduler does the waiting. */
static const WorkType wait_work = {.name = "wait for event", .run = run_nothing};

static const WorkType *const work_types[cudaGraphNodeTypeCount] = {
    [cudaGraphNodeTypeKernel] = &kernel_work,
    [cudaGraphNodeTypeMemcpy] = &copy_work,
    [cudaGraphNodeTypeMemset] = &fill_work,
    [cudaGraphNodeTypeHost] = &host_work,
    [cudaGraphNodeTypeGraph] = &graph_work,
    [cudaGraphNodeTypeEmpty] = &empty_work,
    [cudaGraphNodeTypeWaitEvent] = &wait_work,
    [cudaGraphNodeTypeEventRecord] = &record_work,
    [cudaGraphNodeTypeMemAlloc] = &allocate_work,
    [cudaGraphNodeTypeMemFree] = &free_work,
    [cudaGraphNodeTypeConditional] = &conditional_work,
};

const WorkType *work_type(const Work *work)
{
    return work_types[work->type];
}

cudaError_t work_run(const Work *work)
{
    bool is_callback = work->type == cudaGraphNodeTypeHost && work->host.callback;
    return !cudart.fault || is_callback ? work_type(work)->run(work) : cudaSuccess;
}

Work work_keep(const Work *work)
{
    Work kept = *work;
    if (work_type(work)->keep)
        work_type(work)->keep(&kept);
    return kept;
}

void work_release(Work *work)
{
    if (work_type(work)->release)
        work_type(work)->release(work);
}
