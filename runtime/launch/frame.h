/* frame.h: where a running block keeps its state. A frame is page-aligned, and holds
 *
 *   margin | shared memory | margin | JitBlock | the engine's state
 *
 * The margins are there because GPUs let a kernel stray a little outside its shared arrays. */
#ifndef RUNTIME_LAUNCH_FRAME_H
#define RUNTIME_LAUNCH_FRAME_H

#include "runtime/module/module.h"

enum { FRAME_ALIGNMENT = 4096 };

static inline size_t frame_head_offset(const Launch *launch)
{
    size_t shared = launch->kernel->jit->dynamic_shared_offset + launch->abi.dynamic_shared;
    return SHARED_MARGIN + round_up(shared, FRAME_STATE_OFFSET) + SHARED_MARGIN;
}

static inline size_t frame_size(const Launch *launch)
{
    size_t size = frame_head_offset(launch) + jit_frame_bytes(launch->code, launch->threads);
    return round_up(size, FRAME_ALIGNMENT);
}

static inline JitBlock *frame_init(const Launch *launch, char *frame)
{
    JitBlock *block = (JitBlock *)(frame + frame_head_offset(launch));
    *block = (JitBlock){.launch = &launch->abi, .shared = frame + SHARED_MARGIN};
    return block;
}

/* Moves to a block by its number in the grid, x first. */
static inline void block_seek(JitBlock *block, uint64_t number)
{
    const uint32_t *grid = block->launch->grid;
    uint32_t row = number < grid[0] ? 0 : number / grid[0];
    block->index[0] = number - (uint64_t)row * grid[0];
    block->index[1] = row % grid[1];
    block->index[2] = row / grid[1];
}

#endif
