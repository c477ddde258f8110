/* checker.c: the observer of a context in JITCU_MODE_CHECK, and the public calls on it. */
#include "runtime/check/checker.h"

#include "runtime/module/module.h"
#include "support/panic.h"

#include <omp.h>

/* Instrumented host code sets this before a call, with no context at hand. */
static _Thread_local Place caller;

/* ---- Reports ---- */

uint64_t block_number(const Block *block)
{
    const uint32_t *index = block->jit->index, *grid = block->jit->launch->grid;
    return ((uint64_t)index[2] * grid[1] + index[1]) * grid[0] + index[0];
}

static void split_index(uint64_t number, const uint32_t shape[3], unsigned index[3])
{
    for (int axis = 0; axis < 3; axis++) {
        index[axis] = number % shape[axis];
        number /= shape[axis];
    }
}

static const char *action_of(const Site *site)
{
    static const char *const reads[] = {"read", "volatile read", "atomic read"};
    static const char *const writes[] = {"write", "volatile write", "atomic write"};
    if (site->kind == SITE_LOAD || (site->kind == SITE_OVERRUN && !site->writes))
        return reads[site->order];
    if (site->kind == SITE_STORE || site->kind == SITE_OVERRUN)
        return writes[site->order];
    if (site->kind == SITE_UPDATE)
        return "atomic update";
    return site->kind == SITE_WARP ? "warp operation" : "barrier";
}

jitcu_step block_step(Block *block, const Site *site, uint64_t number, unsigned thread)
{
    Place place = site_place(block->sites, site->place);
    jitcu_step step = {.place = findings_place(&block->run->checker->findings, place),
                       .action = action_of(site)};
    split_index(number, block->jit->launch->grid, step.block);
    split_index(thread, block->jit->launch->block, step.thread);
    return step;
}

jitcu_finding *block_report(Block *block, FindingKind kind, const Site *site, unsigned thread,
                            const Site *other)
{
    FindingSite where = {kind, block->run->launch->kernel->info.name,
                         site_place(block->sites, site->place),
                         other ? site_place(block->sites, other->place) : NOWHERE};
    jitcu_finding *finding = findings_count(&block->run->checker->findings, where);
    if (finding)
        finding->step = block_step(block, site, block_number(block), thread);
    return finding;
}

static void report_leak(Region *region, void *user)
{
    Findings *findings = user;
    if (region->is_freed || region->kind > REGION_MANAGED)
        return;
    jitcu_finding *finding =
        findings_count(findings, (FindingSite){.kind = FINDING_LEAK, .place = region->allocated});
    if (!finding)
        return;
    region_describe(region, findings, finding);
    finding->step = (jitcu_step){.place = finding->allocated, .action = "allocation"};
    findings_publish(findings, finding, "%s is never freed", finding->memory);
}

/* ---- Events ---- */

static void note_fence(Block *block, JitEvent *event)
{
    order_fence(&block->order, event->warp, event->mask,
                block->sites->sites[event->site].is_device_wide);
}

static void note_acquire(Block *block, JitEvent *event)
{
    EACH_LANE (lane, event->mask)
        order_acquire(&block->order, thread_of(event->warp, lane), event->first[lane]);
}

static void (*const handlers[SITE_KIND_COUNT])(Block *block, JitEvent *event) = {
    [SITE_LOAD] = check_access,
    [SITE_STORE] = check_access,
    [SITE_UPDATE] = check_access,
    [SITE_BARRIER] = converge_at_barrier,
    [SITE_WARP] = converge_at_warp_operation,
    [SITE_FENCE] = note_fence,
    [SITE_ACQUIRE] = note_acquire,
    [SITE_LOCAL] = note_local,
    [SITE_OVERRUN] = check_overrun,
};

static void on_event(JitBlock *jit, JitEvent *event)
{
    if (!event->mask)
        return;
    Block *block = jit->user;
    const Warp *warp = &block->warps[event->warp];
    if (event->mask & (warp->at_barrier | warp->waiting | warp->missed))
        converge_resume(block, event);
    handlers[block->sites->sites[event->site].kind](block, event);
}

/* ---- Blocks ---- */

static void drop_shared_regions(Block *block)
{
    VEC_EACH (region, block->shared)
        free(region->shadow);
    block->shared.count = 0;
}

static Block *block_new(Run *run)
{
    Block *block = must_calloc(1, sizeof *block);
    order_take_seat(&block->order, &run->order);
    return block;
}

static void block_free(Block *block)
{
    drop_shared_regions(block);
    VEC_FREE(block->shared);
    for (unsigned i = 0; block->locals && i < MAX_BLOCK_THREADS; i++)
        VEC_FREE(block->locals[i]);
    free(block->locals);
    free(block->site_regions);
    order_free_seat(&block->order);
    free(block);
}

static void prepare_for_launch(Block *block, Run *run)
{
    const Launch *launch = run->launch;
    block->run = run;
    block->serial = run->serial;
    block->sites = launch->code->sites.data;
    free(block->site_regions);
    block->site_regions = must_calloc(block->sites->site_count + 1, sizeof(Region *));
    drop_shared_regions(block);
    const JitKernel *kernel = launch->kernel->jit;
    for (uint32_t i = 0; i < kernel->shared_array_count; i++) {
        const JitSharedArray *array = &kernel->shared_arrays[i];
        uint64_t size = array->size ? array->size : launch->abi.dynamic_shared;
        VEC_PUSH(NULL, block->shared,
                 (Region){.size = size, .kind = REGION_SHARED, .name = array->name});
    }
}

static Block **spare_blocks(Run *run)
{
    return &run->spare_blocks[omp_get_thread_num() % MAX_WORKERS];
}

static void block_begin(Observer *observer, JitBlock *jit)
{
    (void)observer;
    const Launch *launch = launch_of(jit);
    Run *run = launch->observed;
    Block **spare = spare_blocks(run), *block = *spare ? *spare : block_new(run);
    *spare = block->next_spare;
    jit->user = block;
    block->jit = jit;
    if (block->serial != run->serial)
        prepare_for_launch(block, run);
    for (size_t i = 0; i < block->shared.count; i++) {
        Region *region = &block->shared.items[i];
        region->start = (uint64_t)jit->shared + launch->kernel->jit->shared_arrays[i].offset;
        region->initialized = 0;
    }
    for (unsigned i = 0; block->locals && i < launch->threads; i++)
        block->locals[i].count = 0;
    order_begin_block(&block->order, block_number(block), launch->threads, run->has_fences);
    converge_begin(block);
}

static void block_end(Observer *observer, JitBlock *jit)
{
    (void)observer;
    Block *block = jit->user, **spare = spare_blocks(block->run);
    /* After a fault, threads have stopped anywhere. */
    if (!*jit->launch->abort)
        converge_end(block);
    block->next_spare = *spare;
    *spare = block;
}

/* ---- Launches ---- */

static void run_init(Run *run, Checker *checker)
{
    memset(run, 0, sizeof *run);
    run->checker = checker;
    order_init(&run->order);
}

static void run_free(Run *run)
{
    for (unsigned worker = 0; worker < MAX_WORKERS; worker++)
        for (Block *block = run->spare_blocks[worker], *next; block; block = next) {
            next = block->next_spare;
            block_free(block);
        }
    order_free(&run->order);
}

static void forget_accesses(Region *region, void *user)
{
    (void)user;
    region_forget_accesses(region);
}

static Run *take_run(Checker *checker, const Launch *launch)
{
    if (launch->depth) {
        Run *run = must_calloc(1, sizeof *run);
        run_init(run, checker);
        run->is_nested = true;
        return run;
    }
    pthread_mutex_lock(&checker->launch_lock);
    if (checker->run.order.floor > LATE_TIME) {
        regions_each(&checker->regions, forget_accesses, NULL);
        run_free(&checker->run);
        run_init(&checker->run, checker);
    }
    return &checker->run;
}

static void note_writes(Run *run, const Site *site)
{
    Region *region = NULL;
    if (site->param != NO_PARAM) {
        uint64_t root;
        memcpy(&root, (const char *)run->launch->abi.params + site->param, sizeof root);
        if (!root)
            return;
        region = regions_find(&run->checker->regions, root, 1);
    }
    if (region)
        region->written = run->serial;
    else
        run->writes_anywhere = true;
}

static void survey_sites(Run *run)
{
    const SiteTable *table = run->launch->code->sites.data;
    run->has_barriers = run->has_fences = run->writes_anywhere = false;
    for (const Site *site = table->sites; site < table->sites + table->site_count; site++) {
        run->has_barriers |= site->kind == SITE_BARRIER;
        run->has_fences |= site->kind == SITE_FENCE;
        if (site_is_access(site) && site->kind != SITE_LOAD && site->space != SPACE_SHARED)
            note_writes(run, site);
    }
}

static void launch_begin(Observer *observer, Launch *launch)
{
    Checker *checker = (Checker *)observer;
    Run *run = launch->observed = take_run(checker, launch);
    regions_enter_launch(&checker->regions);
    run->launch = launch;
    run->serial = ++checker->launches;
    run->params = (Region){.start = (uint64_t)launch->abi.params,
                           .size = launch->kernel->jit->params_size,
                           .kind = REGION_PARAMS};
    survey_sites(run);
    order_sync_grid(&run->order);
}

static void grid_synced(Observer *observer, Launch *launch)
{
    (void)observer;
    order_sync_grid(&((Run *)launch->observed)->order);
}

static void launch_end(Observer *observer, Launch *launch)
{
    Checker *checker = (Checker *)observer;
    Run *run = launch->observed;
    regions_leave_launch(&checker->regions);
    if (!run->is_nested) {
        pthread_mutex_unlock(&checker->launch_lock);
        return;
    }
    run_free(run);
    free(run);
}

/* ---- Memory ---- */

/* Variables and a kernel's own allocations come about without the host's asking. */
static Place take_caller(const Allocation *allocation)
{
    if (allocation->kind > JITCU_MEMORY_REGISTERED)
        return NOWHERE;
    Place place = caller;
    caller = NOWHERE;
    return place;
}

static void allocated(Observer *observer, const Allocation *allocation)
{
    regions_add(&((Checker *)observer)->regions, allocation, take_caller(allocation));
}

static bool freed(Observer *observer, const Allocation *allocation)
{
    return regions_remove(&((Checker *)observer)->regions, allocation, take_caller(allocation));
}

static void filled(Observer *observer, void *to, size_t size)
{
    regions_initialize(&((Checker *)observer)->regions, (uint64_t)to, size);
}

static void copied(Observer *observer, void *to, const void *from, size_t size)
{
    (void)from;
    filled(observer, to, size);
}

static void report_leaks(Observer *observer)
{
    Checker *checker = (Checker *)observer;
    regions_each(&checker->regions, report_leak, &checker->findings);
}

static void destroy(Observer *observer)
{
    Checker *checker = (Checker *)observer;
    run_free(&checker->run);
    regions_free(&checker->regions);
    findings_free(&checker->findings);
    pthread_mutex_destroy(&checker->launch_lock);
    free(checker);
}

Observer *checker_create(jitcu_context *context)
{
    Checker *checker = must_calloc(1, sizeof *checker);
    checker->observer = (Observer){
        .instrument = JIT_INSTRUMENT_CHECK,
        .serial = omp_get_max_threads() > MAX_WORKERS,
        .allocated = allocated,
        .freed = freed,
        .copied = copied,
        .filled = filled,
        .reset = report_leaks,
        .launch_begin = launch_begin,
        .launch_end = launch_end,
        .block_begin = block_begin,
        .block_end = block_end,
        .on_event = on_event,
        .grid_synced = grid_synced,
        .destroy = destroy,
    };
    regions_init(&checker->regions, &context->memory);
    findings_init(&checker->findings);
    pthread_mutex_init(&checker->launch_lock, NULL);
    run_init(&checker->run, checker);
    return &checker->observer;
}

/* ---- The public calls ---- */

static Checker *checker_of(const jitcu_context *context)
{
    return context->options.mode == JITCU_MODE_CHECK ? (Checker *)context->observer : NULL;
}

const jitcu_finding *jitcu_check_finding(jitcu_context *context, size_t index)
{
    Checker *checker = checker_of(context);
    return checker ? findings_at(&checker->findings, index) : NULL;
}

void jitcu_check_caller(const char *file, unsigned line)
{
    caller = (Place){.file = file, .line = line};
}

void jitcu_check_leaks(jitcu_context *context)
{
    if (checker_of(context))
        report_leaks(context->observer);
}
