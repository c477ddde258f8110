/* groups.h: the groups that a launch defines, and thread_group, which can stand for any group. */
#ifndef __JITCU_COOPERATIVE_GROUPS_GROUPS_H
#define __JITCU_COOPERATIVE_GROUPS_GROUPS_H

#include <type_traits>

namespace cooperative_groups
{
namespace details
{

enum class span { lanes, warps, block, grid };

__JITCU_DEVICE unsigned rank_in_block()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__JITCU_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }

/* A barrier for some of a block's warps. `arrivals` only grows, and each round adds `warps`. */
__JITCU_DEVICE void sync_warps(unsigned *arrivals, unsigned warps)
{
    __syncwarp();
    __threadfence_block();
    unsigned ticket = __shfl_sync(~0u, __jitcu_lane() == 0 ? atomicAdd(arrivals, 1) : 0, 0);
    unsigned target = ticket - ticket % warps + warps;
    while ((int)(*(volatile unsigned *)arrivals - target) < 0)
        continue;
    __threadfence_block();
    __syncwarp();
}

} // namespace details

class thread_group
{
public:
    details::span __span;
    unsigned long long __rank, __size;
    unsigned __mask;      /* of a group within one warp */
    unsigned *__arrivals; /* of a group of several warps */

    __JITCU_DEVICE_MEMBER thread_group(details::span span, unsigned long long rank,
                                       unsigned long long size, unsigned mask = ~0u)
        : __span(span), __rank(rank), __size(size), __mask(mask), __arrivals(nullptr)
    {
    }

    __JITCU_DEVICE_MEMBER unsigned long long thread_rank() const { return __rank; }
    __JITCU_DEVICE_MEMBER unsigned long long num_threads() const { return __size; }
    __JITCU_DEVICE_MEMBER unsigned long long size() const { return __size; }

    __JITCU_DEVICE_MEMBER void sync() const
    {
        switch (__span) {
        case details::span::lanes: return __syncwarp(__mask);
        case details::span::warps: return details::sync_warps(__arrivals, __size / 32);
        case details::span::block: return __syncthreads();
        case details::span::grid: return __jitcu_grid_sync();
        }
    }
};

/* A barrier that is split in two does all its waiting in the second half. */
class thread_block : public thread_group
{
public:
    struct arrival_token {
    };

    __JITCU_DEVICE_MEMBER thread_block() : thread_group(details::span::block, thread_rank(), size())
    {
    }

    __JITCU_DEVICE void sync() { __syncthreads(); }
    __JITCU_DEVICE arrival_token barrier_arrive() { return {}; }
    __JITCU_DEVICE void barrier_wait(arrival_token &&) { sync(); }
    __JITCU_DEVICE unsigned thread_rank() { return details::rank_in_block(); }
    __JITCU_DEVICE unsigned num_threads() { return details::block_size(); }
    __JITCU_DEVICE unsigned size() { return num_threads(); }
    __JITCU_DEVICE dim3 thread_index() { return threadIdx; }
    __JITCU_DEVICE dim3 group_index() { return blockIdx; }
    __JITCU_DEVICE dim3 dim_threads() { return blockDim; }
    __JITCU_DEVICE dim3 group_dim() { return blockDim; }
};

class grid_group : public thread_group
{
public:
    struct arrival_token {
    };

    __JITCU_DEVICE_MEMBER grid_group() : thread_group(details::span::grid, thread_rank(), size()) {}

    __JITCU_DEVICE bool is_valid() { return true; }
    __JITCU_DEVICE void sync() { __jitcu_grid_sync(); }
    __JITCU_DEVICE arrival_token barrier_arrive() { return {}; }
    __JITCU_DEVICE void barrier_wait(arrival_token &&) { sync(); }
    __JITCU_DEVICE unsigned long long block_rank()
    {
        return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    __JITCU_DEVICE unsigned long long num_blocks()
    {
        return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
    }
    __JITCU_DEVICE unsigned long long thread_rank()
    {
        return block_rank() * details::block_size() + details::rank_in_block();
    }
    __JITCU_DEVICE unsigned long long num_threads() { return num_blocks() * details::block_size(); }
    __JITCU_DEVICE unsigned long long size() { return num_threads(); }
    __JITCU_DEVICE dim3 block_index() { return blockIdx; }
    __JITCU_DEVICE dim3 dim_blocks() { return gridDim; }
    __JITCU_DEVICE dim3 group_dim() { return gridDim; }
    __JITCU_DEVICE dim3 dim_threads()
    {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    __JITCU_DEVICE dim3 thread_index()
    {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

/* Older GPUs need this as room for tiles of several warps. Ours bring their own. */
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {
};

__JITCU_DEVICE grid_group this_grid() { return {}; }
__JITCU_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned Size> __JITCU_DEVICE thread_block this_thread_block(block_tile_memory<Size> &)
{
    return {};
}

template <typename Group> __JITCU_DEVICE void sync(const Group &group) { group.sync(); }
template <typename Group> __JITCU_DEVICE void synchronize(const Group &group) { group.sync(); }
template <typename Group>
__JITCU_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank())
{
    return group.thread_rank();
}
template <typename Group>
__JITCU_DEVICE auto group_size(const Group &group) -> decltype(group.size())
{
    return group.size();
}

template <typename Group, typename Function, typename... Arguments>
__JITCU_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(std::forward<Arguments>(arguments)...);
}

template <typename Group, typename Function, typename... Arguments>
__JITCU_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                         Arguments &&...arguments) ->
    typename std::decay<decltype(function(std::forward<Arguments>(arguments)...))>::type
{
    typename std::decay<decltype(function(std::forward<Arguments>(arguments)...))>::type result{};
    if (group.thread_rank() == 0)
        result = function(std::forward<Arguments>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif
