// Blocks narrower than a warp each do their own work, then drain a queue with only atomicAdd.
#include <stdio.h>

__global__ void drain(int *state) {
    int step = state[3];
    atomicAdd(&state[0], blockIdx.x * blockDim.x + threadIdx.x);
    for (int item; (item = atomicAdd(&state[1], step)) < 1000;) atomicAdd(&state[2], item);
}

int main(void) {
    int *state;
    cudaMallocManaged((void **)&state, 4 * sizeof *state);
    cudaMemset(state, 0, 4 * sizeof *state);
    state[3] = 5;
    drain<<<5000, 4>>>(state);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", state[0], state[1], state[2]);
}
