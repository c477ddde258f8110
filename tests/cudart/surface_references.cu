// What a kernel writes through a surface reference, another reads through it and through a texture.
#include <stdio.h>

surface<void, 2> canvas;
texture<int, 2> picture;

__global__ void paint(void) { surf2Dwrite(int(10 * threadIdx.y + threadIdx.x), canvas, 4 * threadIdx.x, threadIdx.y); }

__device__ int by_value(texture<int, 2> any) { return tex2D(any, 1, 2); }

__global__ void look(void) {
    int clamped;
    surf2Dread(&clamped, canvas, 400, 1, cudaBoundaryModeClamp);
    printf("%d %d %d\n", surf2Dread<int>(canvas, 8, 2), clamped, by_value(picture));
}

int main(void) {
    cudaArray_t array;
    cudaMallocArray(&array, &picture.channelDesc, 4, 3, cudaArraySurfaceLoadStore);
    cudaBindSurfaceToArray(canvas, array);
    cudaBindTextureToArray(picture, array);
    paint<<<1, dim3(4, 3)>>>();
    look<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
