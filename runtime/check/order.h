/* order.h: whether an earlier access happens before what a thread does now, in every schedule.
 *
 * Launches, barriers and warp operations order by time alone: what was stamped before one comes
 * before what its threads do after it. The rest is signalling. A fence *covers* the accesses that
 * are ordered before it; a volatile or atomic write after the fence *releases* them; and a volatile
 * or atomic read of that location *acquires* all that was released to it. Every release is logged
 * with what it covers, and each thread knows which releases it has acquired.
 *
 * Where memory is bounded, the error is always towards "ordered": a race may be missed, but a
 * correct program is never accused. */
#ifndef RUNTIME_CHECK_ORDER_H
#define RUNTIME_CHECK_ORDER_H

#include "jit/lanes.h"
#include "runtime/check/stamp.h"
#include "support/vec.h"

#include <pthread.h>

enum { KNOWN_CHANNELS = 8, CHANNEL_COUNT = 1021 };

/* Releases are numbered in the order they are made. A channel is a location, by its hash. */
typedef struct Knowledge {
    uint64_t floor; /* all releases up to this one count as known */
    unsigned count;
    struct Latest {
        uint64_t release; /* this one, and the earlier ones on its channel */
        unsigned channel;
    } latest[KNOWN_CHANNELS];
} Knowledge;

/* A thread's accesses, its warp's and its block's, up to these times. Other blocks see them only
 * up to `device`, since __threadfence_block() does not reach them. */
typedef struct Cover {
    Time thread, warp, block, device;
} Cover;

typedef struct Release {
    uint64_t number;
    Time time, block_start;
    Cover cover;
    uint16_t thread, channel;
} Release;

typedef struct BlockStart {
    Time time;
    uint64_t number;
} BlockStart;

/* What the blocks in one seat have done in this launch. */
typedef struct Timeline {
    Time now;
    bool has_stamped;       /* since the clock last ticked */
    VEC(Release) releases;  /* guarded by RunOrder.lock */
    VEC(BlockStart) blocks; /* grows only under that lock */
    _Atomic size_t block_count;
} Timeline;

typedef struct RunOrder {
    Time floor;           /* what is earlier came before the launch, or before a grid.sync() */
    pthread_mutex_t lock; /* guards the rest */
    VEC(Timeline *) seats;
    uint64_t release_count;
    Knowledge *channels;
} RunOrder;

typedef struct WarpOrder {
    Time synced;                    /* when all lanes last met */
    Time partly_synced;             /* when any did */
    Time met[WARP_SIZE][WARP_SIZE]; /* until when one lane has heard from another */
    Time latest_fence, covered;
} WarpOrder;

typedef struct ThreadOrder {
    Time fence;
    Knowledge knowledge;
    Release latest; /* that it logged */
} ThreadOrder;

/* Times left over from an earlier block are below `start`, and so mean nothing. */
typedef struct BlockOrder {
    RunOrder *run;
    Timeline timeline;
    unsigned seat, thread_count;
    Time born;    /* when it began */
    Time start;   /* when it began or went on from a grid.sync() */
    Time barrier; /* when its threads last met */
    Time latest_fence, latest_device_fence, covered;
    WarpOrder warps[MAX_BLOCK_WARPS];
    ThreadOrder *threads; /* NULL until a kernel has a fence */
    bool threads_know;    /* some have knowledge that the block has not */
    Knowledge knowledge;  /* common to all threads */
} BlockOrder;

void order_init(RunOrder *run);
void order_free(RunOrder *run);
/* Orders all that has happened before all that will. No block may be running. */
void order_sync_grid(RunOrder *run);
/* The number of the block that made an access of this launch. */
uint64_t order_block_of(RunOrder *run, Stamp stamp);

/* A BlockOrder keeps its seat for as long as the run lasts. */
void order_take_seat(BlockOrder *block, RunOrder *run);
void order_free_seat(BlockOrder *block);

void order_begin_block(BlockOrder *block, uint64_t number, unsigned threads, bool has_fences);
/* After a grid.sync(). */
void order_resume_block(BlockOrder *block, uint64_t number);
void order_sync_block(BlockOrder *block);
/* `is_whole` says that the lanes are all that the warp has. */
void order_sync_lanes(BlockOrder *block, unsigned warp, uint32_t lanes, bool is_whole);
void order_fence(BlockOrder *block, unsigned warp, uint32_t lanes, bool is_device_wide);
void order_release(BlockOrder *block, unsigned thread, uint64_t address);
void order_acquire(BlockOrder *block, unsigned thread, uint64_t address);

static inline bool order_in_block(const BlockOrder *block, Stamp stamp)
{
    return stamp_seat(stamp) == block->seat && stamp_time(stamp) >= block->start;
}

bool happens_before(BlockOrder *block, Stamp earlier, unsigned thread);

#endif
