/* order.c: clocks, and the knowledge that passes from thread to thread through signals. */
#include "runtime/check/order.h"

#include "support/common.h"
#include "support/panic.h"

/* For each seat in one launch. Past this, its later accesses all count as released. */
enum { MAX_LOGGED_RELEASES = 1 << 20 };

/* ---- Knowledge ---- */

static bool knows(const Knowledge *knowledge, const Release *release)
{
    for (unsigned i = 0; i < knowledge->count; i++)
        if (knowledge->latest[i].channel == release->channel &&
            knowledge->latest[i].release >= release->number)
            return true;
    return release->number <= knowledge->floor;
}

static void learn(Knowledge *knowledge, struct Latest news)
{
    if (news.release <= knowledge->floor)
        return;
    struct Latest *oldest = knowledge->latest;
    for (struct Latest *entry = oldest; entry < knowledge->latest + knowledge->count; entry++) {
        if (entry->channel == news.channel) {
            entry->release = MAX(entry->release, news.release);
            return;
        }
        if (entry->release < oldest->release)
            oldest = entry;
    }
    if (knowledge->count < KNOWN_CHANNELS) {
        knowledge->latest[knowledge->count++] = news;
        return;
    }
    /* With no room left, the oldest entry gives way, and the floor rises to stand for it. */
    knowledge->floor = MAX(knowledge->floor, MIN(oldest->release, news.release));
    if (news.release > oldest->release)
        *oldest = news;
}

static void learn_all(Knowledge *knowledge, const Knowledge *from)
{
    knowledge->floor = MAX(knowledge->floor, from->floor);
    for (unsigned i = 0; i < from->count; i++)
        learn(knowledge, from->latest[i]);
}

static void forget(Knowledge *knowledge)
{
    knowledge->floor = knowledge->count = 0;
}

/* ---- Launches ---- */

void order_init(RunOrder *run)
{
    memset(run, 0, sizeof *run);
    pthread_mutex_init(&run->lock, NULL);
}

void order_free(RunOrder *run)
{
    VEC_FREE(run->seats);
    free(run->channels);
    pthread_mutex_destroy(&run->lock);
}

void order_sync_grid(RunOrder *run)
{
    VEC_EACH (seat, run->seats) {
        Timeline *line = *seat;
        run->floor = MAX(run->floor, line->now);
        line->releases.count = line->blocks.count = line->block_count = 0;
    }
    run->floor = MIN(run->floor + 1, LAST_TIME);
}

uint64_t order_block_of(RunOrder *run, Stamp stamp)
{
    pthread_mutex_lock(&run->lock);
    const Timeline *line = run->seats.items[stamp_seat(stamp)];
    size_t after = line->block_count;
    while (after > 1 && line->blocks.items[after - 1].time > stamp_time(stamp))
        after--;
    uint64_t number = after ? line->blocks.items[after - 1].number : 0;
    pthread_mutex_unlock(&run->lock);
    return number;
}

/* ---- Blocks ---- */

void order_take_seat(BlockOrder *block, RunOrder *run)
{
    block->run = run;
    pthread_mutex_lock(&run->lock);
    block->seat = run->seats.count;
    VEC_PUSH(NULL, run->seats, &block->timeline);
    pthread_mutex_unlock(&run->lock);
}

void order_free_seat(BlockOrder *block)
{
    VEC_FREE(block->timeline.releases);
    VEC_FREE(block->timeline.blocks);
    free(block->threads);
}

/* Returns a time that is later than all of this seat's stamps. */
static Time tick(BlockOrder *block)
{
    Timeline *line = &block->timeline;
    line->now += line->has_stamped && line->now < LAST_TIME;
    line->has_stamped = false;
    return line->now;
}

static void log_block_start(BlockOrder *block, uint64_t number)
{
    Timeline *line = &block->timeline;
    bool grows = line->blocks.count == line->blocks.capacity;
    if (grows)
        pthread_mutex_lock(&block->run->lock);
    VEC_PUSH(NULL, line->blocks, (BlockStart){block->start, number});
    atomic_store_explicit(&line->block_count, line->blocks.count, memory_order_release);
    if (grows)
        pthread_mutex_unlock(&block->run->lock);
}

void order_resume_block(BlockOrder *block, uint64_t number)
{
    block->timeline.now = MAX(block->timeline.now, block->run->floor);
    block->timeline.has_stamped = true; /* so that no two blocks start at the same time */
    block->start = block->barrier = tick(block);
    log_block_start(block, number);
}

/* Moves what single threads know to the block. */
static void pool_knowledge(BlockOrder *block)
{
    for (unsigned i = 0; block->threads_know && i < block->thread_count; i++) {
        learn_all(&block->knowledge, &block->threads[i].knowledge);
        forget(&block->threads[i].knowledge);
    }
    block->threads_know = false;
}

void order_begin_block(BlockOrder *block, uint64_t number, unsigned threads, bool has_fences)
{
    pool_knowledge(block);
    forget(&block->knowledge);
    if (has_fences && !block->threads)
        block->threads = must_calloc(MAX_BLOCK_THREADS, sizeof *block->threads);
    block->thread_count = threads;
    order_resume_block(block, number);
    block->born = block->start;
}

/* A fence before a meeting serves all who meet: `__threadfence(); __syncthreads();` lets any one
 * thread signal for its block. */
void order_sync_block(BlockOrder *block)
{
    block->barrier = tick(block);
    block->covered = MAX(block->covered, block->latest_fence);
    pool_knowledge(block);
}

static void share_knowledge(ThreadOrder *warp, uint32_t lanes)
{
    Knowledge all = {0};
    EACH_LANE (lane, lanes)
        learn_all(&all, &warp[lane].knowledge);
    EACH_LANE (lane, lanes)
        warp[lane].knowledge = all;
}

static void meet(WarpOrder *warp, uint32_t lanes, Time now)
{
    Time heard[WARP_SIZE] = {0};
    EACH_LANE (lane, lanes)
        for (unsigned other = 0; other < WARP_SIZE; other++)
            heard[other] = MAX(heard[other], warp->met[lane][other]);
    EACH_LANE (lane, lanes)
        heard[lane] = now;
    EACH_LANE (lane, lanes)
        memcpy(warp->met[lane], heard, sizeof heard);
}

void order_sync_lanes(BlockOrder *block, unsigned warp_index, uint32_t lanes, bool is_whole)
{
    WarpOrder *warp = &block->warps[warp_index];
    Time now = warp->partly_synced = tick(block);
    if (is_whole)
        warp->synced = now;
    else
        meet(warp, lanes, now);
    warp->covered = MAX(warp->covered, warp->latest_fence);
    if (block->threads_know)
        share_knowledge(block->threads + warp_index * WARP_SIZE, lanes);
}

/* ---- Signals ---- */

void order_fence(BlockOrder *block, unsigned warp_index, uint32_t lanes, bool is_device_wide)
{
    WarpOrder *warp = &block->warps[warp_index];
    Time now = block->latest_fence = warp->latest_fence = tick(block);
    EACH_LANE (lane, lanes)
        block->threads[warp_index * WARP_SIZE + lane].fence = now;
    warp->covered = MAX(warp->covered, warp->partly_synced);
    block->covered = MAX(block->covered, block->barrier);
    if (is_device_wide)
        block->latest_device_fence = now;
}

static unsigned channel_of(uint64_t address)
{
    return address / sizeof(int) % CHANNEL_COUNT;
}

/* A thread that spins on a lock releases the same again and again. The first time is enough. */
static void log_release(BlockOrder *block, Release release)
{
    Release *latest = &block->threads[release.thread].latest;
    if (latest->block_start == release.block_start && latest->channel == release.channel &&
        memcmp(&latest->cover, &release.cover, sizeof release.cover) == 0)
        return;
    *latest = release;
    if (block->timeline.releases.count < MAX_LOGGED_RELEASES)
        VEC_PUSH(NULL, block->timeline.releases, release);
}

void order_release(BlockOrder *block, unsigned thread, uint64_t address)
{
    Cover cover = {block->threads[thread].fence, block->warps[thread / WARP_SIZE].covered,
                   block->covered, block->latest_device_fence};
    if (MAX(cover.thread, MAX(cover.warp, cover.block)) < block->start)
        return;
    RunOrder *run = block->run;
    pthread_mutex_lock(&run->lock);
    if (!run->channels)
        run->channels = must_calloc(CHANNEL_COUNT, sizeof *run->channels);
    Release release = {.number = ++run->release_count,
                       .time = block->timeline.now,
                       .block_start = block->start,
                       .cover = cover,
                       .thread = thread,
                       .channel = channel_of(address)};
    log_release(block, release);
    Knowledge *channel = &run->channels[release.channel];
    learn_all(channel, &block->knowledge);
    learn_all(channel, &block->threads[thread].knowledge);
    learn(channel, (struct Latest){release.number, release.channel});
    pthread_mutex_unlock(&run->lock);
}

void order_acquire(BlockOrder *block, unsigned thread, uint64_t address)
{
    RunOrder *run = block->run;
    pthread_mutex_lock(&run->lock);
    if (run->channels) {
        learn_all(&block->threads[thread].knowledge, &run->channels[channel_of(address)]);
        block->threads_know = true;
    }
    pthread_mutex_unlock(&run->lock);
}

/* ---- The question ---- */

static bool covers(const Release *release, Stamp access, bool from_other_block)
{
    Time time = stamp_time(access);
    unsigned thread = stamp_thread(access);
    if (from_other_block && time >= release->cover.device)
        return false;
    return time < release->cover.block ||
           (time < release->cover.warp && thread / WARP_SIZE == release->thread / WARP_SIZE) ||
           (time < release->cover.thread && thread == release->thread);
}

static size_t first_release_after(const Timeline *line, Time time)
{
    size_t low = 0, high = line->releases.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (line->releases.items[middle].time > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool was_acquired(const BlockOrder *block, Stamp access, unsigned thread)
{
    const Timeline *line = block->run->seats.items[stamp_seat(access)];
    bool from_other_block = !order_in_block(block, access);
    for (size_t i = first_release_after(line, stamp_time(access)); i < line->releases.count; i++) {
        const Release *release = &line->releases.items[i];
        if (release->block_start > stamp_time(access))
            return false;
        if (covers(release, access, from_other_block) &&
            (knows(&block->threads[thread].knowledge, release) ||
             knows(&block->knowledge, release)))
            return true;
    }
    return line->releases.count == MAX_LOGGED_RELEASES;
}

static bool have_met_since(const BlockOrder *block, Stamp earlier, unsigned thread)
{
    Time time = stamp_time(earlier);
    unsigned other = stamp_thread(earlier);
    if (other == thread || time < block->barrier)
        return true;
    const WarpOrder *warp = &block->warps[thread / WARP_SIZE];
    return other / WARP_SIZE == thread / WARP_SIZE &&
           (time < warp->synced || time < warp->met[thread % WARP_SIZE][other % WARP_SIZE]);
}

bool happens_before(BlockOrder *block, Stamp earlier, unsigned thread)
{
    if (stamp_time(earlier) < block->run->floor ||
        (order_in_block(block, earlier) && have_met_since(block, earlier, thread)))
        return true;
    if (!block->threads_know && !block->knowledge.count)
        return false;
    pthread_mutex_lock(&block->run->lock);
    bool acquired = was_acquired(block, earlier, thread);
    pthread_mutex_unlock(&block->run->lock);
    return acquired;
}
