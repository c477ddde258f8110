/* convert.inc: conversions to and from a 16-bit format, and packing into pairs. See format.inc. */

__JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(__ushort_as_, )(unsigned short bits)
{
    return __JITCU_NARROW_RAW{bits};
}
__JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(__short_as_, )(short bits)
{
    return __JITCU_NAMED(__ushort_as_, )(bits);
}
__JITCU_BOTH unsigned short __JITCU_NAMED(__, _as_ushort)(__JITCU_NARROW a) { return a.__x; }
__JITCU_BOTH short __JITCU_NAMED(__, _as_short)(__JITCU_NARROW a) { return a.__x; }

__JITCU_BOTH float __jitcu_wide(__JITCU_NARROW a) { return __JITCU_NAMED(__jitcu_widen_, )(a.__x); }
__JITCU_BOTH float __JITCU_NAMED(__, 2float)(__JITCU_NARROW a) { return __jitcu_wide(a); }
__JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(__float2, )(float x)
{
    return __JITCU_NARROW_RAW{__JITCU_NAMED(__jitcu_round_, )(x)};
}
__JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(__double2, )(double x)
{
    return __JITCU_NAMED(__float2, )(__jitcu_round_to_odd(x));
}

/* Rounds away from zero if `outward`, else towards it. */
__JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(__jitcu_direct_, )(float x, bool outward)
{
    __JITCU_NARROW nearest = __JITCU_NAMED(__float2, )(x);
    float size = fabsf(__jitcu_wide(nearest));
    nearest.__x += outward ? size < fabsf(x) : -(size > fabsf(x));
    return nearest;
}

#define __JITCU_NARROW_FROM(name, T)                                                \
    __JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(name, _rn)(T x)                       \
    {                                                                               \
        return __JITCU_NAMED(__float2, )(__jitcu_round_to_odd(x));                  \
    }                                                                               \
    __JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(name, _rz)(T x)                       \
    {                                                                               \
        return __JITCU_NAMED(__jitcu_direct_, )(__jitcu_round_to_odd(x), false);    \
    }                                                                               \
    __JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(name, _ru)(T x)                       \
    {                                                                               \
        return __JITCU_NAMED(__jitcu_direct_, )(__jitcu_round_to_odd(x), x > 0);    \
    }                                                                               \
    __JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(name, _rd)(T x)                       \
    {                                                                               \
        return __JITCU_NAMED(__jitcu_direct_, )(__jitcu_round_to_odd(x), !(x > 0)); \
    }
#define __JITCU_NARROW_TO(name, T, function)                   \
    __JITCU_BOTH T __JITCU_NAMED(__, name)(__JITCU_NARROW a)   \
    {                                                          \
        return __jitcu_saturate<T>(function(__jitcu_wide(a))); \
    }
#define __JITCU_NARROW_INTEGER(name, T)        \
    __JITCU_NARROW_FROM(__##name##2, T)        \
    __JITCU_NARROW_TO(2##name##_rn, T, rintf)  \
    __JITCU_NARROW_TO(2##name##_rz, T, truncf) \
    __JITCU_NARROW_TO(2##name##_ru, T, ceilf)  \
    __JITCU_NARROW_TO(2##name##_rd, T, floorf)
__JITCU_NARROW_FROM(__float2, float)
__JITCU_NARROW_INTEGER(short, short)
__JITCU_NARROW_INTEGER(ushort, unsigned short)
__JITCU_NARROW_INTEGER(int, int)
__JITCU_NARROW_INTEGER(uint, unsigned)
__JITCU_NARROW_INTEGER(ll, long long)
__JITCU_NARROW_INTEGER(ull, unsigned long long)
__JITCU_NARROW_TO(2char_rz, signed char, truncf)
__JITCU_NARROW_TO(2uchar_rz, unsigned char, truncf)

#define __JITCU_PAIR_MAKER(name, parameters, low, high) \
    __JITCU_BOTH __JITCU_PAIR name parameters { return __JITCU_PAIR(low, high); }
__JITCU_PAIR_MAKER(__JITCU_NAMED(make_, 2), (__JITCU_NARROW a, __JITCU_NARROW b), a, b)
__JITCU_PAIR_MAKER(__JITCU_NAMED(__halves2, 2), (__JITCU_NARROW a, __JITCU_NARROW b), a, b)
__JITCU_PAIR_MAKER(__JITCU_NAMED(__low2, 2), (__JITCU_PAIR a), a.x, a.x)
__JITCU_PAIR_MAKER(__JITCU_NAMED(__high2, 2), (__JITCU_PAIR a), a.y, a.y)
__JITCU_PAIR_MAKER(__JITCU_NAMED(__lows2, 2), (__JITCU_PAIR a, __JITCU_PAIR b), a.x, b.x)
__JITCU_PAIR_MAKER(__JITCU_NAMED(__highs2, 2), (__JITCU_PAIR a, __JITCU_PAIR b), a.y, b.y)
__JITCU_PAIR_MAKER(__lowhigh2highlow, (__JITCU_PAIR a), a.y, a.x)

__JITCU_BOTH __JITCU_PAIR __JITCU_NAMED(__floats2, 2_rn)(float a, float b)
{
    return __JITCU_PAIR(__JITCU_NAMED(__float2, )(a), __JITCU_NAMED(__float2, )(b));
}
__JITCU_BOTH __JITCU_PAIR __JITCU_NAMED(__float2, 2_rn)(float a)
{
    return __JITCU_NAMED(__floats2, 2_rn)(a, a);
}
__JITCU_BOTH __JITCU_PAIR __JITCU_NAMED(__float22, 2_rn)(float2 a)
{
    return __JITCU_NAMED(__floats2, 2_rn)(a.x, a.y);
}

__JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(__low2, )(__JITCU_PAIR a) { return a.x; }
__JITCU_BOTH __JITCU_NARROW __JITCU_NAMED(__high2, )(__JITCU_PAIR a) { return a.y; }
__JITCU_BOTH float __low2float(__JITCU_PAIR a) { return __jitcu_wide(a.x); }
__JITCU_BOTH float __high2float(__JITCU_PAIR a) { return __jitcu_wide(a.y); }
__JITCU_BOTH float2 __JITCU_NAMED(__, 22float2)(__JITCU_PAIR a)
{
    return make_float2(__low2float(a), __high2float(a));
}
