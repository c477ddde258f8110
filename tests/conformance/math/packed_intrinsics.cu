// Every intrinsic on the bytes or halves of a word.
#define ONE(X, name) X(name##2(u)) X(name##4(u))
#define TWO(X, name) X(name##2(u, v)) X(name##4(u, v))
#define SIGNS(X, name) TWO(X, name##s) TWO(X, name##u)
#define RELATIONS(X, name) \
    TWO(X, name##eq) TWO(X, name##ne) SIGNS(X, name##lt) SIGNS(X, name##le) SIGNS(X, name##gt) SIGNS(X, name##ge)
#define OPERATIONS(X)                                                                                              \
    ONE(X, __vabs) ONE(X, __vabsss) ONE(X, __vneg) ONE(X, __vnegss) TWO(X, __vadd) TWO(X, __vaddss) TWO(X, __vaddus) \
    TWO(X, __vsub) TWO(X, __vsubss) TWO(X, __vsubus) TWO(X, __vhaddu) SIGNS(X, __vabsdiff) SIGNS(X, __vavg)         \
    SIGNS(X, __vmin) SIGNS(X, __vmax) SIGNS(X, __vsad) RELATIONS(X, __vcmp) RELATIONS(X, __vset)                    \
    X(__dp4a(i, j, i)) X(__dp4a(u, v, u)) X(__dp2a_lo(i, j, j)) X(__dp2a_hi(i, j, j)) X(__dp2a_lo(u, v, v))         \
    X(__dp2a_hi(u, v, v)) X(__dp4a(make_char4(i, j, -i, 5), make_char4(j, i, j, -128), 1))
#include "../edges.h"
