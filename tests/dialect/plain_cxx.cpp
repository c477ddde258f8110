// A .cpp file has C++'s math overloads without CUDA's headers.
#include <cmath>
#include <cstdio>

int main()
{
    std::printf("%zu %zu %zu %zu\n", sizeof(std::sqrt(2.0f)), sizeof(std::sqrt(2)), sizeof(std::pow(2.0f, 2)), sizeof(std::fmax(1.0L, 2.0L)));
    std::printf("%g %.9g %ld %g\n", std::abs(-1.5), std::sqrt(2.0f), std::lround(2.5f), std::ldexp(1.0f, 3));
    std::printf("%d %d %d\n", std::isnan(NAN), std::signbit(-0.0), fpclassify(1e-40f) == FP_SUBNORMAL);
}
