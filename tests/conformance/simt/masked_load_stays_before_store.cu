// Some lanes read an element and then overwrite it. The old value must survive the join.
#include <stdio.h>

__global__ void exchange(int *cells, int *old) {
    int t = threadIdx.x, seen = -1;
    if (t % 3 == 0) {
        seen = cells[t];
        cells[t] = 7;
    }
    old[t] = seen;
}

int main(void) {
    int *cells, *old;
    cudaMallocManaged(&cells, 64 * sizeof *cells);
    cudaMallocManaged(&old, 64 * sizeof *old);
    for (int i = 0; i < 64; i++) cells[i] = 100 + i;
    exchange<<<1, 64>>>(cells, old);
    cudaDeviceSynchronize();
    printf("%d %d %d, then %d %d\n", old[0], old[1], old[30], cells[0], cells[1]);
    return 0;
}
