// Structs cross calls in the registers that the system's libraries and variadic callees expect.
#include <arpa/inet.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct Floats { float a, b, c; };
struct Mixed { double d; int i; };
struct Odd { char c[11]; };
struct Big { long v[5]; };
struct Empty {};
struct __attribute__((packed)) Packed { char c; long l; };
union Either { float f; int i; };
struct Bits { unsigned a : 3; long long b : 40; float f; };

static Floats turn(Floats f) { return {f.b, f.c, f.a}; }
static Odd next(Odd o) { o.c[10]++; return o; }
static Big grow(Empty, Big b, Packed p) { b.v[4] += p.l; return b; }
static Bits flip(Bits b, Either e) { b.b = -b.b; b.f += e.f; return b; }

// The registers run out in the middle of `m`, so all of it goes on the stack.
static double crowded(long a, long b, long c, long d, long e, long f, Mixed m, double g)
{
    return a + b + c + d + e + f + m.d * m.i + g;
}

static long double average(int count, ...)
{
    va_list list;
    va_start(list, count);
    long double sum = 0;
    for (int i = 0; i < count; i++)
        sum += i % 2 ? va_arg(list, double) : va_arg(list, int);
    va_end(list);
    return sum / count;
}

int main()
{
    Floats f = turn(turn({1, 2, 3}));
    Odd odd = next({"0123456789"});
    Big big = grow({}, {{1, 2, 3, 4, 5}}, {'x', 100});
    Bits bits = flip({5, 1ll << 35, 0.5f}, {2});
    printf("%g %g %g %d %ld\n", f.a, f.b, f.c, odd.c[10], big.v[4]);
    printf("%d %lld %g\n", bits.a, (long long)bits.b, bits.f);
    printf("%g %.20Lg\n", crowded(1, 2, 3, 4, 5, 6, {0.5, 3}, 0.25), average(3, 1, 2.5f, 'a'));
    lldiv_t parts = lldiv(1000000000007, 1000);
    in_addr address = {htonl(0x01020304)};
    printf("%lld %lld %s\n", parts.quot, parts.rem, inet_ntoa(address));
    unsigned __int128 wide = (unsigned __int128)0xfedcba9876543210 * 0x1234567;
    printf("%lx\n", (unsigned long)(wide >> 64));
}
