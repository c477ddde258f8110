/* launch.c: the public ways to launch. Each refuses what the modeled GPU would refuse, packs the
 * arguments, and runs the grid in stretches, between which the kernel may get a better variant. */
#include "runtime/launch/launch.h"

#include "runtime/error.h"
#include "runtime/launch/fault.h"
#include "runtime/module/module.h"
#include "runtime/sized.h"

enum { MAX_DEPTH = 24 /* of kernels that launch kernels, as on a GPU */ };

static uint64_t volume(const unsigned shape[3])
{
    return (uint64_t)shape[0] * shape[1] * shape[2];
}

static jitcu_error *check_shape(const jitcu_kernel *kernel, const char *what,
                                const unsigned shape[3], const unsigned limit[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (shape[axis] < 1 || shape[axis] > limit[axis])
            return error_new(JITCU_ERROR_SHAPE,
                             "cannot launch '%s': the %s's %c is %u, but must be from 1 to %u",
                             kernel->info.name, what, "xyz"[axis], shape[axis], limit[axis]);
    return NULL;
}

static jitcu_error *check_block(const jitcu_kernel *kernel, const jitcu_launch_options *options)
{
    const jitcu_kernel_info *info = &kernel->info;
    if (volume(options->block) > info->max_block_threads)
        return error_new(JITCU_ERROR_SHAPE,
                         "cannot launch '%s': a block of %zu threads exceeds the limit of %u",
                         info->name, (size_t)volume(options->block), info->max_block_threads);
    if (options->shared_bytes > info->max_dynamic_shared_bytes)
        return error_new(JITCU_ERROR_SHAPE,
                         "cannot launch '%s': %zu bytes of dynamic shared memory exceed the limit "
                         "of %zu",
                         info->name, options->shared_bytes, info->max_dynamic_shared_bytes);
    return NULL;
}

/* How many blocks the GPU holds at once. Registers are only estimated, so they do not count. */
static unsigned gpu_capacity(const jitcu_kernel *kernel, const jitcu_launch_options *options)
{
    const jitcu_gpu *gpu = kernel->module->context->gpu;
    size_t shared = kernel->info.shared_bytes + options->shared_bytes;
    return jitcu_gpu_occupancy(gpu, volume(options->block), 1, shared).blocks_per_sm *
           gpu->sm_count;
}

static jitcu_error *check_residency(const jitcu_kernel *kernel, const jitcu_launch_options *options)
{
    unsigned capacity = gpu_capacity(kernel, options);
    if (volume(options->grid) <= capacity)
        return NULL;
    return error_new(JITCU_ERROR_COOPERATIVE,
                     "cannot launch '%s' cooperatively: the GPU holds %u of its %zu blocks at once",
                     kernel->info.name, capacity, (size_t)volume(options->grid));
}

/* Programs build barriers of their own over any grid that fits the GPU, cooperative or not. */
static bool needs_residency(const jitcu_kernel *kernel, const jitcu_launch_options *options)
{
    if (kernel->jit->syncs_grid && options->cooperative)
        return true;
    uint64_t blocks = volume(options->grid);
    return kernel->jit->polls && blocks > 1 && blocks <= gpu_capacity(kernel, options);
}

static jitcu_error *check_launch(const jitcu_kernel *kernel, const jitcu_launch_options *options)
{
    const jitcu_gpu *gpu = kernel->module->context->gpu;
    TRY(check_shape(kernel, "grid", options->grid, gpu->max_grid));
    TRY(check_shape(kernel, "block", options->block, gpu->max_block));
    TRY(check_block(kernel, options));
    return options->cooperative ? check_residency(kernel, options) : NULL;
}

/* A copy of the context's fault, or NULL. */
static jitcu_error *sticky_error(const jitcu_context *context)
{
    const jitcu_error *fault = jitcu_context_fault(context);
    return fault ? error_new(jitcu_error_code(fault), "%s", jitcu_error_message(fault)) : NULL;
}

static jitcu_error *check_local_memory(const Launch *launch)
{
    unsigned limit = launch->context->gpu->local_per_thread;
    if (launch->code->local_bytes <= limit)
        return NULL;
    return error_new(JITCU_ERROR_RESOURCES,
                     "cannot launch '%s': %zu bytes of local memory for each thread exceed the "
                     "limit of %u",
                     launch->kernel->info.name, (size_t)launch->code->local_bytes, limit);
}

static jitcu_error *run_stretch(Launch *launch)
{
    Pace pace;
    TRY(variants_choose(launch, &pace));
    TRY(check_local_memory(launch));
    /* An observed launch is a single stretch. */
    Observer *observer = launch->context->observer;
    OBSERVE(observer, launch_begin, launch);
    Stretch stretch;
    jitcu_error *error = (launch->resident ? resident_run : grid_run)(launch, pace, &stretch);
    OBSERVE(observer, launch_end, launch);
    if (error)
        return error;
    variants_record(launch, stretch);
    launch->done += stretch.blocks;
    return sticky_error(launch->context);
}

static jitcu_error *run(jitcu_kernel *kernel, const jitcu_launch_options *options,
                        const void *params, bool small_buffers)
{
    jitcu_context *context = kernel->module->context;
    TRY(sticky_error(context));
    TRY(check_launch(kernel, options));
    const JitBlock *parent = running_block();
    Launch launch = {
        .abi = {.params = params,
                .grid = {options->grid[0], options->grid[1], options->grid[2]},
                .block = {options->block[0], options->block[1], options->block[2]},
                .dynamic_shared = options->shared_bytes,
                .abort = &context->stopped,
                .on_event = context->observer ? context->observer->on_event : NULL,
                .on_error = fault_raise_for_engine,
                .on_stack_overflow = fault_raise_stack_overflow},
        .context = context,
        .kernel = kernel,
        .blocks = volume(options->grid),
        .threads = volume(options->block),
        .user = options->user,
        .cooperative = options->cooperative,
        .resident = needs_residency(kernel, options),
        .small_allocations = small_buffers && !context->memory.huge_count,
        .depth = parent ? launch_of(parent)->depth + 1 : 0,
    };
    if (launch.depth > MAX_DEPTH)
        return error_new(JITCU_ERROR_RESOURCES, "cannot launch '%s': launches nest over %d deep",
                         kernel->info.name, MAX_DEPTH);
    while (launch.done < launch.blocks)
        TRY(run_stretch(&launch));
    return NULL;
}

/* Room for a kernel's packed arguments, aligned as they must be. */
#define PACKED_ARGUMENTS(name, kernel) _Alignas(64) char name[(kernel)->info.param_bytes + 1]

static jitcu_error *check_arguments(const jitcu_kernel *kernel, const jitcu_arg *args, size_t count)
{
    const jitcu_kernel_info *info = &kernel->info;
    if (count != info->param_count)
        return error_new(JITCU_ERROR_ARGUMENT, "%s takes %zu argument%s, but was given %zu",
                         info->signature, info->param_count, info->param_count == 1 ? "" : "s",
                         count);
    for (size_t i = 0; i < count; i++) {
        if (!args || !args[i].value)
            return error_new(JITCU_ERROR_ARGUMENT, "argument %zu of %s has no value", i + 1,
                             info->signature);
        if (args[i].size != kernel->params[i].size)
            return error_new(JITCU_ERROR_ARGUMENT,
                             "argument %zu of %s must have %zu bytes, but has %zu", i + 1,
                             info->signature, kernel->params[i].size, args[i].size);
    }
    return NULL;
}

jitcu_error *jitcu_launch(jitcu_kernel *kernel, const jitcu_launch_options *options,
                          const jitcu_arg *args, size_t count)
{
    jitcu_launch_options ours;
    TRY(SIZED_READ(&ours, options));
    TRY(check_arguments(kernel, args, count));
    for (int axis = 1; axis < 3; axis++) {
        ours.grid[axis] = MAX(ours.grid[axis], 1);
        ours.block[axis] = MAX(ours.block[axis], 1);
    }
    PACKED_ARGUMENTS(packed, kernel);
    for (size_t i = 0; i < count; i++)
        memcpy(packed + kernel->params[i].offset, args[i].value, args[i].size);
    return run(kernel, &ours, packed, kernel->module->context->options.small_buffers);
}

jitcu_error *jitcu_launch_pointers(jitcu_kernel *kernel, const jitcu_launch_options *options,
                                   void *const *args)
{
    jitcu_launch_options ours;
    TRY(SIZED_READ(&ours, options));
    if (!args && kernel->info.param_count)
        return check_arguments(kernel, NULL, 0);
    PACKED_ARGUMENTS(packed, kernel);
    for (size_t i = 0; i < kernel->info.param_count; i++)
        memcpy(packed + kernel->params[i].offset, args[i], kernel->params[i].size);
    return run(kernel, &ours, packed, true);
}

jitcu_error *jitcu_launch_packed(jitcu_kernel *kernel, const jitcu_launch_options *options,
                                 const void *args)
{
    jitcu_launch_options ours;
    TRY(SIZED_READ(&ours, options));
    if (!args && kernel->info.param_count)
        return check_arguments(kernel, NULL, 0);
    PACKED_ARGUMENTS(packed, kernel);
    if (args)
        memcpy(packed, args, kernel->info.param_bytes);
    return run(kernel, &ours, packed, true);
}

jitcu_error *jitcu_launch_validate(jitcu_kernel *kernel, const jitcu_launch_options *options)
{
    jitcu_launch_options ours;
    jitcu_error *error = SIZED_READ(&ours, options);
    return error ? error : check_launch(kernel, &ours);
}

void *jitcu_launch_user(void)
{
    const JitBlock *block = running_block();
    return block ? launch_of(block)->user : NULL;
}
