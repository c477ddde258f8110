// The first launch shows that this file needs the other one's device code, which is then linked
// anew. What the host has written to a managed variable must stay, and an initial address must move.
#include <stdio.h>

__device__ void add_hundred();
int &written_on_host(void);

__global__ void call() { add_hundred(); }

int main(void) {
    printf("%d\n", written_on_host());
    written_on_host() = 7;
    call<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("%d\n", written_on_host());
    return 0;
}
