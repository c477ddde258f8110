/* format.inc: the types of one 16-bit format, then its functions. The includer defines:
 *
 * __JITCU_NARROW, __JITCU_PAIR and their _RAW   the names of the types
 * __JITCU_NAMED(before, after)                  the format's name inside a function's
 * __jitcu_round_NAME, __jitcu_widen_NAME        conversions between a float and the bits
 * __JITCU_NARROW_CONVERSIONS, _OPERATORS and __JITCU_PAIR_OPERATORS, if those are wanted */

struct __align__(2) __JITCU_NARROW {
    unsigned short __x;

    __JITCU_NARROW() = default;
    __JITCU_MEMBER constexpr __JITCU_NARROW(const __JITCU_NARROW_RAW &raw) : __x(raw.x) {}
    __JITCU_MEMBER operator __JITCU_NARROW_RAW() const { return {__x}; }
    __JITCU_MEMBER operator __JITCU_NARROW_RAW() const volatile { return {__x}; }
    /* A template, so that the type keeps its trivial assignment. */
    template <typename = void> __JITCU_MEMBER void operator=(const __JITCU_NARROW &other) volatile
    {
        __x = other.__x;
    }
    template <typename T, typename = typename std::enable_if<
                              std::is_same<T, volatile __JITCU_NARROW>::value>::type>
    __JITCU_MEMBER __JITCU_NARROW(T &other) : __x(other.__x)
    {
    }

#ifdef __JITCU_NARROW_CONVERSIONS
    template <typename T, typename = typename std::enable_if<std::is_arithmetic<T>::value ||
                                                             std::is_enum<T>::value>::type>
    __JITCU_MEMBER __JITCU_NARROW(T x)
        : __x(__JITCU_NAMED(__jitcu_round_, )(__jitcu_round_to_odd(x)))
    {
    }
    __JITCU_MEMBER operator float() const { return __JITCU_NAMED(__jitcu_widen_, )(__x); }
    __JITCU_MEMBER operator float() const volatile { return __JITCU_NAMED(__jitcu_widen_, )(__x); }
#endif
};

struct __align__(4) __JITCU_PAIR {
    __JITCU_NARROW x, y;

    __JITCU_PAIR() = default;
    __JITCU_MEMBER constexpr __JITCU_PAIR(const __JITCU_NARROW &low, const __JITCU_NARROW &high)
        : x(low), y(high)
    {
    }
    __JITCU_MEMBER __JITCU_PAIR(const __JITCU_PAIR_RAW &raw)
        : x(__JITCU_NARROW_RAW{raw.x}), y(__JITCU_NARROW_RAW{raw.y})
    {
    }
    __JITCU_MEMBER operator __JITCU_PAIR_RAW() const { return {x.__x, y.__x}; }
};

#include "convert.inc"

#include "arithmetic.inc"

#undef __JITCU_NARROW
#undef __JITCU_NARROW_RAW
#undef __JITCU_PAIR
#undef __JITCU_PAIR_RAW
#undef __JITCU_NAMED
#undef __JITCU_NARROW_CONVERSIONS
#undef __JITCU_NARROW_OPERATORS
#undef __JITCU_PAIR_OPERATORS
