/* cost.c: coalescing, bank conflicts and constant-cache passes.
 * The rules for current GPUs were measured on an H100. Those for sm_10 and sm_13 (Tesla), which
 * serve a warp in two halves, are the CUDA Programming Guide's. docs/profiling.md states both. */
#include "runtime/profile/cost.h"

#include "runtime/lane_sets.h"
#include "support/common.h"

enum { HALF_WARP = WARP_SIZE / 2, TESLA_BANKS = 16, TESLA_SEGMENT = 128 };

typedef struct Keys {
    uint64_t key[WARP_SIZE];
    unsigned count;
} Keys;

/* The distinct aligned pieces of `unit` bytes that the lanes start in, numbered from address 0. */
static void distinct_pieces(const uint64_t *address, uint32_t mask, unsigned unit, Keys *pieces)
{
    enum { SLOT_BITS = 7, SLOTS = 1 << SLOT_BITS };
    uint8_t slots[SLOTS] = {0}; /* an open hash table of 1 + the index of a key */
    unsigned shift = __builtin_ctz(unit), count = 0;
    EACH_LANE (lane, mask) {
        uint64_t key = address[lane] >> shift;
        unsigned slot = key * 0x9e3779b97f4a7c15u >> (64 - SLOT_BITS);
        while (slots[slot] && pieces->key[slots[slot] - 1] != key)
            slot = (slot + 1) % SLOTS;
        if (!slots[slot]) {
            pieces->key[count++] = key;
            slots[slot] = count;
        }
    }
    pieces->count = count;
}

/* The lowest address, and how far above it the highest lies. */
typedef struct Extent {
    uint64_t low, span;
} Extent;

LANE_INLINE Extent extent_of(const uint64_t *address, uint32_t mask)
{
    int64_t leader = (int64_t)address[first_lane(mask)], low = leader, high = leader;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        int64_t own = (int64_t)address[lane], at = mask & lane_bits[lane] ? own : leader;
        low = MIN(low, at);
        high = MAX(high, at);
    }
    return (Extent){low, (uint64_t)high - low};
}

/* Pieces that lie close together are counted in a set of bits. */
VECTORIZED static unsigned count_pieces(const uint64_t *address, uint32_t mask, unsigned unit)
{
    enum { WORD_BITS = 64 };
    uint64_t shift = __builtin_ctz(unit);
    Extent extent = extent_of(address, mask);
    uint64_t first = extent.low >> shift, reach = (extent.span >> shift) + 1;
    if (reach < WORD_BITS)
        return __builtin_popcountll(
            ANY_BITS(lane, (uint64_t)((mask & lane_bits[lane]) != 0)
                               << ((address[lane] >> shift) - first) % WORD_BITS));
    Keys pieces;
    distinct_pieces(address, mask, unit, &pieces);
    return pieces.count;
}

/* Applies a rule to each group of `size` lanes that has an active one, and adds up the costs. */
static Cost sum_over_groups(Request request, unsigned size, Cost (*rule)(Request))
{
    Cost sum = {0};
    for (unsigned first = 0; first < WARP_SIZE; first += size) {
        Request group = request;
        group.mask &= first_lanes(size) << first;
        if (!group.mask)
            continue;
        Cost cost = rule(group);
        sum.actual += cost.actual;
        sum.ideal += cost.ideal;
        sum.transactions += cost.transactions;
    }
    return sum;
}

static unsigned lanes_served_together(const jitcu_gpu *gpu)
{
    return gpu->major == 1 ? HALF_WARP : WARP_SIZE;
}

/* ---- Global memory ---- */

static uint16_t ideal_sectors(Request request)
{
    unsigned elements = count_pieces(request.address, request.mask, request.width);
    return divide_up(elements * request.width, SECTOR_BYTES);
}

static Cost distinct_sectors(Request request)
{
    uint16_t sectors = count_pieces(request.address, request.mask, SECTOR_BYTES);
    /* There are from `sectors` to `lanes` distinct elements, and that often settles the ideal. */
    uint16_t least = divide_up(sectors * request.width, SECTOR_BYTES);
    uint16_t most = divide_up(count_lanes(request.mask) * request.width, SECTOR_BYTES);
    return (Cost){sectors, least == most ? least : ideal_sectors(request), sectors};
}

/* sm_10: lane k must take word k of an aligned segment, or else each lane is served on its own. */
static Cost strict_segments(Request half)
{
    unsigned segment = HALF_WARP * half.width, leader = first_lane(half.mask);
    uint64_t start = half.address[leader] - leader % HALF_WARP * half.width;
    bool coalesces = half.width >= 4 && start % segment == 0;
    EACH_LANE (lane, half.mask)
        coalesces &= half.address[lane] == start + lane % HALF_WARP * half.width;
    if (coalesces)
        return (Cost){segment / SECTOR_BYTES, ideal_sectors(half),
                      divide_up(segment, TESLA_SEGMENT)};
    uint16_t lanes = count_lanes(half.mask);
    return (Cost){lanes, ideal_sectors(half), lanes};
}

/* sm_13: a transaction for each segment touched, halved while one half holds all that is used. */
static Cost shrinking_segments(Request half)
{
    unsigned segment = MIN(SECTOR_BYTES * half.width, TESLA_SEGMENT);
    Cost cost = {.ideal = ideal_sectors(half)};
    for (uint32_t left = half.mask; left; cost.transactions++) {
        uint64_t leader = half.address[first_lane(left)], size = SECTOR_BYTES;
        EACH_LANE (lane, left) {
            uint64_t differing = half.address[lane] ^ leader;
            if (differing >= segment)
                continue;
            left &= ~lane_bit(lane);
            while (differing >= size)
                size *= 2;
        }
        cost.actual += size / SECTOR_BYTES;
    }
    return cost;
}

Cost cost_of_global(const jitcu_gpu *gpu, Request request)
{
    if (gpu->major > 1)
        return distinct_sectors(request);
    return sum_over_groups(request, HALF_WARP,
                           gpu->minor < 2 ? strict_segments : shrinking_segments);
}

/* ---- Shared memory ---- */

/* As many wavefronts as the most distinct words in one bank. An element of several words covers
 * an aligned run of banks, so it is enough to count elements in such runs. */
VECTORIZED static Cost fullest_bank(Request group)
{
    if (extent_of(group.address, group.mask).span <= (WARP_SIZE - 1) * BANK_BYTES)
        return (Cost){.actual = 1, .ideal = 1};
    unsigned unit = MAX(group.width, BANK_BYTES), runs = WARP_SIZE * BANK_BYTES / unit;
    Keys elements;
    distinct_pieces(group.address, group.mask, unit, &elements);
    uint8_t load[WARP_SIZE] = {0}, most = 0;
    for (unsigned i = 0; i < elements.count; i++) {
        uint8_t here = ++load[elements.key[i] & (runs - 1)];
        most = MAX(most, here);
    }
    return (Cost){.actual = most, .ideal = 1};
}

static bool lanes_pair_up(Request request, unsigned distance)
{
    EACH_LANE (lane, request.mask) {
        unsigned partner = lane ^ distance;
        if (has_lane(request.mask, partner) && request.address[lane] != request.address[partner])
            return false;
    }
    return true;
}

/* Tesla: a step broadcasts one word, and serves one more lane from each other bank. */
static Cost broadcast_steps(Request half)
{
    uint16_t steps = 0;
    for (uint32_t left = half.mask; left; steps++) {
        uint64_t broadcast = half.address[first_lane(left)] / BANK_BYTES;
        uint32_t busy_banks = 0;
        EACH_LANE (lane, left) {
            uint64_t word = half.address[lane] / BANK_BYTES;
            uint32_t bank = 1u << word % TESLA_BANKS;
            if (word == broadcast || !(busy_banks & bank))
                left &= ~lane_bit(lane);
            busy_banks |= bank;
        }
    }
    uint16_t words = divide_up(half.width, BANK_BYTES); /* wide accesses go word by word */
    return (Cost){.actual = steps * words, .ideal = words};
}

Cost cost_of_shared(const jitcu_gpu *gpu, Request request)
{
    if (gpu->major == 1)
        return sum_over_groups(request, HALF_WARP, broadcast_steps);
    unsigned group = WARP_SIZE * BANK_BYTES / MAX(request.width, BANK_BYTES);
    if (group < WARP_SIZE && !request.is_store &&
        (lanes_pair_up(request, 1) || lanes_pair_up(request, 2)))
        group *= 2;
    return sum_over_groups(request, group, fullest_bank);
}

/* ---- Constant memory and atomics ---- */

static Cost pass_for_each_address(Request group)
{
    unsigned unit = MAX(group.width, BANK_BYTES);
    return (Cost){.actual = count_pieces(group.address, group.mask, unit), .ideal = 1};
}

Cost cost_of_constant(const jitcu_gpu *gpu, Request request)
{
    return sum_over_groups(request, lanes_served_together(gpu), pass_for_each_address);
}

static Cost pass_for_each_lane(Request group)
{
    return (Cost){.actual = count_lanes(group.mask),
                  .ideal = count_pieces(group.address, group.mask, group.width)};
}

Cost cost_of_atomic(const jitcu_gpu *gpu, Request request)
{
    return sum_over_groups(request, lanes_served_together(gpu), pass_for_each_lane);
}
