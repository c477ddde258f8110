// A texture reference starts out clamped, and with the format of its texel, which books pass on to
// cudaMallocArray.
#include <stdio.h>

texture<float> floats;
texture<uchar4, 2, cudaReadModeNormalizedFloat> pixels;
texture<short2, 3> pairs;

static void show(const textureReference &reference) {
    cudaChannelFormatDesc format = reference.channelDesc;
    printf("%d %d %d %d kind %d, mode %d\n", format.x, format.y, format.z, format.w, format.f, reference.addressMode[2]);
}

int main(void) {
    show(floats);
    show(pixels);
    show(pairs);
    cudaArray *array;
    printf("%s\n", cudaGetErrorName(cudaMallocArray(&array, &pixels.channelDesc, 2, 2)));
    return 0;
}
