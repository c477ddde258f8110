/* warp.h: shuffles, votes, matches and reductions across a warp. The old spellings, without _sync,
 * take the lanes that are active. */
#ifndef __JITCU_DEVICE_WARP_H
#define __JITCU_DEVICE_WARP_H

__JITCU_INTRINSIC(unsigned __jitcu_active_mask(), "llvm.nvvm.activemask");
__JITCU_INTRINSIC(void __jitcu_sync_warp(unsigned), "llvm.nvvm.bar.warp.sync");
__JITCU_INTRINSIC(unsigned __jitcu_ballot(unsigned, bool), "llvm.nvvm.vote.ballot.sync");
__JITCU_INTRINSIC(unsigned __jitcu_match(unsigned, __jitcu_u64), "llvm.nvvm.match.any.sync.i64");

__JITCU_DEVICE unsigned __activemask() { return __jitcu_active_mask(); }
__JITCU_DEVICE void __syncwarp(unsigned mask = ~0u) { __jitcu_sync_warp(mask); }

__JITCU_DEVICE unsigned __ballot_sync(unsigned mask, int vote)
{
    return __jitcu_ballot(mask, vote);
}
__JITCU_DEVICE int __any_sync(unsigned mask, int vote) { return __jitcu_ballot(mask, vote) != 0; }
__JITCU_DEVICE int __all_sync(unsigned mask, int vote) { return __jitcu_ballot(mask, !vote) == 0; }
__JITCU_DEVICE unsigned __ballot(int vote) { return __ballot_sync(__activemask(), vote); }
__JITCU_DEVICE int __any(int vote) { return __any_sync(__activemask(), vote); }
__JITCU_DEVICE int __all(int vote) { return __all_sync(__activemask(), vote); }

__JITCU_DEVICE int __uni_sync(unsigned mask, int vote)
{
    return __all_sync(mask, vote) | !__any_sync(mask, vote);
}

template <typename T> __JITCU_DEVICE unsigned __match_any_sync(unsigned mask, T value)
{
    static_assert(sizeof(T) <= 8, "a warp matches values of at most 8 bytes");
    __jitcu_u64 bits = 0;
    __builtin_memcpy(&bits, &value, sizeof(T));
    return __jitcu_match(mask, bits);
}

template <typename T> __JITCU_DEVICE unsigned __match_all_sync(unsigned mask, T value, int *equal)
{
    unsigned alike = __match_any_sync(mask, value), present = __jitcu_ballot(mask, true);
    *equal = alike == present;
    return alike == present ? present : 0;
}

/* PTX's last operand holds the bits of a lane that name its segment, and the lane in the segment
 * past which a thread keeps its own value. */
#define __JITCU_SHUFFLE(name, mode, Operand, limit)                                       \
    __JITCU_INTRINSIC(unsigned __jitcu_shuffle_##mode(unsigned, unsigned, int, int),      \
                      "llvm.nvvm.shfl.sync." #mode ".i32");                               \
    template <typename T>                                                                 \
    __JITCU_DEVICE T name##_sync(unsigned mask, T value, Operand operand, int width = 32) \
    {                                                                                     \
        static_assert(sizeof(T) <= 8, "a warp shuffles values of at most 8 bytes");       \
        int control = (32 - width) << 8 | limit;                                          \
        uint2 words = {0, 0};                                                             \
        __builtin_memcpy(&words, &value, sizeof(T));                                      \
        words.x = __jitcu_shuffle_##mode(mask, words.x, operand, control);                \
        if (sizeof(T) > 4)                                                                \
            words.y = __jitcu_shuffle_##mode(mask, words.y, operand, control);            \
        __builtin_memcpy(&value, &words, sizeof(T));                                      \
        return value;                                                                     \
    }                                                                                     \
    template <typename T> __JITCU_DEVICE T name(T value, Operand operand, int width = 32) \
    {                                                                                     \
        return name##_sync(__activemask(), value, operand, width);                        \
    }
__JITCU_SHUFFLE(__shfl, idx, int, 31)
__JITCU_SHUFFLE(__shfl_up, up, unsigned, 0)
__JITCU_SHUFFLE(__shfl_down, down, unsigned, 31)
__JITCU_SHUFFLE(__shfl_xor, bfly, int, 31)

#define __JITCU_REDUCE(name, T, operation)                          \
    __JITCU_INTRINSIC(T __jitcu_redux_##operation(T, unsigned),     \
                      "llvm.nvvm.redux.sync." #operation);          \
    __JITCU_DEVICE T __reduce_##name##_sync(unsigned mask, T value) \
    {                                                               \
        return __jitcu_redux_##operation(value, mask);              \
    }
__JITCU_REDUCE(add, unsigned, add)
__JITCU_REDUCE(min, int, min)
__JITCU_REDUCE(max, int, max)
__JITCU_REDUCE(min, unsigned, umin)
__JITCU_REDUCE(max, unsigned, umax)
__JITCU_REDUCE(and, unsigned, and)
__JITCU_REDUCE(or, unsigned, or)
__JITCU_REDUCE(xor, unsigned, xor)

__JITCU_DEVICE int __reduce_add_sync(unsigned mask, int value)
{
    return __jitcu_redux_add(value, mask);
}

#endif
