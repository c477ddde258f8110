/* reduce.h: reductions over a tile or a coalesced group. Every member gets the result. */
#ifndef __JITCU_COOPERATIVE_GROUPS_REDUCE_H
#define __JITCU_COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

#ifdef __CUDACC__
namespace cooperative_groups
{

/* The order is the GPU's, so sums of floats round alike. */
template <unsigned Size, typename T, typename Operation>
__JITCU_DEVICE T reduce(const details::warp_tile<Size> &tile, T value, Operation operation)
{
#pragma unroll
    for (unsigned distance = Size / 2; distance > 0; distance /= 2)
        value = operation(value, tile.shfl_xor(value, distance));
    return value;
}

template <unsigned Size, typename T, typename Operation>
__JITCU_DEVICE T reduce(const details::wide_tile<Size> &tile, T value, Operation operation)
{
    T within = reduce(details::warp_tile<32>(tile), value, operation);
    return tile.__fold_warps(within, __jitcu_lane() == 0, 0, Size / 32, operation);
}

template <typename T, typename Operation>
__JITCU_DEVICE T reduce(const coalesced_group &group, T value, Operation operation)
{
    if (group.size() == 32)
        return reduce(details::warp_tile<32>(group), value, operation);
    return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

/* `target` is a cuda::atomic or a cuda::atomic_ref. */
template <typename Group, typename Atomic, typename T, typename Operation>
__JITCU_DEVICE void reduce_update_async(const Group &group, Atomic &&target, T value,
                                        Operation operation)
{
    T result = reduce(group, value, operation);
    if (group.thread_rank() != 0)
        return;
    T seen = target.load();
    while (!target.compare_exchange_weak(seen, operation(seen, result)))
        continue;
}

template <typename Group, typename T, typename Operation>
__JITCU_DEVICE void reduce_store_async(const Group &group, T *target, T value, Operation operation)
{
    T result = reduce(group, value, operation);
    if (group.thread_rank() == 0)
        *target = result;
}

} // namespace cooperative_groups
#endif

#endif
