// Overload ranking, conversions, layout and evaluation order, one expression at a time.
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SHOW(x) printf("%s = %lld\n", #x, (long long)(x))
int by_type(int) { return 1; }
int by_type(long) { return 2; }
int by_type(void *) { return 3; }
int by_type(bool) { return 4; }
int by_type(float) { return 5; }
int by_type(unsigned) { return 6; }
int by_constness(int &) { return 1; }
int by_constness(const int &) { return 2; }
int by_pointer(const char *) { return 1; }
int by_pointer(bool) { return 2; }
int by_pointer(char *) { return 3; }
template <class T> int by_reference(T &) { return 1; }
template <class T> int by_reference(const T &) { return 2; }
template <class T> int by_pattern(T, T) { return 1; }
template <class T, class U> int by_pattern(T, U) { return 2; }
int by_ellipsis(...) { return 0; }
int by_ellipsis(double) { return 1; }
template <class T> size_t value_size(T) { return sizeof(T); }
template <class T> size_t object_size(T &) { return sizeof(T); }
enum E { a = -1, b };
enum U { c = 0x80000000 };
enum L { d = 1ll << 40 };
enum Ch : char { e = 'a' };
struct S {
    char c;
    int x : 3;
    unsigned y : 31;
    long z : 33;
    short : 0;
    char w;
};
struct __attribute__((packed)) Packed {
    char c;
    int x : 20;
    long y : 50;
};
struct A {
    int v[2];
};
A make_pair() { return {{1, 2}}; }
struct Aligned {
    char c;
    alignas(32) int x;
};
struct Flexible {
    int n;
    int t[];
};
struct Z {};
struct N {
    Z z;
    int i;
};
typedef int Fn(int);
Fn twice;
int twice(int x) { return 2 * x; }
int count;
int next() { return ++count; }
int &ref() {
    next();
    return count;
}
union Un {
    char c;
    int i;
};
Un un = {1};
struct Def {
    int a;
    double b;
    const char *s;
};
Def def = {.a = 1, .s = "x"};
int main() {
    short s = 1;
    int i = 2;
    const int ci = 3;
    char buf[3];
    float fl = 1;
    SHOW(by_type(s));
    SHOW(by_type(&i));
    SHOW(by_type(a));
    SHOW(by_type(c));
    SHOW(by_type(d));
    SHOW(by_type('a'));
    SHOW(by_type(fl));
    SHOW(by_type(nullptr));
    SHOW(by_constness(i) * 100 + by_constness(ci) * 10 + by_constness(1));
    SHOW(by_constness(s) * 100 + by_constness(i + 0) * 10 + by_constness(+i));
    SHOW(by_constness((int)i) * 100 + by_constness(i++) * 10 + by_constness(++i));
    SHOW(by_constness(1 ? i : i) * 100 + by_constness((i, i)) * 10 + by_constness(1 ? i : ci));
    SHOW(by_pointer("x") * 10 + by_pointer(buf));
    SHOW(by_reference(i) * 100 + by_reference(ci) * 10 + by_reference(1));
    SHOW(by_pattern(1, 1) * 10 + by_pattern(1, 1.0));
    SHOW(by_ellipsis(1) * 10 + by_ellipsis("s"));
    SHOW(value_size(buf) * 100 + object_size(buf) * 10 + object_size("abcd"));
    SHOW(sizeof(E) * 100 + sizeof(L) * 10 + sizeof(Ch));
    SHOW(sizeof(S) * 100 + offsetof(S, w));
    SHOW(sizeof(Packed));
    SHOW(sizeof(Aligned) * 100 + sizeof(Flexible) * 10 + sizeof(N));
    S q = {};
    q.x = 5;
    q.y = -1;
    q.z = 1ll << 32;
    SHOW(q.x);
    SHOW(q.y - 0x7fffffff - 1 < 0);
    SHOW(q.z);
    SHOW(q.x += 2);
    SHOW(q.x--);
    Packed k = {1, -5, 1ll << 48};
    k.y++;
    SHOW(k.x + k.y);
    SHOW(make_pair().v[1]);
    SHOW(c > -1);
    SHOW(a < 0u);
    SHOW(sizeof(1 ? 'a' : 'b') * 10 + sizeof(1 ? 'a' : 1));
    SHOW(sizeof(2147483648) * 10 + sizeof(0x80000000));
    SHOW(-2147483648 < 0);
    SHOW((unsigned char)-1 >> 1);
    SHOW(1u << 31 >> 31);
    SHOW(-7 / 2 * 10 + -7 % 2);
    SHOW((int)-2.9f);
    SHOW((uint64_t)1e19 / 10);
    SHOW((float)16777217 == 16777216.f);
    SHOW(0.1f + 0.2f == 0.3f);
    SHOW(0.1 + 0.2 == 0.3);
    ref() += next();
    SHOW(count);
    ref() = next() * 10;
    SHOW(count);
    SHOW(un.c + def.b + def.s[0]);
    SHOW(twice(4) + (*twice)(1) + (&twice)(1) + (**twice)(1));
    int arr[3][4];
    SHOW(&arr[2][1] - &arr[0][0]);
    SHOW((char *)(arr + 1) - (char *)arr);
    SHOW(sizeof(&arr) + sizeof(*&arr) + sizeof(arr + 0));
    decltype(i) d1 = i;
    decltype((i)) d2 = i;
    d1++;
    d2++;
    auto ac = ci;
    ac++;
    const auto &ar = i;
    auto *ap = &ci;
    SHOW(i * 100 + d1 * 10 + ar + *ap);
    fl += 1e-9;
    i *= 1.5;
    s <<= 15;
    unsigned char uc = 3;
    uc -= 5;
    bool bo = 0;
    bo += 2;
    bo ^= 1;
    SHOW(i * 10000 + uc * 10 + bo);
    SHOW(s);
    SHOW('\377' + '\x7f' + "\1234"[1]);
    SHOW(1e3 + 0x1p4 + .5e1 + 1.e0);
    SHOW(!0.0 + !!NAN + (NAN != NAN));
    {
        int i = 5;
        struct i2 {
            int i;
        } o = {i};
        SHOW(o.i);
    }
    for (int i = 0; i < 1; i++) {
        SHOW(i);
    }
    switch (3) {
        int z;
    case 3:
        z = 4;
        SHOW(z);
    default:
        SHOW(9);
        break;
    case 4:
        SHOW(8);
    }
    A x = {{1, 2}}, y = x;
    x = y = A{{3, x.v[0]}};
    SHOW(x.v[1] * 10 + y.v[0]);
    x = {{x.v[1], x.v[0]}};
    SHOW(x.v[0] * 10 + x.v[1]);
    const A &tmp = make_pair();
    const long &wide = i;
    i = 99;
    SHOW(tmp.v[0] + wide);
    unsigned big = 4000000000u;
    double db = big;
    char *pp = buf + 2;
    pp -= 1u;
    pp += -1;
    SHOW(db + (pp - buf));
    SHOW(abs(-2.5) * 2);
    SHOW(e + sizeof(+e));
    SHOW(alignof(long double) + alignof(Aligned));
}
