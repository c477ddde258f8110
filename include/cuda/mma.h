/* mma.h: a warp's matrix multiply-accumulate, nvcuda::wmma, on shuffles.
 *
 * CUDA leaves the layout of a fragment open. Here a lane holds one row of A or one column of B,
 * and its share of an accumulator is that of recent GPUs: in each 8x8 square, two neighbours.
 * Programs unroll dozens of these calls, so the loops that make much code stay rolled. */
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"

#ifdef __CUDACC__
#include <limits>

namespace nvcuda
{
namespace wmma
{

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision
{
struct tf32;
}

namespace details
{

/* How an element is stored, and the type and value with which it enters a product. */
template <typename T> struct element {
    typedef T storage;
    typedef typename std::conditional<
        std::is_integral<T>::value, int,
        typename std::conditional<sizeof(T) == 8, double, float>::type>::type wide;

    static __JITCU_DEVICE_MEMBER wide widen(T x)
    {
        return x;
    }
};

template <> struct element<precision::tf32> {
    typedef float storage;
    typedef float wide;

    static __JITCU_DEVICE_MEMBER float widen(float x)
    {
        return __uint_as_float(__float_as_uint(x) & 0xffffe000);
    }
};

/* Where element i of this lane's accumulator lies in memory. */
template <int Rows>
__JITCU_DEVICE unsigned accumulator_offset(int i, unsigned stride, layout_t layout)
{
    unsigned lane = __jitcu_lane(), square = i / 2;
    unsigned row = lane / 4 + square % (Rows / 8) * 8;
    unsigned column = lane % 4 * 2 + i % 2 + square / (Rows / 8) * 8;
    return layout == mem_row_major ? row * stride + column : column * stride + row;
}

template <typename T, typename Wide>
__JITCU_DEVICE T finish(Wide products, Wide addend, bool finite)
{
    const double largest = sizeof(T) == 2 ? 65504.0 : std::numeric_limits<Wide>::max();
    const double lowest = -largest - std::is_integral<T>::value, sum = (double)products + addend;
    if (finite)
        return (Wide)(sum == sum ? fmax(lowest, fmin(sum, largest)) : 0);
    return products + addend;
}

} // namespace details

template <typename Use, int Rows, int Columns, int Depth, typename T, typename Layout = void>
struct fragment {
    static_assert(Rows % 8 == 0 && Columns % 8 == 0 && Rows <= 32 && Columns <= 32,
                  "wmma has no fragment of this shape");
    typedef T element_type;
    typedef typename details::element<T>::storage storage_element_type;
    enum {
        num_elements = std::is_same<Use, accumulator>::value ? Rows * Columns / 32 : Depth,
        num_storage_elements = num_elements
    };

    storage_element_type x[num_elements];
};

#define __JITCU_FRAGMENT(Use, ...) fragment<Use, Rows, Columns, Depth, __VA_ARGS__>

template <typename Fragment>
__JITCU_DEVICE void fill_fragment(Fragment &tile,
                                  const typename Fragment::storage_element_type &value)
{
    for (auto &x : tile.x)
        x = value;
}

template <typename Use, int Rows, int Columns, int Depth, typename T, typename Layout>
__JITCU_DEVICE void load_matrix_sync(__JITCU_FRAGMENT(Use, T, Layout) & tile,
                                     const typename details::element<T>::storage *p,
                                     unsigned stride)
{
    static_assert(!std::is_same<Use, accumulator>::value, "loading an accumulator needs a layout");
    const bool is_a = std::is_same<Use, matrix_a>::value;
    unsigned line = __jitcu_lane() % (is_a ? Rows : Columns);
    __syncwarp();
#pragma nounroll
    for (int k = 0; k < Depth; k++)
        tile.x[k] = is_a == std::is_same<Layout, row_major>::value ? p[line * stride + k]
                                                                   : p[k * stride + line];
    __syncwarp();
}

template <int Rows, int Columns, int Depth, typename T>
__JITCU_DEVICE void load_matrix_sync(__JITCU_FRAGMENT(accumulator, T) & tile, const T *p,
                                     unsigned stride, layout_t layout)
{
    __syncwarp();
#pragma nounroll
    for (int i = 0; i < tile.num_elements; i++)
        tile.x[i] = p[details::accumulator_offset<Rows>(i, stride, layout)];
    __syncwarp();
}

template <int Rows, int Columns, int Depth, typename T>
__JITCU_DEVICE void store_matrix_sync(T *p, const __JITCU_FRAGMENT(accumulator, T) & tile,
                                      unsigned stride, layout_t layout)
{
    __syncwarp();
#pragma nounroll
    for (int i = 0; i < tile.num_elements; i++)
        p[details::accumulator_offset<Rows>(i, stride, layout)] = tile.x[i];
    __syncwarp();
}

/* d = a * b + c. With `finite`, the result saturates, and a NaN becomes zero. */
template <int Rows, int Columns, int Depth, typename Result, typename Input, typename Addend,
          typename LayoutA, typename LayoutB>
__JITCU_DEVICE void mma_sync(__JITCU_FRAGMENT(accumulator, Result) & d,
                             const __JITCU_FRAGMENT(matrix_a, Input, LayoutA) & a,
                             const __JITCU_FRAGMENT(matrix_b, Input, LayoutB) & b,
                             const __JITCU_FRAGMENT(accumulator, Addend) & c, bool finite = false)
{
    typedef details::element<Input> Element;
    typedef typename Element::wide Wide;
    const int lane = __jitcu_lane(), rows = Rows / 8, columns = Columns / 4;
    Wide sums[rows * columns] = {};
#pragma nounroll
    for (int k = 0; k < Depth; k++) {
        Wide left[rows];
#pragma unroll
        for (int r = 0; r < rows; r++)
            left[r] = __shfl_sync(~0u, Element::widen(a.x[k]), lane / 4 + 8 * r);
#pragma unroll
        for (int j = 0; j < columns; j++) {
            Wide right = __shfl_sync(~0u, Element::widen(b.x[k]), lane % 4 * 2 + j % 2 + j / 2 * 8);
#pragma unroll
            for (int r = 0; r < rows; r++)
                sums[2 * (j / 2 * rows + r) + j % 2] += left[r] * right;
        }
    }
#pragma unroll
    for (int i = 0; i < rows * columns; i++)
        d.x[i] = details::finish<Result, Wide>(sums[i], c.x[i], finite);
}

/* Rounds to ten bits of fraction, with ties away from zero. */
__JITCU_DEVICE float __float_to_tf32(float x)
{
    return isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000) & 0xffffe000) : x;
}

} // namespace wmma
} // namespace nvcuda
#endif

#endif
