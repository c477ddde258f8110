/* detail.h: cuda::std is the host's standard library, whose constexpr part also serves kernels. */
#ifndef __JITCU_CUDA_STD_DETAIL_H
#define __JITCU_CUDA_STD_DETAIL_H

#include <cstddef>

namespace cuda
{
namespace std
{
using namespace ::std;
}
} // namespace cuda

#endif
