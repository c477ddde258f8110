/* prefetch.c: a block that loads a tile and then works on it leaves memory idle in between, and the
 * CPU's prefetcher with it. So each access asks for what it will touch next time: on the next turn
 * of the loop around its barrier, or else in the next block. */
#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/tune/tune.h"
#include "support/common.h"

#define AHEAD "simd.ahead"

/* In bytes. What a loop asks for must still be in the cache when its time comes. */
enum { LONGEST_WALK = 32768, NEAREST = 2048 };

static bool has_barrier(const Cfg *cfg, const Loop *loop)
{
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            if (builtin_effect(builtin_of(instruction)) == EFFECT_BLOCK)
                return true;
    return false;
}

/* How far the access moves from one tile to the next; 0 if it is not worth asking for. */
static int64_t stride_of_tiles(Analysis *guess, LLVMValueRef access, unsigned axis,
                               const Map *barrier_loops)
{
    LLVMValueRef address = accessed_address(access);
    const Loop *loop = cfg_node_of(guess->cfg, access)->loop;
    int64_t walked = 0;
    for (; loop && !map_get(barrier_loops, loop); loop = loop->parent) {
        int64_t step = llabs(stride_in_loop(guess, loop, address));
        if (!is_short_loop(loop))
            walked = MAX(walked, step ? step : INT64_MAX);
    }
    int64_t stride =
        loop ? stride_in_loop(guess, loop, address) : stride_in_grid(guess, axis, address);
    return !walked || (walked < llabs(stride) && llabs(stride) <= LONGEST_WALK) ? stride : 0;
}

typedef VEC(AddressKey) AddressKeys;

/* Notes the address, unless one that is nearly the same has been asked for. */
static bool is_new(Analysis *guess, AddressKeys *seen, LLVMValueRef address)
{
    enum { REMEMBERED = 32 };
    AddressKey key = address_key(guess, address);
    for (size_t i = seen->count - MIN(seen->count, REMEMBERED); i < seen->count; i++) {
        const AddressKey *old = &seen->items[i];
        if (old->pointer == key.pointer && old->index == key.index && old->scale == key.scale &&
            (uint64_t)old->constant - key.constant + CACHE_LINE < 2 * CACHE_LINE)
            return false;
    }
    VEC_PUSH(guess->arena, *seen, key);
    return true;
}

static bool goes_through_cache(LLVMValueRef instruction)
{
    LLVMValueRef address = accessed_address(instruction);
    return address && !is_private(address) && !is_communication(instruction) &&
           !ir_has_metadata(instruction, STREAMED);
}

void mark_prefetches(Analysis *guess, Ir *ir, unsigned axis, bool has_rows)
{
    const Cfg *cfg = guess->cfg;
    Map barrier_loops = {0};
    AddressKeys seen = {0};
    for (unsigned i = 0; i < cfg->count; i++) {
        Loop *loop = cfg->nodes[i]->loop;
        if (loop && loop->header->index == i && has_barrier(cfg, loop))
            map_put(guess->arena, &barrier_loops, loop, loop);
        EACH_INSTRUCTION (access, cfg->nodes[i]->block) {
            int64_t stride = goes_through_cache(access)
                                 ? stride_of_tiles(guess, access, axis, &barrier_loops)
                                 : 0;
            if (!stride || !is_new(guess, &seen, accessed_address(access)))
                continue;
            if (!has_rows)
                stride *= divide_up(NEAREST, llabs(stride));
            ir_set_metadata(access, AHEAD,
                            (LLVMMetadataRef[]){LLVMValueAsMetadata(ir_i64(ir, stride))}, 1);
        }
    }
}

int64_t distance_ahead(LLVMValueRef access)
{
    LLVMValueRef node = ir_metadata(access, AHEAD), distance;
    if (!node)
        return 0;
    LLVMGetMDNodeOperands(node, &distance);
    return LLVMConstIntGetSExtValue(distance);
}

void prefetch(Ir *ir, LLVMValueRef address, int64_t bytes_ahead)
{
    enum { FOR_READING = 0, INTO_EVERY_CACHE = 3, DATA = 1 };
    ir_simple_intrinsic(ir, "llvm.prefetch",
                        (LLVMValueRef[]){ir_byte_offset(ir, address, bytes_ahead),
                                         ir_i32(ir, FOR_READING), ir_i32(ir, INTO_EVERY_CACHE),
                                         ir_i32(ir, DATA)});
}
