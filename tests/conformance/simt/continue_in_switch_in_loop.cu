// `continue` inside a switch goes to the loop's next turn, while `break` leaves only the switch.
#include <stdio.h>

__host__ __device__ unsigned walk(unsigned t) {
    unsigned trail = t;
    for (unsigned i = 0; i < 3 + t % 5; i++) {
        switch ((t + i) % 5) {
        case 0: continue;
        case 1: trail = trail * 3 + 1; break;
        case 2:
            if (t & 8) continue;
            trail ^= 0x55;
        case 3:
            switch (t % 3) {
            case 1: continue;
            case 2: trail += 7; break;
            }
            trail += i;
            break;
        default:
            if (trail % 4 == 0) return trail;
        }
        trail = trail * 5 + i;
    }
    return ~trail;
}

__global__ void walk_all(int *out) {
    out[threadIdx.x] = walk(threadIdx.x);
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(100), right = 0;
    walk_all<<<1, 100>>>(out);
    cudaDeviceSynchronize();
    for (int t = 0; t < 100; t++) right += out[t] == (int)walk(t);
    printf("%d right\n", right);
}
