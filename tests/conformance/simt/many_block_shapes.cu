// So many shapes of block that the last ones share code which is made for no shape in particular.
#include <stdio.h>

__global__ void reverse(int *out) {
    __shared__ int cells[1024];
    int count = blockDim.x * blockDim.y * blockDim.z;
    int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    cells[t] = 10000 * threadIdx.z + 100 * threadIdx.y + threadIdx.x;
    __syncthreads();
    out[t] = cells[count - 1 - t];
}

int main(void) {
    int *out, wrong = 0, shapes = 0;
    cudaMallocManaged(&out, 1024 * sizeof *out);
    for (int z = 1; z <= 4; z += 3)
        for (int y = 1; y <= 8; y += 7)
            for (int x = 2; x <= 32; x += 3, shapes++) {
                reverse<<<1, dim3(x, y, z)>>>(out);
                cudaDeviceSynchronize();
                for (int count = x * y * z, t = 0; t < count; t++)
                    wrong += out[count - 1 - t] != 10000 * (t / x / y) + 100 * (t / x % y) + t % x;
            }
    printf("%d shapes, %d wrong\n", shapes, wrong);
    return 0;
}
