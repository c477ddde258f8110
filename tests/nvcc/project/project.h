/* A small project in three languages, whose kernel calls device code of another file. */
#include <cuda_runtime.h>

#ifdef __CUDACC__
extern __device__ int offset;
__device__ int square(int x);
#endif

#ifdef __cplusplus
extern "C" {
#endif
void fill(int *values, int count);
int total(const int *values, int count);
#ifdef __cplusplus
}
#endif
