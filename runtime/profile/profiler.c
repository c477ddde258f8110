/* profiler.c: the observer of a context in JITCU_MODE_PROFILE. A running block has a set of tallies
 * to itself, so counting takes no lock, and it hands the set on to a later block when it ends. */
#include "runtime/profile/profile.h"

#include "runtime/module/module.h"
#include "runtime/profile/records.h"
#include "runtime/profile/regroup.h"
#include "support/panic.h"

#include <omp.h>

typedef struct Profiler {
    Observer observer;
    pthread_mutex_t lock; /* guards the records, and each launch's list of all tallies */
    Records records;
} Profiler;

typedef struct Counting {
    Tallies *all;
    Tallies *spares[]; /* a list for each of OpenMP's threads */
} Counting;

static Tallies *new_tallies(Profiler *profiler, const Launch *launch)
{
    Tallies *tallies =
        tallies_new(launch->context->gpu, launch->code->sites.data,
                    launch->kernel->jit->dynamic_shared_offset + launch->abi.dynamic_shared);
    Counting *counting = launch->observed;
    pthread_mutex_lock(&profiler->lock);
    tallies->next = counting->all;
    counting->all = tallies;
    pthread_mutex_unlock(&profiler->lock);
    return tallies;
}

static Tallies **spares_of(const JitBlock *block)
{
    Counting *counting = launch_of(block)->observed;
    return &counting->spares[omp_get_thread_num()];
}

static void block_begin(Observer *observer, JitBlock *block)
{
    Tallies **spares = spares_of(block);
    Tallies *tallies = *spares ? *spares : new_tallies((Profiler *)observer, launch_of(block));
    *spares = tallies->next_spare;
    block->user = tallies;
}

static void block_end(Observer *observer, JitBlock *block)
{
    (void)observer;
    regroup_flush(block);
    Tallies **spares = spares_of(block), *tallies = block->user;
    tallies->next_spare = *spares;
    *spares = tallies;
}

static void launch_begin(Observer *observer, Launch *launch)
{
    (void)observer;
    if (launch->code->engine == &scalar_engine)
        launch->abi.on_event = regroup_event;
    /* The launching thread may run blocks alone, under its number in a team of the host's. */
    size_t threads = MAX(omp_get_max_threads(), omp_get_thread_num() + 1);
    launch->observed = must_calloc(1, sizeof(Counting) + threads * sizeof(Tallies *));
}

static void launch_end(Observer *observer, Launch *launch)
{
    Profiler *profiler = (Profiler *)observer;
    Counting *counting = launch->observed;
    for (Tallies *tallies = counting->all; tallies; tallies = tallies->next)
        tallies_settle(tallies);
    pthread_mutex_lock(&profiler->lock);
    records_add(&profiler->records, launch, counting->all);
    pthread_mutex_unlock(&profiler->lock);
    for (Tallies *tallies = counting->all, *next; tallies; tallies = next) {
        next = tallies->next;
        free(tallies);
    }
    free(counting);
}

static void destroy(Observer *observer)
{
    Profiler *profiler = (Profiler *)observer;
    arena_free(&profiler->records.arena);
    pthread_mutex_destroy(&profiler->lock);
    free(profiler);
}

Observer *profiler_create(void)
{
    Profiler *profiler = must_calloc(1, sizeof *profiler);
    profiler->observer = (Observer){
        .instrument = JIT_INSTRUMENT_PROFILE,
        .launch_begin = launch_begin,
        .launch_end = launch_end,
        .block_begin = block_begin,
        .block_end = block_end,
        .on_event = tally_event,
        .destroy = destroy,
    };
    pthread_mutex_init(&profiler->lock, NULL);
    return &profiler->observer;
}

const jitcu_kernel_profile *jitcu_profile_kernel(jitcu_context *context, size_t index)
{
    if (context->options.mode != JITCU_MODE_PROFILE)
        return NULL;
    const Records *records = &((Profiler *)context->observer)->records;
    return index < records->kernels.count ? records->kernels.items[index] : NULL;
}
