// The corners of macro expansion, conditionals and pragmas.
#include <stdio.h>

#define STRING(...) #__VA_ARGS__
#define SHOW(...) puts(STRING(__VA_ARGS__))

#define twice(a) a *again
#define again(a) twice(a)
#define self self + 1
#define ping pong
#define pong ping
#define none()
#define same(x) x
#define glue(a, b, c) a##b##c
#define named(first, rest...) first | rest
#define comma(format, ...) f(format, ##__VA_ARGS__)
#define open same(
#define HEADER <limits.h>
#include HEADER

#if 0
a /* comment
#else
*/ and an open ' quote, which hides this /*
#if garbage(
#endif
#elif defined HEADER && (2 || 1 / 0) && 'a' == 97 && (-1 >> 1) < 0 && 0x10u - 17 > 0 && true
#define CHOSEN yes
#else
#error "the wrong branch"
#endif

#define SAVED 1
#pragma push_macro("SAVED")
#undef SAVED
#define SAVED 2
#pragma pop_macro("SAVED")

_Pragma("pack(push, 2)") struct Tight { char c; double d; };
_Pragma("pack(pop)") struct Loose { char c; double d; };

int spl\
it = 1'000 + 0b11 + 017;

int main()
{
    SHOW(twice(2)(9), self, ping, same(same)(1), none() x);
    SHOW(glue(1, 2, 3) glue(, 4, 5) glue(6, , 7) glue(8, 9, ) glue(, , ) glue(-, , >));
    SHOW(named(a, b, c), comma(1), comma(1, 2, 3));
    SHOW(CHOSEN SAVED "a\n" '\\' __COUNTER__ __COUNTER__);
    printf("%d %d %d\n", open INT_MAX), split, __LINE__);
#if __has_include(<stdio.h>) && !__has_include("no such header.h")
    printf("%zu %zu\n", sizeof(Tight), sizeof(Loose));
#endif
#line 500 "other.cu"
    printf("%s:%d %s\n", __FILE__, __LINE__, "\x41\101\u00e9\?" "\t|");
}
