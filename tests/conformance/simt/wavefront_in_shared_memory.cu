// Fills a table by its diagonals, so that most lanes are idle and their addresses lie outside it.
#include <stdio.h>

enum { SIDE = 32, CELLS = (SIDE + 1) * (SIDE + 1) };

__host__ __device__ void fill(int *cells, int y, int x) {
    int *cell = &cells[y * (SIDE + 1) + x];
    *cell = max(cell[-SIDE - 2] + *cell, max(cell[-1], cell[-SIDE - 1]) - 3);
}

__global__ void align(int *table) {
    __shared__ int cells[CELLS];
    int x = threadIdx.x + 1;
    for (int i = threadIdx.x; i < CELLS; i += SIDE) cells[i] = table[i];
    __syncthreads();
    for (int diagonal = 2; diagonal <= 2 * SIDE; diagonal++) {
        if (diagonal - x >= 1 && diagonal - x <= SIDE) fill(cells, diagonal - x, x);
        __syncthreads();
    }
    for (int i = threadIdx.x; i < CELLS; i += SIDE) table[i] = cells[i];
}

int main(void) {
    int *table, wanted[CELLS], right = 0;
    cudaMallocManaged(&table, sizeof wanted);
    for (int i = 0; i < CELLS; i++) table[i] = wanted[i] = i * 7 % 11 - 5;
    align<<<1, SIDE>>>(table);
    cudaDeviceSynchronize();
    for (int i = 0; i < SIDE * SIDE; i++) fill(wanted, i / SIDE + 1, i % SIDE + 1);
    for (int i = 0; i < CELLS; i++) right += table[i] == wanted[i];
    printf("%d right\n", right);
}
