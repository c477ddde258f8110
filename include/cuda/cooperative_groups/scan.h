/* scan.h: prefix sums, and the like, over a tile or a coalesced group. */
#ifndef __JITCU_COOPERATIVE_GROUPS_SCAN_H
#define __JITCU_COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"

#ifdef __CUDACC__
namespace cooperative_groups
{

#define __JITCU_GROUP_OPERATION(name, result)                                 \
    template <typename T> struct name {                                       \
        __JITCU_DEVICE_MEMBER T operator()(T a, T b) const { return result; } \
    };
__JITCU_GROUP_OPERATION(plus, a + b)
__JITCU_GROUP_OPERATION(less, b < a ? b : a)
__JITCU_GROUP_OPERATION(greater, a < b ? b : a)
__JITCU_GROUP_OPERATION(bit_and, a &b)
__JITCU_GROUP_OPERATION(bit_or, a | b)
__JITCU_GROUP_OPERATION(bit_xor, a ^ b)

template <typename Group, typename T, typename Operation = plus<T>>
__JITCU_DEVICE T inclusive_scan(const details::lanes<Group> &lanes, T value,
                                Operation operation = {})
{
    const Group &group = static_cast<const Group &>(lanes);
#pragma unroll
    for (unsigned distance = 1; distance < 32; distance *= 2) {
        if (distance >= group.__size)
            break;
        T before = group.shfl_up(value, distance);
        if (distance <= group.thread_rank())
            value = operation(value, before);
    }
    return value;
}

template <typename Group, typename T, typename Operation = plus<T>>
__JITCU_DEVICE T exclusive_scan(const details::lanes<Group> &lanes, T value,
                                Operation operation = {})
{
    T before =
        static_cast<const Group &>(lanes).shfl_up(inclusive_scan(lanes, value, operation), 1);
    return lanes.thread_rank() == 0 ? T() : before;
}

template <unsigned Size, typename T, typename Operation = plus<T>>
__JITCU_DEVICE T inclusive_scan(const details::wide_tile<Size> &tile, T value,
                                Operation operation = {})
{
    unsigned warp = tile.thread_rank() / 32;
    T within = inclusive_scan(details::warp_tile<32>(tile), value, operation);
    T before = tile.__fold_warps(within, __jitcu_lane() == 31, 0, warp, operation);
    return warp == 0 ? within : operation(before, within);
}

template <unsigned Size, typename T, typename Operation = plus<T>>
__JITCU_DEVICE T exclusive_scan(const details::wide_tile<Size> &tile, T value,
                                Operation operation = {})
{
    unsigned warp = tile.thread_rank() / 32;
    T sum = inclusive_scan(tile, value, operation);
    T in_warp = details::warp_tile<32>(tile).shfl_up(sum, 1);
    T across = tile.__fold_warps(sum, __jitcu_lane() == 31, warp ? warp - 1 : 0, 1, operation);
    return __jitcu_lane() ? in_warp : warp ? across : T();
}

} // namespace cooperative_groups
#endif

#endif
