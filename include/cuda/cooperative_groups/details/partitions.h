/* partitions.h: groups that are part of a block: tiles, and any set of one warp's lanes. */
#ifndef __JITCU_COOPERATIVE_GROUPS_PARTITIONS_H
#define __JITCU_COOPERATIVE_GROUPS_PARTITIONS_H

#include "groups.h"

namespace cooperative_groups
{
namespace details
{

/* Passes each word of a value of any size through `exchange`. */
template <typename T, typename Exchange> __JITCU_DEVICE T by_words(T value, Exchange exchange)
{
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof value);
#pragma unroll
    for (unsigned &word : words)
        word = exchange(word);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
}

/* The lanes of the aligned run of `size` that this thread is in. */
__JITCU_DEVICE unsigned run_of_lanes(unsigned size)
{
    return size >= 32 ? ~0u : ((1u << size) - 1) << (__jitcu_lane() & -size);
}

/* One of the groups into which a parent was divided. */
class part : public thread_group
{
public:
    unsigned __part_rank = 0, __part_count = 1;

    using thread_group::thread_group;

    __JITCU_DEVICE_MEMBER unsigned thread_rank() const { return __rank; }
    __JITCU_DEVICE_MEMBER unsigned meta_group_rank() const { return __part_rank; }
    __JITCU_DEVICE_MEMBER unsigned meta_group_size() const { return __part_count; }

    __JITCU_DEVICE_MEMBER void __place_in(const thread_group &parent, unsigned size)
    {
        __part_rank = (unsigned)parent.__rank / size;
        __part_count = ((unsigned)parent.__size + size - 1) / size;
    }
};

/* What lanes of one warp can do together. Group::__by_rank renumbers a mask of lanes. */
template <typename Group> class lanes : public part
{
    __JITCU_DEVICE_MEMBER unsigned by_rank(unsigned mask) const
    {
        return static_cast<const Group *>(this)->__by_rank(mask);
    }

public:
    __JITCU_DEVICE_MEMBER lanes(unsigned rank, unsigned size, unsigned mask)
        : part(span::lanes, rank, size, mask)
    {
    }

    __JITCU_DEVICE_MEMBER void sync() const { __syncwarp(__mask); }
    __JITCU_DEVICE_MEMBER int any(int vote) const { return __any_sync(__mask, vote); }
    __JITCU_DEVICE_MEMBER int all(int vote) const { return __all_sync(__mask, vote); }
    __JITCU_DEVICE_MEMBER unsigned ballot(int vote) const
    {
        return by_rank(__ballot_sync(__mask, vote));
    }
    template <typename T> __JITCU_DEVICE_MEMBER unsigned match_any(T value) const
    {
        return by_rank(__match_any_sync(__mask, value));
    }
    template <typename T> __JITCU_DEVICE_MEMBER unsigned match_all(T value, int &equal) const
    {
        return by_rank(__match_all_sync(__mask, value, &equal));
    }
};

template <unsigned Size> class warp_tile : public lanes<warp_tile<Size>>
{
public:
    __JITCU_DEVICE_MEMBER warp_tile(const thread_group &)
        : lanes<warp_tile>(__jitcu_lane() % Size, Size, run_of_lanes(Size))
    {
    }

    __JITCU_DEVICE_MEMBER unsigned __by_rank(unsigned mask) const
    {
        return mask >> (__jitcu_lane() & -Size);
    }

#define __JITCU_TILE_SHUFFLE(name)                                                      \
    template <typename T> __JITCU_DEVICE_MEMBER T name(T value, unsigned operand) const \
    {                                                                                   \
        return by_words(value, [=](unsigned word) __JITCU_NODEBUG {                     \
            return __##name##_sync(run_of_lanes(Size), word, operand, Size);            \
        });                                                                             \
    }
    __JITCU_TILE_SHUFFLE(shfl)
    __JITCU_TILE_SHUFFLE(shfl_up)
    __JITCU_TILE_SHUFFLE(shfl_down)
    __JITCU_TILE_SHUFFLE(shfl_xor)
};

/* A tile of several warps, which meet through shared memory. */
template <unsigned Size> class wide_tile : public part
{
public:
    __JITCU_DEVICE_MEMBER wide_tile(const thread_group &parent)
        : part(span::warps, rank_in_block() % Size, Size)
    {
        __shared__ unsigned arrivals[1024 / Size];
        __arrivals = &arrivals[rank_in_block() / Size];
        parent.sync();
        if (__rank == 0)
            *__arrivals = 0;
        parent.sync();
    }

    /* One lane of each warp `posts` its value. All get the fold of `count` warps' values. */
    template <typename T, typename Operation>
    __JITCU_DEVICE_MEMBER T __fold_warps(T value, bool posts, unsigned first, unsigned count,
                                         Operation &&operation) const
    {
        __shared__ __align__(alignof(T)) char room[32][sizeof(T)];
        T *slots = (T *)room[rank_in_block() / Size * (Size / 32)];
        if (posts)
            slots[__rank / 32] = value;
        sync();
        T result = slots[first];
        for (unsigned warp = first + 1; warp < first + count; warp++)
            result = operation(result, slots[warp]);
        sync();
        return result;
    }

    template <typename T> __JITCU_DEVICE_MEMBER T shfl(T value, unsigned rank) const
    {
        return __fold_warps(value, __rank == rank % Size, rank % Size / 32, 1,
                            [](T a, T) { return a; });
    }
    __JITCU_DEVICE_MEMBER int any(int vote) const
    {
        return __fold_warps(__any_sync(~0u, vote), __rank % 32 == 0, 0, Size / 32,
                            [](int a, int b) { return a | b; });
    }
    __JITCU_DEVICE_MEMBER int all(int vote) const { return !any(!vote); }
};

template <unsigned Size>
using tile = typename std::conditional<(Size > 32), wide_tile<Size>, warp_tile<Size>>::type;

} // namespace details

template <unsigned Size, typename Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public details::tile<Size>
{
    static_assert(Size && !(Size & (Size - 1)) && Size <= 1024, "a tile's size is a power of two");

public:
    explicit __JITCU_DEVICE_MEMBER thread_block_tile(const thread_group &parent)
        : details::tile<Size>(parent)
    {
        this->__place_in(parent, Size);
    }

    static __JITCU_DEVICE_MEMBER constexpr unsigned num_threads() { return Size; }
    static __JITCU_DEVICE_MEMBER constexpr unsigned size() { return Size; }
};

template <unsigned Size, typename Parent> class thread_block_tile : public thread_block_tile<Size>
{
public:
    explicit __JITCU_DEVICE_MEMBER thread_block_tile(const Parent &parent)
        : thread_block_tile<Size>(static_cast<const thread_group &>(parent))
    {
    }
};

/* Any lanes of one warp, ranked in order. */
class coalesced_group : public details::lanes<coalesced_group>
{
    /* A thread that names no member keeps its own value. */
    template <typename T> __JITCU_DEVICE_MEMBER T from_rank(T value, unsigned rank) const
    {
        unsigned mask = __mask, lane = rank < size() ? __lane_of(rank) : __jitcu_lane();
        return details::by_words(
            value, [=](unsigned word) __JITCU_NODEBUG { return __shfl_sync(mask, word, lane); });
    }

public:
    explicit __JITCU_DEVICE_MEMBER coalesced_group(unsigned mask)
        : lanes(__popc(mask & ((1u << __jitcu_lane()) - 1)), __popc(mask), mask)
    {
    }

    __JITCU_DEVICE_MEMBER unsigned __lane_of(unsigned rank) const
    {
        return __mask == ~0u ? rank : __fns(__mask, 0, rank + 1);
    }

    __JITCU_DEVICE_MEMBER unsigned __by_rank(unsigned mask) const
    {
        unsigned ranks = 0, rank = 0;
        for (unsigned rest = __mask; rest; rest &= rest - 1)
            ranks |= unsigned((mask & rest & -rest) != 0) << rank++;
        return ranks;
    }

    __JITCU_DEVICE_MEMBER unsigned num_threads() const { return __size; }
    __JITCU_DEVICE_MEMBER unsigned size() const { return __size; }
    template <typename T> __JITCU_DEVICE_MEMBER T shfl(T value, unsigned rank) const
    {
        return from_rank(value, rank % size());
    }
    template <typename T> __JITCU_DEVICE_MEMBER T shfl_up(T value, unsigned delta) const
    {
        return from_rank(value, thread_rank() - delta);
    }
    template <typename T> __JITCU_DEVICE_MEMBER T shfl_down(T value, unsigned delta) const
    {
        return from_rank(value, thread_rank() + delta);
    }
};

__JITCU_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, typename Parent>
__JITCU_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return thread_block_tile<Size, Parent>(parent);
}

__JITCU_DEVICE thread_block_tile<1> this_thread()
{
    return thread_block_tile<1>(thread_group(details::span::lanes, 0, 1));
}

/* A size that is known only at run time is a power of two, up to 32. */
__JITCU_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    if (size == 0 || size > 32 || size & (size - 1))
        __trap();
    unsigned in_warp = details::block_size() - (details::rank_in_block() & -32);
    unsigned present = in_warp < 32 ? (1u << in_warp) - 1 : ~0u;
    coalesced_group tile(parent.__span == details::span::lanes
                             ? __match_any_sync(parent.__mask, (unsigned)parent.__rank / size)
                             : details::run_of_lanes(size) & present);
    tile.__place_in(parent, size);
    return tile;
}

/* The parts are ranked by their first lanes. */
template <typename Group, typename Label>
__JITCU_DEVICE coalesced_group labeled_partition(const details::lanes<Group> &parent, Label label)
{
    coalesced_group part(__match_any_sync(parent.__mask, label));
    unsigned firsts = __ballot_sync(parent.__mask, part.thread_rank() == 0);
    part.__part_rank = __popc(firsts & ((part.__mask & -part.__mask) - 1));
    part.__part_count = __popc(firsts);
    return part;
}

template <typename Group>
__JITCU_DEVICE coalesced_group binary_partition(const details::lanes<Group> &parent, bool side)
{
    unsigned chosen = __ballot_sync(parent.__mask, side);
    coalesced_group part(side ? chosen : parent.__mask & ~chosen);
    bool divided = part.__mask != parent.__mask;
    part.__part_rank = divided && side;
    part.__part_count = 1 + divided;
    return part;
}

} // namespace cooperative_groups

#endif
