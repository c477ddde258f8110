// A list's address depends on what its own loop has just stored, so it cannot be worked out before.
#include <stdio.h>

enum { THREADS = 64, CELLS = 4096 };
struct Table { int offsets[8]; };

__host__ __device__ int walk(const Table &table, int t, const int *cells, int *slots, const int *same_slots) {
    int sum = 0;
    for (int j = cells[t] % 5; j < cells[t + 1] % 13; j++) {
        slots[t] = j & 7;
        int at = cells[j + table.offsets[same_slots[t]]];
        for (int hop = 0; hop < 6; hop++) at = cells[at];
        sum += at;
    }
    return sum;
}

__global__ void walk_all(Table table, const int *cells, int *slots, const int *same_slots, int *sums) {
    sums[threadIdx.x] = walk(table, threadIdx.x, cells, slots, same_slots);
}

int main(void) {
    int *cells, *slots, *sums, right = 0;
    Table table = {{0, 1, 2, 3, 4, 5, 6, 7}};
    cudaMallocManaged(&cells, CELLS * sizeof *cells);
    cudaMallocManaged(&slots, THREADS * sizeof *slots);
    cudaMallocManaged(&sums, THREADS * sizeof *sums);
    for (int i = 0; i < CELLS; i++) cells[i] = (i * 7 + 1) % CELLS;
    for (int t = 0; t < THREADS; t++) slots[t] = 0x7f7f7f7f;
    walk_all<<<1, THREADS>>>(table, cells, slots, slots, sums);
    cudaDeviceSynchronize();
    for (int t = 0; t < THREADS; t++) right += sums[t] == walk(table, t, cells, slots, slots);
    printf("%d right\n", right);
}
