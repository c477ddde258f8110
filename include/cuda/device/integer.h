/* integer.h: the bit and integer intrinsics, and casts that keep the bits. */
#ifndef __JITCU_DEVICE_INTEGER_H
#define __JITCU_DEVICE_INTEGER_H

typedef unsigned long long __jitcu_u64;

#define __JITCU_BIT_CAST(name, To, From) \
    __JITCU_DEVICE To name(From x)       \
    {                                    \
        union {                          \
            From from;                   \
            To to;                       \
        } both = {x};                    \
        return both.to;                  \
    }
__JITCU_BIT_CAST(__float_as_int, int, float)
__JITCU_BIT_CAST(__float_as_uint, unsigned, float)
__JITCU_BIT_CAST(__int_as_float, float, int)
__JITCU_BIT_CAST(__uint_as_float, float, unsigned)
__JITCU_BIT_CAST(__double_as_longlong, long long, double)
__JITCU_BIT_CAST(__longlong_as_double, double, long long)

__JITCU_INTRINSIC(int __jitcu_ctpop32(unsigned), "llvm.ctpop.i32");
__JITCU_INTRINSIC(long __jitcu_ctpop64(__jitcu_u64), "llvm.ctpop.i64");
__JITCU_INTRINSIC(int __jitcu_ctlz32(int, bool), "llvm.ctlz.i32");
__JITCU_INTRINSIC(long __jitcu_ctlz64(long long, bool), "llvm.ctlz.i64");
__JITCU_INTRINSIC(int __jitcu_cttz32(int, bool), "llvm.cttz.i32");
__JITCU_INTRINSIC(long __jitcu_cttz64(long long, bool), "llvm.cttz.i64");
__JITCU_INTRINSIC(unsigned __jitcu_reverse32(unsigned), "llvm.bitreverse.i32");
__JITCU_INTRINSIC(__jitcu_u64 __jitcu_reverse64(__jitcu_u64), "llvm.bitreverse.i64");
__JITCU_INTRINSIC(unsigned __jitcu_fshl(unsigned, unsigned, unsigned), "llvm.fshl.i32");
__JITCU_INTRINSIC(unsigned __jitcu_fshr(unsigned, unsigned, unsigned), "llvm.fshr.i32");

__JITCU_DEVICE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
__JITCU_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }

__JITCU_DEVICE int __popc(unsigned x) { return __jitcu_ctpop32(x); }
__JITCU_DEVICE int __popcll(__jitcu_u64 x) { return (int)__jitcu_ctpop64(x); }
__JITCU_DEVICE int __clz(int x) { return __jitcu_ctlz32(x, false); }
__JITCU_DEVICE int __clzll(long long x) { return (int)__jitcu_ctlz64(x, false); }
__JITCU_DEVICE int __ffs(int x) { return x ? __jitcu_cttz32(x, false) + 1 : 0; }
__JITCU_DEVICE int __ffsll(long long x) { return x ? (int)__jitcu_cttz64(x, false) + 1 : 0; }
__JITCU_DEVICE unsigned __brev(unsigned x) { return __jitcu_reverse32(x); }
__JITCU_DEVICE __jitcu_u64 __brevll(__jitcu_u64 x) { return __jitcu_reverse64(x); }

__JITCU_DEVICE int abs(int x) { return x < 0 ? (int)-(unsigned)x : x; }
__JITCU_DEVICE long long llabs(long long x) { return x < 0 ? (long long)-(__jitcu_u64)x : x; }
__JITCU_DEVICE long labs(long x) { return llabs(x); }

__JITCU_DEVICE int __mulhi(int a, int b) { return (int)((long long)a * b >> 32); }
__JITCU_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (__jitcu_u64)a * b >> 32; }
__JITCU_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

/* Halving adds, which cannot overflow. */
__JITCU_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__JITCU_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__JITCU_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__JITCU_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

__JITCU_DEVICE double __hiloint2double(int high, int low)
{
    return __longlong_as_double((__jitcu_u64)high << 32 | (unsigned)low);
}

__JITCU_DEVICE int __mul24(int a, int b)
{
    return (unsigned)((int)((unsigned)a << 8) >> 8) * ((int)((unsigned)b << 8) >> 8);
}

/* From 32-bit halves, since no vector unit has a 128-bit product. */
__JITCU_DEVICE __jitcu_u64 __umul64hi(__jitcu_u64 a, __jitcu_u64 b)
{
    __jitcu_u64 a_low = a & 0xffffffff, a_high = a >> 32, b_low = b & 0xffffffff, b_high = b >> 32;
    __jitcu_u64 first = a_high * b_low + (a_low * b_low >> 32);
    __jitcu_u64 second = a_low * b_high + (first & 0xffffffff);
    return a_high * b_high + (first >> 32) + (second >> 32);
}

__JITCU_DEVICE long long __mul64hi(long long a, long long b)
{
    return __umul64hi(a, b) - (a >> 63 & b) - (b >> 63 & a);
}

__JITCU_DEVICE unsigned __sad(int a, int b, unsigned sum)
{
    return sum + (a > b ? (unsigned)a - b : (unsigned)b - a);
}

__JITCU_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum)
{
    return sum + (a > b ? a - b : b - a);
}

__JITCU_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count)
{
    return __jitcu_fshl(high, low, count);
}

__JITCU_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count)
{
    return __jitcu_fshr(high, low, count);
}

__JITCU_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count)
{
    return count < 32 ? __jitcu_fshl(high, low, count) : low;
}

__JITCU_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count)
{
    return count < 32 ? __jitcu_fshr(high, low, count) : high;
}

__JITCU_DEVICE unsigned __jitcu_pick_byte(unsigned low, unsigned high, unsigned selector)
{
    return (selector & 4 ? high : low) >> (selector & 3) * 8 & 0xff;
}

__JITCU_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors)
{
    return __jitcu_pick_byte(low, high, selectors) |
           __jitcu_pick_byte(low, high, selectors >> 4) << 8 |
           __jitcu_pick_byte(low, high, selectors >> 8) << 16 |
           __jitcu_pick_byte(low, high, selectors >> 12) << 24;
}

/* The position of the |offset|th set bit, looking up or down from bit `base`; else ~0. */
__JITCU_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    unsigned ahead = offset > 0 ? mask >> base : __brev(mask) >> (31 - base);
    for (unsigned skip = (unsigned)abs(offset) - 1; skip && ahead; skip--)
        ahead &= ahead - 1;
    unsigned distance = __ffs(ahead) - 1;
    return !ahead ? ~0u : offset > 0 ? base + distance : base - distance;
}

#endif
