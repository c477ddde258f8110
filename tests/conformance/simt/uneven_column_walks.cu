// Threads walk down columns for different lengths, several times over, so no two stop together.
#include <stdio.h>

#define WIDTH 4096
#define HEIGHT 64

__host__ __device__ int walk(const int *cells, int column) {
    int sum = 0;
    for (int pass = 1; pass <= 1 + column % 3; pass++)
        for (int row = 0; row < 20 + column % 7 * 5; row++) sum += cells[row * WIDTH + column] * pass;
    return sum;
}

__global__ void walk_all(const int *cells, int *sums) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    sums[column] = walk(cells, column);
}

int main(void) {
    int *cells, *sums, right = 0;
    cudaMallocManaged((void **)&cells, HEIGHT * WIDTH * sizeof *cells);
    cudaMallocManaged((void **)&sums, WIDTH * sizeof *sums);
    for (int i = 0; i < HEIGHT * WIDTH; i++) cells[i] = i % 101;
    walk_all<<<WIDTH / 64, 64>>>(cells, sums);
    cudaDeviceSynchronize();
    for (int column = 0; column < WIDTH; column++) right += sums[column] == walk(cells, column);
    printf("%d right\n", right);
}
