// Deduction, ordering, specialization, and which declarations a body sees.
#include <cmath>
#include <cstdio>
#include <cstdlib>
using namespace std;

template <class T> const char *kind(T) { return "value"; }
template <class T> const char *kind(T *) { return "pointer"; }
template <class T> const char *kind(const T *) { return "const pointer"; }
template <> const char *kind<char>(char) { return "char"; }
const char *kind(const double &) { return "double"; }

template <int N> constexpr int fibonacci() { return fibonacci<N - 1>() + fibonacci<N - 2>(); }
template <> constexpr int fibonacci<1>() { return 1; }
template <> constexpr int fibonacci<0>() { return 0; }

template <class T, int N = sizeof(T) * 2> int room(T = T()) { return N; }
template <class A, class B> auto add(A a, B b) -> decltype(a + b) { return a + b; }
template <class T> auto halve(T x) { return x / 2; }
template <int R, int C> float corner(float (&m)[R][C], float (*)[C + 1] = nullptr) { return m[R - 1][C - 1]; }
template <class F> int apply(F f, int x) { return f(x); }

template <class T> int width(T x)
{
    if constexpr (sizeof(T) == 1)
        return x;
    else
        return x.wide;
}

// A plain call is bound where it is written; one with a struct finds later functions too.
struct Late { int wide; };
int pick(long) { return 1; }
template <class T> int choose(T x) { return pick(x); }
int pick(int) { return 2; }
int pick(Late) { return 3; }

template <typename U> U later(U);
int use_later() { return later(20); }
template <typename V> V later(V v) { static V total; return total += v; }

constexpr int log2_of(unsigned n)
{
    int bits = 0;
    while (n >>= 1)
        bits++;
    return bits;
}
constexpr int sizes[] = {4, 64};
static_assert(log2_of(sizes[1]) == 6 && fibonacci<10>() == 55, "evaluated while compiling");

enum Colour { Red, Green };
Colour &operator++(Colour &c) { return c = Colour(c + 1); }
int negate_it(int x) { return -x; }

int main()
{
    int i = 0;
    const int fixed = 0;
    printf("%s, %s, %s, %s, %s\n", kind(i), kind(&i), kind(&fixed), kind('c'), kind(1.0));
    float m[2][3] = {{}, {0, 0, 7}};
    printf("%d %d %g %g %g\n", room<short>(), room(1.0), add(1, 2.5f), halve(5.0), corner(m));
    printf("%d %d %d\n", width('a'), width(Late{9}), apply(negate_it, 4));
    printf("%d %d\n", choose(1), choose(Late()));
    use_later();
    printf("%d %g\n", later(1), later(0.5));
    Colour colour = Red;
    ++colour;
    int (*instance)(int) = later;
    printf("%d %d %g %zu\n", colour, instance(1), std::abs(-1.5), sizeof(std::sqrt(2.0f)));
}
