// The float math library stays within the bounds that CUDA documents.
typedef float Real;

#define FUNCTIONS(X) \
    X(expf(x), expl(x), -104, 89, 2) \
    X(exp2f(x), exp2l(x), -151, 129, 2) \
    X(exp10f(x), exp10l(x), -46, 39, 2) \
    X(expm1f(x), expm1l(x), -2, 2, 1) \
    X(logf(x), logl(x), 0, 4, 1) \
    X(log2f(x), log2l(x), 0, 4, 1) \
    X(log10f(x), log10l(x), 0, 4, 2) \
    X(log1pf(x), log1pl(x), -1, 2, 1) \
    X(powf(x, y), powl(x, y), 0, 30, 4) \
    X(sinf(x), sinl(x), -10, 10, 2) \
    X(sinf(x), sinl(x), -7e4, 7e4, 2) \
    X(cosf(x), cosl(x), -10, 10, 2) \
    X(cosf(x), cosl(x), -7e4, 7e4, 2) \
    X(tanf(x), tanl(x), -200, 200, 4) \
    X(sinpif(x), sin_pi(x), -4, 4, 1) \
    X(cospif(x), cos_pi(x), -4, 4, 1) \
    X(asinf(x), asinl(x), -1, 1, 2) \
    X(acosf(x), acosl(x), -1, 1, 2) \
    X(atanf(x), atanl(x), -9, 9, 2) \
    X(atan2f(x, y), atan2l(x, y), -9, 9, 3) \
    X(sinhf(x), sinhl(x), -90, 90, 3) \
    X(coshf(x), coshl(x), -90, 90, 2) \
    X(tanhf(x), tanhl(x), -2, 2, 2) \
    X(asinhf(x), asinhl(x), -9, 9, 3) \
    X(acoshf(x), acoshl(x), 1, 9, 4) \
    X(atanhf(x), atanhl(x), -1, 1, 3) \
    X(rsqrtf(x), 1 / sqrtl(x), 0, 9, 2) \
    X(cbrtf(x), cbrtl(x), -9, 9, 1) \
    X(rcbrtf(x), 1 / cbrtl(x), -9, 9, 1) \
    X(hypotf(x, y), hypotl(x, y), -9, 9, 3) \
    X(rhypotf(x, y), 1 / hypotl(x, y), -9, 9, 2) \
    X(fmodf(x, y), fmodl(x, y), -9, 9, 0) \
    X(remainderf(x, y), remainderl(x, y), -9, 9, 0) \
    X(erff(x), erfl(x), -4, 4, 2) \
    X(erfcf(x), erfcl(x), -3, 11, 4) \
    X(erfcxf(x), scaled_erfc(x), -10, 30, 4) \
    X(erfinvf(x), inverse_erf(x, 1 - fabsl(x), got), -1, 1, 2) \
    X(erfcinvf(x), inverse_erfc(x, got), 0, 2, 4) \
    X(normcdff(x), erfcl(-x / sqrtl(2)) / 2, -15, 6, 5) \
    X(normcdfinvf(x), -sqrtl(2) * inverse_erfc(2 * x, got / sqrtl(2)), 0, 1, 5) \
    X(tgammaf(x), tgammal(x), -30, 36, 5) \
    X(cyl_bessel_i0f(x), bessel_i(0, x), -30, 30, 6) \
    X(cyl_bessel_i1f(x), bessel_i(1, x), -30, 30, 6) \
    X(lgammaf(fabsf(x)), lgammal(fabsl(x)), 0, 9, 6) \
    X(j0f(x), j0l(x), -40, 40, 2.2e-6) \
    X(j1f(x), j1l(x), -40, 40, 2.2e-6) \
    X(y0f(x), y0l(x), 0.25, 40, 2.2e-6) \
    X(y1f(x), y1l(x), 0.25, 40, 2.2e-6) \
    X(jnf(25, x), jnl(25, x), -60, 60, 2.2e-6) \
    X(ynf(5, x), ynl(5, x), 4, 60, 2.2e-6) \
    X(powf(x, 400 * y), powl(x, (float)(400 * y)), 0.8, 1.25, 4) \
    X(__sinf(x), sinl(x), -3.1416, 3.1416, 3.58e-7) \
    X(__cosf(x), cosl(x), -3.1416, 3.1416, 4.17e-7) \
    X(__logf(x), logl(x), 0.5, 2, 3.58e-7)

#include "sweep.h"
