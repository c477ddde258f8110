// Indices that rise at several rates, up to the last element before a page that must not be read.
#include <stdio.h>
#include <sys/mman.h>

enum { PAGE = 4096, COUNT = 128 };

__host__ __device__ int source(int i, float scale, int last) { return last - (int)((COUNT - 1 - i) * scale); }

template <typename T> __global__ void resize(const T *in, float scale, int last, T *out) {
    out[threadIdx.x] = in[source(threadIdx.x, scale, last)];
}

template <typename T> int count_wrong(void *page) {
    T *in = (T *)page, *seen, *out;
    int last = PAGE / sizeof(T) - 1, wrong = 0;
    cudaHostGetDevicePointer((void **)&seen, in, 0);
    cudaMallocManaged((void **)&out, COUNT * sizeof *out);
    for (int i = 0; i <= last; i++) in[i] = (T)(i * 37 % 251);
    for (float scale = 0; scale < 8; scale += 0.0625f) {
        resize<<<1, COUNT>>>(seen, scale, last, out);
        wrong += cudaDeviceSynchronize() != cudaSuccess;
        for (int i = 0; i < COUNT; i++) wrong += out[i] != in[source(i, scale, last)];
    }
    return wrong;
}

int main(void) {
    char *pages = (char *)mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages + PAGE, PAGE, PROT_NONE);
    cudaHostRegister(pages, PAGE, cudaHostRegisterMapped);
    printf("%d bytes wrong\n", count_wrong<unsigned char>(pages));
    printf("%d shorts wrong\n", count_wrong<short>(pages));
    printf("%d floats wrong\n", count_wrong<float>(pages));
}
