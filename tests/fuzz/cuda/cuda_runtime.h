/* A few lines that stand in for the real headers, so that the fuzzer's time goes to its input. */
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("managed")))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __noinline__ __attribute__((noinline))
#define cudaMalloc(...) 0
#define cudaFree(...) 0
#define cudaMemcpy(...) 0
#define cudaMemset(...) 0
#define cudaDeviceSynchronize() 0
#include <stdarg.h>
#include <stddef.h>

/* clang-format off */
enum { cudaSuccess };
struct uint3 { unsigned x, y, z; };
struct dim3 { unsigned x, y, z; };
struct textureReference { int normalized; };
/* clang-format on */

extern "C" {
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
int printf(const char *, ...);
void *malloc(size_t);
void free(void *);
void exit(int);
}
