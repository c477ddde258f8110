/* packed.h: arithmetic on the bytes or halves of a word: __vadd4, __vmaxs2, __dp4a and the rest. */
#ifndef __JITCU_DEVICE_PACKED_H
#define __JITCU_DEVICE_PACKED_H

enum __jitcu_field_operation {
    __jitcu_field_add,
    __jitcu_field_subtract,
    __jitcu_field_distance,
    __jitcu_field_average,
    __jitcu_field_halve,
    __jitcu_field_min,
    __jitcu_field_max,
    __jitcu_field_equal,
    __jitcu_field_unequal,
    __jitcu_field_less,
    __jitcu_field_at_most,
    __jitcu_field_greater,
    __jitcu_field_at_least,
};

/* A comparison gives all ones or zero. */
__JITCU_DEVICE int __jitcu_field_apply(__jitcu_field_operation operation, int x, int y)
{
    switch (operation) {
    case __jitcu_field_add: return x + y;
    case __jitcu_field_subtract: return x - y;
    case __jitcu_field_distance: return abs(x - y);
    case __jitcu_field_average: return (x + y + (x + y >= 0)) >> 1; /* ties away from zero */
    case __jitcu_field_halve: return (x + y) >> 1;
    case __jitcu_field_min: return x < y ? x : y;
    case __jitcu_field_max: return x > y ? x : y;
    case __jitcu_field_equal: return -(x == y);
    case __jitcu_field_unequal: return -(x != y);
    case __jitcu_field_less: return -(x < y);
    case __jitcu_field_at_most: return -(x <= y);
    case __jitcu_field_greater: return -(x > y);
    default: return -(x >= y);
    }
}

/* The operation on the fields of type T that start at bit `at`, left in its place. */
template <typename T>
__JITCU_DEVICE unsigned __jitcu_field(__jitcu_field_operation operation, bool saturate, unsigned a,
                                      unsigned b, int at)
{
    int ones = (1 << 8 * sizeof(T)) - 1, high = (T)-1 < 0 ? ones / 2 : ones, low = high - ones;
    int result = __jitcu_field_apply(operation, (T)(a >> at), (T)(b >> at));
    if (saturate)
        result = result < low ? low : result > high ? high : result;
    return (unsigned)(result & ones) << at;
}

template <typename T>
__JITCU_DEVICE unsigned __jitcu_fields(__jitcu_field_operation operation, bool saturate, unsigned a,
                                       unsigned b)
{
    unsigned even = __jitcu_field<T>(operation, saturate, a, b, 0) |
                    __jitcu_field<T>(operation, saturate, a, b, 16);
    if (sizeof(T) == 2)
        return even;
    return even | __jitcu_field<T>(operation, saturate, a, b, 8) |
           __jitcu_field<T>(operation, saturate, a, b, 24);
}

/* Defines name2, on halves, and name4, on bytes. */
#define __JITCU_PACKED(name, sign, operation, saturate)                               \
    __JITCU_DEVICE unsigned name##2(unsigned a, unsigned b)                           \
    {                                                                                 \
        return __jitcu_fields<sign short>(__jitcu_field_##operation, saturate, a, b); \
    }                                                                                 \
    __JITCU_DEVICE unsigned name##4(unsigned a, unsigned b)                           \
    {                                                                                 \
        return __jitcu_fields<sign char>(__jitcu_field_##operation, saturate, a, b);  \
    }
/* __vcmp gives all ones where the relation holds, and __vset gives 1. */
#define __JITCU_PACKED_COMPARE(name, sign, operation)               \
    __JITCU_PACKED(__vcmp##name, sign, operation, false)            \
    __JITCU_DEVICE unsigned __vset##name##2(unsigned a, unsigned b) \
    {                                                               \
        return __vcmp##name##2(a, b) & 0x00010001;                  \
    }                                                               \
    __JITCU_DEVICE unsigned __vset##name##4(unsigned a, unsigned b) \
    {                                                               \
        return __vcmp##name##4(a, b) & 0x01010101;                  \
    }
#define __JITCU_PACKED_UNARY(name, operation, saturate)                                \
    __JITCU_DEVICE unsigned name##2(unsigned a)                                        \
    {                                                                                  \
        return __jitcu_fields<short>(__jitcu_field_##operation, saturate, 0, a);       \
    }                                                                                  \
    __JITCU_DEVICE unsigned name##4(unsigned a)                                        \
    {                                                                                  \
        return __jitcu_fields<signed char>(__jitcu_field_##operation, saturate, 0, a); \
    }

/* clang-format off */
__JITCU_PACKED(__vadd,      unsigned, add,      false)
__JITCU_PACKED(__vaddss,    signed,   add,      true)
__JITCU_PACKED(__vaddus,    unsigned, add,      true)
__JITCU_PACKED(__vsub,      unsigned, subtract, false)
__JITCU_PACKED(__vsubss,    signed,   subtract, true)
__JITCU_PACKED(__vsubus,    unsigned, subtract, true)
__JITCU_PACKED(__vabsdiffs, signed,   distance, false)
__JITCU_PACKED(__vabsdiffu, unsigned, distance, false)
__JITCU_PACKED(__vavgs,     signed,   average,  false)
__JITCU_PACKED(__vavgu,     unsigned, average,  false)
__JITCU_PACKED(__vhaddu,    unsigned, halve,    false)
__JITCU_PACKED(__vmins,     signed,   min,      false)
__JITCU_PACKED(__vminu,     unsigned, min,      false)
__JITCU_PACKED(__vmaxs,     signed,   max,      false)
__JITCU_PACKED(__vmaxu,     unsigned, max,      false)
__JITCU_PACKED_COMPARE(eq,  unsigned, equal)
__JITCU_PACKED_COMPARE(ne,  unsigned, unequal)
__JITCU_PACKED_COMPARE(lts, signed,   less)
__JITCU_PACKED_COMPARE(ltu, unsigned, less)
__JITCU_PACKED_COMPARE(les, signed,   at_most)
__JITCU_PACKED_COMPARE(leu, unsigned, at_most)
__JITCU_PACKED_COMPARE(gts, signed,   greater)
__JITCU_PACKED_COMPARE(gtu, unsigned, greater)
__JITCU_PACKED_COMPARE(ges, signed,   at_least)
__JITCU_PACKED_COMPARE(geu, unsigned, at_least)
__JITCU_PACKED_UNARY(__vabs,   distance, false)
__JITCU_PACKED_UNARY(__vabsss, distance, true)
__JITCU_PACKED_UNARY(__vneg,   subtract, false)
__JITCU_PACKED_UNARY(__vnegss, subtract, true)
/* clang-format on */

__JITCU_DEVICE unsigned __jitcu_sum2(unsigned a) { return (a & 0xffff) + (a >> 16); }
__JITCU_DEVICE unsigned __jitcu_sum4(unsigned a)
{
    return __jitcu_sum2((a & 0x00ff00ff) + (a >> 8 & 0x00ff00ff));
}
__JITCU_DEVICE unsigned __vsads2(unsigned a, unsigned b)
{
    return __jitcu_sum2(__vabsdiffs2(a, b));
}
__JITCU_DEVICE unsigned __vsadu2(unsigned a, unsigned b)
{
    return __jitcu_sum2(__vabsdiffu2(a, b));
}
__JITCU_DEVICE unsigned __vsads4(unsigned a, unsigned b)
{
    return __jitcu_sum4(__vabsdiffs4(a, b));
}
__JITCU_DEVICE unsigned __vsadu4(unsigned a, unsigned b)
{
    return __jitcu_sum4(__vabsdiffu4(a, b));
}

/* Dot products that add to `sum`, on words or on vectors of the same fields. */
#define __JITCU_DOT_PRODUCTS(sign, Bytes, Halves)                               \
    __JITCU_DEVICE sign __dp4a(Bytes a, Bytes b, sign sum)                      \
    {                                                                           \
        return (unsigned)sum + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w); \
    }                                                                           \
    __JITCU_DEVICE sign __dp2a_lo(Halves a, Bytes b, sign sum)                  \
    {                                                                           \
        return (unsigned)sum + (a.x * b.x + a.y * b.y);                         \
    }                                                                           \
    __JITCU_DEVICE sign __dp2a_hi(Halves a, Bytes b, sign sum)                  \
    {                                                                           \
        return (unsigned)sum + (a.x * b.z + a.y * b.w);                         \
    }                                                                           \
    __JITCU_DEVICE Bytes __jitcu_bytes(sign a)                                  \
    {                                                                           \
        return make_##Bytes(a, a >> 8, a >> 16, a >> 24);                       \
    }                                                                           \
    __JITCU_DEVICE sign __dp4a(sign a, sign b, sign sum)                        \
    {                                                                           \
        return __dp4a(__jitcu_bytes(a), __jitcu_bytes(b), sum);                 \
    }                                                                           \
    __JITCU_DEVICE sign __dp2a_lo(sign a, sign b, sign sum)                     \
    {                                                                           \
        return __dp2a_lo(make_##Halves(a, a >> 16), __jitcu_bytes(b), sum);     \
    }                                                                           \
    __JITCU_DEVICE sign __dp2a_hi(sign a, sign b, sign sum)                     \
    {                                                                           \
        return __dp2a_hi(make_##Halves(a, a >> 16), __jitcu_bytes(b), sum);     \
    }
__JITCU_DOT_PRODUCTS(signed, char4, short2)
__JITCU_DOT_PRODUCTS(unsigned, uchar4, ushort2)

#endif
