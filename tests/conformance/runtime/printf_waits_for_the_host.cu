// What a kernel prints appears when the host next waits for the device, and not before.
#include <stdio.h>

__global__ void say(int step) { printf("kernel %d\n", step); }

void note(const char *text) { printf("host %s\n", text); }
void CUDART_CB note_later(void *text) { note((const char *)text); }

#define STEP(call) (say<<<1, 1>>>(++step), note("before " #call), (void)(call), note("after"), cudaDeviceSynchronize())

int main(void) {
    int step = 0, *cell, *spare, copy;
    cudaEvent_t event;
    cudaMalloc(&cell, sizeof *cell);
    cudaMalloc(&spare, sizeof *spare);
    cudaEventCreate(&event);
    STEP(cudaDeviceSynchronize());
    STEP(cudaStreamSynchronize(0));
    STEP((cudaEventRecord(event), cudaEventSynchronize(event)));
    STEP(cudaMemcpy(&copy, cell, sizeof copy, cudaMemcpyDeviceToHost));
    STEP(cudaMemcpy(cell, &copy, sizeof copy, cudaMemcpyHostToDevice));
    STEP(cudaFree(spare));
    STEP(cudaGetLastError());
    STEP(cudaEventRecord(event));
    STEP(cudaMemsetAsync(cell, 0, sizeof *cell));
    STEP((say<<<1, 1>>>(++step)));
    STEP((cudaLaunchHostFunc(0, note_later, (void *)"function"), cudaDeviceSynchronize()));
    STEP(cudaDeviceReset());
}
