/* memcpy_async.h: copies that a group makes together. */
#ifndef __JITCU_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define __JITCU_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

#ifdef __CUDACC__
#include "../device/copy.h"

namespace cooperative_groups
{

template <typename Group, typename To, typename From>
__JITCU_DEVICE void memcpy_async(const Group &group, To *to, const From *from, size_t bytes)
{
    __jitcu_copy(to, from, bytes, group.thread_rank(), group.size());
}

template <typename Group, typename T>
__JITCU_DEVICE void memcpy_async(const Group &group, T *to, size_t room, const T *from,
                                 size_t count)
{
    __jitcu_copy(to, from, min(room, count) * sizeof(T), group.thread_rank(), group.size());
}

template <typename Group> __JITCU_DEVICE void wait(const Group &group) { group.sync(); }

template <unsigned Stages, typename Group> __JITCU_DEVICE void wait_prior(const Group &group)
{
    group.sync();
}

} // namespace cooperative_groups
#endif

#endif
